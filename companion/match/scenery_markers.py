"""The kit's markers for scenery and props: having the camera look for them, and what it says of them."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from companion.geometry.gaps import SIGMAS_FOR_95_IN_100
from companion.geometry.kit import RELIC_MARKER, SCENERY_MARKERS, holds_whole_kit, widened
from companion.geometry.pose import Degrees, Inches, Pose, Transform
from companion.geometry.scenery import Scenery
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Shape, Table, Toy
from companion.match.play import Play

PROP_MARKERS = {"relic": RELIC_MARKER}  # by the prop's id
LEAST_SHIFT: Inches = 0.4  # of any corner. Less is not followed.
MARKER_NAMES = {
    **{marker: f"scenery {marker}" for marker in SCENERY_MARKERS},
    **{marker: f"the {prop}" for prop, marker in PROP_MARKERS.items()},
}


@dataclass(frozen=True)
class RestingMarker:
    """A marker's place on the board. Its height is only estimated, which these errors allow for."""

    number: int
    pose: Pose
    uncertainty: Inches = 0.0
    heading_uncertainty: Degrees = 0.0

    def error_for(self, scenery: Scenery) -> Inches:
        """The error at the furthest corner. The marker is measured twice: when it is stuck on, and now."""
        reach = max(map(self.pose.point.distance_to, scenery.outline))
        return math.sqrt(2) * math.hypot(self.uncertainty, reach * math.radians(self.heading_uncertainty))


def with_markers(table: Table, size: Inches) -> Table:
    """A number that the players have given to a toy or an anchor stays theirs."""
    if not holds_whole_kit(dictionary := widened(table.dictionary)):
        return table
    extra = (Toy(f" marker {m}", MARKER_NAMES[m], Shape(m, size)) for m in free_markers(table))
    return replace(table, dictionary=dictionary, toys=(*table.toys, *extra))


def free_markers(table: Table) -> list[int]:
    used = {*table.anchors, *(shape.marker for toy in table.toys for shape in toy.shapes)}
    return [marker for marker in MARKER_NAMES if marker not in used]


def resting_markers(play: Play) -> dict[int, RestingMarker]:
    snapshot, board_from_table = play.tracked.snapshot, play.backend.board_from_table
    if not play.filming or play.backend.search or board_from_table is None:
        return {}
    return markers_at_rest(snapshot, board_from_table, free_markers(play.backend.table))


def markers_at_rest(
    snapshot: TableSnapshot, board_from_table: Transform, wanted: Collection[int]
) -> dict[int, RestingMarker]:
    found = {}
    for row, (marker, reading) in enumerate(snapshot.readings.items()):
        if marker in wanted and reading.seen and reading.at_rest and not reading.fallen:
            x, y, heading = snapshot.covariance.diagonal()[3 * row : 3 * row + 3]
            errors = (SIGMAS_FOR_95_IN_100 * math.sqrt(variance) for variance in (x + y, heading))
            found[marker] = RestingMarker(marker, board_from_table.pose(reading.pose), *errors)
    return found


def marked(scenery: Scenery, marker: RestingMarker) -> Scenery:
    """From now on it follows this marker."""
    uncertainty = max(scenery.uncertainty, LEAST_SHIFT, marker.error_for(scenery))
    return replace(scenery, marker=marker.number, marker_pose=marker.pose, uncertainty=round(uncertainty, 2))


def all_following(layout: tuple[Scenery, ...], markers: Mapping[int, RestingMarker]) -> tuple[Scenery, ...]:
    return tuple(
        _following(each, None if each.marker is None else markers.get(each.marker)) for each in layout
    )


def _following(scenery: Scenery, marker: RestingMarker | None) -> Scenery:
    """The very same, unless the marker is clearly elsewhere. Errors do not add up from move to move."""
    if marker is None or scenery.marker_pose is None:
        return scenery
    moved = scenery.carried(Transform.carrying(scenery.marker_pose, marker.pose))
    shift = max(map(math.dist, scenery.outline, moved.outline))
    return marked(moved, marker) if shift > max(LEAST_SHIFT, marker.error_for(moved)) else scenery
