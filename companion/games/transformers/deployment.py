"""Where to suggest that figures stand: at the start, and after transforming."""

import math
from dataclasses import replace

from companion.games.transformers.battle import Battle
from companion.games.transformers.field import NUDGE, Field
from companion.geometry.pose import Inches, Point, Pose

# Two sides on this ellipse start a little over the 7 ft apart that the source advises.
HALF_LENGTH: Inches = 45.5
HALF_DEPTH: Inches = 22.0
PERIMETER: Inches = 220.0
MOST_ABREAST = 5


def starting_poses(field: Field) -> dict[str, Pose]:
    sides, factor = len(field.lineup.sides), field.ranges.factor
    spacing = 2 * max(e.footprint_in("vehicle").reach for e in field.entrants.values()) + 2.5
    abreast = min(max(int(PERIMETER * factor / sides / spacing), 1), MOST_ABREAST)
    poses = {}
    for side in range(sides):
        angle = math.pi + math.tau * side / sides
        home = Point(HALF_LENGTH * factor * math.cos(angle), HALF_DEPTH * factor * math.sin(angle))
        heading = home.bearing_to(Point(0, 0))
        team = [piece for piece in field.entrants if field.side(piece) == side]
        for number, piece in enumerate(team):
            rank, file = divmod(number, abreast)
            across = (file - (min(len(team) - rank * abreast, abreast) - 1) / 2) * spacing
            poses[piece] = Pose(*home.stepped(heading, rank * spacing).stepped(heading + 90, across), heading)
    return poses


def reshaped(battle: Battle) -> Battle:
    """With the active figure's toy in the mode that it has just taken."""
    figure = battle.figure(battle.active)
    return battle.with_figure(replace(figure, toy_mode=figure.mode))


def _foes_in_reach(field: Field, battle: Battle) -> list[str]:
    return [e.id for e in field.enemies(battle, battle.active) if field.in_reach(battle, battle.active, e.id)]


def return_spot(field: Field, battle: Battle) -> Pose:
    """Where it stood or, if it was in reach of an enemy, where its new shape still is."""
    figure = reshaped(battle).figure(battle.active)
    for foe in _foes_in_reach(field, battle)[:1]:
        enemy = field.placed(battle.figure(foe))
        away = enemy.pose.point.bearing_to(figure.pose.point)
        # Slides outward from the enemy's centre until the two are half a punch apart.
        pose = Pose(enemy.pose.x, enemy.pose.y, figure.pose.heading)
        while field.placed(figure.set_down(pose)).gap_to(enemy) < field.ranges.melee / 2:
            pose = Pose(*pose.point.stepped(away, field.ranges.melee / 8), pose.heading)
        return pose
    return figure.pose


def returned_to(field: Field, battle: Battle, pose: Pose) -> Pose | None:
    """The place to record for a transformed toy that was set down here; None if it is not back."""
    toy = field.placed(reshaped(battle).figure(battle.active).set_down(pose))
    foes = _foes_in_reach(field, battle)
    if any(toy.gap_to(field.placed(battle.figure(foe))) < field.ranges.melee for foe in foes):
        return pose
    places = (return_spot(field, battle), battle.figure(battle.active).pose)
    nearest = min(places, key=pose.distance_to)
    return nearest if pose.distance_to(nearest) < NUDGE * field.ranges.factor else None
