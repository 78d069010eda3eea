"""Chromium, as a touch tablet, against the whole app."""

from random import Random

import numpy as np
import pytest

from companion.link.tablet import STALE_S
from companion.storage.disk import MAX_FILE_BYTES
from tests.core.test_photo_ranges import FOCAL_35MM, as_a_phone_saves_it
from tests.link.browser import Tablet, WiFi
from tests.setup.test_portrait_crop import is_red, photo
from tests.tools import LOOPBACK_NAME, chromium

# isort: split
import companion.ui  # noqa: F401

# isort: split
from companion.ui.widgets.fields import TextField
from companion.ui.widgets.typed_length import ask_length

pytestmark = pytest.mark.slow

SOCKET_FAILS = "WebSocket = class extends WebSocket { constructor(url) { super(`${url}-nowhere`); } };"
SOCKET_HANGS = "WebSocket = class { static OPEN = 1; static CLOSED = 3; readyState = 0; close() {} };"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def join(browser, rig):
    tablets = []

    def join(url=None, expect="", **options):
        tablets.append(tablet := Tablet(browser, url or rig.url, **options))
        rig.until(lambda: tablet.notice == expect)
        return tablet

    yield join
    for tablet in tablets:
        tablet.context.close()
        assert not tablet.errors


@pytest.fixture
def wifi(rig):
    wifi = WiFi(rig.url)
    yield wifi
    wifi.close()


def tap(rig, tablet, label):
    """Waits for the button to be pressed, which shows that the touch landed on it."""
    button, released = rig.until(lambda: rig.app.find(label)), []
    rig.until(lambda: not tablet.notice)
    button.bind(on_release=released.append)
    tablet.tap(rig.centre(button))
    rig.until(lambda: released)
    rig.app.wait(0.4)


def wait_for_the_same_picture(rig, tablet, keep_as):
    """Crisp: next to no pixel is visibly off what the app drew. pytest's tmp_path keeps a screenshot."""

    def same():
        rig.run(0.4)
        fbo, (width, height) = rig.app.shell.parent._fbo, rig.app.shell.size
        drawn = np.frombuffer(fbo.pixels, np.uint8).reshape(*fbo.size[::-1], 4)[:height, :width, :3]
        shown = tablet.picture()
        return shown.shape == drawn.shape and (np.abs(shown - drawn.astype(int)) > 24).mean() < 1e-4

    try:
        rig.until(same)
    finally:
        tablet.page.screenshot(path=keep_as)


def test_a_tablet_plays_a_transformers_turn_pinches_and_rotates(rig, join, tmp_path):
    app, tablet = rig.app, join()
    for label in ("Transformers D20", "Start", "Start the battle", "1", "5", "7", "9"):
        tap(rig, tablet, label)
    table, match = app.screen.table, app.screen.match
    mover = next(piece for piece in table.scene.pieces if piece.active)
    start = mover.placed.pose.point
    path = [
        rig.share(table.to_window(*table.screen_from_board.point(start._replace(x=start.x + inches))))
        for inches in (0, 2, 4, 5)
    ]
    for kind, point in zip(("Start", "Move", "Move", "Move"), path, strict=True):
        tablet.touch(kind, point)
        rig.step()
    tablet.touch("End")
    rig.until(lambda: app.find("Correct the move"))
    wait_for_the_same_picture(rig, tablet, tmp_path / "move.png")
    assert app.play.situation.toys[mover.id].pose.x == pytest.approx(start.x + 5, abs=0.3)
    tap(rig, tablet, "End turn")
    assert not next(piece for piece in match.view.pieces if piece.id == mover.id).active

    x, y = rig.centre(table)
    tablet.touch("Start", (x - 0.03, y), (x + 0.03, y))
    tablet.touch("Move", (x - 0.06, y), (x + 0.06, y))
    tablet.touch("End")
    rig.until(lambda: table.viewport.zoom == pytest.approx(2, rel=0.05))

    tablet.page.set_viewport_size({"width": 700, "height": 1024})
    rig.until(lambda: app.screen.portrait)
    assert app.shell.size == [700, 1024]
    wait_for_the_same_picture(rig, tablet, tmp_path / "portrait.png")


