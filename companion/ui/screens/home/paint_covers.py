"""Paints the home screen's pictures: four of each game's own pieces in a skirmish, on its own table.

Run it as `python -m companion.ui.screens.home.paint_covers companion/ui/assets/covers`.
"""

import sys
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from random import Random
from typing import Any

from PIL import Image

from companion.games.catalogue import GAMES
from companion.games.lineup import Entrant, Lineup
from companion.games.referee import Referee
from companion.games.rules import Game
from companion.games.view import Tone, View
from companion.geometry.lengths import Units
from companion.geometry.pose import Point, Pose
from companion.match.colours import palette_of
from companion.match.picking_sides import line_up
from companion.match.simulation import best_play, steps
from companion.storage.house_data import load_house
from companion.virtual.figurines.diorama import BEARING, Actor, diorama
from companion.virtual.scene import Colour, Figurine

FLOORS: tuple[Colour, ...] = ((70, 96, 140), (104, 134, 84), (92, 78, 98), (62, 72, 124))  # taken in turn
RAISED = (Tone.WALL, Tone.COVER)
SPAN_IN_PIECES = 3.3
# Right and away from the middle, in widths of the picture. A heading of 0 is to the right.
FIGHT = (Pose(-0.27, 0.1, -18), Pose(0.28, -0.12, -148), Pose(-0.08, -0.5, -8), Pose(0.06, 0.5, -140))
RACE = (Pose(-0.29, 0.1, -22), Pose(0.25, -0.12, -22), Pose(-0.15, -0.45, -16), Pose(0.1, 0.42, -30))


def cover(game: Game[Any, Any], floor: Colour) -> Image.Image:
    house = load_house(game.package, game.house_type)
    lineup = line_up(game, game.recruits(house))
    referee = Referee(game.rules(lineup, house, Units.INCHES), lineup)
    play = steps(referee, [best_play] * len(lineup.sides), Random(0))
    view = referee.rules.view(next(s for s in play if any(e.kind == "turn" for e in s.events)).position.state)
    entrants, palette = _in_turn(lineup), palette_of(lineup.sides)
    span = SPAN_IN_PIECES * _size(entrants[0], "")
    cast: list[Actor] = []
    for entrant, pose in zip(entrants, _staged(view, RACE if game.solo else FIGHT, span), strict=False):
        mode = next(iter(entrant.mode_footprints), "") if len(cast) >= 2 else ""  # to show off both
        figurine = Figurine(game.look(entrant, mode), palette[entrant.side or 0].rgb, entrant.id)
        cast.append(Actor(figurine, pose, _size(entrant, mode)))
    return diorama(_cleared(view, cast), cast, span, floor)


def _cleared(view: View, cast: list[Actor]) -> View:
    """Takes away any wall or cover that a piece would stand in."""
    if (grid := view.grid) is None:
        return view
    under = {
        grid.cell_at(a.pose.ahead(step * a.size).point) for a in cast for step in (-0.5, -0.25, 0, 0.25, 0.5)
    }
    return replace(view, marks=tuple(m for m in view.marks if m.tone not in RAISED or m.cell not in under))


def _in_turn(lineup: Lineup) -> list[Entrant]:
    """One from each side, then another from each."""
    sides = ([e for e in lineup.entrants if e.side == side] for side in range(len(lineup.sides)))
    return [entrant for rank in zip_longest(*sides) for entrant in rank if entrant]


def _size(entrant: Entrant, mode: str) -> float:
    footprint = entrant.footprint_in(mode)
    return max(footprint.length, footprint.width, 1.5 * footprint.diameter)


def _staged(view: View, places: tuple[Pose, ...], span: float) -> list[Pose]:
    """On a mat, wherever there is the most terrain in sight and none in the way."""
    right = BEARING + 90

    def around(centre: Point) -> list[Pose]:
        return [
            Pose(*centre.stepped(right, p.x * span).stepped(right + 90, p.y * span), right + p.heading)
            for p in places
        ]

    if (grid := view.grid) is None:
        return around(Point(0, 0))
    terrain = [(grid.centre(mark.cell), mark.tone) for mark in view.marks if mark.tone is not Tone.REACH]
    raised = [point for point, tone in terrain if tone in RAISED]

    def appeal(centre: Point) -> tuple[bool, int, int, int]:
        spots = [centre, *(pose.point for pose in around(centre))]
        in_the_way = sum(spot.distance_to(point) < span / 8 + 0.55 for spot in spots for point in raised)
        inland = min(*centre, grid.size.x - centre.x, grid.size.y - centre.y) > 0.65 * span
        seen = [tone for point, tone in terrain if centre.distance_to(point) < 0.65 * span]
        return inland, -in_the_way, len(set(seen)), min(len(seen), 12)

    return around(max(map(grid.centre, grid), key=appeal))


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, game in enumerate(GAMES.values()):
        cover(game, FLOORS[number % len(FLOORS)]).save(folder / f"{game.key}.jpg", quality=88, subsampling=0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
