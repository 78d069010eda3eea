"""Battles with tape only, to script."""

from dataclasses import replace

from companion.games.referee import Referee
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.lengths import Units
from tests.games.playing import house_of, referee_for
from tests.games.transformers.table import Table, figure


def tape_referee(entrants=None, units=Units.INCHES, **options):
    lineup = referee_for(TRANSFORMERS, entrants, **options).lineup
    sides = tuple(replace(side, by_app=False) for side in lineup.sides)
    lineup = replace(lineup, sides=sides, tape_only=True)
    return Referee(TRANSFORMERS.rules(lineup, house_of(TRANSFORMERS), units), lineup)


class TapeTable(Table):
    """Begun, with the figures taking turns in the order given."""

    def __init__(self, *entrants, robots=(), **options):
        self.referee = tape_referee(entrants, **options)
        self.position, self.events = self.referee.start(), []
        self.choose(*(f"mode:{name}" for name in robots), "start").roll(*range(1, len(entrants) + 1))

    def choose(self, *keys):
        for key in keys:
            super().choose(key)
        return self

    @property
    def keys(self):
        return [option.key for option in self.question.options]

    @property
    def brief(self):
        return [(option.label, option.detail) for option in self.question.options if option.brief]


def one_against_two(**options):
    return TapeTable(figure("A", 0), figure("B", 1), figure("C", 1), **options)
