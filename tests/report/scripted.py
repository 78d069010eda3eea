"""A saved Transformers battle to script. A acts first, and each figure has nine actions."""

from companion.games.answers import Arranged, Chose, Rolled
from companion.games.lineup import Lineup, Side
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.pose import Pose
from companion.match.house_rules import under_rules
from companion.match.match import Match
from companion.storage.house_data import load_house
from tests.games.transformers.table import figure

HOUSE = load_house(TRANSFORMERS.package, TRANSFORMERS.house_type)
RED_AND_BLUE = (Side("Red"), Side("Blue"))


def duel(path, sides=RED_AND_BLUE, entrants=None, gap=13, rules=None, **options):
    entrants = entrants or (figure("A", 0), figure("B", 1))
    lineup = Lineup(sides, entrants, options)
    lineup = under_rules(TRANSFORMERS, lineup, rules) if rules else lineup
    match = Match.begin(path, TRANSFORMERS, lineup, HOUSE)
    with match.journal.batch():
        match.answer(Arranged({e.id: Pose(n * (gap + 2), 0) for n, e in enumerate(entrants)}))
        for roll in range(1, len(entrants) + 1):
            match.answer(Rolled((roll,)))
    return match


def play(match, *script):
    """A number is a roll, and a word is a choice."""
    with match.journal.batch():
        for step in script:
            if isinstance(step, int | str):
                step = Rolled((step,)) if isinstance(step, int) else Chose(step)
            match.answer(step)
    return match
