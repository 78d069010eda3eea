import os
import sys
import time

import pytest

from companion.storage import match_folder
from companion.storage.errors import FileProblem


def names(files):
    return [file.path.name for file in files]


def test_matches_are_listed_latest_first_and_other_things_are_not(tmp_path):
    for age, name in enumerate(["b.match", "Copy of A.MATCH", "a.match", "._a.match", "a.match-journal"]):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (1000 - age,) * 2)
    (tmp_path / "folder.match").mkdir()
    if sys.platform != "win32":  # where few users may make links
        (tmp_path / "dangling.match").symlink_to("nowhere")
    assert names(match_folder.saved_matches(tmp_path)) == ["b.match", "Copy of A.MATCH", "a.match"]
    assert match_folder.saved_matches(tmp_path / "not yet") == []


def test_a_delete_is_undone_with_the_rollback_file_that_a_crash_left(tmp_path):
    for name in ("a.match", "a.match-journal"):
        (tmp_path / name).write_text(name)
    deleted = match_folder.delete(tmp_path / "a.match")
    assert (match_folder.saved_matches(tmp_path), names(match_folder.deleted_matches(tmp_path))) == (
        [],
        [deleted.name],
    )
    assert not (tmp_path / "a.match-journal").exists()
    match_folder.restore(deleted)
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {
        n: n for n in ("a.match", "a.match-journal")
    }


def test_restoring_replaces_nothing(tmp_path):
    (tmp_path / "a.match").write_text("first")
    deleted = match_folder.delete(tmp_path / "a.match")
    (tmp_path / "a.match").write_text("second")
    assert match_folder.restore(deleted).read_text() == "first"
    assert (tmp_path / "a.match").read_text() == "second"


def test_deleted_matches_go_for_good_after_thirty_days_from_their_deletion(tmp_path, monkeypatch):
    now_s, kept = time.time(), []
    for days_ago in (31, 29, 0):
        (tmp_path / "a.match").touch()
        os.utime(tmp_path / "a.match", (0, 0))
        monkeypatch.setattr(time, "time", lambda days_ago=days_ago: now_s - days_ago * match_folder.DAY_S)
        kept.insert(0, match_folder.delete(tmp_path / "a.match").name)
    assert names(match_folder.deleted_matches(tmp_path)) == kept[:2]


def test_a_file_that_has_gone_is_a_message(tmp_path):
    with pytest.raises(FileProblem, match="no such file"):
        match_folder.delete(tmp_path / "a.match")
