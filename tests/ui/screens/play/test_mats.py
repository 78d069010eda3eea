"""The games on a mat, by touch, with their pieces read from pictures."""

from contextlib import closing
from dataclasses import replace

import pytest

from companion.games.catalogue import GAMES
from companion.games.questions import Finished
from companion.geometry import mats
from companion.geometry.grids import Cell, SquareGrid
from companion.geometry.pose import Point, Transform
from companion.geometry.table import Table, Toy
from companion.match.flow.unasked import apps_answer
from companion.tracking.alignment import fit_transform
from companion.tracking.frames import Frame
from companion.ui.widgets.fields import Toggle
from companion.virtual.render import Renderer
from companion.virtual.scene import MarkerCard
from companion.virtual.table import VirtualTable
from tests.match.saved import begun
from tests.tiers import slow
from tests.ui.autoplay import play_to_the_end
from tests.ui.inspection import inspect

GRID = SquareGrid(20, 14)


def one_a_side(app, title):
    app.tap(title)
    kept = list(
        {entrant.side: entrant for entrant in app.screen.entrants if entrant.side is not None}.values()
    )[:2]
    for entrant in [e for e in app.screen.entrants if e.side is not None and e not in kept]:
        while app.find(entrant.name).note != "Bench":
            app.tap(entrant.name)


@pytest.mark.parametrize("title", [slow("Tank arena"), slow("DOOM RPG"), "Formula X"])
def test_each_game_is_played_to_its_end_against_the_app(app, title):
    app.services.change_settings(options={"formula-x": {"length": "race", "pilots": "quick"}})
    one_a_side(app, title)
    app.tap_widget(app.widgets(Toggle)[-1])
    app.tap("Start")
    screen = app.screen
    events = play_to_the_end(app)
    assert [side.by_app for side in screen.match.lineup.sides] == [False, True]
    assert isinstance(screen.match.question, Finished)
    assert app.shows(screen.match.question.prompt)
    assert events[-1].kind == "end"
    assert {event.side for event in events if event.kind == "move"} == {0, 1}


class Mat:
    """A real mat with tokens on it, lying askew under the camera."""

    name, live = "Webcam", True

    def __init__(self, printed, grid=GRID):
        tokens = tuple(Toy(str(marker), "", mats.tank_token(marker)) for marker in mats.TANK_MARKERS)
        tokens += tuple(Toy(str(marker), "", mats.round_token(marker)) for marker in mats.ROUND_MARKERS)
        self.world = VirtualTable(Table(anchor_size=2.0 if printed else 4.0, toys=tokens), 26, 16)
        self.world_from_board = Transform(turn=4).after(Transform(-grid.size.x / 2, -grid.size.y / 2))
        anchors = mats.mat_anchors(grid).items()
        self._anchors = (
            tuple(MarkerCard(m, 2.0, self.world_from_board.pose(p)) for m, p in anchors) if printed else None
        )
        self._renderer, self._time_s = Renderer(), 0.0

    def put(self, marker, pose):
        if pose is None:
            self.world.remove(str(marker))
        else:
            self.world.place(str(marker), self.world_from_board.pose(pose))

    def read(self):
        scene, self._time_s = self.world.scene(), self._time_s + 1 / 15
        return Frame(
            self._renderer.draw(replace(scene, anchors=self._anchors or scene.anchors)), self._time_s
        )

    def close(self):
        pass


def tanks_on(mat, start_app):
    app = start_app(camera_flag="Webcam", open_source=lambda _: mat)
    one_a_side(app, "Tank arena")
    app.tap("Start")
    return app


def deploy(app, mat):
    for label in ("Play this map", "Done", "Done"):
        app.tap(label)
    assert app.shows("Waiting for 21 · ")
    for marker, spot in zip(mats.TANK_MARKERS, app.screen.match.question.spots, strict=False):
        mat.put(marker, spot.pose)
    app.tap(app.screen.match.question.done)
    assert app.shows("roll for turn order")


