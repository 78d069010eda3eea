"""Bad disks and bad files: a clear message, play goes on, and no file is harmed."""

import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest

from companion.match.match import Match
from companion.storage import match_file
from companion.storage.errors import FileProblem, NewerFormat
from companion.storage.match_file import MatchFile
from tests.match.saved import begun, play_on, saved

NOBODY = 65534
PAGE_BYTES = 4096
needs_size_limits = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit a file's size.")
not_on_windows = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows has no read-only folders, and moves no open file."
)


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    return saved(tmp_path_factory.mktemp("sound") / "a.match", answers=25).read_bytes()


@pytest.fixture
def path(sound):
    """Not under pytest's folder, which only its owner may enter."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.match").write_bytes(sound)
        yield Path(folder, "a.match")


@contextmanager
def read_only(folder):
    """Root ignores permissions, so it steps down meanwhile."""
    user = os.geteuid()
    folder.chmod(0o555)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


@contextmanager
def files_no_larger_than(size_bytes):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size_bytes, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def history(path):
    with closing(Match.open(path)) as match:
        return list(match.journal.backwards())


def edit(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def refusal(path):
    before = path.read_bytes()
    with pytest.raises(FileProblem) as raised:
        Match.open(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]
    return raised.value


def test_a_full_disk_is_named_and_the_next_answer_saves_everything(path):
    with closing(Match.open(path)) as match:
        with match.journal.file.database() as database:
            database.execute("PRAGMA max_page_count = 1")  # SQLite's own way to report a full disk
        entries = play_on(match, 10)
        assert "disk is full" in str(match.journal.problem)
        entries += play_on(match, 1)
        assert match.journal.problem is None
    assert history(path)[:11] == entries[::-1]


@needs_size_limits
def test_writes_that_fail_part_way_harm_nothing_and_undo_still_works(path):
    before = history(path)
    with closing(Match.open(path)) as match, files_no_larger_than(path.stat().st_size + 100):
        entries = play_on(match, 10)
        match.undo()
        assert "full" in str(match.journal.problem)
        assert match.entry == entries[-2]
        assert history(path) == before
    assert history(path) == [*entries[-2::-1], *before]


@not_on_windows
def test_play_goes_on_in_a_read_only_folder_and_is_saved_once_that_is_put_right(path, sound):
    history(path)  # whatever is imported on first use may lie where nobody else can read
    with read_only(path.parent):
        match = Match.open(path)
        entries = play_on(match, 3)
        match.undo()
        assert "read-only" in str(match.journal.problem)
    assert path.read_bytes() == sound
    match.redo()
    assert match.journal.problem is None
    match.close()
    assert history(path)[:3] == entries[::-1]


@needs_size_limits
def test_a_new_match_needs_no_disk_until_there_is_one(path):
    new = path.with_name("new.match")
    with files_no_larger_than(1000):
        match = begun(new)
        entries = play_on(match, 3)
    assert match.journal.problem
    assert list(path.parent.iterdir()) == [path]
    match.close()
    assert history(new)[:3] == entries[::-1]


def test_a_new_match_never_replaces_a_file(path, sound):
    with closing(begun(path)) as match:
        play_on(match, 2)
    assert "already a file" in str(match.journal.problem)
    assert path.read_bytes() == sound


def test_two_copies_of_the_app_cannot_mix_their_histories(path):
    with closing(Match.open(path)) as first, closing(Match.open(path)) as second:
        ours = play_on(first, 2)
        theirs = play_on(second, 5, seed=2)
        assert "another copy" in str(second.journal.problem)
        assert second.entry == theirs[-1]
    assert history(path)[0] == ours[-1]


def test_nothing_is_added_to_an_older_copy_put_back_during_play(path, sound):
    with closing(Match.open(path)) as match:
        play_on(match, 3)
        path.write_bytes(sound)
        play_on(match, 1)
    assert "replaced" in str(match.journal.problem)
    assert path.read_bytes() == sound


@not_on_windows
def test_a_file_that_is_locked_or_taken_away_catches_up_when_it_is_back(path):
    with closing(Match.open(path)) as match:
        with closing(sqlite3.connect(path)) as other:
            other.execute("BEGIN EXCLUSIVE")
            play_on(match, 1)
            assert "another program" in str(match.journal.problem)
        away = shutil.move(path, path.with_name("away"))
        play_on(match, 1)
        assert "no such file" in str(match.journal.problem)
        assert not path.exists()
        shutil.move(away, path)
        play_on(match, 1)
    assert history(path)[0] == match.entry


@pytest.mark.parametrize("share", [0, 0.001, 0.1, 0.5, 0.9, 0.99])
def test_a_truncated_file_is_refused(path, sound, share):
    path.write_bytes(sound[: int(len(sound) * share)])
    assert "damaged" in str(refusal(path))


def test_garbage_anywhere_is_refused_unless_it_changed_nothing(path, sound):
    before, rng, refused = history(path), Random(1), 0
    for length in [1, 16, PAGE_BYTES] * 50:
        at = rng.randrange(len(sound) - length)
        path.write_bytes(sound[:at] + rng.randbytes(length) + sound[at + length :])
        try:
            assert history(path) == before
        except FileProblem:
            refused += bool(refusal(path))
    assert refused > 50


@pytest.mark.parametrize(
    "statement",
    [
        """UPDATE journal SET position = replace(position, '"life":', '"life":1') WHERE id = 26""",
        "UPDATE journal SET events = '[{' WHERE id = 3",
        "UPDATE journal SET position = CAST(x'ff00' AS TEXT) WHERE id = 3",
        "UPDATE journal SET parent = id WHERE id = 9",
        "UPDATE journal SET head = 'x'",
        "DELETE FROM journal WHERE id = 9",
        "DELETE FROM journal",
        "UPDATE header SET json = '{}'",
        "DELETE FROM header",
        "DROP TABLE photos",
        "PRAGMA application_id = 7",
    ],
)
def test_a_tampered_file_is_refused(path, statement):
    edit(path, statement)
    assert "damaged" in str(refusal(path))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('"game":"transformers"', '"game":"chess"', "Update the app"), ('"lineup"', '"teams"', "damaged")],
)
def test_a_well_sealed_header_that_makes_no_sense_is_refused(path, old, new, message):
    with closing(MatchFile(path)) as file:
        header, start = file.header(verify=True), file.row(1)
    path.unlink()
    MatchFile(path).create(header.replace(old, new), [start])
    assert message in str(refusal(path))


def test_a_newer_file_is_left_for_a_newer_app(path):
    edit(path, "PRAGMA user_version = 2")
    edit(path, "DROP TABLE header")
    problem = refusal(path)
    assert isinstance(problem, NewerFormat)
    assert "Update the app" in str(problem)


def test_a_file_over_the_limit_is_refused(path, monkeypatch):
    monkeypatch.setattr(match_file, "MAX_FILE_BYTES", 1000)
    assert "over the limit" in str(refusal(path))
