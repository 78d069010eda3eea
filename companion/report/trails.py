"""Where every piece went: one map for each race or battle."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import shapely

from companion.games.view import Mark, Piece, Prop, Tone, Zone
from companion.geometry.grids import Cell, Grid
from companion.geometry.pose import Point
from companion.geometry.scenery import Scenery
from companion.match.history.replay import Replay

OPEN_MARGIN_INCHES = 6
LEAST_HEIGHT_SHARE = 0.35


@dataclass
class Trail:
    piece: Piece  # as it ended
    stretches: list[list[Point]] = field(
        default_factory=list
    )  # it was lifted by hand between one and the next

    @property
    def points(self) -> list[Point]:
        return [point for stretch in self.stretches for point in stretch]

    @property
    def fell(self) -> bool:
        return self.piece.out and not self.piece.conceded

    def follow(self, path: Sequence[Point]) -> None:
        if self.stretches and self.stretches[-1][-1] == path[0]:
            self.stretches[-1] += path[1:]
        else:
            self.stretches.append(list(path))


@dataclass
class TrailMap:
    title: str
    grid: Grid | None
    terrain: dict[Cell, Mark]
    trails: dict[str, Trail] = field(default_factory=dict)
    scenery: tuple[Scenery, ...] = ()  # as it ended
    props: dict[str, Prop] = field(default_factory=dict)  # each where it first lay
    landmarks: tuple[Zone, ...] = ()  # likewise

    @property
    def box(self) -> tuple[float, float, float, float]:
        """An SVG viewBox. SVG's y runs down, so every y is negated."""
        if self.grid:
            return -0.3, -self.grid.size.y - 0.3, self.grid.size.x + 0.6, self.grid.size.y + 0.6
        points = [point for trail in self.trails.values() for point in trail.points]
        points += [point for scenery in self.scenery for point in scenery.outline]
        points += [point for zone in self.landmarks for point in zone.outline]
        xs, ys = zip(*points, *(prop.point for prop in self.props.values() if prop.point), strict=True)
        width, height = (max(axis) - min(axis) + 2 * OPEN_MARGIN_INCHES for axis in (xs, ys))
        width, height = max(width, height), max(height, LEAST_HEIGHT_SHARE * width)
        return (min(xs) + max(xs) - width) / 2, -(min(ys) + max(ys) + height) / 2, width, height

    def shift_of(self, trail: Trail) -> float:
        """In numbers' widths. Those that end in one place, as at a finish, stand side by side."""
        together = [each for each in self.trails.values() if each.points[-1] == trail.points[-1]]
        return together.index(trail) - (len(together) - 1) / 2

    def cells(self, tone: Tone | None = None) -> str:
        """An SVG path round every cell, or those of one tone."""
        if (grid := self.grid) is None:
            return ""
        chosen = grid if tone is None else (cell for cell, mark in self.terrain.items() if mark.tone is tone)
        return "".join(f"M{svg_points(grid.corners(cell))}Z" for cell in chosen)


def svg_points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.2f},{-y:.2f}" for x, y in points)


def middle_of(scenery: Scenery) -> Point:
    return Point(*shapely.point_on_surface(scenery.shape()).coords[0])


def top_of(zone: Zone) -> Point:
    left, _, right, top = shapely.Polygon(zone.outline).bounds
    return Point((left + right) / 2, top)


def trail_maps(replay: Replay) -> list[TrailMap]:
    maps = (_mapped(replay, part) for part in replay.parts())
    return [each for each in maps if each.trails]


def _mapped(replay: Replay, actions: range) -> TrailMap:
    opening = replay.actions[actions.start]
    # From just before the first turn, as a game may tone its terrain for whoever is to play.
    board = replay.match.referee.rules.view(opening.asked.position.state)
    found = TrailMap(opening.turn.part, board.grid, {mark.cell: mark for mark in board.marks})
    for action in actions:
        view, paths = replay.view(action), {} if action == actions.start else replay.paths(action)
        marked = {mark.cell for mark in view.marks}  # terrain is what stays marked throughout
        found.terrain = {cell: mark for cell, mark in found.terrain.items() if cell in marked}
        found.scenery, found.landmarks = view.scenery or (), found.landmarks or view.zones
        found.props = {prop.id: prop for prop in view.props if prop.point} | found.props
        for piece in view.pieces:
            if path := paths.get(piece.id, (piece.reached.point,) if piece.reached else ()):
                found.trails.setdefault(piece.id, Trail(piece)).follow(path)
            if piece.id in found.trails:
                found.trails[piece.id].piece = piece
    return found
