"""The matches that the first release saved open whole, and can be played on. Never remake these files."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pydantic_core import to_jsonable_python

from companion.games.questions import Finished
from companion.match.history.photos import decoded
from companion.match.history.replay import Replay
from companion.match.match import Match
from companion.report.page import battle_report
from tests.match.saved import play_on

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"


@pytest.fixture(params=["transformers", "tanks", "doom", "formula-x"])
def match(request, tmp_path):
    path = shutil.copyfile(FIXTURES / f"{request.param}.match", tmp_path / "a.match")
    with closing(Match.open(path)) as match:
        yield match


def holds(read, stored):
    """Everything that was stored is there. A later release may have added fields."""
    if isinstance(stored, dict):
        return all(key in read and holds(read[key], value) for key, value in stored.items())
    if isinstance(stored, list):  # a set is stored as a list, in any order
        in_order = len(read) == len(stored) and all(map(holds, read, stored))
        return in_order or sorted(map(str, read)) == sorted(map(str, stored))
    return read == stored


def test_nothing_that_was_stored_is_lost(match):
    with closing(sqlite3.connect(match.journal.file.path)) as database:
        ((header,),) = database.execute("SELECT json FROM header")
        rows = database.execute("SELECT id, answer, events, position FROM journal WHERE id = head").fetchall()
    assert len(rows) > 30
    assert holds(to_jsonable_python(match.journal.header), json.loads(header))
    house = match.game.house_type.model_validate(match.journal.header.house)
    assert holds(house.model_dump(mode="json", by_alias=True), json.loads(header)["house"])
    for number, *texts in rows:
        entry = match.journal.entry(number)
        read = to_jsonable_python([entry.answer, entry.events, entry.position])
        assert holds(read, [json.loads(text) for text in texts])


def test_it_replays_with_its_photo_and_has_a_report(match):
    replay = Replay(match)
    assert sum(bool(decoded(replay.photo(action))) for action in range(len(replay.actions))) == 1
    assert "Zoë" in battle_report(replay)


def test_it_plays_on_to_the_end_from_the_undo_that_it_was_left_at(match):
    assert match.journal.can_redo
    match.redo()
    assert play_on(match, 5000)
    assert isinstance(match.question, Finished)
    assert match.journal.problem is None
