"""A length as it is shown must get the same ruling as the length that was measured."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.answers import Moved
from companion.games.transformers.field import Field
from companion.games.transformers.ranges import Rounding
from companion.geometry.lengths import Units
from companion.geometry.pose import Pose
from companion.geometry.typed_lengths import parse_length
from tests.games.transformers.table import duel


@pytest.mark.parametrize(
    ("gap", "label"),
    [
        (11.97, "11.9 in · void: no shot"),
        (12, "1 ft"),
        (17.96, "1 ft 5.9 in"),
        (18, "1 ft 6 in · −1"),
        (0.98, "0.9 in · only robots punch"),
        (14.96, "1 ft 3 in"),
    ],
)
def test_a_gap_is_not_rounded_across_a_limit(gap, label):
    table = duel(gap)
    assert [line.label for line in table.referee.rules.view(table.battle).lines] == [label]


def test_nor_is_a_move():
    table = duel(60)
    reach = Field(table.referee.lineup, Units.INCHES).reach(table.battle.figure("A"), 1)
    previews = [
        table.referee.rules.preview(table.battle, Moved("A", (Pose(reach + more, 0),))).summary
        for more in (-0.001, 0.001)
    ]
    lengths, costs = zip(*(summary.split(" · ") for summary in previews), strict=True)
    assert costs == ("1 action", "2 actions")
    assert parse_length(lengths[0]) <= reach < parse_length(lengths[1])


@given(
    st.sampled_from([1, 2, 6, 12, 18, 24, 30]),
    st.floats(-0.06, 0.06),
    st.sampled_from([0.3, 0.55, 0.7, 1.0]),
    st.sampled_from(Rounding),
    st.sampled_from(Units),
)
def test_whoever_reads_a_gap_would_rule_as_the_app_does(limit, off, factor, rounding, units):
    lineup = duel(30, options={"table_factor": factor, "rounding": rounding.value}).referee.lineup
    field, gap = Field(lineup, units), limit * factor + round(off, 4)
    assert (field.ranges.factor, field.ranges.rounding) == (factor, rounding)
    read = parse_length(field.say_gap(gap))
    assert field.ranges.rule_on(read) == field.ranges.rule_on(gap) and read == pytest.approx(gap, abs=0.101)
