"""Whether a shooter can see its target, past scenery and other figures. All of this is house."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.field import Field
from companion.games.transformers.terrain import has_room, is_high
from companion.geometry.footprint import Placed
from companion.geometry.pose import Inches, Point, Pose
from companion.geometry.scenery import Scenery, shape_of
from companion.geometry.sight import Obstacle, Seen, Sight, sight_between

SEEN: dict[Seen, str] = {"clear": "clear", "partly": "partly hidden", "blocked": "blocked"}
UNNAMED_COVER = 2  # where the players say that a figure is partly hidden, and the app sees nothing there
LONGEST_SIDESTEP = 18  # inches, on a full-size table


def matters(field: Field, battle: Battle) -> bool:
    return bool(battle.scenery) or (field.constants.figures_block and not field.lineup.tape_only)


def sight_of(field: Field, battle: Battle, shooter: str, target: str) -> Sight:
    """The line of sight as the players have called it, or else as measured."""
    if not matters(field, battle):
        return Sight()
    called = dict(battle.pair(shooter, target).sights).get(shooter)
    return (
        as_if(field, battle, shooter, target, called) if called else _measured(field, battle, shooter, target)
    )


def as_if(field: Field, battle: Battle, shooter: str, target: str, seen: Seen) -> Sight:
    possible = [_measured(field, battle, shooter, target, doubt) for doubt in (0, 1, -1)]
    behind = next((sight.behind for sight in possible if sight.behind), "cover")
    otherwise = Sight(seen, UNNAMED_COVER * (seen == "partly"), behind * (seen != "clear"))
    return next((sight for sight in possible if sight.seen == seen), otherwise)


def readings(field: Field, battle: Battle, shooter: str, target: str) -> tuple[Seen, ...]:
    """Each ruling that the outlines' error bars allow. More than one makes it a close call."""
    sight = sight_of(field, battle, shooter, target)
    exact = not (battle.error_bar or any(each.uncertainty for each in battle.scenery))
    if exact or not matters(field, battle) or shooter in dict(battle.pair(shooter, target).sights):
        return (sight.seen,)
    best, worst = (_measured(field, battle, shooter, target, doubt) for doubt in (-1, 1))
    if (best.seen == "blocked", best.cover) == (worst.seen == "blocked", worst.cover):
        return (sight.seen,)
    order = list(SEEN)
    span = [order.index(each.seen) for each in (best, sight, worst)]
    return tuple(order[min(span) : max(span) + 1])


def sight_from(field: Field, battle: Battle, shooter: Figure, target: Figure, doubt: int = 0) -> Sight:
    """Wherever these two stand. `doubt` grows or shrinks everything by that many of its error bars."""
    obstacles = [
        *_scenery(field, battle, shooter, target, doubt),
        *_figures(field, battle, shooter, target, doubt),
    ]
    sight = sight_between(field.placed(shooter), field.placed(target), obstacles)
    around = (each for each in battle.scenery if not each.hill and _shelters(field, each, target))
    shelter = max(around, key=lambda each: each.cover, default=None)
    if shelter and shelter.cover > sight.cover and sight.seen != "blocked":
        return replace(sight, seen="partly", cover=shelter.cover, behind=shelter.name)
    return sight


def sidestep(field: Field, battle: Battle, target: str) -> tuple[Inches, str] | None:
    """The least step to its left or right, facing the target, that gives the active figure a clear shot."""
    shooter, enemy = battle.figure(battle.active), battle.figure(target)
    start = shooter.rests_at
    facing = start.point.bearing_to(enemy.rests_at.point)
    for inches in range(1, LONGEST_SIDESTEP + 1):
        for way, turn in (("left", 90), ("right", -90)):
            step = inches * field.ranges.factor
            there = shooter.set_down(Pose(*start.point.stepped(facing + turn, step), start.heading))
            clear = sight_from(field, battle, there, enemy, doubt=1).seen == "clear"
            if clear and has_room(field, battle, there):
                return step, way
    return None


def _measured(field: Field, battle: Battle, shooter: str, target: str, doubt: int = 0) -> Sight:
    return sight_from(field, battle, battle.figure(shooter), battle.figure(target), doubt)


def _shelters(field: Field, scenery: Scenery, figure: Figure) -> bool:
    """A figure stands in what it can walk into, and on top of anything else."""
    flying = any(trait.sees_over for trait in field.traits(figure))
    return not (scenery.solid or flying) and scenery.holds(figure.rests_at.point)


def _scenery(field: Field, battle: Battle, shooter: Figure, target: Figure, doubt: int) -> Iterator[Obstacle]:
    high = is_high(field, battle, shooter) or is_high(field, battle, target)
    ends = shooter.rests_at.point, target.rests_at.point
    for each in battle.scenery:
        if not (each.blocks_sight or each.cover) or any(map(each.holds, ends)):
            continue
        blocks = each.blocks_sight and (each.hill or not high)
        if blocks or not _leans_on(field, shooter, each):
            margin = doubt * (each.uncertainty + battle.error_bar)
            yield Obstacle(each.name, each.outline, blocks, each.cover, margin)


def _leans_on(field: Field, figure: Figure, scenery: Scenery) -> bool:
    """It fires over its own low wall."""
    return _gap(field.placed(figure), scenery.outline) < field.ranges.melee


@lru_cache(maxsize=1024)
def _gap(toy: Placed, outline: tuple[Point, ...]) -> Inches:
    return toy.gap_to_shape(shape_of(outline, 0.0))


def _figures(field: Field, battle: Battle, shooter: Figure, target: Figure, doubt: int) -> Iterator[Obstacle]:
    if not field.constants.figures_block or is_high(field, battle, shooter) or is_high(field, battle, target):
        return
    for other in battle.figures:
        if other.standing and other.id not in (shooter.id, target.id):
            outline, cover = field.placed(other).outline(), field.constants.figure_cover
            yield Obstacle(field.name(other.id), outline, True, cover, doubt * battle.error_bar)
