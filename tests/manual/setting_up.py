"""Home, the printed kit, set-up and the tools."""

import time
from types import SimpleNamespace
from unittest.mock import patch

import pypdfium2
from click.testing import CliRunner
from PIL import Image

from companion.cli.main import main
from companion.cli.measure import SAMPLE
from companion.games.looks import Look
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from companion.geometry.table import Shape
from companion.storage.table_file import load_table
from companion.storage.tray_file import DieKind
from companion.tracking.sources.opening import CameraDevice
from companion.ui.link_control import LinkStatus
from companion.virtual.figurines.figurine import portrait
from companion.virtual.scene import Figurine, SimulatedFigure
from tests.manual.living_room import RED, LivingRoom, enrol

PAGE_PX, GAP_PX = 420, 24
GREY = (214, 218, 224)
EXAMPLE_HOST = "192.168.1.20"  # only shown: nothing listens or connects


def home_and_tools(album):
    app = album.start()
    app.wait(1)
    album.keep("home")
    app.tap("Settings")
    album.keep("settings")
    app.tap("Back")
    for _ in range(200):
        app.services.dice.tray.add(DieKind("pad", 20), app.services.rng.randint(1, 20))
    app.tap("Dice")
    album.keep("dice-tray")
    app.tap("Back")
    status = LinkStatus((f"http://{EXAMPLE_HOST}:8620/#example",))
    app.services.link = SimpleNamespace(status=status, can_stop=True, start=tuple, revoke=tuple)
    app.tap("Play on a tablet")
    album.keep("tablet-code")


def set_up(album):
    room = LivingRoom()
    with patch("companion.ui.screens.setup.camera.list_cameras", lambda: [CameraDevice(room.name, 0)]):
        app = album.start(open_source=lambda _: room)
        app.tap("Set up")
        app.wait_until(lambda: time.sleep(0.1) or app.shows("1920 × 1080"))
        album.keep("setup-camera")
        with patch.object(app.services.phones, "listen", lambda: [f"https://{EXAMPLE_HOST}:8621/"]):
            app.tap("Use a phone")
        album.keep("phone-code")
        app.tap("Back")
        app.tap(room.name)
        app.wait_until(lambda: app.shows("6 of 6"))
        app.wait(1)
        album.keep("setup-anchors")
        app.tap("Check with a tape")
        album.keep("setup-tape")
        app.tap("Skip")
        room.put_down(
            SimulatedFigure(Shape(1, height=4, footprint=Footprint(3.2, 4.6)), Pose(-6, 1, 80), RED)
        )
        app.tap("Brawler")
        album.keep("setup-toy")


def planner(album):
    app = album.start()
    for label in ("Set up", "Plan and print"):
        app.tap(label)
    app.wait(1)
    album.keep("planner")


def from_a_photo(album):
    with patch("companion.ui.screens.roster.picker.usual_places", lambda: {"Downloads": SAMPLE}):
        app = album.start()
        app.services.change_table(load_table(SAMPLE / "table.toml"))
        for label in ("From a photo", "From a file", "photo.jpg"):
            app.tap(label)
        album.keep("photo-ranges")


def a_portrait(album):
    photo = Image.new("RGB", (400, 300), GREY)
    robot = portrait(Figurine(Look.ROBOT, RED, "toy-1"))
    photo.paste(robot, (72, 44), robot)
    photo.resize((1200, 900), Image.Resampling.LANCZOS).save(album.scratch / "robot.jpg")
    with patch("companion.ui.screens.roster.picker.usual_places", lambda: {"Downloads": album.scratch}):
        app = album.start()
        enrol(app)
        for label in ("Transformers D20", "Portraits", "Wreckage", "From a file", "robot.jpg"):
            app.tap(label)
        album.keep("portrait")


def printed_pages(album, *options):
    path = album.scratch / "pages.pdf"
    CliRunner().invoke(main, ["print", "--out", str(path), *options], catch_exceptions=False)
    document = pypdfium2.PdfDocument(path.read_bytes())
    return [page.render(scale=PAGE_PX / page.get_height()).to_pil() for page in document]


def side_by_side(pages):
    picture = Image.new("RGB", (sum(p.width + GAP_PX for p in pages) + GAP_PX, PAGE_PX + 2 * GAP_PX), GREY)
    left = GAP_PX
    for page in pages:
        picture.paste(page, (left, GAP_PX))
        left += page.width + GAP_PX
    return picture


def paper(album):
    kit = printed_pages(album)
    album.keep("kit", side_by_side([*kit[:2], *kit[-2:]]))
    sheets = ("--mat", "squares"), ("--race", "1"), ("--tokens", "tanks"), ("--tokens", "round")
    album.keep("mats", side_by_side([printed_pages(album, *options)[0] for options in sheets]))


SCENES = home_and_tools, set_up, planner, from_a_photo, a_portrait, paper
