"""A player who never sees the screen. They have the toys, a USB die and what they hear."""

import re

import pytest

from companion.core.voice.wording import in_words
from companion.games.answers import Chose, Moved, Rolled
from companion.games.doom.game import DOOM
from companion.geometry.pose import Pose
from firmware_bridge import PairedDie, Port
from tests.core.scripted import PLACES
from tests.core.voice.listening import Talking
from tests.firmware_bridge.fake_die import FakeDie, Pty, line, until
from tests.match.rolling import play_to_a_roll, sample_match

NUMBERS = {in_words(number): number for number in range(100)}
EDGE = None
# Turn order, and then: a miss, a hit that is dodged, a cocked die, a critical that lands, and misses.
THROWS = [1, 2, 3, 19, 5, 2, EDGE, 1, 17, 12, 13, 14, 15, 16, 18]
WANTS_A_ROLL = re.compile(r"(or less|dodge on \w+|roll for turn order|roll again)\.$", re.IGNORECASE)


class Room:
    """All that the player can touch or hear."""

    def __init__(self, table, pty):
        self._table, self._pty, self._throws = table, pty, iter(THROWS)
        self.transcript = []

    def listen(self):
        self.transcript.append(self._table.listen(1.2))
        return self.transcript[-1]

    def carry(self, toy, pose):
        self._table.carry(toy, pose)

    def set_down(self, toy, pose):
        self._table.put(toy, pose).change(toy, at_rest=True)

    def throw(self):
        die, thrown = self._pty.die, next(self._throws)
        until(lambda: die.is_armed_by(self._table.core.dice.die))
        if thrown is EDGE:
            self._pty.write(line(f"COCKED {die.token}"))
        else:
            self._pty.write(line(f"ROLL {die.token} 20 {thrown}"))
        until(lambda: self._table.wait(0.1).core.dice.news)


def play_a_turn(room):
    """Gets as near to the target as a shot allows, and fires until it is someone else's turn."""
    while not (turn := re.search(r"(\w), \w+ actions\. At (\w)\.", heard := room.listen())):
        assert WANTS_A_ROLL.search(heard), room.transcript
        room.throw()
    toy, target = turn.groups()
    x, way = PLACES[toy].x, 1 if PLACES[target].x > PLACES[toy].x else -1
    for step, enough in ((6 * way, "In the void."), (-3 * way, "Out of the void.")):
        while enough not in heard:
            room.carry(toy, Pose(x := x + step, 0))
            heard = room.listen()
            assert abs(x) < 99, room.transcript
    room.set_down(toy, Pose(x, 0))
    while not re.search(r"\w, \w+ actions\.", heard := room.listen()):
        assert WANTS_A_ROLL.search(heard), room.transcript
        room.throw()


@pytest.fixture
def pty(tmp_path):
    with Pty(tmp_path, FakeDie(presses_itself=False)) as pty:
        yield pty


@pytest.fixture
def table(tmp_path, pty):
    table = Talking(tmp_path / "data").deploy()
    table.core.dice.use(PairedDie(Port(pty.device)))
    until(lambda: table.wait(0.1).core.dice.cue)
    yield table
    table.core.close()


def test_a_whole_turn_of_moving_and_firing_is_played_by_ear(table, pty):
    play_a_turn(room := Room(table, pty))

    answers = [entry.answer for entry in table.match.journal.backwards()][::-1][5:]
    assert isinstance(answers[0], Moved) and table.battle.active == "B"
    assert [each for each in answers if isinstance(each, Chose)].count(Chose("shoot:B")) == 6
    assert {each.source for each in answers if isinstance(each, Rolled)} == {"usb"}
    life = re.findall(r"B is down to (\w+)", " ".join(room.transcript))
    assert NUMBERS[life[-1]] == table.battle.figure("B").life == 8
    assert list(filter(None, room.transcript)) == [
        "A, roll for turn order.",
        "One. B, roll for turn order.",
        "Two. C, roll for turn order.",
        "Three. A, nine actions. At B. Six or less.",
        "One action.",
        "Two actions.",
        "Three actions.",
        "In the void.",
        "Out of the void.",
        "Six actions left. At B. Eight or less.",
        "Miss. Eight or less.",
        "Hit! Dodge on five.",
        "Dodged. A, eight or less.",
        "Roll again.",
        "Critical! Dodge on five.",
        "Two damage. B is down to eight. A, eight or less.",
        "Miss. Eight or less.",
        "Miss. One action left. Eight or less.",
        "Miss. B, nine actions. At A. Eight or less.",
    ]


def test_the_die_says_when_it_does_not_count_or_is_unplugged(table, pty):
    table.listen()
    pty.write(line("ROLL 00000000 20 9"))
    until(lambda: table.wait(0.1).core.dice.news)
    assert table.listen() == "Not counted."
    pty.unplug()
    until(lambda: table.wait(0.1).core.dice.condition == "Die unplugged")
    assert table.listen(3) == "Die unplugged."


def test_a_pool_is_asked_for_die_by_die(tmp_path, table, pty):
    match = sample_match(tmp_path / "m.match", DOOM)
    assert play_to_a_roll(match, least_dice=2)
    table.core.camera_flag, room = None, Room(table, pty)
    table.core.enter(match)
    assert f"{in_words(match.question.count)} dice" in room.listen().lower()
    room.throw()
    assert room.listen() == "Next die."
