from io import BytesIO

import pytest
from PIL import Image

from companion.games.roster import RosterEntry
from companion.storage.errors import FileProblem
from companion.storage.portraits import Portraits, encoded

JAZZ, PROWL = RosterEntry("jazz", "Jazz"), RosterEntry("jazz", "Prowl")
RED, BLUE = (encoded(Image.new("RGB", (50, 50), colour)) for colour in ("red", "blue"))


@pytest.mark.parametrize("toy_id", ["jazz", "../../up", "CON", "a/b\\c\0", "x" * 500])
def test_any_id_is_kept_inside_the_folder(tmp_path, toy_id):
    toy, folder = RosterEntry(toy_id, toy_id), tmp_path / "a" / "b" / "portraits"
    Portraits(folder).keep(toy, RED)
    assert Portraits(folder).of(toy) == RED
    assert [path.parent for path in tmp_path.rglob("*.jpg")] == [folder]


def test_another_toy_with_the_same_id_does_not_get_it(tmp_path):
    Portraits(tmp_path).keep(JAZZ, RED)
    assert Portraits(tmp_path).of(PROWL) is None


def test_it_follows_a_new_name_and_goes_with_its_toy(tmp_path):
    portraits = Portraits(tmp_path)
    portraits.keep(JAZZ, RED)
    portraits.follow([JAZZ], [PROWL], {})
    assert (Portraits(tmp_path).of(JAZZ), Portraits(tmp_path).of(PROWL)) == (RED, RED)  # for saved matches
    assert len(list(tmp_path.glob("*.jpg"))) == 1
    portraits.follow([PROWL], [], {})
    assert list(tmp_path.iterdir()) == []


def test_a_rename_that_is_undone_keeps_it(tmp_path):
    portraits = Portraits(tmp_path)
    portraits.keep(JAZZ, RED)
    files = list(tmp_path.iterdir())
    portraits.follow([JAZZ], [PROWL], {})
    portraits.follow([PROWL], [JAZZ], {})
    assert Portraits(tmp_path).of(JAZZ) == RED and [*tmp_path.glob("*.jpg")] == files


def test_a_new_toy_does_not_inherit_one_that_was_left_behind(tmp_path):
    Portraits(tmp_path).keep(JAZZ, RED)
    Portraits(tmp_path).follow([], [JAZZ], {})
    assert Portraits(tmp_path).of(JAZZ) is None


def test_a_damaged_file_is_no_portrait(tmp_path):
    Portraits(tmp_path).keep(JAZZ, RED)
    next(tmp_path.iterdir()).write_bytes(RED[:700])
    assert Portraits(tmp_path).of(JAZZ) is None


def test_one_that_cannot_be_saved_lasts_for_the_sitting(tmp_path):
    (tmp_path / "file").touch()
    portraits = Portraits(tmp_path / "file")
    with pytest.raises(FileProblem, match="not saved"):
        portraits.keep(JAZZ, BLUE)
    assert portraits.of(JAZZ) == BLUE


def test_renames_that_cannot_be_saved_last_for_the_sitting(tmp_path):
    portraits = Portraits(folder := tmp_path / "portraits")
    portraits.keep(JAZZ, RED)
    portraits.follow([JAZZ], [PROWL], {})
    folder.rename(tmp_path / "elsewhere")
    folder.touch()
    with pytest.raises(FileProblem, match="not saved"):
        portraits.follow([PROWL], [JAZZ], {})
    assert portraits.of(JAZZ) == portraits.of(PROWL) == RED


def test_only_the_pixels_are_kept():
    picture = Image.new("RGB", (50, 50))
    picture.info |= {"comment": b"our house", "icc_profile": b"our phone"}
    jpeg = encoded(picture)
    assert b"our " not in jpeg and not Image.open(BytesIO(jpeg)).getexif()
