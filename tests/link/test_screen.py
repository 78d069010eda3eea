"""“Play on a tablet”, with the real link behind it."""

import pytest
import zxingcpp
from PIL import Image

from companion.network.addresses import LOOPBACK
from companion.ui.link_control import HELP_AFTER_S, USUAL_CAUSES
from tests.link.test_server import joined
from tests.ui.driver import LANDSCAPE, PORTRAIT, SMALL


def scanned(app, path):
    """By ZXing, because OpenCV's reader misses about one perfect code in a hundred, and ours are random."""
    app.screenshot(path)
    with Image.open(path) as picture:
        [code] = zxingcpp.read_barcodes(picture.convert("L"), zxingcpp.BarcodeFormat.QRCode)
    return code.text


@pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT, SMALL])
def test_the_link_is_off_until_asked_for_and_its_code_scans(rig, tmp_path, size):
    rig.app.resize(size)
    assert not rig.link.status.urls
    rig.app.tap("Play on a tablet")
    assert [scanned(rig.app, tmp_path / "code.png")] == rig.announced
    rig.app.tap("New code")
    assert scanned(rig.app, tmp_path / "code.png") == rig.announced[1] != rig.announced[0]
    rig.app.tap("Turn off")
    assert not rig.link.status.urls and rig.app.find("Transformers D20")


def test_the_usual_causes_are_named_until_a_tablet_joins(rig, monkeypatch, tmp_path):
    # Addresses set aside for documentation. They are only shown.
    monkeypatch.setattr("companion.link.link.hosts_for", lambda _: ["192.0.2.1", "192.0.2.2"])
    monkeypatch.setattr("companion.link.link.local_name", lambda _: "den.local")
    app = rig.app
    app.tap("Play on a tablet")
    app.now_s += HELP_AFTER_S - 2
    app.wait(0.2)
    assert not app.shows("firewall")
    app.wait(2)
    assert app.shows("firewall") and app.shows("guest Wi-Fi")
    assert len(rig.advised) == 1 and rig.advised[0].startswith(USUAL_CAUSES)
    app.tap("Other network")
    assert scanned(app, tmp_path / "code.png").startswith("http://192.0.2.2:")
    app.tap("By name")
    by_name = scanned(app, tmp_path / "code.png")
    assert by_name == rig.url.replace("192.0.2.1", "den.local") and by_name in rig.advised[0]


def test_the_code_makes_way_when_a_tablet_joins(rig):
    rig.app.tap("Play on a tablet")
    assert rig.app.shows(f"http://{LOOPBACK}:") and rig.app.shows("Only this computer")
    joined(rig)
    rig.until(lambda: rig.app.find("Transformers D20"))
