"""A word that this version lacks means that a newer one saved the match, and not that it is damaged."""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli.main import main
from companion.match.history.corrections import recent_rolls
from companion.match.history.summary import summarise
from companion.match.match import Match
from companion.storage.errors import FileProblem, NewerFormat
from companion.storage.match_file import MatchFile
from companion.storage.match_folder import saved_matches
from tests.match.saved import play_on

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
JSON_COLUMNS = ("answer", "events", "position")


def rewritten(folder, game, place, value, *, answers_ago=0):
    """A well-sealed copy of a fixture, with a new value at a place in its header or in one row."""
    with closing(MatchFile(Path(shutil.copyfile(FIXTURES / f"{game}.match", folder / "old")))) as file:
        header, last = file.header(verify=True), file.last_row()
        rows = [file.row(number) for number in range(1, last.id + 1)]
    row = rows[last.head - 1]
    for _ in range(answers_ago):
        row = rows[row.parent - 1]
    stored = {"header": json.loads(header), "kind": row.kind}
    stored |= {column: json.loads(getattr(row, column)) for column in JSON_COLUMNS}
    *outer, key = (int(step) if step.isdigit() else step for step in place.split("."))
    reduce(getitem, outer, stored)[key] = value
    rows[row.id - 1] = row._replace(kind=stored["kind"], **{c: json.dumps(stored[c]) for c in JSON_COLUMNS})
    MatchFile(folder / "a.match").create(json.dumps(stored["header"]), rows)
    return folder / "a.match"


def rows_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT * FROM journal").fetchall()


@pytest.mark.parametrize(
    ("game", "place"),
    [
        ("doom", "answer.source"),
        ("doom", "answer.kind"),
        ("doom", "events.0.kind"),
        ("doom", "kind"),
        ("doom", "position.state.step.kind"),
        ("doom", "header.house.weapons.0.traits.0"),
        ("formula-x", "position.state.phase"),
        ("formula-x", "header.lineup.options.length"),
        ("tanks", "position.state.step.page"),
        ("tanks", "header.house.a_new_rule"),
        ("transformers", "position.state.step"),
        ("transformers", "position.state.figures.0.mode"),
        ("transformers", "header.lineup.options.rounding"),
    ],
)
def test_it_is_named_as_newer_wherever_it_is_opened_and_left_untouched(tmp_path, game, place):
    path = rewritten(tmp_path, game, place, "from the future")
    before = path.read_bytes()
    with pytest.raises(NewerFormat, match="Update the app"):
        Match.open(path)
    with pytest.raises(NewerFormat):
        summarise(*saved_matches(tmp_path))
    printed = CliRunner().invoke(main, ["replay", str(path)])
    assert (printed.exit_code, "a newer Tabletop Companion saved it" in printed.output) == (1, True)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("game", "place"),
    [("doom", "answer.values"), ("doom", "header.house.weapons"), ("transformers", "position.state.active")],
)
def test_nonsense_where_no_such_word_belongs_is_still_damage(tmp_path, game, place):
    with pytest.raises(FileProblem, match="damaged"):
        Match.open(rewritten(tmp_path, game, place, "nonsense"))


def test_a_word_earlier_in_the_match_stops_only_what_reaches_it_and_stays_in_the_file(tmp_path):
    path = rewritten(tmp_path, "doom", "answer.kind", "sang", answers_ago=1)
    before = rows_of(path)
    with closing(Match.open(path)) as match:
        for reach_back in (match.undo, lambda: recent_rolls(match)):
            with pytest.raises(NewerFormat):
                reach_back()
        assert rows_of(path) == before
        played = play_on(match, 3)
    assert rows_of(path)[: -len(played)] == before