def test_a_name_is_typed_on_the_tablets_own_keyboard(rig, join, tmp_path):
    app, tablet = rig.app, join()
    tap(rig, tablet, "Toys")
    tap(rig, tablet, "Add a toy")
    rig.until(lambda: tablet.page.evaluate("fields.length"))
    field = app.widgets(TextField)[0]
    tablet.tap(rig.centre(field))
    # The app has not moved since the tap, so the focus came from inside it, as Safari demands.
    tablet.page.wait_for_selector("input:focus")
    tablet.page.keyboard.press("ControlOrMeta+a")
    tablet.page.keyboard.type("Zoë <b>x")
    tablet.page.keyboard.press("Backspace")
    rig.until(lambda: field.text == "Zoë <b>")
    assert not app.find("space")
    tablet.page.screenshot(path=tmp_path / "typing.png")
    tablet.page.keyboard.press("Enter")
    rig.until(lambda: not field.focus)
    assert tablet.page.is_hidden("input")
    tap(rig, tablet, "Save")
    assert [fighter.name for fighter in app.services.rosters["transformers"]] == ["Zoë <b>"]


def test_a_field_that_the_app_opens_takes_a_length(rig, join):
    tablet, lengths = join(), []
    tap(rig, tablet, "Toys")
    tablet.page.evaluate("touchedAt = Infinity")  # however slow this machine is, the tap was just now
    ask_length(rig.app.shell, "How far?", "", lengths.append)
    rig.until(lambda: tablet.page.is_visible("input"))
    tablet.page.keyboard.type("2 ft 3 i\n")
    rig.until(lambda: rig.app.shows("is not a unit of length"))
    rig.run(0.3)
    tablet.page.keyboard.type("n\n")
    assert rig.until(lambda: lengths) == [27]


def test_a_dropped_connection_shows_heals_and_replays_no_tap(rig, join, wifi, tmp_path):
    app, tablet = rig.app, join(wifi.url)
    for label in ("Transformers D20", "Start", "Start the battle"):
        tap(rig, tablet, label)
    match = app.screen.match
    revision, seven = match.revision, rig.centre(rig.until(lambda: app.find("7")))

    wifi.flowing.clear()
    tablet.tap(seven)  # before the page can know: this one sits in the network
    rig.until(lambda: tablet.notice == "Connection lost")
    tablet.page.screenshot(path=tmp_path / "lost.png")
    tablet.tap(seven)
    rig.run(STALE_S - 1)
    wifi.flowing.set()
    rig.until(lambda: not tablet.notice)

    tablet.touch("Start", seven)
    rig.until(lambda: app.find("7").state == "down")
    wifi.cut()
    rig.until(lambda: app.find("7").state == "normal" and not tablet.notice)
    tablet.touch("End")
    wait_for_the_same_picture(rig, tablet, tmp_path / "back.png")
    assert (match.revision, rig.link.status.tablets) == (revision, 1)
    tap(rig, tablet, "7")
    assert match.revision == revision + 1


def test_the_first_tablet_sets_the_size_and_a_second_letterboxes(rig, join, tmp_path):
    first = join(size=(760, 500), density=2)
    second = join(size=(600, 900))
    assert (rig.app.shell.size, rig.app.shell.device_density) == ([1520, 1000], 2)
    assert [second.box[side] for side in ("x", "y", "width", "height")] == pytest.approx(
        [0, 252.6, 600, 394.7], abs=0.1
    )
    tap(rig, second, "Transformers D20")
    wait_for_the_same_picture(rig, first, tmp_path / "first.png")
    second.page.screenshot(path=tmp_path / "second.png")

    kit = Random(1).randbytes(300_000)
    rig.app.shell.offer_file("kit.pdf", kit)
    rig.until(lambda: second.page.is_visible("a") and second.downloads)
    assert [(each.suggested_filename, each.path().read_bytes()) for each in second.downloads] == [
        ("kit.pdf", kit)
    ]
    assert first.page.is_hidden("a") and not rig.files_here.offered


