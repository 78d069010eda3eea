"""Chromium, with a film as its camera, against the app's core."""

import os
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from companion.core.core import Core
from companion.network.addresses import LOOPBACK, Address
from companion.storage.folder import DataFolder
from companion.virtual.render import render
from tests.link.browser import WiFi
from tests.phones.browser import LANDSCAPE, PORTRAIT, BrowserPhone
from tests.phones.film import as_camera, write_film
from tests.tools import chromium
from tests.tracking.stepped_watcher import SteppedWatcher
from tests.tracking.truth import small_scene, worst_error

pytestmark = pytest.mark.slow

PATIENCE_S = 90
LOW_BATTERY = "navigator.getBattery = async () => ({ level: 0.12, charging: false });"
# As Safari's, which is given only just after a tap.
WAKE_LOCK = """
window.locks = [];
if (navigator.wakeLock) navigator.wakeLock.request = async () => {
  if (!window.tapped) throw new DOMException("", "NotAllowedError");
  return locks[locks.push({ release() {} }) - 1];
};
addEventListener("click", () => (window.tapped = true), true);
"""
REFUSE = "(navigator.mediaDevices ?? {}).getUserMedia = () => Promise.reject({ name: 'NotAllowedError' });"
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    pictures = [render(small_scene(), seed) for seed in range(3)]
    film = write_film(tmp_path_factory.mktemp("film") / "table.y4m", pictures, 8)
    with chromium(*as_camera(film)) as browser:
        yield browser


class Sitting:
    def __init__(self, browser, folder):
        self.browser, self.folder, self.phones, self.watcher = browser, DataFolder(folder), [], None
        self.start(0)
        self.core.change_table(small_scene().table)
        self.url = f"{self.core.phones.listen()[0]}#{self.core.phones.invite('Phone 1').secret}"
        self.port = int(self.url.split("/")[2].split(":")[1])

    def start(self, port):
        self.core = Core(self.folder, watch=self._watch, phone_address=Address(LOOPBACK, port))
        self.core.tick()

    def join(self, url=None, **options):
        self.phones.append(phone := BrowserPhone(self.browser, **options))
        assert phone.open(url or self.url), "there was no warning"
        return phone

    def until(self, condition):
        deadline_s = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline_s, (self.phones[-1].heading, self.trouble)
            if self.core.camera and self.core.look():
                self.watcher.step()
            self.core.tick()
            time.sleep(0.05)

    def measure(self, phone):
        self.core.change_settings(camera="Phone 1")
        self.until(lambda: self.core.tracking.tracked.frame and not self.trouble)
        self.until(lambda: phone.heading == "5 of 5 anchors" and not self.trouble)

    @property
    def trouble(self):
        return self.core.tracking.tracked.trouble

    def _watch(self, source, table):
        self.watcher = SteppedWatcher(source, table)
        return self.watcher


@pytest.fixture
def sitting(browser, tmp_path):
    sitting = Sitting(browser, tmp_path)
    yield sitting
    for phone in sitting.phones:
        phone.context.close()
    sitting.core.close()
    assert not [error for phone in sitting.phones for error in phone.errors]


def inspect(phone, name):
    """Nothing is off the screen, and every button is large enough, whichever way up it is."""
    for size in (LANDSCAPE, PORTRAIT):
        phone.page.set_viewport_size({"width": size[0], "height": size[1]})
        if folder := os.environ.get("COMPANION_SCREENSHOTS"):
            phone.page.screenshot(path=Path(folder, f"phone-page-{name}-{size[0]}x{size[1]}.png"))
        for part in phone.page.locator("h1, #stage, #battery, button").filter(visible=True).all():
            box = part.bounding_box()
            assert box["x"] + box["width"] <= size[0] and box["y"] + box["height"] <= size[1]
        assert all(b.bounding_box()["height"] >= 48 for b in phone.page.locator("button:visible").all())


