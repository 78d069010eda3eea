from itertools import product

import pytest

from companion.games.transformers.field import Field
from companion.geometry.footprint import Footprint
from companion.geometry.lengths import Units
from tests.games.transformers.table import Table, figure


@pytest.mark.parametrize("factor", [0.3, 0.5, 0.75, 1.0])
@pytest.mark.parametrize("a_side", [1, 3, 7])
def test_two_sides_start_as_far_apart_as_the_app_advises(factor, a_side):
    jet = Footprint(9, 5)
    figures = [figure(f"{side}{n}", side, vehicle=jet) for side, n in product((0, 1), range(a_side))]
    table = Table(*figures, table_factor=factor)
    field = Field(table.referee.lineup, Units.INCHES)
    toys = [field.placed(each) for each in table.battle.figures]
    nearest = min(a.gap_to(b) for a, b in product(toys[:a_side], toys[a_side:]))
    assert 84 * factor - 1e-6 <= nearest <= 120 * factor
    assert f"{Units.INCHES.say(84 * factor)} to" in table.question.why


def test_more_sides_are_advised_no_distance_that_they_could_not_keep():
    table = Table(*(figure(name, side) for side, name in enumerate("ABCD")))
    assert "evenly round the table" in table.question.why
