"""Whether the toys' markers, beside the anchors, look the sizes of the kit in use, or those of another.

A picture shows only how sizes compare, and a raised marker looks larger. So this can doubt, but not know.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from statistics import median

from companion.geometry.kit import SAME_PRINT, Kit
from companion.geometry.pose import Inches
from companion.geometry.table import Table

FEWEST_WITNESSES = 2
# Heights, as shares of the camera's.
SLACK = 0.02
SUNK = -0.04
HIGHEST_TOPPER = 0.3
HEIGHT_DOUBT = 0.4  # of a stated height's share, since from above the camera's own height is known poorly


@dataclass(frozen=True)
class SizeCheck:
    sound: frozenset[int] = frozenset()  # markers that look right at a stated height
    likelier_kit: Kit | None = None
    enlarged: tuple[int, ...] = ()  # base cards that all look too large by one factor
    factor: float = 1.0
    sunk: tuple[int, ...] = ()  # markers that look too small even to lie on the table


def check_sizes(
    table: Table, rises: Mapping[int, float], camera_height: Inches, once_sound: Collection[int] = ()
) -> SizeCheck:
    """`rises` gives the height at which each marker seems to stand, as a share of the camera's.

    Of the anchors, it lists only those that were refused. A marker that was sound,
    and now looks larger, has been stood on scenery.
    """
    shapes = [shape for toy in table.toys for shape in toy.shapes if shape.marker in rises]
    sizes = {shape.marker: shape.size for shape in reversed(shapes)}
    heights = {marker: {shape.height for shape in shapes if shape.marker == marker} for marker in sizes}

    def fits(marker: int, kit: Kit | None = None) -> bool:
        anchors = kit.anchor_size / table.anchor_size if kit else 1
        grown = kit.card(marker).size / sizes[marker] / anchors if kit else 1
        rise = 1 - (1 - rises[marker]) * grown
        return any(_stands_at(rise, height, camera_height * anchors) for height in heights[marker])

    if kit := _by_its_anchors(table, rises):
        return SizeCheck(likelier_kit=kit)
    odd = {m for m in sizes if not fits(m) and not (m in once_sound and rises[m] > 0)}
    # A topper of unknown height fits almost any kit, so it is no word in favour of this one.
    sound = frozenset(marker for marker in sizes.keys() - odd if None not in heights[marker])
    if len(odd) >= max(FEWEST_WITNESSES, len(sound) + 1):
        for kit in table.other_kits:
            if all(fits(marker, kit) for marker in sizes):
                return SizeCheck(sound, likelier_kit=kit)
        cards = {marker: rises[marker] for marker in sorted(odd) if heights[marker] == {0}}
        if len(cards) >= FEWEST_WITNESSES and not sound:
            least, most = min(cards.values()), max(cards.values())
            if least > 0 and most - least < SLACK:
                return SizeCheck(enlarged=tuple(cards), factor=1 / (1 - median(cards.values())))
    return SizeCheck(sound, sunk=tuple(sorted(marker for marker in sizes if rises[marker] < SUNK)))


def _by_its_anchors(table: Table, rises: Mapping[int, float]) -> Kit | None:
    """Anchors that were swapped under a camera that is already known show their true size."""
    grown = [1 / (1 - rises[marker]) for marker in table.anchors if marker in rises]
    size = table.anchor_size * (table.print_scale or 1.0)

    def fits(kit: Kit) -> bool:
        expected = kit.anchor_size * (kit.print_scale or 1.0) / size
        return sum(abs(each / expected - 1) < SAME_PRINT for each in grown) > len(table.anchors) / 2

    return next(filter(fits, table.other_kits), None)


def _stands_at(rise: float, height: Inches | None, camera_height: Inches) -> bool:
    if height is None:
        return -SLACK < rise < HIGHEST_TOPPER
    share = height / camera_height
    return abs(rise - share) < SLACK + HEIGHT_DOUBT * share