def test_the_save_button_keeps_off_the_top_bar_and_goes_with_the_next_touch(rig, join, tmp_path):
    tablet = join()
    for label in ("Transformers D20", "Start", "Start the battle"):
        tap(rig, tablet, label)
    match = rig.app.screen.match
    rig.app.shell.offer_file("battle-report.html", b"<p>")
    rig.until(lambda: tablet.page.is_visible("a"))
    tablet.page.screenshot(path=tmp_path / "save.png")
    button = tablet.page.locator("a").bounding_box()
    assert button["y"] > 2 * rig.centre(rig.app.find("Undo"))[1]
    tap(rig, tablet, "Undo")
    assert rig.until(lambda: match.journal.can_redo) and tablet.page.is_hidden("a")


def test_a_tab_that_is_out_of_sight_gives_up_its_seat_until_it_is_back(rig, join):
    def hide(hidden):
        earlier.page.evaluate(
            "value => document.dispatchEvent(new Event('visibilitychange'),"
            " Object.defineProperty(document, 'hidden', {value, configurable: true}))",
            hidden,
        )

    earlier = join(size=(760, 500))
    join(size=(500, 760))  # the code, scanned again
    hide(True)
    rig.until(lambda: (rig.link.status.tablets, rig.app.shell.size) == (1, [500, 760]))
    hide(False)
    rig.until(lambda: not earlier.notice and rig.app.shell.size == [760, 500])

    rig.link.revoke()
    rig.until(lambda: earlier.notice == "Scan the code again")
    hide(True)
    assert earlier.notice == "Scan the code again"


def test_an_old_code_asks_for_the_new_one(rig, join):
    tablet = join()
    rig.link.revoke()
    rig.until(lambda: tablet.notice == "Scan the code again")
    tablet.page.goto(rig.url)
    rig.until(lambda: not tablet.notice)
    rig.link.stop()
    rig.until(lambda: tablet.notice == "The link is off")


def test_a_tablet_uploads_its_own_sheet_even_if_its_picker_ends_the_connection(rig, join):
    tablet, choosers = join(), []
    tablet.page.on("filechooser", lambda chooser: choosers.append(chooser))

    def choose(name, data, meanwhile=""):
        rig.until(lambda: tablet.page.evaluate("pickers.length"))
        tap(rig, tablet, "Choose a file on the tablet")
        rig.until(lambda: not tablet.notice and choosers)
        assert not choosers[-1].element.get_attribute("accept")  # or an iPad would grey out a .toml file
        tablet.page.evaluate(meanwhile)
        choosers.pop().set_files({"name": name, "mimeType": "text/csv", "buffer": data})

    for label in ("Toys", "Import"):
        tap(rig, tablet, label)
    choose("holiday.csv", bytes(MAX_FILE_BYTES + 1))
    rig.until(lambda: rig.app.shows("holiday.csv: it is over the limit of 4 MB"))
    tap(rig, tablet, "OK")
    sheet = (
        "Name,Size,STR,INT,SPD,END,RNK,COU,FP,SKL\n" + ",,,,,,,,,\n" * 5000 + "Señor Rust,8,1,2,3,4,5,6,7,8\n"
    )
    choose("[b]Zoë’s.csv", sheet.encode("utf-16"), meanwhile="hangUp()")
    rig.until(lambda: tablet.page.evaluate("upload !== null"))
    tablet.page.evaluate("startOver()")
    rig.until(lambda: rig.app.shows("[b]Zoë’s.csv") and rig.app.shows("Señor Rust"))
    tap(rig, tablet, "Import")
    assert [fighter.name for fighter in rig.app.services.rosters["transformers"]] == ["Señor Rust"]


