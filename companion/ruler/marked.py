"""Things with markers: toys, and whatever else has been given one. The camera says where they are."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from companion.geometry.footprint import Placed
from companion.geometry.gaps import SIGMAS_FOR_95_IN_100
from companion.geometry.pose import Inches, Pose, Transform, path_length
from companion.geometry.snapshot import Reading, TableSnapshot
from companion.geometry.table import Shape, Table, Toy
from companion.ruler.figures import Figure
from companion.ruler.moves import Move
from companion.storage.ruler_file import Marked, RulerTable

MAX_LEGS = 200
LEAST_MOVE: Inches = 0.15
SMALL_MARKERS = (*range(33, 51), *range(76, 90))  # which no token, mat or usual kit has


def marked_id(marker: int) -> str:
    return f"marker {marker}"


def said_of(table: RulerTable, marker: int) -> Marked:
    return next((each for each in table.marked if each.marker == marker), Marked(marker))


def with_small_markers(watched: Table, own: Table, sizes: Mapping[int, Inches]) -> Table:
    """Its spares, at the size that each was printed. A number that a toy has stays the toy's."""
    sizes = {marker: size for marker, size in sizes.items() if marker not in own.markers}
    return watched.with_shapes(lambda shape: replace(shape, size=sizes.get(shape.marker, shape.size)))


def free_small_markers(table: RulerTable, own: Table) -> list[int]:
    taken = {*own.markers, *table.small_markers, *(each.marker for each in table.marked)}
    return [marker for marker in SMALL_MARKERS if marker not in taken]


@dataclass(frozen=True)
class Trail:
    marker: int
    last_rest: int
    rests: tuple[Pose, ...]  # of the marker, in the camera's frame


class MarkedFigures:
    """Each keeps a trail through every place where it was set down."""

    def __init__(self) -> None:
        self.trails: dict[int, Trail] = {}  # by the toy's first marker
        self.taken_off: set[int] = set()  # casualties, left out until the camera sees them again
        self._seen: set[int] = set()  # the tracker also remembers toys from an earlier game
        self._snapshot = TableSnapshot()
        self._toys: list[Toy] = []

    def see(self, snapshot: TableSnapshot, toys: list[Toy]) -> None:
        if snapshot.frame_id != self._snapshot.frame_id:  # a trail means nothing in another frame
            self.trails = {}
        self._snapshot = snapshot
        self._toys = [toy for toy in toys if any(marker in snapshot.readings for marker in toy.markers)]
        for toy in self._toys:
            shown = self._shape(toy, "").marker
            self._follow(toy.shape.marker, shown)
            if snapshot.readings[shown].seen:
                self._seen.add(toy.shape.marker)
                self.taken_off.discard(toy.shape.marker)

    def start_again(self, markers: list[int]) -> None:
        self.trails = {marker: trail for marker, trail in self.trails.items() if marker not in markers}
        self.see(self._snapshot, self._toys)

    def go_back_to(self, trails: Mapping[int, Trail]) -> None:
        self.trails |= trails
        self.see(self._snapshot, self._toys)

    def toy(self, marker: int) -> Toy | None:
        return next((toy for toy in self._toys if toy.shape.marker == marker), None)

    def figures(self, table: RulerTable, board_from_table: Transform) -> Iterator[Figure]:
        for toy in (each for each in self._toys if each.shape.marker not in self.taken_off):
            said = said_of(table, toy.shape.marker)
            if not (said.marker in self._seen or said.objective):  # models may stand on an objective
                continue
            shape = self._shape(toy, said.mode)
            reading = self._snapshot.readings[shape.marker]
            placed = _placed(shape, said, board_from_table.pose(reading.pose))
            if said.base:
                shape = replace(shape, footprint=placed.footprint, offset=said.offset.x)
            spare = toy.id.startswith(" ")
            yield Figure(
                marked_id(said.marker),
                said.name or (f"Marker {said.marker}" if spare else toy.name),
                placed,
                None if said.objective else said.side,
                marker=said.marker,
                objective=said.objective,
                stale=not reading.seen,
                uncertainty=self._uncertainty(shape),
                source=shape,
            )

    def marker_pose(self, marker: int, board_from_table: Transform) -> Pose | None:
        if (toy := self.toy(marker)) is None:
            return None
        return board_from_table.pose(self._snapshot.readings[self._shape(toy, "").marker].pose)

    def move_of(self, figure: Figure, table: RulerTable, board_from_table: Transform) -> Move | None:
        """None unless it has moved."""
        if figure.marker is None or (toy := self.toy(figure.marker)) is None:
            return None
        said, trail = said_of(table, figure.marker), self.trails.get(figure.marker)
        shape = self._shape(toy, said.mode)
        path = [
            _placed(shape, said, board_from_table.pose(rest)).pose for rest in (trail.rests if trail else ())
        ]
        if path and path[-1].distance_to(figure.placed.pose) > LEAST_MOVE:  # it is still in a hand
            path.append(figure.placed.pose)
        if (inches := path_length(path)) <= LEAST_MOVE:
            return None
        way = tuple(pose.point for pose in path)
        return Move(figure.id, way, inches, math.sqrt(len(path)) * figure.uncertainty)

    def _shape(self, toy: Toy, mode: str) -> Shape:
        readings = self._snapshot.readings
        shapes = [shape for shape in (toy.shape_in(mode), *toy.shapes) if shape.marker in readings]
        return max(shapes, key=lambda each: readings[each.marker].seen)

    def _uncertainty(self, shape: Shape) -> Inches:
        row = 3 * list(self._snapshot.readings).index(shape.marker)
        x, y, heading = self._snapshot.covariance.diagonal()[row : row + 3].tolist()
        swing = (abs(shape.offset) + shape.footprint.reach) * math.radians(math.sqrt(heading))
        return SIGMAS_FOR_95_IN_100 * (math.sqrt(x + y) + swing)

    def _follow(self, key: int, marker: int) -> None:
        reading: Reading = self._snapshot.readings[marker]
        trail, latest = self.trails.get(key), reading.rests[-1].number if reading.rests else -1
        if trail is None or trail.marker != marker:
            self.trails[key] = Trail(marker, latest, (reading.pose,))
            return
        rests = (*trail.rests, *(rest.pose for rest in reading.rests if rest.number > trail.last_rest))
        if len(rests) == 1 and reading.at_rest:  # a better survey is no move
            rests = (reading.pose,)
        self.trails[key] = Trail(marker, latest, rests[-MAX_LEGS:])


def _placed(shape: Shape, said: Marked, marker: Pose) -> Placed:
    if said.base is None:
        return shape.placed(marker)
    return Placed(said.base.footprint, Transform(marker.x, marker.y, marker.heading).pose(said.offset))
