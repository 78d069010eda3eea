import pytest

from companion.geometry.kit import Kit
from companion.geometry.lengths import Units
from companion.geometry.pose import Pose
from companion.geometry.snapshot import Reading, TableSnapshot
from companion.geometry.table import Shape, Table, Tape, Toy
from companion.setup.tape_check import kit_by_tape, longest_span, taped

ANCHORS = {
    90: Reading(Pose(0, 0), 0),
    91: Reading(Pose(10, 0), 0),
    92: Reading(Pose(30, 40), 0),
    93: Reading(Pose(90, 0), 0, seen=False),
}


def test_the_tape_goes_between_the_furthest_anchors_in_view():
    assert longest_span(TableSnapshot(anchors=ANCHORS)) == (90, 92)
    assert longest_span(TableSnapshot()) is None


def test_a_second_tape_corrects_the_first_and_the_base_cards_with_it():
    toys = Toy("a", "On a card", Shape(1, height=0, offset=3.6)), Toy("b", "Topped", Shape(2, offset=1))
    table = Table(toys=toys, tapes=(Tape((90, 91), 10),), print_scale=0.9)
    after = taped(table, TableSnapshot(anchors=ANCHORS, print_scale=0.9), (90, 92), 55, Units.INCHES)
    assert (after.print_scale, after.tapes) == (0.99, ())
    assert [toy.shape.offset for toy in after.toys] == [3.96, 1]


@pytest.mark.parametrize("tape", [-50, 0, 50 / 12, 50 * 2.54])
def test_a_reading_in_the_wrong_unit_is_refused(tape):
    with pytest.raises(ValueError, match="about 4 ft 2 in"):
        taped(Table(), TableSnapshot(anchors=ANCHORS), (90, 92), tape, Units.INCHES)


@pytest.mark.parametrize(
    ("typed", "units", "cure"),
    [
        (127, Units.INCHES, "127 looks like centimetres. If so, type 127 cm."),
        (1270, Units.INCHES, "type 1270 mm"),
        (1.27, Units.INCHES, "type 1.27 m"),
        (50 / 2.54, Units.CENTIMETRES, "type 50 in"),
        (80, Units.INCHES, "Measure from the middle of 90"),
    ],
)
def test_the_refusal_names_the_unit_that_would_fit(typed, units, cure):
    with pytest.raises(ValueError) as refusal:
        taped(Table(), TableSnapshot(anchors=ANCHORS), (90, 92), typed, units)
    assert cure in str(refusal.value)


def test_a_tape_tells_apart_two_kits_that_no_picture_can():
    table = Table(other_kits=(Kit(6, 2.25), Kit(3.5, 1.25)))
    assert [kit_by_tape(table, scale) for scale in (0.87, 0.97, 1.12)] == [Kit(3.5, 1.25), None, None]
    with pytest.raises(ValueError, match="your kit with anchors of 6 in"):
        taped(table, TableSnapshot(anchors=ANCHORS), (90, 92), 75, Units.INCHES)