@pytest.mark.slow
def test_a_printed_mat_needs_no_registering_and_a_straddle_is_a_close_call(start_app):
    mat = Mat(printed=True)
    app = tanks_on(mat, start_app)
    deploy(app, mat)
    for label in ("2", "1", "Move", "2"):
        app.tap(label)
    tank = next(piece for piece in app.screen.match.view.pieces if piece.active)
    mat.put(app.play.toys[tank.id].shape.marker, tank.pose.ahead(1.5))
    app.wait_until(lambda: app.shows("Which did you mean?"))
    assert {mark.label for mark in app.screen.table.scene.callouts} == {"A", "B"}
    assert not inspect(app, "straddle")
    label, reading = app.play.situation.move.preview.close_call[0]
    app.tap(label)
    assert next(p.pose for p in app.screen.match.view.pieces if p.id == tank.id) == reading.legs[-1]


@pytest.mark.slow
def test_a_players_own_mat_is_registered_with_two_taps_and_a_yes(start_app):
    mat = Mat(printed=False)
    app = tanks_on(mat, start_app)
    tap_in(app, mat, GRID)
    deploy(app, mat)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "printed"),
    [("formula-x", False), ("tanks", True), ("doom", True), ("formula-x", True)],
)
def test_a_game_is_played_to_its_end_with_real_tokens(start_app, tmp_path, game, printed):
    with closing(begun(tmp_path / "for its grid.match", game)) as sample:
        grid = sample.view.grid
    mat = Mat(printed, grid)
    app = start_app(camera_flag="Webcam", open_source=lambda _: mat)
    app.services.change_settings(options={"formula-x": {"length": "race", "pilots": "stock"}})
    one_a_side(app, GAMES[game].title)
    app.tap_widget(app.widgets(Toggle)[-1])
    app.tap("Start")
    if not printed:
        tap_in(app, mat, grid)
    play = app.play
    app.wait_until(lambda: play.backend.search is None)
    events = play_to_the_end(app, hand=lambda piece, pose: mat.put(play.toys[piece].shape.marker, pose))
    assert not play.virtual and events[-1].kind == "end"
    assert {event.side for event in events if event.kind == "move"} == {0, 1}


def tap_in(app, mat, grid):
    app.wait_until(lambda: app.shows("Tap the bottom left cell"))
    anchors = app.play.tracked.snapshot.anchors
    table_from_world = fit_transform(
        [mat.world.anchor_poses[marker].point for marker in anchors], [a.pose.point for a in anchors.values()]
    )
    for cell in (Cell(0, 0), Cell(grid.columns - 1, 0)):
        x, y = table_from_world.after(mat.world_from_board).point(grid.centre(cell))
        app.tap_at(app.screen.table.screen_from_board.point(Point(x + 0.05, y - 0.05)))
    assert app.screen.table.scene.grid == grid
    app.tap("The grid fits")


@pytest.mark.slow
def test_terrain_is_painted_by_touch(app):
    app.tap("Tank arena")
    app.tap("Start")
    cell = Cell(10, 12)
    app.tap_at(app.screen.table.screen_from_board.point(GRID.centre(cell)))
    assert [mark.tone for mark in app.screen.match.view.marks if mark.cell == cell] == ["wall"]


@pytest.mark.slow
def test_a_tap_on_a_cell_changes_the_path_that_is_charged(app):
    app.services.change_settings(options={"formula-x": {"pilots": "stock"}})
    one_a_side(app, "Formula X")
    app.tap("Start")
    play = app.play
    while not getattr(play.match.question, "mover", None):
        app.screen.reply(apps_answer(play, app.services.rng))
    app.wait(1)
    grid = play.match.view.grid
    start = next(mark.cell for mark in play.match.view.marks if mark.label == "S")
    app.drag_piece(play.match.question.mover, grid.centre(grid.beyond(grid.beyond(start, 0), 0)))
    direct, detour = play.situation.move.preview, grid.beyond(start, 1)
    app.tap_at(app.screen.table.screen_from_board.point(grid.centre(detour)))
    assert grid.centre(detour) in play.situation.move.preview.lines[0].points
    assert len(play.situation.move.preview.lines[0].points) > len(direct.lines[0].points)
    app.tap("Go straight there")
    assert play.situation.move.preview == direct
