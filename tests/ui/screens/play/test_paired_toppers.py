"""Toys with the wider kit, filmed from their first sight to the end of a battle."""

from dataclasses import replace

import pytest

from companion.games.answers import Chose
from companion.geometry.pose import Pose
from companion.storage.table_file import load_table
from companion.tracking.alignment import fit_transform
from tests.ui import films
from tests.ui.autoplay import by_touch, play_to_the_end
from tests.ui.screens.setup.filming import film, plug_in, room
from tests.ui.screens.setup.test_first_turn import begin_the_battle, count_touches, set_up


@pytest.mark.slow
def test_a_pair_of_toppers_and_a_sled_reach_the_first_turn_in_twelve_taps(start_app, monkeypatch, tmp_path):
    world = films.VirtualTable(films.NEW_KIT, 40, 20)
    world.place("starscream", Pose(-12, 0))
    world.place("ironhide", Pose(9, 0, 180), "vehicle")
    app = start_app(
        **plug_in(
            monkeypatch,
            film(tmp_path / "table.avi", replace(room(*world.scene().figures), table=films.NEW_KIT)),
        )
    )
    touches = count_touches(app)
    set_up(app)
    for kind in ("Brawler", "Heavy"):
        app.tap(kind)
        app.tap("Save")
    app.tap("Play")
    begin_the_battle(app)
    assert len(touches) == 12

    paired, on_sled = load_table(app.services.folder.table).toys
    assert (paired.markers, on_sled.markers, on_sled.shape.sled) == ((101, 201), (184,), "large")
    assert [piece.mode for piece in sorted(app.play.board.view.pieces, key=lambda p: p.id)] == [
        "robot",
        "vehicle",
    ]
    toys = app.play.situation.toys
    nose = toys["heavy"].pose.ahead(toys["heavy"].footprint.length / 2)
    assert nose.distance_to(toys["brawler"].pose) == pytest.approx(21 - 7 / 2, abs=0.15)


@pytest.mark.slow
def test_a_whole_battle_is_filmed_with_a_topper_for_each_mode(start_app, tmp_path):
    places = {"starscream": Pose(-30, 0), "wreckage": Pose(30, 0, 180)}
    table = replace(films.NEW_KIT, toys=films.NEW_KIT.toys[:2])
    world = films.VirtualTable(table, 72, 36)
    for piece, pose in places.items():
        world.place(piece, pose, "vehicle")
    app = start_app(table_flag=films.table_file(tmp_path, table), **films.under(world))
    for label in ("Transformers D20", "Start", "Start the battle"):
        app.tap(label)
    play = app.play
    found = [play.situation.toys[piece].pose.point for piece in places]
    world_from_board = fit_transform(found, [pose.point for pose in places.values()])
    shown, turns = {piece: [] for piece in places}, set()

    def hand(piece, pose):
        if pose:
            world.place(piece, world_from_board.pose(pose), play.board.mode(play.board.pieces[piece]))
        else:
            world.remove(piece)

    def transform_in_the_first_turns(_):
        assert not play.tracked.snapshot.advice
        assert play.board.spots or not play.situation.in_other_mode
        for piece, track in play.tracks.items():
            shown[piece] += [track.marker] * (shown[piece][-1:] != [track.marker])
        options = [option.key for option in getattr(play.board.question, "options", ()) if not option.barred]
        if (
            "transform" in options
            and play.board.turn not in turns
            and len(turns) < 3
            and not play.situation.move
        ):
            turns.add(play.board.turn)
            by_touch(app, Chose("transform"))
            app.tap("1")

    events = play_to_the_end(app, hand=hand, after_each=transform_in_the_first_turns)
    assert events[-1].kind == "end" and "move" in {event.kind for event in events}
    assert (shown["starscream"][:3], shown["wreckage"][:2]) == ([201, 101, 201], [249, 149])
    assert not any(track.by_finger for track in play.tracks.values())