def test_it_measures_rests_keeps_awake_and_dims(sitting):
    with closing(WiFi(sitting.url)) as wifi:
        phone = sitting.join(wifi.url, script=LOW_BATTERY + WAKE_LOCK)
        sitting.until(lambda: phone.heading == "Connected")
        inspect(phone, "connected")
        sitting.measure(phone)
        assert worst_error(sitting.core.look().snapshot, small_scene()) < 0.15
        assert phone.page.locator("#rings polygon").count() == 5
        assert phone.page.text_content("#charge") == "12%: plug it in"
        assert sitting.core.tracking.properties[0]["level"] == 0.12

        assert phone.shows("awake")
        phone.page.tap("h1")
        sitting.until(lambda: not phone.shows("awake"))
        assert phone.page.evaluate("locks.length") == 1
        at_table = sitting.core.phones.phones["Phone 1"]
        sitting.until(lambda: at_table._state == "resting")
        sitting.until(lambda: sitting.watcher._frame.pixels is at_table._mosaic.pixels)
        before = wifi.bytes_up, sitting.watcher._frame.pixels
        sitting.until(lambda: wifi.bytes_up > before[0] + 2000)
        assert sitting.watcher._frame.pixels is before[1]  # though each frame has fresh noise
        inspect(phone, "aimed")  # only now, since a phone that is turned sends its picture again

        phone.page.evaluate(
            "const now = performance.now.bind(performance); performance.now = () => now() + 31e3; 0"
        )
        sitting.until(lambda: phone.shows("night"))
        inspect(phone, "dimmed")
        phone.page.tap("#night")
        assert not phone.shows("night")


def test_it_rejoins_after_a_lock_a_call_lost_wifi_and_a_restart_until_it_is_forgotten(sitting):
    with closing(WiFi(sitting.url)) as wifi:
        phone = sitting.join(wifi.url)
        sitting.measure(phone)
        frame_id = sitting.core.look().snapshot.frame_id

        phone.page.evaluate(HIDE, True)
        sitting.until(lambda: "Unlock it" in sitting.trouble)
        phone.page.evaluate(HIDE, False)
        sitting.measure(phone)

        phone.page.evaluate(
            "(window.muted = video.srcObject).getTracks()[0].dispatchEvent(new Event('mute'))"
        )
        sitting.until(lambda: phone.page.evaluate("video.srcObject !== muted"))
        sitting.measure(phone)

        wifi.flowing.clear()
        sitting.until(lambda: "Wi-Fi" in sitting.trouble and phone.heading.startswith("Looking"))
        inspect(phone, "lost")
        wifi.cut()
        wifi.flowing.set()
        sitting.measure(phone)
        assert sitting.core.look().snapshot.frame_id == frame_id

    assert not phone.open(sitting.url)
    sitting.until(lambda: phone.heading != "Table camera")
    sitting.core.close()
    sitting.start(sitting.port)
    sitting.measure(phone)
    assert sitting.core.look().frame.known_lens

    phone.page.goto("about:blank")
    phone.open(f"{sitting.url.partition('#')[0]}#{sitting.core.phones.invite('Phone 2').secret}")
    sitting.until(lambda: sitting.core.phones.pairing.invitation.taken_as == "Phone 1")
    sitting.until(lambda: phone.page.evaluate("localStorage.secret") not in sitting.url)
    phone.page.goto("about:blank")
    phone.open(sitting.url)  # a bookmark from before that scan
    sitting.measure(phone)

    sitting.core.phones.forget("Phone 1")
    sitting.until(lambda: phone.heading == "Scan the table’s code")
    assert phone.page.evaluate("video.srcObject.getTracks()[0].readyState") == "ended"


def test_a_refused_camera_is_explained_at_both_ends(sitting):
    phone = sitting.join(script=REFUSE)
    sitting.until(lambda: phone.heading == "The camera is not allowed")
    assert "cannot use its camera" in sitting.core.phones.phones["Phone 1"].trouble
    inspect(phone, "refused")
    for width, height in ((195, 422), (422, 195)):  # at 200%
        phone.page.set_viewport_size({"width": width, "height": height})
        assert phone.page.evaluate("words.scrollHeight <= words.clientHeight + 1"), "the advice is hidden"
    phone.page.evaluate("delete navigator.mediaDevices.getUserMedia")
    phone.page.tap("#action")
    sitting.until(lambda: sitting.core.phones.phones["Phone 1"].is_sending)


