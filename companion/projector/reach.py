"""How much of the table the light reaches, and what to do about the rest."""

from dataclasses import dataclass

import shapely

from companion.games.wording import listed
from companion.geometry.pose import Point
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Table
from companion.projector.alignment import Alignment
from companion.projector.shade import Outline

WHOLE = 0.99
MOST_NAMED = 4
ENOUGH_WITNESSES = 2
TALL_TOYS = "Stand three tall toys in the light and line up again, so that it can keep its light off them."


@dataclass(frozen=True)
class Reach:
    """The table is taken to be what the anchors enclose."""

    lit: Outline
    lit_table: Outline
    unlit: tuple[Outline, ...]
    share: float
    anchors: tuple[int, ...]  # those in the dark
    toys: tuple[str, ...]  # by name

    @property
    def words(self) -> str:
        if self.share >= WHOLE:
            whole = "Its light reaches everywhere between the anchors."
            return f"{whole} It misses {_listed(self.toys)}." if self.toys else whole
        plural = "s" * (len(self.anchors) > 1)
        missed = [f"the floor by anchor{plural} {_listed(self.anchors)}"] * bool(self.anchors)
        missed += [_listed(self.toys)] * bool(self.toys)
        part = f"Its light reaches {self.share:.0%} of the table."
        return f"{part} It misses {', and '.join(missed)}." if missed else part


def reach_of(alignment: Alignment, snapshot: TableSnapshot, table: Table) -> Reach:
    lit = shapely.MultiPoint(alignment.warp.edge).convex_hull
    places = {marker: shapely.Point(each.pose.point) for marker, each in snapshot.anchors.items()}
    floor = shapely.MultiPoint(list(places.values())).convex_hull
    dark = {m for m, each in snapshot.readings.items() if not lit.contains(shapely.Point(each.pose.point))}
    return Reach(
        _outline(lit),
        _outline(floor & lit),
        tuple(_outline(part) for part in shapely.get_parts(floor - lit) if part.area),
        (floor & lit).area / floor.area if floor.area else 1.0,
        tuple(marker for marker, place in sorted(places.items()) if not lit.contains(place)),
        tuple(toy.name for toy in table.toys if dark.intersection(toy.markers)),
    )


def advice_on(alignment: Alignment, table: Table) -> str:
    raised = any(shape.height != 0 for toy in table.toys for shape in toy.shapes)
    return TALL_TOYS if raised and alignment.position.witnesses < ENOUGH_WITNESSES else ""


def _outline(shape: shapely.Geometry) -> Outline:
    return tuple(Point(x, y) for x, y in shapely.get_coordinates(shape).tolist())


def _listed(items: tuple[object, ...]) -> str:
    names = [str(item) for item in items]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more"]
    return listed(names)
