import shutil
from contextlib import closing
from random import Random

import pytest

from companion.games.catalogue import GAMES
from companion.games.questions import Finished
from companion.match.match import Match
from companion.storage.house_data import load_house
from tests.match.saved import answer_once, begun, play_on, saved


@pytest.mark.first_case_quick
@pytest.mark.parametrize("key", GAMES)
def test_a_whole_match_and_its_house_come_back_as_they_were(tmp_path, key):
    with closing(begun(tmp_path / "a.match", key)) as match:
        entries = [match.entry, *play_on(match, 5000)]
    with closing(Match.open(tmp_path / "a.match")) as again:
        assert list(again.journal.backwards()) == entries[::-1]
        assert isinstance(again.question, Finished)
        assert again.journal.header == match.journal.header
        game = GAMES[key]
        stored = game.house_type.model_validate(again.journal.header.house)
        assert stored == load_house(game.package, game.house_type)


@pytest.mark.parametrize("seed", range(3))
def test_undo_and_redo_behave_as_two_stacks_even_across_reopening(tmp_path, seed):
    rng, path = Random(seed), tmp_path / "a.match"
    match = begun(path, "tanks")
    done, undone = [match.entry], []
    for step in rng.choices(["answer", "undo", "redo", "reopen"], (3, 3, 2, 1), k=90):
        if step == "answer":
            answer_once(match, rng)
            done, undone = [*done, match.entry], []
        elif step == "undo":
            match.undo()
            undone += [done.pop()] if len(done) > 1 else []
        elif step == "redo":
            match.redo()
            done += [undone.pop()] if undone else []
        else:
            match.close()
            match = Match.open(path)
        assert match.entry == done[-1]
        assert (match.journal.can_undo, match.journal.can_redo) == (len(done) > 1, bool(undone))
    assert list(match.journal.backwards()) == done[::-1]
    match.close()


def test_a_match_in_play_is_one_file_that_can_be_copied(tmp_path):
    with closing(begun(tmp_path / "here" / "a.match")) as match:
        play_on(match, 10)
        assert [path.name for path in (tmp_path / "here").iterdir()] == ["a.match"]
        copy = shutil.copy(tmp_path / "here" / "a.match", tmp_path / "Zoë’s 100% #1 'match'.match")
    with closing(Match.open(copy)) as there:
        assert there.entry == match.entry


def test_opening_changes_nothing(tmp_path):
    path = saved(tmp_path / "a.match")
    before = path.read_bytes(), path.stat().st_mtime_ns
    Match.open(path).close()
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before
