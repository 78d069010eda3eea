"""Where pieces start: the sides evenly spaced round the edge of the mat, facing in."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from companion.games.square_mat.terrain import AHEAD, Terrain
from companion.geometry.grids import Cell
from companion.geometry.pose import Point


class StartingPlace(NamedTuple):
    cell: Cell  # the rearmost square of the piece
    facing: int


@lru_cache(maxsize=8)
def starts(
    terrain: Terrain, sides: tuple[int, ...], *, length: int, apart: int
) -> tuple[StartingPlace, ...] | None:
    """One for each piece, given its side and its length in squares; None if there is no room."""
    free = _largest_room(terrain.open)
    seats = sorted(set(sides))
    found = []
    for index, side in enumerate(sides):
        post, facing = _post(terrain, 180 + 360 * seats.index(side) / len(seats))
        along = (sides[:index].count(side) - (sides.count(side) - 1) / 2) * apart
        wanted = post.stepped(terrain.grid.heading(facing + 1), along)
        fits = [cell for cell in free if free.issuperset(_covered(cell, facing, length))]
        if not fits:
            return None
        cell = min(fits, key=lambda each: _remoteness(terrain.grid.centre(each), wanted, facing))
        free.difference_update(_covered(cell, facing, length))
        found.append(StartingPlace(cell, facing))
    return tuple(found)


def _post(terrain: Terrain, bearing: float) -> tuple[Point, int]:
    """The point of the outermost squares that lies this way from the middle, and the way back in."""
    x, y = Point(0, 0).stepped(bearing, 1)
    stretch = max(abs(x), abs(y))
    columns, rows = terrain.grid.size
    post = Point((columns + x / stretch * (columns - 1)) / 2, (rows + y / stretch * (rows - 1)) / 2)
    return post, terrain.grid.facing(bearing + 180)


def _remoteness(point: Point, wanted: Point, facing: int) -> tuple[float, float, float]:
    # Ties break by the piece's own left and right, so that opposite sides mirror each other.
    x, y = AHEAD[facing]
    return round(point.distance_to(wanted), 6), point.x * x + point.y * y, point.y * x - point.x * y


def _covered(rear: Cell, facing: int, length: int) -> list[Cell]:
    x, y = AHEAD[facing]
    return [Cell(rear.column + x * k, rear.row + y * k) for k in range(length)]


def _largest_room(squares: Collection[Cell]) -> set[Cell]:
    """So that nobody starts walled in."""
    unvisited = set(squares)
    rooms: list[list[Cell]] = [[]]
    while unvisited:
        room = [min(unvisited)]
        unvisited.remove(room[0])
        for column, row in room:
            doors = unvisited.intersection(Cell(column + x, row + y) for x, y in AHEAD)
            unvisited -= doors
            room.extend(doors)
        rooms.append(room)
    largest = max(rooms, key=len)
    return set(largest)
