"""Measuring for any other game: ranges, rings and distance moved."""

from dataclasses import dataclass, field
from typing import TypeAlias

from companion.geometry.footprint import Footprint, Placed
from companion.geometry.gaps import Gap, measure_gap
from companion.geometry.pose import Inches, Point, Pose, path_length
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Shape, Table, Toy

End: TypeAlias = str | Point  # a figure's id, or a point of the table
MAX_LEGS = 200
LEAST_MOVE: Inches = 0.15


@dataclass(frozen=True)
class RulerFigure:
    toy: Toy
    shape: Shape
    placed: Placed
    seen: bool


@dataclass
class _Trail:
    marker: int
    last_rest: int
    rests: list[Pose] = field(default_factory=list)  # of the marker


class Ruler:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.snapshot = TableSnapshot()
        self.figures: dict[str, RulerFigure] = {}
        self.ends: list[End] = []  # the last two that were picked, latest last
        self._modes: dict[str, str] = {}
        self._trails: dict[str, _Trail] = {}

    def see(self, snapshot: TableSnapshot) -> None:
        if snapshot.frame_id != self.snapshot.frame_id:  # points and trails mean nothing in another frame
            self.ends, self._trails = [end for end in self.ends if not isinstance(end, Point)], {}
        self.snapshot = snapshot
        found = (self._find(toy) for toy in self.table.toys)
        self.figures = {figure.toy.id: figure for figure in found if figure}
        self.ends = [end for end in self.ends if isinstance(end, Point) or end in self.figures]
        for figure in self.figures.values():
            self._follow(figure)

    def pick(self, end: End) -> None:
        """A third starts a new measurement."""
        self.ends = [end] if len(self.ends) == 2 or end in self.ends else [*self.ends, end]

    def mode_of(self, figure: str) -> str:
        return self._modes.get(figure, "")

    def transform(self, figure: str, mode: str) -> None:
        self._modes[figure] = mode
        self.see(self.snapshot)

    def placed(self, end: End) -> Placed:
        return Placed(Footprint(), Pose(*end)) if isinstance(end, Point) else self.figures[end].placed

    def gap(self) -> Gap | None:
        """Edge to edge. Only one between two figures has an uncertainty: a point is as good as the tap."""
        if len(self.ends) < 2:
            return None
        a, b = self.ends
        if isinstance(a, str) and isinstance(b, str):
            return measure_gap(self.snapshot, self.figures[a].shape, self.figures[b].shape)
        return Gap(self.placed(a).gap_to(self.placed(b)))

    def paths(self) -> dict[str, tuple[Pose, ...]]:
        """Of each figure's centre, through every place where it was set down, for those that have moved."""
        paths = {}
        for toy_id, figure in self.figures.items():
            path = [figure.shape.placed(rest).pose for rest in self._trails[toy_id].rests]
            if path[-1].distance_to(figure.placed.pose) > LEAST_MOVE:  # it is still in a hand
                path.append(figure.placed.pose)
            if path_length(path) > LEAST_MOVE:
                paths[toy_id] = tuple(path)
        return paths

    def start_again(self) -> None:
        self.ends, self._trails = [], {}
        self.see(self.snapshot)

    def _find(self, toy: Toy) -> RulerFigure | None:
        readings = self.snapshot.readings
        shapes = [s for s in (toy.shape_in(self.mode_of(toy.id)), *toy.shapes) if s.marker in readings]
        if not shapes:
            return None
        shape = max(shapes, key=lambda each: readings[each.marker].seen)
        return RulerFigure(toy, shape, shape.placed(readings[shape.marker].pose), readings[shape.marker].seen)

    def _follow(self, figure: RulerFigure) -> None:
        reading, trail = self.snapshot.readings[figure.shape.marker], self._trails.get(figure.toy.id)
        latest = reading.rests[-1].number if reading.rests else -1
        if trail is None or trail.marker != figure.shape.marker:
            self._trails[figure.toy.id] = _Trail(figure.shape.marker, latest, [reading.pose])
            return
        fresh = [rest.pose for rest in reading.rests if rest.number > trail.last_rest]
        trail.rests, trail.last_rest = [*trail.rests, *fresh][-MAX_LEGS:], latest
        if len(trail.rests) == 1 and reading.at_rest:  # a better survey is no move
            trail.rests = [reading.pose]
