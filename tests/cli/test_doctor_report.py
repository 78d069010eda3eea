"""`doctor --report` saves a bundle, and `measure` gives from it what it gives from the source."""

import json
import zipfile

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import ExifTags, Image

from companion.cli import doctor, doctor_report
from companion.cli.main import main
from companion.cli.measure import SAMPLE
from companion.storage.bundle_file import load_bundle
from companion.storage.folder import DataFolder
from companion.storage.settings import Settings, save_settings
from companion.tracking.sources.webcams import list_cameras
from tests.tracking.mjpeg_server import MjpegServer, flat
from tests.tracking.usb import Usb

PHOTO, TABLE = str(SAMPLE / "photo.jpg"), str(SAMPLE / "table.toml")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """On a computer with a desktop and nothing plugged in."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
    for check in ("display", "cameras", "serial_ports"):
        monkeypatch.setattr(doctor, check, tuple)
    monkeypatch.setattr(doctor_report, "list_cameras", list)
    monkeypatch.setattr(doctor_report, "SETTLING_S", 0.1)
    folder = DataFolder.default()
    folder.prepare()
    return folder


def run(*arguments, exit_code=0):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


def report(*arguments, exit_code=0):
    return run("doctor", "--report", "report.zip", *arguments, exit_code=exit_code).output


def members():
    with zipfile.ZipFile("report.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_bundle_measures_exactly_as_its_photo_does():
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.FocalLengthIn35mmFilm] = 26
    Image.open(PHOTO).save("phone.jpg", exif=exif, quality=95)
    said = report("--camera", "phone.jpg", "--table", TABLE)
    assert "a picture of your room" in said and "sent it to nobody" in said
    direct = run("measure", "phone.jpg", "--table", TABLE, "--json").stdout
    assert run("measure", "report.zip", "--json").stdout == direct and json.loads(direct)["pairs"]
    details = json.loads(members()["report.json"])
    assert details["focal_35mm"] == 26 and details["versions"]["numpy"] == np.__version__
    assert b"Ready to play" in members()["doctor.txt"] and b"your room" in members()["README.txt"]


def test_the_apps_stream_and_log_are_in_it_without_their_passwords(folder):
    with MjpegServer(flat(50)) as server:
        server.login, server.path = ("admin", "hunter 2"), "/Zx81kQp0aW?key=Qq77"
        address = f"http://admin:hunter 2@127.0.0.1:{server.server_port}{server.path}"
        save_settings(folder.settings, Settings(camera=address))
        folder.log.write_text(f"New error: {address}, 'hunter%202'\n")
        folder.log.with_suffix(".log.1").write_bytes(b"Old \xff error: http://127.0.0.1:8620/#PAIRINGKEY\n")
        said = report()
    saved = members()
    assert cv2.imdecode(np.frombuffer(saved.pop("frame.png"), np.uint8), cv2.IMREAD_COLOR).shape == (
        120,
        160,
        3,
    )
    everything = said + b"".join(saved.values()).decode()
    assert everything.index("Old") < everything.index("New error: http://127.0.0.1:")
    assert [word for word in ("hunter", "Zx81", "Qq77", "PAIRING") if word in everything] == []


def test_with_none_chosen_the_first_webcam_is_used_at_the_apps_size(monkeypatch, folder):
    usb = Usb(monkeypatch)
    usb.plugged, usb.modes = {3: "Brio"}, {(1280, 720): 30, (1920, 1080): 30}
    monkeypatch.setattr(doctor_report, "list_cameras", list_cameras)
    save_settings(folder.settings, Settings(camera_size="720p"))
    assert "Taking a picture from Brio" in report()
    camera = json.loads(members()["report.json"])["camera"]
    assert (camera["source"], camera["size_px"]) == ("Brio", [1280, 720])
    assert camera["properties"].items() >= {"fourcc": "MJPG", "width_px": 1280}.items()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "No camera was found"), (["--camera", "gone.mp4"], "no file called gone.mp4")],
)
def test_with_no_picture_the_cause_is_saved_and_measure_repeats_it(arguments, cause):
    said = report(*arguments)
    assert "It holds no picture" in said and cause in said and "your room" not in said
    assert cause in run("measure", "report.zip", exit_code=1).output


def test_a_broken_table_file_is_saved_as_it_is_and_another_can_be_tried(folder):
    folder.table.write_text("[anchors]\nsize = 100")
    report("--camera", PHOTO, exit_code=1)
    assert 'write "100 mm"' in run("measure", "report.zip", exit_code=1).output
    assert json.loads(run("measure", "report.zip", "--table", TABLE, "--json").stdout)["pairs"]


def test_a_phone_is_passed_over_for_a_camera_that_can_be_opened(folder):
    save_settings(folder.settings, Settings(camera="phone", more_cameras=(PHOTO,)))
    report()
    assert "frame.png" in members()


def test_nothing_is_replaced(tmp_path):
    (tmp_path / "report.zip").write_text("Mine")
    assert "report (2).zip" in report(exit_code=1)
    assert (tmp_path / "report.zip").read_text() == "Mine"
    assert "already there" in run("doctor", "--report", ".", exit_code=1).output


def test_a_mistyped_table_or_a_stray_option_saves_nothing(tmp_path):
    assert "no such file" in report("--table", "tabel.toml", exit_code=1)
    assert "go with --report" in run("doctor", "--camera", "0", exit_code=2).output
    assert not (tmp_path / "report.zip").exists()


def test_measure_names_a_bundle_that_is_missing_or_cut_short_and_draws_over_none(tmp_path):
    assert "no such file" in run("measure", "report.zip", exit_code=1).output
    report("--camera", PHOTO, "--table", TABLE)
    path = (tmp_path / "report.zip").rename(tmp_path / "report.png")
    assert "another name" in run("measure", path.name, "--picture", path.name, exit_code=1).output
    assert load_bundle(path).frame
    path.write_bytes(path.read_bytes()[:-100])
    assert "partly copied" in run("measure", path.name, exit_code=1).output


def test_measure_warns_of_a_doubtful_unit_and_keeps_its_json_clean(tmp_path):
    typed = (SAMPLE / "table.toml").read_text(
        "utf-8"
    ) + '\n[[figure]]\nname = "Jazz"\nmarker = 0\nheight = 48'
    (tmp_path / "table.toml").write_text(typed, "utf-8")
    result = run("measure", PHOTO, "--table", "table.toml", "--json")
    assert 'write "48 mm"' in result.stderr and json.loads(result.stdout)["pairs"]
