"""From the places where a toy was set down to the route that it is charged for."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

from companion.games.answers import Moved
from companion.games.formula_x.course import Course, Route, routes_from
from companion.games.formula_x.garage import Garage
from companion.games.formula_x.state import Racer, Season
from companion.geometry.grids import Cell


def halves(count: float) -> str:
    whole, half = divmod(count, 1)
    return f"{whole:.0f}" * bool(whole or not half) + "½" * bool(half)


def hexes(count: float) -> str:
    return f"{halves(count)} hex" if 0 < count <= 1 else f"{halves(count)} hexes"


def destination(course: Course, move: Moved) -> Cell:
    point = move.legs[-1].point
    return next(iter(course.grid.candidates(point)), course.grid.cell_at(point))


def moved(state: Season, racer: Racer, move: Moved) -> Racer:
    return replace(racer, cell=destination(state.course, move), heading=move.legs[-1].heading)


def reachable(garage: Garage, state: Season) -> Mapping[Cell, Route]:
    """Every hex that the active Saber may stop on, with the route that it would be charged."""
    racer = state.actor
    assert racer.cell is not None
    routes = routes_from(state.course, garage.tolls(racer), racer.cell, state.allowance)
    taken = set(state.on_track.values()) - {state.course.start} | {racer.cell}
    return {cell: ways[-1] for cell, ways in routes.items() if cell not in taken}


def charged_route(garage: Garage, state: Season, move: Moved) -> Route:
    """By way of each leg: the least harmful route that the roll pays for, or failing that the cheapest."""
    course, racer = state.course, state[move.piece]
    assert racer.cell is not None
    # A toy that was put down on a cliff or beside the map was only set aside.
    rests = (course.grid.cell_at(leg.point) for leg in move.legs[:-1])
    stops = [*(cell for cell in rests if cell in garage.distances(course)), destination(course, move)]
    for most in (state.allowance, math.inf):
        routes = [Route(0, 0, (racer.cell,))]
        for origin, stop in zip((racer.cell, *stops), stops, strict=False):
            onward = routes_from(course, garage.tolls(racer), origin, most).get(stop, [])
            routes = _worth_taking(route.then(more) for route in routes for more in onward)
        if paid_for := [route for route in routes if route.cost <= state.allowance]:
            return paid_for[-1]
    return routes[0]


def obstacle(garage: Garage, state: Season, piece: str, cell: Cell) -> str | None:
    """Why a Saber cannot stand on a hex, however it gets there."""
    if cell not in state.course.grid:
        return "That is off the map."
    if cell not in garage.distances(state.course):
        terrain = garage.terrains[state.course[cell]]
        return f"{terrain.name} blocks that hex." if terrain.blocks else "No way leads there."
    for other, place in state.on_track.items():
        if place == cell and other != piece and cell != state.course.start:
            return f"{state[other].name} is there. Stop on a free hex."
    return None


def straddled(course: Course, move: Moved) -> tuple[Cell, ...]:
    """The hexes that a toy stands between, nearest first. None if it is within one."""
    cells = course.grid.candidates(move.legs[-1].point)
    return cells if len(cells) > 1 else ()


def _worth_taking(routes: Iterable[Route]) -> list[Route]:
    kept: list[Route] = []
    for route in sorted(routes):
        if not kept or route.harm < kept[-1].harm:
            kept.append(route)
    return kept
