"""Of all that a game offers to draw, what bears on the choice at hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.games.view import Line, View, Zone
from companion.geometry.footprint import Placed
from companion.geometry.pose import Point
from companion.match.toys.situation import MoveInHand


@dataclass(frozen=True)
class Overlay:
    zones: tuple[Zone, ...] = ()
    lines: tuple[Line, ...] = ()


def at_rest(view: View, move: MoveInHand | None = None) -> Overlay:
    """What to draw while no toy is carried. If a move has been set down, `view` is from its end."""
    lines = move.preview.lines if move else ()
    path = (replace(line, label="") for line in lines if not (line.target or line.between))
    return Overlay(view.zones, (*path, *view.lines))


def carried(view: View, move: MoveInHand) -> Overlay:
    extras = (zone for zone in view.zones if zone.extra)
    return Overlay((*move.preview.zones, *extras) if move.preview.zones else view.zones, move.preview.lines)


def split(overlay: Overlay, selected: str | None, *, moving: bool) -> tuple[Overlay, Overlay]:
    """What to draw, and what to keep until it is asked for. A melee that a move would end in always shows."""
    targets = [line.target for line in overlay.lines if line.target]
    in_hand = selected if selected in targets else next(iter(targets), None)
    zones = [zone for zone in overlay.zones if not zone.extra and zone.target in (None, in_hand)]
    lines = [line for line in overlay.lines if line.target in (None, in_hand) or (moving and line.close_up)]
    other_zones = (zone for zone in overlay.zones if zone not in zones)
    other_lines = (line for line in overlay.lines if line not in lines)
    return Overlay(tuple(zones), tuple(lines)), Overlay(tuple(other_zones), tuple(other_lines))


def close_up(lines: Sequence[Line], toys: Mapping[str, Placed]) -> tuple[Point, ...]:
    """The points to zoom in on, if one of these lines joins the two pieces of a melee."""
    return tuple(
        point
        for line in lines
        if line.close_up
        for piece in line.between or ()
        for point in toys[piece].outline(line.close_up)
    )
