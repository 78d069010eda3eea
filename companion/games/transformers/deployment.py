"""Where to suggest that figures stand: at the start, and after transforming."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, count

from companion.games.answers import Arranged
from companion.games.transformers.battle import OTHER_MODE, Battle
from companion.games.transformers.crowding import TOUCHING, is_clear, places_round
from companion.games.transformers.field import NUDGE, Field, bars_to
from companion.games.transformers.stations import TURNS
from companion.games.transformers.terrain import solid_under
from companion.geometry.footprint import Placed
from companion.geometry.pose import Degrees, Inches, Point, Pose

STARTING_GAP_FEET = (7, 10)  # between two sides, as the source advises
# Of the ellipse round which the sides start.
HALF_LENGTH: Inches = 45.5
HALF_DEPTH: Inches = 22.0
PERIMETER: Inches = 220.0
MOST_ABREAST = 5
STEP_BACK: Inches = 2.0


def starting_poses(field: Field) -> dict[str, Pose]:
    sides, factor = len(field.lineup.sides), field.ranges.factor
    spacing = 2 * max(e.footprint_in("vehicle").reach for e in field.entrants.values()) + 2.5
    abreast = min(max(int(PERIMETER * factor / sides / spacing), 1), MOST_ABREAST)
    # The toys do not shrink with a small table.
    shapes = [entrant.footprint_in(mode) for entrant in field.entrants.values() for mode in OTHER_MODE]
    longest = max(max(shape.length, shape.diameter) for shape in shapes)
    half_length = max(HALF_LENGTH * factor, (STARTING_GAP_FEET[0] * field.ranges.foot + longest) / 2)
    poses = {}
    for side in range(sides):
        angle = math.pi + math.tau * side / sides
        home = Point(half_length * math.cos(angle), HALF_DEPTH * factor * math.sin(angle))
        heading = home.bearing_to(Point(0, 0))
        team = [piece for piece in field.entrants if field.side(piece) == side]
        for number, piece in enumerate(team):
            rank, file = divmod(number, abreast)
            across = (file - (min(len(team) - rank * abreast, abreast) - 1) / 2) * spacing
            poses[piece] = Pose(
                *home.stepped(heading, -rank * spacing).stepped(heading + 90, across), heading
            )
    return _spread_out(field, poses)


def _spread_out(field: Field, poses: dict[str, Pose]) -> dict[str, Pose]:
    """Ranks meet on a small or crowded table. A figure then steps back until it is clear in either mode."""
    spread: dict[str, Pose] = {}
    taken: list[Placed] = []
    for piece, pose in poses.items():
        shapes = {field.entrants[piece].footprint_in(mode) for mode in OTHER_MODE}
        further_back = (pose.ahead(-steps * STEP_BACK) for steps in count(1))
        spread[piece] = next(
            place
            for place in chain([pose], further_back)
            if all(is_clear(Placed(shape, place), taken) for shape in shapes)
        )
        taken += [Placed(shape, spread[piece]) for shape in shapes]
    return spread


def set_out(battle: Battle, poses: Mapping[str, Pose]) -> Battle:
    figures = (each.set_down(poses[each.id]) if each.id in poses else each for each in battle.figures)
    return replace(battle, figures=tuple(figures))


def reshaped(battle: Battle) -> Battle:
    """The battle with the active figure's toy in the mode that it has just taken."""
    figure = battle.figure(battle.active)
    return battle.with_figure(replace(figure, toy_mode=figure.mode))


def return_spot(field: Field, battle: Battle) -> Pose:
    """Where it stood, unless its new shape would be on top of something there, or out of a fist fight."""
    figure = reshaped(battle).figure(battle.active)
    toy = field.placed(figure.set_down(figure.pose))
    others = [field.placed(other) for other in battle.figures if other.standing and other.id != figure.id]
    foes = _foes_in_reach(field, battle)

    def fits(pose: Pose, leeway: Inches = 0.0) -> bool:
        clear = is_clear(replace(toy, pose=pose), others, leeway)
        return clear and not solid_under(field, battle, figure.set_down(pose))

    if fits(figure.pose, TOUCHING) and (not foes or _reaches(field, toy, foes)):
        return figure.pose
    beside_foes = (_beside(field, toy, foe, turn) for turn in TURNS for foe in foes)
    return next(filter(fits, chain(beside_foes, places_round(figure.pose))))


def is_back(field: Field, battle: Battle, pose: Pose) -> bool:
    """Whether a transformed toy may stay where it was set down."""
    toy = field.placed(reshaped(battle).figure(battle.active).set_down(pose))
    places = (return_spot(field, battle), battle.figure(battle.active).pose)
    on_outline = min(map(pose.distance_to, places)) < NUDGE * field.ranges.factor
    return on_outline or _reaches(field, toy, _foes_in_reach(field, battle))


def returned(field: Field, battle: Battle, answer: Arranged) -> Battle:
    """Its place is where the toy was set down, since that is where its next move really starts.

    This is no move, so whatever the players have agreed about its gaps still stands.
    """
    battle = replace(set_out(reshaped(battle), answer.poses), step="act")
    bars = bars_to(battle.active, answer.error_bars)
    for enemy in field.enemies(battle, battle.active):
        pair = battle.pair(battle.active, enemy.id)
        battle = field.settled(battle, replace(pair, uncertainty=bars.get(enemy.id, 0.0)))
    return battle


def _foes_in_reach(field: Field, battle: Battle) -> list[Placed]:
    """Not those that only a typed distance brings near: the toy would be sent across the table to them."""
    toy, enemies = field.placed(battle.figure(battle.active)), field.enemies(battle, battle.active)
    foes = (field.placed(enemy) for enemy in enemies if field.in_reach(battle, battle.active, enemy.id))
    return [foe for foe in foes if toy.gap_to(foe) <= field.ranges.close_enough]


def _reaches(field: Field, toy: Placed, foes: list[Placed]) -> bool:
    return any(toy.gap_to(foe) < field.ranges.melee for foe in foes)


def _beside(field: Field, toy: Placed, foe: Placed, turn: Degrees) -> Pose:
    """Slides outward from the foe's centre until the two are half a punch apart."""
    away = foe.pose.point.bearing_to(toy.pose.point) + turn
    pose = Pose(foe.pose.x, foe.pose.y, toy.pose.heading)
    while replace(toy, pose=pose).gap_to(foe) < field.ranges.melee / 2:
        pose = Pose(*pose.point.stepped(away, field.ranges.melee / 8), pose.heading)
    return pose
