"""The map, the Sabers on it, the score card, and a move while it is still in the player's hand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import shapely

from companion.games.answers import Moved
from companion.games.close_calls import MoveReading, close_call, ending_at
from companion.games.formula_x import battle
from companion.games.formula_x.championship import PLACE_NAMES
from companion.games.formula_x.course import FINISH, START, Course, Toll
from companion.games.formula_x.driving import (
    charged_route,
    destination,
    halves,
    hexes,
    obstacle,
    reachable,
    straddled,
)
from companion.games.formula_x.garage import Garage
from companion.games.formula_x.house import House
from companion.games.formula_x.options import Options
from companion.games.formula_x.state import RACING, Phase, Racer, Season
from companion.games.lineup import Lineup
from companion.games.rules import Preview
from companion.games.view import Line, Mark, Piece, ReferenceCard, Tone, View, Zone
from companion.geometry.footprint import Placed
from companion.geometry.grids import Cell, Grid
from companion.geometry.pose import Point, Pose

HEADINGS = {Phase.PILOTS: "Pilots", Phase.PICK: "The pick of Sabers", Phase.SHOP: "The shop"}


def terrain_marks(house: House, course: Course, tolls: Iterable[tuple[str, Toll]] = ()) -> list[Mark]:
    """Toned by what each terrain does to a Saber with these tolls, or else to most Sabers."""
    toll_for = {t.symbol: Toll(t.cost, t.harm) for t in house.terrains} | dict(tolls)
    looks = {START: (Tone.GOOD, "", START), FINISH: (Tone.GOOD, "flag-checkered", "")}
    for terrain in house.terrains:
        tone = Tone.WALL if terrain.blocks else _tone(toll_for[terrain.symbol])
        if terrain.icon or tone is not Tone.PLAIN:
            looks[terrain.symbol] = (tone, terrain.icon, "" if terrain.icon else terrain.symbol)
    return [Mark(cell, *looks[symbol]) for cell, symbol in course if symbol in looks]


@dataclass(frozen=True)
class Viewer:
    garage: Garage
    options: Options
    lineup: Lineup

    def view(self, state: Season, side_asked: int | None) -> View:
        tolls = self.garage.tolls(state.actor) if state.active else ()
        marks = terrain_marks(self.garage.house, state.course, tolls)
        zones: list[Zone] = []
        lines: list[Line] = []
        if state.phase is Phase.MOVE:
            stops, marked = reachable(self.garage, state), {mark.cell for mark in marks}
            marks += [Mark(cell, Tone.REACH, "circle-small") for cell in stops if cell not in marked]
            within = {cell for route in stops.values() for cell in route.cells}
            zones += _outlines(state.course.grid, within, Tone.REACH)
        elif state.phase in (Phase.DECIDE, Phase.AIM, Phase.SHOT):
            rivals = (state.target,) if state.target else battle.targets(self.garage, state)
            lines += _lines_of_fire(state, state.on_track[state.actor.id], rivals)
        pieces = tuple(self._piece(state, racer, racer.side == side_asked) for racer in state.racers)
        cards = (self._score_card(state), *self._saber_card(state))
        return View(
            self._status(state),
            pieces,
            tuple(zones),
            tuple(lines),
            state.course.grid,
            tuple(marks),
            cards,
            allowance=hexes(state.allowance) if state.phase is Phase.MOVE else "",
        )

    def preview(self, state: Season, move: Moved) -> Preview:
        if not move.overruled and (cells := straddled(state.course, move)):
            return close_call(move, [self._reading(state, move, cell) for cell in cells], "hexes")
        racer, cell = state.actor, destination(state.course, move)
        if reason := obstacle(self.garage, state, racer.id, cell):
            marks = (Mark(cell, Tone.BAD, "close"),) if cell in state.course.grid else ()
            return Preview(reason, marks=marks)
        route = charged_route(self.garage, state, move)
        too_far, wrecks = route.cost > state.allowance, route.harm >= racer.endurance
        facts = [f"{halves(route.cost)} of {hexes(state.allowance)}"]
        if route.harm:
            facts.append("Wrecks the Saber!" if wrecks else f"−{route.harm} Endurance")
        if not wrecks:
            to_go = self.garage.distances(state.course)[cell]
            facts.append(f"{to_go} to go" if to_go else "Finish!")
        tone = Tone.BAD if too_far or wrecks else Tone.WARNING if route.harm else Tone.GOOD
        points = tuple(map(state.course.grid.centre, route.cells))
        lines = [Line(points, tone)] if route.cost else []
        rivals = () if too_far or wrecks else tuple(battle.newly_in_range(self.garage, state, cell))
        lines += _lines_of_fire(state, cell, rivals)
        remarks = (  # the weightiest first
            "too far" * too_far,
            "that wrecks it" * wrecks,
            "over the line" * (not self.garage.distances(state.course)[cell]),
            f"costs {route.harm} Endurance" * bool(route.harm),
            "in range" * bool(rivals),
        )
        remark = next(filter(None, remarks), "")
        return Preview(" · ".join(facts), tuple(lines), route=points, cost=hexes(route.cost), remark=remark)

    def _reading(self, state: Season, move: Moved, cell: Cell) -> MoveReading:
        pose = Pose(*state.course.grid.centre(cell), move.legs[-1].heading)
        return MoveReading(pose, cell, self.preview(state, ending_at(move, pose)).summary)

    def _status(self, state: Season) -> str:
        race = f"Race {state.race} of {self.options.races}" if self.options.races > 1 else "One race"
        if state.phase in RACING:
            return f"{race} · Round {state.round_of_race}"
        name = self.garage.house.maps[self.options.map_index(state.race)].name
        between_races = None if state.on_the_map else HEADINGS.get(state.phase)
        return between_races or f"{race} · {name}"

    def _piece(self, state: Season, racer: Racer, active: bool) -> Piece:
        cell, placed = state.on_track.get(racer.id), None
        # Toys cannot share S, so those on it wait beside the map.
        if cell and cell != state.course.start:
            footprint = next(entrant.footprint for entrant in self.lineup.entrants if entrant.id == racer.id)
            placed = Placed(footprint, Pose(*state.course.grid.centre(cell), racer.heading))
        return Piece(
            racer.id,
            racer.name,
            racer.side,
            placed,
            life=racer.endurance,
            full_life=self.garage.specs(racer).endurance if racer.saber else 0,
            tags=tuple(_tags(state, racer)),
            active=active,
            out=racer.retired or racer.wrecked,
        )

    def _score_card(self, state: Season) -> ReferenceCard:
        def rank(racer: Racer) -> tuple[int, int]:
            return (*state.podium, racer.id).index(racer.id), -self.garage.points(racer)

        rows = (
            (r.name, " ".join(str(p or "–") for p in r.places), str(self.garage.points(r)), str(r.credits))
            for r in sorted(state.racers, key=rank)
        )
        return ReferenceCard("Score card", (("Pilot", "Places", "Points", "GC"), *rows), at_the_end=True)

    def _saber_card(self, state: Season) -> Iterator[ReferenceCard]:
        specs = {racer: self.garage.specs(racer) for racer in state.contenders if racer.saber}
        rows = [
            (racer.name, str(s.speed), str(s.damage), str(s.range), ", ".join(s.gadgets))
            for racer, s in specs.items()
        ]
        if rows:
            yield ReferenceCard("Sabers", (("Pilot", "Speed", "DMG", "RNG", "Gadgets"), *rows))


def _tags(state: Season, racer: Racer) -> Iterator[str]:
    if racer.saber:
        yield racer.saber
    if racer.retired or racer.wrecked:
        yield "Wrecked" if racer.saber and not racer.endurance else "Conceded"
    elif racer.id in state.finishers:
        yield f"Finished {PLACE_NAMES[state.finishers.index(racer.id)]}"
    elif racer.saber:
        yield f"Armor {racer.armor}"
        if racer.cell == state.course.start:
            yield f"On {START}"
        if racer.drag:
            yield f"Drag {racer.drag}"


def _tone(toll: Toll) -> Tone:
    if toll.harm:
        return Tone.BAD
    return Tone.PLAIN if toll.cost == 1 else Tone.GOOD if toll.cost < 1 else Tone.WARNING


def _lines_of_fire(state: Season, cell: Cell, rivals: Iterable[str]) -> Iterator[Line]:
    grid = state.course.grid
    for rival in rivals:
        if (at := state.on_track[rival]) != cell:
            points = grid.centre(cell), grid.centre(at)
            yield Line(points, Tone.GOOD, hexes(grid.steps(cell, at)), target=rival)


def _outlines(grid: Grid, cells: Iterable[Cell], tone: Tone) -> Iterator[Zone]:
    # Grown a hair, so that rounding leaves no seams between neighbours.
    tiles = shapely.buffer(
        [shapely.Polygon(grid.corners(c)) for c in sorted(cells)], 1e-3, join_style="mitre"
    )
    for patch in shapely.get_parts(shapely.union_all(tiles)):
        yield Zone(tuple(Point(x, y) for x, y in patch.exterior.coords[:-1]), tone)
