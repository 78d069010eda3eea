"""Whatever goes wrong while saving, what was there stays."""

import errno
import os
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from companion.storage import disk
from companion.storage.disk import MAX_FILE_BYTES, read_text, write_text
from companion.storage.errors import FileProblem
from companion.storage.folder import DataFolder
from companion.storage.settings import Settings, load_settings, save_settings
from companion.storage.toml_file import read_toml


@pytest.fixture
def path(tmp_path):
    return DataFolder(tmp_path).settings


@pytest.mark.parametrize(
    ("code", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only"), (errno.EACCES, "refused")]
)
def test_a_failed_write_names_its_cause_and_harms_nothing(path, monkeypatch, code, cause):
    def fail(descriptor):
        raise OSError(code, os.strerror(code))

    save_settings(path, Settings(seat=90))
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(FileProblem, match=cause):
        save_settings(path, Settings(seat=180))
    assert load_settings(path).seat == 90
    assert list(path.parent.iterdir()) == [path]


def test_a_file_that_a_scanner_holds_for_a_moment_is_still_replaced(path, monkeypatch):
    def held_open(draft, target):
        if next(refusals, False):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(draft, target)

    replace, refusals = Path.replace, iter([True] * 5)
    monkeypatch.setattr(Path, "replace", held_open)
    monkeypatch.setattr(disk, "REPLACE_WAITS_S", (0, 0))
    with pytest.raises(FileProblem, match="any other program"):
        write_text(path, "refused three times")
    write_text(path, "refused twice")
    assert [each.read_text() for each in path.parent.iterdir()] == ["refused twice"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes.")
def test_a_private_file_stays_private_and_a_disk_without_modes_still_saves(path, monkeypatch):
    path.touch(0o600)
    write_text(path, "first")
    assert path.stat().st_mode & 0o777 == 0o600
    monkeypatch.setattr(os, "chmod", Mock(side_effect=PermissionError(errno.EPERM, "FAT")))
    write_text(path, "second")
    assert read_text(path) == "second"


@pytest.mark.parametrize("inside", ["a.toml", "deeper/a.toml"])
def test_a_file_in_place_of_a_folder_is_named_as_that(path, inside):
    path.touch()
    with pytest.raises(FileProblem, match="is a file, not a folder"):
        write_text(path / inside, "")


def test_a_newer_file_is_never_overwritten(path):
    path.write_text("format = 2\nholograms = true\n")
    with pytest.raises(FileProblem, match="newer release"):
        save_settings(path, Settings())
    assert path.read_text() == "format = 2\nholograms = true\n"


def test_a_broken_file_is_kept_beside_its_replacement(path):
    path.write_text("seat = ninety")
    save_settings(path, Settings())
    assert load_settings(path) == Settings()
    assert [old.read_text() for old in path.parent.glob("settings.old-*.toml")] == ["seat = ninety"]


def test_an_oversized_file_is_refused(path):
    path.write_text("#" * (MAX_FILE_BYTES + 1))
    with pytest.raises(FileProblem, match="over the limit"):
        load_settings(path)


def test_an_old_format_passes_through_each_later_upgrade(path):
    upgrades = (lambda data: data | {"two": True}, lambda data: data | {"three": True})
    for version, added in ((1, {"two", "three"}), (2, {"three"}), (3, set())):
        path.write_text(f"format = {version}")
        assert set(read_toml(path, upgrades)) == added


def test_the_folder_can_be_moved_and_says_when_it_is_unusable(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "données"))
    DataFolder.default().prepare()
    assert (tmp_path / "données" / "matches").is_dir()
    (tmp_path / "file").touch()
    with pytest.raises(FileProblem, match="COMPANION_DATA"):
        DataFolder(tmp_path / "file").prepare()
