import io
import json
import struct
import zipfile
import zlib
from random import Random

import numpy as np
import pytest

from companion.storage import bundle_file
from companion.storage.bundle_file import FRAME, REPORT, TABLE, Bundle, load_bundle, pack_bundle
from companion.storage.errors import FileProblem
from companion.storage.lens_file import PARAMS
from companion.tracking.frames import Frame
from companion.tracking.known_lens import KnownLens

PIXELS = np.random.default_rng(1).integers(0, 256, (64, 80, 3), np.uint8)
PACKED = pack_bundle(Bundle(Frame(PIXELS, 7.0, 26.5, "Webcam"), b"# Ours", "Dark"), {}, {})


@pytest.fixture
def path(tmp_path):
    return tmp_path / "report.zip"


def repacked(path, changes, folder="", compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(io.BytesIO(PACKED)) as old, zipfile.ZipFile(path, "w", compression) as new:
        for name, data in ({name: old.read(name) for name in old.namelist()} | changes).items():
            if data is not None:
                new.writestr(folder + name, data)
    return path


def png_that_claims(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"


@pytest.mark.parametrize("folder", ["", "report/"])
def test_every_pixel_and_the_focal_length_come_back(path, folder):
    bundle = load_bundle(repacked(path, {}, folder))
    assert np.array_equal(bundle.frame.pixels, PIXELS)
    assert (bundle.frame.focal_35mm, bundle.table_toml, bundle.trouble) == (26.5, b"# Ours", "Dark")
    assert bundle.frame.camera_id is None  # or a stranger's picture would pass for this computer's camera
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({REPORT: None}, "not a support bundle"),
        ({TABLE: None}, "not a support bundle"),
        ({FRAME: None}, "taken out or lost"),
        ({REPORT: "{"}, "damaged"),
        ({REPORT: "[" * 100_000}, "damaged"),
        ({REPORT: '{"format": 1, "focal_35mm": NaN}'}, "damaged"),
        ({REPORT: '{"format": 2, "focal_35mm": []}'}, "newer release"),
        ({TABLE: " " * 4_000_001}, "over the limit of 4 MB"),
        ({REPORT: " " * 4_000_001}, "over the limit of 4 MB"),
        ({FRAME: "not a picture"}, "damaged"),
        ({FRAME: png_that_claims(100, 100)}, "damaged"),
        ({FRAME: png_that_claims(60_000, 60_000)}, "over the limit of 65 megapixels"),
        ({FRAME: png_that_claims(8, 8)}, "too small"),
    ],
    ids=range(13),
)
def test_a_bad_bundle_is_refused_with_its_cause(path, changes, message):
    with pytest.raises(FileProblem, match=message):
        load_bundle(repacked(path, changes))


def test_the_limits_on_the_file_and_on_its_compression(path, monkeypatch):
    with pytest.raises(FileProblem, match="plain zip"):
        load_bundle(repacked(path, {}, compression=zipfile.ZIP_BZIP2))
    path.write_bytes(PACKED)
    monkeypatch.setattr(bundle_file, "MAX_BUNDLE_BYTES", len(PACKED) - 1)
    with pytest.raises(FileProblem, match="over the limit"):
        load_bundle(path)


def test_a_strangers_words_cannot_steer_the_terminal(path):
    report = json.dumps({"format": 1, "trouble": "a\x1b[2Jb"})
    assert load_bundle(repacked(path, {REPORT: report})).trouble == "a [2Jb"


def test_damage_anywhere_is_refused_or_changes_no_pixel(path):
    rng, refused = Random(1), 0
    for _ in range(300):
        data, at = bytearray(PACKED), rng.choice([rng.randrange(60), -rng.randrange(1, 400)])
        data[at] = rng.randrange(256)
        path.write_bytes(data if rng.random() < 0.9 else data[:at])
        try:
            bundle = load_bundle(path)
        except FileProblem:
            refused += 1
        else:
            assert np.array_equal(bundle.frame.pixels, PIXELS) and bundle.table_toml == b"# Ours"
    assert refused > 100


@pytest.mark.parametrize(
    ("size_px", "param", "kept"), [((80, 64), 0.5, True), ((160, 128), 0.5, False), ((80, 64), 99, False)]
)
def test_a_lens_comes_back_only_if_it_is_sound_and_fits_the_picture(path, size_px, param, kept):
    lens = KnownLens(size_px, (param,) * PARAMS, tuple(map(tuple, np.eye(PARAMS).tolist())))
    path.write_bytes(pack_bundle(Bundle(Frame(PIXELS, 0.0, known_lens=lens), b""), {}, {}))
    assert load_bundle(path).frame.known_lens == (lens if kept else None)
