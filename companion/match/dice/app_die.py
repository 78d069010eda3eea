"""The app's own die."""

from random import Random

from companion.games.answers import Rolled
from companion.games.questions import Roll


def roll_dice(roll: Roll, rng: Random) -> Rolled:
    return Rolled(tuple(rng.randint(1, roll.sides) for _ in range(roll.count)))
