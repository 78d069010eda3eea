from contextlib import closing

import pytest

from companion.games.answers import Modified, Rolled
from companion.games.catalogue import GAMES
from companion.games.doom.game import DOOM
from companion.games.transformers.game import TRANSFORMERS
from companion.match.dice.usb_die import UsbDie
from companion.match.match import Match
from firmware_bridge import Die, PairedDie, Port
from tests.firmware_bridge.emulator import Board
from tests.firmware_bridge.fake_die import FakeDie, Pty, line, until
from tests.match.rolling import play_to_a_roll, sample_match


@pytest.fixture
def pty(tmp_path):
    with Pty(tmp_path, FakeDie([3, 5, 1, 6, 2, 4] * 9, presses_itself=False)) as pty:
        yield pty


@pytest.fixture
def usb(pty):
    with Die(PairedDie(Port(pty.device))) as die:
        yield UsbDie(die)


def armed(pty):
    until(lambda: pty.die.token and pty.die.token not in pty.die.sent)


def next_news(usb, match):
    return until(lambda: (polled := usb.poll(match, match.question)).events and polled)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_real_firmware_plays_part_of_a_match_and_the_journal_says_so(tmp_path, game):
    path, given = tmp_path / "usb.match", []
    with Board(pty=True) as board, Die(PairedDie(Port(board.device))) as die:
        usb = UsbDie(die)
        with closing(sample_match(path, GAMES[game])) as match:
            while len(given) < 8 and play_to_a_roll(match):
                usb.poll(match, match.question)
                for _ in range(match.question.count):
                    until(lambda: board.do("run 1") or board.led)
                    board.press()
                    answer = next_news(usb, match).answer
                match.answer(answer)
                given.append(answer)
    with closing(Match.open(path)) as saved:
        rolls = [entry.answer for entry in saved.journal.backwards() if isinstance(entry.answer, Rolled)]
    assert rolls[::-1] == given
    assert [roll.source for roll in rolls] == ["usb"] * 8


def test_a_pool_is_gathered_one_die_at_a_time(tmp_path, pty, usb):
    with closing(sample_match(tmp_path / "m.match", DOOM)) as match:
        assert play_to_a_roll(match, least_dice=2)
        usb.poll(match, match.question)
        answers = []
        for _ in range(count := match.question.count):
            armed(pty)
            pty.write(*pty.die.press() * 2)
            answers.append(next_news(usb, match).answer)
    assert answers == [None] * (count - 1) + [Rolled((3, 5, 1, 6, 2, 4)[:count], "usb")]


@pytest.mark.parametrize("already_read", [False, True], ids=["on the wire", "in the queue"])
@pytest.mark.parametrize("undone", [False, True], ids=["next question", "same question again"])
def test_a_late_roll_answers_nothing(tmp_path, pty, usb, already_read, undone):
    with closing(sample_match(tmp_path / "m.match", TRANSFORMERS)) as match:
        assert play_to_a_roll(match)
        usb.poll(match, match.question)
        armed(pty)
        late = pty.die.press()
        if already_read:
            pty.write(*late)
            until(lambda: usb.die._requests.events)
        match.answer(Rolled((20,), "pad"))
        if undone:
            match.undo()
        assert usb.poll(match, match.question).answer is None
        pty.write(*late, line("ROLL 00000000 20 9"))
        assert next_news(usb, match).answer is None
        armed(pty)
        pty.write(*pty.die.press())
        assert next_news(usb, match).answer == Rolled((5,), "usb")


def test_a_die_in_the_air_still_counts_after_a_plus(tmp_path, pty, usb):
    with closing(sample_match(tmp_path / "m.match", TRANSFORMERS)) as match:
        while play_to_a_roll(match) and not match.question.key:
            match.answer(Rolled((1 + match.revision % 20,)))
        usb.poll(match, match.question)
        armed(pty)
        thrown = pty.die.press()
        match.answer(Modified(match.question.key, 1))
        assert usb.poll(match, match.question).answer is None
        pty.write(*thrown)
        assert next_news(usb, match).answer == Rolled((3,), "usb")


def test_the_die_is_disarmed_when_it_is_not_wanted(tmp_path, pty, usb):
    with closing(sample_match(tmp_path / "m.match", TRANSFORMERS)) as match:
        assert play_to_a_roll(match)
        usb.poll(match, match.question)
        armed(pty)
        usb.poll(match, None)
        until(lambda: pty.die.token is None)
