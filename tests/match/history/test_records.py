import os
import shutil
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from companion.games.answers import Conceded, HandedOver, LifeSet
from companion.games.lineup import Side
from companion.games.referee import DRAW, DRAW_OFFER
from companion.match.history.records import records_of
from companion.match.history.results import RESULTS_FILE, ResultsReader
from companion.match.match import Match
from companion.storage import match_folder
from companion.storage.folder import DataFolder
from companion.storage.players_file import Players
from tests.games.transformers.table import figure
from tests.match.saved import begun
from tests.report.scripted import duel, play
from tests.report.test_released_matches import FIXTURES

ANN, BEN, APP = Side("Ann", player="Ann"), Side("Ben", player="Ben"), Side("Blue", by_app=True)
A_WINS, B_WINS = LifeSet("B", 0), LifeSet("A", 0)


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path)


def fought(folder, *script, sides=(ANN, BEN), entrants=None):
    path = folder.matches / f"{len(list(folder.matches.glob('*')))}.match"
    play(duel(path, sides, entrants), *script).close()
    return path


def tally(folder, *open_matches):
    """Won, drawn and lost, by name."""
    records = records_of(ResultsReader(folder, open_matches).results())
    return {r.name: (r.won, r.drawn, r.lost) for r in (*records.players.values(), *records.toys.values())}


def test_wins_concessions_and_draws_count_and_unfinished_matches_do_not(folder):
    for script in ([A_WINS], [Conceded(0)], ["end"]):
        fought(folder, *script)
    with closing(Match.open(fought(folder))) as match, match.journal.batch():
        while match.question is not DRAW_OFFER:
            play(match, "end")
        match.answer(DRAW)
    assert tally(folder) == dict.fromkeys(("Ann", "Ben", "A", "B"), (1, 1, 1))


def test_a_player_is_one_person_whichever_apostrophe_the_keyboard_gives(folder):
    for name in ("D’Arcy", "d'Arcy"):
        fought(folder, A_WINS, sides=(Side(name, player=name), BEN))
    assert tally(folder)["d'Arcy"] == (2, 0, 0) and "D’Arcy" not in tally(folder)


def test_a_match_given_up_before_its_first_turn_does_not_count(folder):
    play(begun(folder.matches / "a.match"), Conceded(0)).close()
    assert tally(folder) == {}


def test_a_win_that_is_undone_goes_and_one_won_again_counts_once_though_the_file_looks_the_same(folder):
    path = fought(folder, A_WINS)
    assert tally(folder)["Ann"] == (1, 0, 0)
    was = path.stat()
    with closing(Match.open(path)) as match:
        match.undo()
        os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))
        assert tally(folder) == {}
        match.answer(B_WINS)
        assert tally(folder)["Ann"] == tally(folder, match)["Ann"] == (0, 0, 1)


def test_of_two_copies_only_the_one_played_furthest_counts(folder):
    path = fought(folder, A_WINS)
    shutil.copy(path, folder.matches / "z copy.match")
    assert tally(folder)["Ann"] == (1, 0, 0)
    with closing(Match.open(path)) as match:
        match.undo()
    assert tally(folder) == {}


def test_a_deleted_or_damaged_match_is_left_out_until_it_is_back(folder):
    first, second = fought(folder, A_WINS), fought(folder, A_WINS)
    assert tally(folder)["Ann"] == (2, 0, 0)
    deleted = match_folder.delete(first)
    second.write_bytes(b"not a match")
    reader = ResultsReader(folder)
    assert (reader.results(), reader.unreadable) == ([], 1)
    match_folder.restore(deleted)
    assert tally(folder)["Ann"] == (1, 0, 0)


def test_the_app_has_its_own_record_and_a_side_that_changed_hands_counts_only_for_its_toys(folder):
    fought(folder, B_WINS, sides=(ANN, APP))
    fought(folder, HandedOver(0, to_app=True), A_WINS)
    expected = {"Ann": (0, 0, 1), "The app": (1, 0, 0), "Ben": (0, 0, 1), "A": (1, 0, 1), "B": (1, 0, 1)}
    assert tally(folder) == expected


def test_a_side_with_no_player_or_a_player_on_every_side_counts_only_for_the_toys(folder):
    fought(folder, A_WINS, sides=(Side("Red"), Side("Blue")))
    fought(folder, A_WINS, sides=(ANN, ANN))
    assert tally(folder) == {"A": (2, 0, 0), "B": (0, 0, 2)}


def test_a_renamed_toy_keeps_its_record_and_a_house_piece_goes_by_its_name(folder):
    for toy, sample, player in (("Old", "One", "ann"), ("New", "Two", "Ann")):
        entrants = (replace(figure("A", 0), name=toy), replace(figure("sample-1", 1), name=sample))
        fought(folder, Conceded(1), sides=(Side(player, player=player), APP), entrants=entrants)
    found = tally(folder)
    assert found.keys() == {"Ann", "The app", "New", "One", "Two"}
    assert found["New"] == found["Ann"] == (2, 0, 0)


def test_a_streak_is_the_wins_since_the_last_other_result(folder):
    for ending in (A_WINS, B_WINS, A_WINS, A_WINS):
        fought(folder, ending)
    players = records_of(ResultsReader(folder).results()).players.values()
    assert [record.summary for record in players] == ["Won 3 of 4 · 2 in a row", "Won 1 of 4"]


def test_only_changed_files_are_opened_again_and_a_damaged_cache_costs_nothing(folder):
    for _ in range(3):
        fought(folder, A_WINS)
    reader = ResultsReader(folder)
    assert (reader.read(2), reader.left, reader.read(2)) == (False, 1, True)
    fought(folder, A_WINS)
    assert ResultsReader(folder).left == 1
    (folder.root / RESULTS_FILE).write_text('{"format": 1, "results": 7')
    assert tally(folder)["Ann"] == (4, 0, 0)


def test_matches_from_the_first_release_count_for_their_toys(folder):
    shutil.copytree(FIXTURES, folder.matches)
    found = tally(folder)
    assert (found["Max"], found["Zoë"]) == ((1, 0, 0), (0, 0, 1))


def test_a_record_follows_a_renamed_player_and_not_whoever_takes_the_old_name(folder):
    fought(folder, A_WINS)
    names = Players().with_player("Ann", "Red").renamed("Ann", "Annie", datetime.now(UTC))
    fought(folder, A_WINS, sides=(Side("Annie", player="Annie"), ANN))
    records = records_of(ResultsReader(folder).results(), names)
    assert {r.name: (r.won, r.lost) for r in records.players.values()} == {
        "Annie": (2, 0),
        "Ann": (0, 1),
        "Ben": (0, 1),
    }
