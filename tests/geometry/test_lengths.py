import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.geometry.lengths import Units
from companion.geometry.typed_lengths import parse_length


@pytest.mark.parametrize(
    ("inches", "said"),
    [
        (0, "0 in"),
        (8.62, "8.6 in"),
        (11.97, "1 ft"),
        (22, "1 ft 10 in"),
        (72.5, "6 ft 0.5 in"),
        (-14, "-1 ft 2 in"),
    ],
)
def test_lengths_are_said_in_feet_and_inches(inches, said):
    assert Units.INCHES.say(inches) == said


def test_or_in_centimetres():
    assert Units.CENTIMETRES.say(22) == "55.9 cm"
    assert Units.CENTIMETRES.say(-0.01) == "0 cm"


@given(st.floats(0, 600), st.sampled_from(Units))
def test_what_is_said_can_be_typed_back(inches, units):
    assert parse_length(units.say(inches)) == pytest.approx(inches, abs=0.0501)
