"""Distances by tape. The first tells how much the printer shrank the kit, and another can steady the fit."""

from dataclasses import replace
from itertools import combinations

from companion.geometry.kit import SAME_PRINT, Kit
from companion.geometry.lengths import Units
from companion.geometry.likely_units import ASSUMED, UsualRange
from companion.geometry.pose import Inches
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Table, Tape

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
        if kit := kit_by_tape(table, scale):
            cure = (
                f"That fits your kit with anchors of {units.say(kit.anchor_size)}. "
                "If it is on the table, pick it under Kit, on the Anchors step."
            )
        raise ValueError(f"The camera makes it about {units.say(measured)}, not {units.say(tape)}. {cure}")
    return replace(table.with_print_scale(scale), fresh_tapes=(Tape(ends, tape),))


def kit_by_tape(table: Table, scale: float) -> Kit | None:
    """Another kit whose anchors are the size that a tape gives, when those in use are not."""
    if abs(scale - 1) < SAME_PRINT:
        return None

    def misfit(kit: Kit) -> float:
        return abs(scale * table.anchor_size / (kit.anchor_size * (kit.print_scale or 1.0)) - 1)

    others = (kit for kit in table.other_kits if kit.anchor_size != table.anchor_size)
    return min((kit for kit in others if misfit(kit) < SAME_PRINT), key=misfit, default=None)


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