# As Safari, which answers a request for the back camera with the first of these.
LENSES = """
const devices = navigator.mediaDevices ?? {}, open = devices.getUserMedia?.bind(devices);
const getCapabilities = () => ({ facingMode: ["environment"] });
devices.enumerateDevices = async () =>
  labels.map((label) => ({ kind: "videoinput", label, deviceId: label, getCapabilities }));
devices.getUserMedia = async ({ video }) => {
  const stream = await open({ video: true });
  Object.defineProperty(stream.getTracks()[0], "label", { value: video.deviceId?.exact ?? labels[0] });
  return stream;
};
"""


@pytest.mark.parametrize(
    ("labels", "wanted"),
    [
        (["Back Triple Camera", "Back Ultra Wide Camera", "Back Camera"], "Back Camera"),
        (["camera2 2, facing back", "camera2 0, facing back"], "camera2 2, facing back"),
    ],
    ids=["iPhone", "Android"],
)
def test_only_an_iphone_is_steered_from_its_browsers_choice_to_its_main_lens(sitting, labels, wanted):
    sitting.join(script=f"const labels = {labels};{LENSES}")
    at_table = sitting.core.phones.phones["Phone 1"]
    sitting.until(lambda: at_table.is_sending)
    assert at_table._mosaic.lens.startswith(f"{wanted} at ")


# Shows the page's Sender a table with three chequered markers, and says what it sends at each look.
LOOKS = """(steps) => {
  const table = canvasOf(640, 480), sender = new Sender(640, 480, "");
  let now = performance.now();
  return steps.map(({ toy = 300, shift = 0, light = 1, shadow = 0, credit, after = 100 }) => {
    table.fillStyle = "#876";
    table.fillRect(0, 0, 640, 480);
    for (const [left, top] of [[45, 45], [557, 397], [toy, 237]]) {
      for (let cell = 0; cell < 49; cell++) {
        table.fillStyle = cell % 2 ? "#222" : "#ddd";
        table.fillRect(left + shift + (cell % 7) * 7, top + Math.floor(cell / 7) * 7, 7, 7);
      }
    }
    table.fillStyle = `rgb(0 0 0 / ${shadow})`;
    table.fillRect(0, 320, 128, 128);
    table.fillStyle = `rgb(0 0 0 / ${1 - light})`;
    table.fillRect(0, 0, 640, 480);
    if (credit !== undefined) sender.credit = credit;
    const { header, delivered } = sender.look(table.canvas, (now += after));
    delivered?.();
    sender.wholeWanted = false;
    const tiles = (header.runs ?? []).reduce((sum, [, count]) => sum + count, 0);
    return { ...header, tiles, drafts: sender.isDraft.reduce((sum, each) => sum + each) };
  });
}"""


def test_what_is_sent_for_each_kind_of_change(sitting):
    phone = sitting.join(sitting.url.partition("#")[0])
    sitting.until(lambda: phone.heading == "Scan the table’s code")

    def sent(*steps):
        looks = phone.page.evaluate(LOOKS, [{}] * 9 + list(steps))
        # It averages five frames, sends them whole, and then sends the three markers four times more.
        tiles = [look["tiles"] for look in looks[:9]]
        assert tiles[:5] == [0, 0, 0, 0, 300] and all(12 <= count <= 18 for count in tiles[5:])
        return looks[9:]

    still, rested = sent({}, {"after": 900})
    assert (still["tiles"], still["state"], rested["state"]) == (0, "moving", "resting")
    assert 9 <= sent({"toy": 330})[0]["tiles"] <= 30
    assert sent({"shift": 0.35})[0]["tiles"] >= 27  # every marker, when the phone creeps

    drift, hand, lamp = sent({"light": 0.93}, {"light": 0.93, "toy": 330}, {"light": 0.6, "toy": 330})
    assert drift["tiles"] == 0 and hand["tiles"] <= 30 and np.isclose(hand["gain"], 0.93, atol=0.01)
    assert (lamp["tiles"], lamp["gain"]) == (300, 1)

    passing, lasting = sent({"shadow": 0.09}, {"shadow": 0.09, "after": 1100})
    assert (passing["tiles"], lasting["tiles"]) == (0, 16)

    draft, calm = sent({"toy": 330, "credit": -1e6}, {"toy": 330, "credit": 1e6, "after": 200})
    assert draft["drafts"] == draft["tiles"] == calm["tiles"] > 0 and calm["drafts"] == 0
    assert sent({"light": 0.6, "credit": -1e6, "after": 10})[0]["state"] == "behind"
