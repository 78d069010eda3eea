import numpy as np
import pytest

from calibration.lens import LENS_PARAMS
from companion.storage.lens_file import load_lenses, save_lenses
from companion.tracking.known_lens import KnownLens
from companion.tracking.lens_memory import LensMemory

LENS = KnownLens((1920, 1080), (0.375,) * LENS_PARAMS, tuple(map(tuple, (np.eye(LENS_PARAMS) / 8).tolist())))


@pytest.fixture
def path(tmp_path):
    save_lenses(tmp_path / "lenses.json", LensMemory([("Café “cam”", LENS)]))
    return tmp_path / "lenses.json"


def test_lenses_come_back_as_they_were_saved(path):
    assert load_lenses(path).lenses == [("Café “cam”", LENS)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"}]}", b""),
        (b'"format":1', b'"format":2'),
        (b"0.375,", b""),
        (b"0.375", b"NaN"),
        (b"0.125", b"-0.125"),
    ],
)
def test_a_damaged_file_is_as_good_as_none(path, old, new):
    path.write_bytes(path.read_bytes().replace(old, new, 1))
    assert load_lenses(path).lenses == []
    assert load_lenses(path.with_name("missing.json")).lenses == []