def test_a_tablets_photo_arrives_upright_though_it_is_over_the_limit(rig, join):
    app, tablet, choosers = rig.app, join(), []
    tablet.page.on("filechooser", lambda chooser: choosers.append(chooser))
    for label in ("Toys", "Add a toy", "Portrait"):
        tap(rig, tablet, label)
    rig.until(lambda: tablet.page.evaluate("pickers.length"))
    tap(rig, tablet, "Take a photo with the tablet")
    rig.until(lambda: not tablet.notice and choosers)
    assert choosers[0].element.get_attribute("accept") == "image/*"
    large = photo((4000, 3000), orientation=6) + bytes(MAX_FILE_BYTES)
    choosers[0].set_files({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": large})
    crop = rig.until(lambda: app.screen.crop)
    assert crop.pixels.shape[:2] == (1600, 1200) and is_red(crop.image(), 0.5, 0.1)


@pytest.mark.parametrize("script", [SOCKET_FAILS, SOCKET_HANGS], ids=["fails", "hangs"])
def test_a_tablet_whose_websocket_will_not_open_plays_all_the_same(rig, join, wifi, tmp_path, script):
    tablet = join(wifi.url, size=(800, 480), script=script)
    tap(rig, tablet, "Toys")
    wait_for_the_same_picture(rig, tablet, tmp_path / "polled.png")
    kit = Random(1).randbytes(900_000)
    rig.app.shell.offer_file("kit.pdf", kit)
    assert rig.until(lambda: tablet.page.is_visible("a") and tablet.downloads)[0].path().read_bytes() == kit

    wifi.flowing.clear()
    rig.until(lambda: tablet.notice == "Connection lost")
    wifi.cut()
    wifi.flowing.set()
    rig.until(lambda: not tablet.notice)
    tap(rig, tablet, "Back")
    rig.link.revoke()
    rig.until(lambda: tablet.notice == "Scan the code again")
    tablet.page.goto(f"{wifi.url.split('#')[0]}#{rig.link.secret}")
    rig.until(lambda: not tablet.notice)
    rig.link.stop()
    rig.until(lambda: tablet.notice == "The link is off")


def test_a_tablet_that_can_connect_neither_way_says_what_to_try(join, tmp_path):
    tablet = join(
        expect="Cannot join yet", size=(390, 844), script=SOCKET_FAILS + "fetch = () => Promise.reject({});"
    )
    tablet.page.screenshot(path=tmp_path / "stuck.png")
    assert "By name" in tablet.page.inner_text("#notice")


def test_a_tablet_joins_by_name_and_is_told_why_chrome_warns_of_a_download(rig, join, tmp_path):
    for host, warned in (("127.0.0.1", False), (LOOPBACK_NAME, True)):
        tablet = join(rig.url.replace("127.0.0.1", host), size=(390, 844))
        tablet.tap((0.5, 0.001))
        rig.run(0.2)
        rig.app.shell.offer_file("kit.pdf", b"%PDF")
        rig.until(lambda tablet=tablet: tablet.page.is_visible("a"))
        assert ("tap Keep" in tablet.page.get_attribute("a", "data-note")) == warned
    tablet.page.screenshot(path=tmp_path / "keep.png")


@pytest.mark.parametrize("script", ["", SOCKET_FAILS], ids=["WebSocket", "polling"])
def test_a_phone_takes_one_large_photo_and_gets_the_ranges(rig, join, wifi, tmp_path, script):
    app, choosers = rig.app, []
    for label in ("From a photo", "With a phone"):
        app.tap(label)
    phone = join(wifi.url, size=(390, 844), script=script)
    phone.page.on("filechooser", lambda chooser: choosers.append(chooser))
    rig.until(lambda: phone.page.evaluate("pickers.length"))
    tap(rig, phone, "Take a photo")
    rig.until(lambda: not phone.notice and choosers)
    assert choosers[0].element.get_attribute("capture") == "environment"
    (large := tmp_path / "image.jpg").write_bytes(as_a_phone_saves_it() + bytes(2 * MAX_FILE_BYTES))
    choosers[0].set_files(large)
    phone.page.wait_for_selector("#progress")
    wifi.cut()  # in the middle of it
    rig.until(lambda: app.shows("±") and phone.page.is_hidden("#progress"))
    assert app.screen.photo.tracked.frame.focal_35mm == FOCAL_35MM
    wait_for_the_same_picture(rig, phone, tmp_path / "ranges.png")
