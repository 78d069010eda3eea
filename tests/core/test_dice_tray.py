from collections import Counter
from random import Random

import pytest

from companion.core.commands import ChangeRoll, History
from companion.games.answers import Chose, Rolled
from companion.games.catalogue import GAMES
from companion.match.match import Match
from companion.match.picking_sides import line_up
from companion.match.simulation import best_play, next_answer
from companion.storage.tray_file import MOST_ROLLS, DieKind, Tray, TrayRoll
from tests.core.scripted import Headless

PAD, APP = DieKind("pad", 20), DieKind("app", 20)


def in_tray(table):
    return Counter((roll.die.source, roll.face) for roll in table.core.dice.tray.contents.rolls)


def in_journal(match):
    rolls = (entry.answer for entry in match.journal.backwards() if isinstance(entry.answer, Rolled))
    return Counter((roll.source, face) for roll in rolls for face in roll.values)


@pytest.mark.first_case_quick
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_it_agrees_with_the_journal_through_answers_undos_and_redos(tmp_path, game):
    table, rng = Headless(tmp_path), Random(4)
    match = table.core.new_match(game, line_up(game, game.recruits(table.core.house(game))))
    for _ in range(150):
        policies, luck = [best_play] * len(match.lineup.sides), rng.random()
        if luck < 0.15:
            for _ in range(rng.randint(1, 3)):
                (match.undo if luck < 0.1 else match.redo)()
        elif answer := next_answer(match.referee, match.position, policies, rng):
            match.answer(answer)
        if rng.random() < 0.5:
            table.core.dice.tray.follow(match)
            assert in_tray(table) == in_journal(match)
    assert in_journal(match).total() > 5 and in_tray(table)
    match.close()


def test_the_apps_rolls_count_and_a_changed_roll_is_changed(tmp_path):
    table = Headless(tmp_path).begin(by_app={1}).reply(Chose("end")).wait(6)
    assert len(table.core.dice.tray.contents.faces(APP)) > 3 and in_tray(table) == in_journal(table.match)
    roll = table.session.recent_rolls()[0]
    table.session.change_roll(ChangeRoll(roll.id, (roll.values[0] % 20 + 1,), table.match.revision))
    assert in_tray(table.wait(0.1)) == in_journal(table.match)
    assert table.core.dice.tray.contents.faces(PAD) == [roll.values[0] % 20 + 1]


def test_it_is_kept_between_sittings_and_a_cleared_match_stays_cleared(tmp_path):
    table = Headless(tmp_path).begin().wait(0.1)
    path, tray = table.match.journal.file.path, table.core.dice.tray
    tray.clear()
    tray.add(PAD, 7)
    table.reply(Chose("transform"), Rolled((20,), "pad")).core.close()

    again = Headless(tmp_path)
    assert again.core.dice.tray.contents.faces(PAD) == [20, 7]
    again.core.enter(Match.open(path))
    assert in_tray(again.wait(0.1)).total() == 2
    assert in_tray(again.gesture(History.UNDO).wait(0.1)) == {("pad", 7): 1}


def test_an_undone_clearing_brings_back_the_rolls_and_keeps_those_made_since(tmp_path):
    table = Headless(tmp_path).begin().wait(0.1)
    table.core.dice.tray.clear()
    table.reply(Chose("transform"), Rolled((20,), "pad")).wait(0.1).core.dice.tray.undo()
    assert in_tray(table.wait(0.1)) == in_journal(table.match) and in_tray(table).total() == 4


@pytest.mark.parametrize("text", ['{"rolls": [[["pad"', '{"format": 2}', '{"rolls": [[["pad", 99999], 1]]}'])
def test_a_file_that_cannot_be_read_is_named_and_left_alone(tmp_path, text):
    (tmp_path / "tray.json").write_text(text)
    core = Headless(tmp_path).core
    core.dice.tray.add(PAD, 3)
    assert "tray.json" in core.problems[0] and core.dice.tray.contents.faces(PAD) == [3]
    assert (tmp_path / "tray.json").read_text() == text


def test_a_full_tray_drops_its_oldest_and_can_be_read_back(tmp_path):
    tray = Headless(tmp_path).core.dice.tray
    name = "2026-12-29-120000-transformers-abcd.match"
    tray.contents = Tray(tuple(TrayRoll(APP, 20, name, entry) for entry in range(MOST_ROLLS)))
    tray.add(PAD, 1)
    rolls = Headless(tmp_path).core.dice.tray.contents.rolls
    assert (len(rolls), rolls[0].entry, rolls[-1]) == (MOST_ROLLS, 1, TrayRoll(PAD, 1))
