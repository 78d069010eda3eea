"""Distances by tape. The first tells how much the printer shrank the kit, and another can steady the fit."""

from dataclasses import replace
from itertools import combinations

from companion.geometry.lengths import Units
from companion.geometry.likely_units import ASSUMED, UsualRange
from companion.geometry.pose import Inches
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Shape, Table, Tape

# "Fit to page" shrinks by a few in a hundred. Beyond these it is the wrong unit, anchors or anchor size.
LEAST_SCALE, LARGEST_SCALE = 0.8, 1.2
SLIP: Inches = 0.25  # the most by which a careful reading is out


def longest_span(snapshot: TableSnapshot) -> tuple[int, int] | None:
    """The two anchors in view that are furthest apart, where a slip of the tape matters least."""
    seen = sorted(marker for marker, reading in snapshot.anchors.items() if reading.seen)
    return max(combinations(seen, 2), key=lambda ends: span(snapshot, ends), default=None)


def span(snapshot: TableSnapshot, ends: tuple[int, int]) -> Inches:
    return snapshot.anchors[ends[0]].pose.distance_to(snapshot.anchors[ends[1]].pose)


def taped(table: Table, snapshot: TableSnapshot, ends: tuple[int, int], tape: Inches, units: Units) -> Table:
    """Replaces any earlier tapes. The scale is saved, but the tape holds only until an anchor moves.

    Raises ValueError, in words for the player, for a reading that no printer explains.
    """
    scale = round(snapshot.print_scale * tape / span(snapshot, ends), 5)
    if not LEAST_SCALE <= scale <= LARGEST_SCALE:
        measured = span(snapshot, ends)
        cure = _other_unit(tape, measured, units) or (
            f"Measure from the middle of {ends[0]} to the middle of {ends[1]}, and check that "
            f"an anchor’s black square is about {units.say(table.anchor_size)} across."
        )
        raise ValueError(f"The camera makes it about {units.say(measured)}, not {units.say(tape)}. {cure}")

    def reprinted(shape: Shape) -> Shape:
        """A base card's length came out of the same printer."""
        offset = round(shape.offset * scale / (table.print_scale or 1.0), 3)
        return replace(shape, offset=offset) if shape.height == 0 else shape

    toys = tuple(
        replace(toy, shape=reprinted(toy.shape), modes={m: reprinted(s) for m, s in toy.modes.items()})
        for toy in table.toys
    )
    return replace(table, toys=toys, tapes=(), print_scale=scale, fresh_tapes=(Tape(ends, tape),))


def taped_again(
    table: Table, snapshot: TableSnapshot, ends: tuple[int, int], tape: Inches, units: Units
) -> Table:
    """Adds to the tapes that hold. Raises ValueError for a reading that they and the camera rule out."""
    measured = span(snapshot, ends)
    if abs(tape - measured) > SLIP + 2 * (snapshot.expected_error or 0):
        cure = _other_unit(tape, measured, units) or (
            f"Measure again from the middle of {ends[0]} to the middle of {ends[1]}. "
            "If it is right, check the first tape again."
        )
        raise ValueError(f"The camera makes it about {units.say(measured)}, not {units.say(tape)}. {cure}")
    holding = (each for each in table.fresh_tapes if each in snapshot.tapes and each.between != ends)
    return replace(table, fresh_tapes=(*holding, Tape(ends, tape)))


def _other_unit(tape: Inches, measured: Inches, units: Units) -> str:
    number = round(tape / ASSUMED[units].inches, 4)
    believable = UsualRange("the tape", measured * LEAST_SCALE, measured, measured * LARGEST_SCALE)
    if not (likelier := believable.likelier_units(number, ASSUMED[units])):
        return ""
    return f"{number:.12g} looks like {likelier[0].name}. If so, type {likelier[0].write(number)}."
