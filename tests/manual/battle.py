"""One battle under the camera, from picking sides to a close call, and the README's film of a turn."""

from contextlib import contextmanager
from unittest.mock import patch

from tests.ui.driver import FRAME_S

# isort: split
from kivy.clock import Clock

from companion.geometry.footprint import Footprint, Placed
from companion.geometry.pose import Pose
from companion.tracking.alignment import fit_transform
from tests.manual.living_room import TOY_CHEST, TOYS, LivingRoom, enrol

RANGE_LIMIT = 30


def under_the_camera(album, **options):
    room = LivingRoom(*TOYS, boxes=(TOY_CHEST,))
    app = album.start(camera_flag=room.name, open_source=lambda _: room, **options)
    enrol(app)
    return app, room


def outline_the_toy_chest(app):
    """Where the camera shows it: the board's frame is not the room's."""
    seen = [app.play.situation.toys[toy].pose.point for toy in TOYS]
    board_from_room = fit_transform([place.point for *_, place in TOYS.values()], seen)
    corners = Placed(Footprint(TOY_CHEST.length, TOY_CHEST.width), TOY_CHEST.centre).outline()
    app.trace(*board_from_room.points(corners))


def to_the_first_turn(app, album):
    app.tap("Transformers D20")
    album.keep("sides")
    app.tap("Start")
    app.wait_until(lambda: app.find("Start the battle"))
    for robot in ("Speed Dial 800", "Wreckage"):
        app.tap_widget(
            next(each for each in app.screen.ids.panel.walk() if getattr(each, "label", "") == robot)
        )
    for label in ("Scenery", "Box"):
        app.tap(label)
    outline_the_toy_chest(app)
    album.keep("scenery")
    for label in ("Done", "Start the battle", "2", "15", "9", "12"):
        app.tap(label)
    app.wait(1.5)


@contextmanager
def filming(app, album):
    """Kivy's own animations are held to the driver's stepped time, so that they play at their true speed."""
    frames, start_s, wait = [], Clock.time() - app.now_s, app.wait

    def wait_and_film(seconds):
        for _ in range(max(round(seconds / FRAME_S), 1)):
            wait(FRAME_S)
            frames.append(album.screen())

    with (
        patch.object(Clock, "time", lambda: start_s + app.now_s),
        patch.object(app, "wait", wait_and_film),
    ):
        yield frames


def a_turn(album):
    app, room = under_the_camera(album)
    to_the_first_turn(app, album)
    with filming(app, album) as frames:
        app.wait(1.5)
        room.carry("starscream", Pose(-5, -5, 0), 1.8)
        app.wait(1.3)
        album.keep("play-move")
        app.wait(3)
        app.tap("4")
        app.wait(1.8)
        app.tap("17")
        app.wait(1.8)
        album.keep("play")
        app.wait(1)
    album.keep_film("battle", frames, FRAME_S)


def a_close_call(album):
    app, room = under_the_camera(album)
    to_the_first_turn(app, album)
    toys, start = app.play.situation.toys, TOYS["starscream"][-1]
    room.carry("starscream", start.ahead(toys["starscream"].gap_to(toys["wreckage"]) - RANGE_LIMIT), 0.6)
    app.wait(2.5)
    app.tap("Fire at Wreckage")
    album.keep("close-call")


SCENES = a_turn, a_close_call
