"""Lining up and checking, each written as the steps that it takes. Whoever runs one keeps the time."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias, TypeVar

from companion.geometry.snapshot import TableSnapshot
from companion.projector.alignment import Alignment, anchors_of
from companion.projector.cards import MarkerPaper
from companion.projector.dots import DotCheck, Dots
from companion.projector.patterns import GRID, SPECKLE, Pattern
from companion.projector.position import locate
from companion.projector.reading import Failure, Picture, Swing, agreement, read_grid, strength, swings
from companion.projector.shade import shade_of
from companion.tracking.frames import Projection

# The delay is unknown, so each pattern is held for the first of these, and for the next if that fails.
HOLDS_S = (1.0, 2.2, 4.5)
DELAY_SLACK, SETTLE_S = 1.3, 0.4  # once the delay is known, as a factor and then a sum
LEAST_AGREEMENT = 0.5
STEPS = 9  # that show something, when all goes well

T = TypeVar("T")


@dataclass(frozen=True)
class Show:
    """Shows something for a while, and is answered with what was Seen."""

    seconds: float
    projection: Projection
    pattern: Pattern | None = None
    alignment: Alignment | None = None  # whose dots are blinking
    dots_lit: bool = False
    with_game: bool = False


class Seen(NamedTuple):
    pictures: Sequence[Picture]  # each camera's, at the end
    delay_s: float  # until they first looked like that


Work: TypeAlias = Callable[[], object]  # is answered with its result, from another thread
Routine: TypeAlias = Generator[Show | Work, Any, T]


def line_up(snapshot: TableSnapshot, cards: Sequence[MarkerPaper]) -> Routine[Alignment | Failure]:
    yield Show(HOLDS_S[0], Projection.PATTERNS, SPECKLE)  # for the camera's exposure to settle
    for hold_s in HOLDS_S:
        found = yield from _read_patterns(snapshot, cards, hold_s)
        if isinstance(found, Alignment):
            break
    hold_s = _hold_s(found) if isinstance(found, Alignment) else hold_s
    yield Show(hold_s, Projection.PATTERNS)  # the last pattern is still on its way
    if isinstance(found, Failure):
        return found
    verdict, checked = yield from check(found)
    return Failure.MOVED if verdict is DotCheck.ASTRAY else checked


def check(alignment: Alignment) -> Routine[tuple[DotCheck, Alignment]]:
    """Blinks the dots. A hand or an animation may do that once, so bad news is checked with the game dark."""
    dark, lit = Show(_hold_s(alignment), Projection.DOTS, alignment=alignment, with_game=True), []
    unlit: list[Sequence[Picture]] = [(yield dark).pictures]
    for _ in range(2):
        lit.append((yield replace(dark, dots_lit=True)).pictures)
        unlit.append((yield dark).pictures)
        verdict, dots = yield partial(alignment.dots.judge, lit, unlit)
        if verdict is not DotCheck.ASTRAY:
            break
        dark = replace(dark, with_game=False)
    return verdict, replace(alignment, dots=dots)


def _hold_s(alignment: Alignment) -> float:
    return DELAY_SLACK * alignment.delay_s + SETTLE_S


def _read_patterns(
    snapshot: TableSnapshot, cards: Sequence[MarkerPaper], hold_s: float
) -> Routine[Alignment | Failure]:
    """A picture that comes late shows the inverse of what was meant, or something else, and is not read."""
    grid, grid_delay_s = yield from _show_pair(GRID, hold_s)
    fit = yield partial(read_grid, grid)
    if isinstance(fit, Failure):
        return fit
    speckle, speckle_delay_s = yield from _show_pair(SPECKLE, hold_s)
    delay_s = max(grid_delay_s, speckle_delay_s)

    def conclude() -> Alignment | Failure:
        if agreement(speckle, SPECKLE, fit) < LEAST_AGREEMENT:
            return Failure.UNREADABLE
        position = locate(fit, [(GRID, grid), (SPECKLE, speckle)], [card for card in cards if not card.rough])
        dots = Dots.spread_over(fit, [shade_of(card, position) for card in cards])
        swing, anchors = strength(grid, fit), anchors_of(snapshot)
        return Alignment(fit.warp, position, dots, fit.error, swing, delay_s, snapshot.frame_id, anchors)

    found: Alignment | Failure = yield conclude
    return found


def _show_pair(pattern: Pattern, hold_s: float) -> Routine[tuple[list[Swing], float]]:
    first = yield Show(hold_s, Projection.PATTERNS, pattern)
    second = yield Show(hold_s, Projection.PATTERNS, pattern.inverse)
    return (yield partial(swings, first.pictures, second.pictures)), second.delay_s
