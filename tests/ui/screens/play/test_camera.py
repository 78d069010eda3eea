"""Play under a camera."""

import pytest

from companion.geometry.lengths import Units
from companion.geometry.pose import Point, Pose
from companion.geometry.typed_lengths import parse_length
from companion.tracking.alignment import fit_transform
from companion.tracking.frames import SourceError
from companion.virtual.clips import Clip
from tests.ui import films
from tests.ui.autoplay import play_to_the_end
from tests.ui.inspection import inspect


def to_first_turn(app):
    for label in ("Transformers D20", "Start", "Start the battle", "5", "9"):
        app.tap(label)
    assert app.shows("Starscream’s turn")


def test_a_move_in_a_recorded_video_is_charged(start_app, tmp_path):
    clip = Clip(films.two_toys().scene()).wait(2.6).carry(3, Pose(-6, 7)).wait(0.8)
    app = start_app(camera_flag=str(clip.write(tmp_path / "move.avi")), table_flag=films.table_file(tmp_path))
    to_first_turn(app)

    app.wait_until(lambda: app.find("Correct the move"))
    app.tap("19")
    move, _ = app.screen.session.presentation.story.news
    assert move.measured == pytest.approx(25, abs=0.125)
    assert app.shows("5 of 9 actions")


def test_the_gap_shows_while_the_sides_are_set_out_and_a_hidden_toy_is_named(start_app, tmp_path):
    world = films.two_toys()
    app = start_app(table_flag=films.table_file(tmp_path), **films.under(world))
    for label in ("Transformers D20", "Start"):
        app.tap(label)
    world.place("wreckage", Pose(10.5, 0, 180))
    app.wait(2)
    (line,) = app.screen.table.scene.lines
    assert parse_length(line.label, Units.INCHES) == pytest.approx(world.scene().gap(3, 7), abs=0.125)
    assert not app.shows("Out of sight")
    world.remove("wreckage")
    app.wait_until(lambda: app.shows("Out of sight"))


def test_an_unplugged_camera_is_named_and_the_game_goes_on_by_finger(start_app, tmp_path):
    camera = films.two_toys().camera(paced=False)
    app = start_app(camera_flag="Webcam", open_source=lambda _: camera, table_flag=films.table_file(tmp_path))
    to_first_turn(app)

    def unplugged():
        raise SourceError("Webcam is unplugged.")

    camera.read, plugged_in = unplugged, camera.read
    app.tap("19")
    assert app.shows("Webcam is unplugged.")
    app.drag_piece("starscream", app.play.situation.toys["starscream"].pose.ahead(15).point)
    assert app.shows("6 of 9 actions")

    camera.read = plugged_in
    app.wait_until(lambda: not app.shows("unplugged"))
    assert app.find("End turn")


@pytest.mark.slow
def test_a_camera_that_is_gone_at_the_start_does_not_stop_a_match(start_app, tmp_path):
    app = start_app(camera_flag=str(tmp_path / "gone.mp4"), table_flag=films.table_file(tmp_path))
    for label in ("Transformers D20", "Start", "Go on as they stand", "5", "9"):
        app.tap(label)
    assert app.shows("gone.mp4")
    app.drag_piece("starscream", (-20, 0))
    assert app.shows("6 of 9 actions")


@pytest.mark.slow
def test_next_week_the_toys_are_guided_back_on_another_table(start_app, tmp_path):
    table = films.table_file(tmp_path)
    to_first_turn(start_app(table_flag=table, **films.under(films.two_toys())))

    world = films.VirtualTable(films.TABLE, 80, 44)
    app = start_app(table_flag=table, **films.under(world))
    app.wait(0.5)
    assert app.shows("Set the table out again") and not inspect(app, "set-out-again")
    first = Pose(28, -10, 160)
    world.place("starscream", first)
    app.wait_until(lambda: app.shows("Place Starscream"))
    app.wait(0.6)
    assert not inspect(app, "first-toy")
    app.tap("It stands here")

    world.place("wreckage", Pose(*first.ahead(50).point, 340))
    app.wait(1)
    assert app.shows("Move Wreckage")
    world.place("wreckage", Pose(*first.ahead(60).point, 340))
    app.wait_until(lambda: app.shows("Starscream’s turn"))
    assert app.shows("9 of 9 actions")


@pytest.mark.slow
def test_a_whole_battle_is_filmed_from_its_first_turn_to_its_last(start_app, tmp_path):
    world = films.two_toys()
    app = start_app(table_flag=films.table_file(tmp_path), **films.under(world))
    to_first_turn(app)
    start = {piece: toy.pose for piece, toy in app.play.situation.toys.items()}
    world_from_board = fit_transform([pose.point for pose in start.values()], [Point(-30, 0), Point(30, 0)])

    def hand(piece, pose):
        if pose:
            world.place(piece, world_from_board.pose(pose))
        else:
            world.remove(piece)

    play = app.play
    events = play_to_the_end(app, hand=hand)
    assert events[-1].kind == "end" and "move" in {event.kind for event in events}
    assert not any(track.by_finger for track in play.tracks.values())
