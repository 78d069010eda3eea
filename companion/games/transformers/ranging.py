"""The lines and rings of a battle: the range to each enemy, the void, and how far a move reaches."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.answers import Moved
from companion.games.transformers import moving, sightlines
from companion.games.transformers.attacks import attack_on
from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.field import Field
from companion.games.transformers.ranges import Band
from companion.games.transformers.terrain import must_go_round
from companion.games.view import Line, Tone, Zone
from companion.games.wording import counted, signed
from companion.geometry.footprint import Footprint, Placed
from companion.geometry.pose import Inches, Pose, path_length

# More than these, and the table is all rings even for one who asks for them.
VOIDS_DRAWN = 4
BANDS_DRAWN = 4
RINGS_DRAWN = 12
NEAR: Inches = 4.0  # a carried toy is shown an edge that is within this, on a full-size table


def range_lines(field: Field, battle: Battle) -> tuple[Line, ...]:
    """One to each enemy. The first is the one being attacked or asked about, or else the likeliest."""
    disputed = field.disputed(battle)
    in_hand = (battle.target, *(disputed.ids if disputed else ()))
    lines = (_range_line(field, battle, enemy) for enemy in field.enemies(battle, battle.active))
    ranges = sorted(lines, key=lambda li: (li.target not in in_hand, li.tone is Tone.BAD, li.inches))
    return *ranges, *(each for line in ranges for each in _sight_lines(field, battle, line))


def _sight_lines(field: Field, battle: Battle, to: Line) -> Iterator[Line]:
    if to.sight and to.target and to.inches >= field.ranges.void_edge:
        for start, end, clear in sightlines.sight_of(field, battle, battle.active, to.target).lines:
            yield Line((start, end), Tone.GOOD if clear else Tone.BAD, target=to.target, faint=True)


def zones_at_rest(field: Field, battle: Battle) -> Iterator[Zone]:
    figure, enemies = battle.figure(battle.active), _nearest_first(field, battle)
    # Bands are drawn round the enemy, so that they hold still while the player moves between them.
    aimed_at = battle.figure(battle.target) if battle.target else enemies[0]
    yield from (replace(_edge(field, aimed_at, -n), target=None, extra=True) for n in range(BANDS_DRAWN))
    for enemy in enemies[:VOIDS_DRAWN]:
        gap = field.gap(battle, figure.id, enemy.id).inches
        if field.ranges.close_enough < gap < field.ranges.void_edge:
            yield replace(_void(field, enemy), target=enemy.id)
        else:
            yield replace(_void(field, enemy), filled=False, extra=True)
    if battle.step == "act":
        yield from _breaking_away(field, battle)
        for actions in range(1, min(battle.actions, RINGS_DRAWN)):
            yield replace(_ring(field, battle, figure, actions), label=str(actions), extra=True)
        yield _ring(field, battle, figure, battle.actions)


def zones_while_carried(field: Field, battle: Battle, move: Moved, there: Battle) -> Iterator[Zone]:
    """The ring of the present cost and of the next, and the edges that the toy is near."""
    figure, ranges = battle.figure(move.piece), field.ranges
    near = NEAR * ranges.factor
    for number, enemy in enumerate(_nearest_first(field, there)[:VOIDS_DRAWN]):
        if field.gap(there, figure.id, enemy.id).inches < ranges.void_edge + near:
            yield replace(_void(field, enemy), label="") if number else _void(field, enemy)
    for enemy in field.enemies(there, figure.id):
        gap = field.gap(there, figure.id, enemy.id).inches
        modifier = ranges.rule_on(gap).modifier
        for edge in (modifier + 1, modifier):
            if ranges.far_edge(edge) > ranges.void_edge and abs(ranges.far_edge(edge) - gap) < near:
                yield _edge(field, enemy, edge)
    yield from _breaking_away(field, battle)
    cost, stops = moving.cost_of(field, battle, move), move.legs[:-1]
    if cost > battle.actions:
        yield replace(_ring(field, battle, figure, battle.actions, stops), tone=Tone.BAD)
    yield from (_ring(field, battle, figure, n, stops) for n in (cost, cost + 1) if n <= battle.actions)


def _nearest_first(field: Field, battle: Battle) -> list[Figure]:
    enemies = field.enemies(battle, battle.active)
    return sorted(enemies, key=lambda enemy: field.gap(battle, battle.active, enemy.id).inches)


def _ring(field: Field, battle: Battle, figure: Figure, actions: int, stops: tuple[Pose, ...] = ()) -> Zone:
    """The ring round its last stop, of the movement that is left after getting there."""
    way = (figure.pose, *stops)
    left = actions * field.stride(figure) - path_length(way)
    label = counted(actions, "action") + ", going straight" * must_go_round(
        field, battle, figure, way[-1], left
    )
    return Zone(Placed(Footprint(), way[-1]).outline(left), Tone.REACH, label)


def _void(field: Field, enemy: Figure) -> Zone:
    return Zone(field.placed(enemy).outline(field.ranges.void_edge), Tone.WARNING, "void", filled=True)


def _edge(field: Field, enemy: Figure, modifier: int) -> Zone:
    outline = field.placed(enemy).outline(field.ranges.far_edge(modifier))
    return Zone(outline, Tone.PLAIN, f"{signed(modifier - 1)} beyond", target=enemy.id)


def _breaking_away(field: Field, battle: Battle) -> Iterator[Zone]:
    for foe in battle.engaged_with(battle.active):
        yield Zone(field.placed(battle.figure(foe)).outline(field.ranges.retreat), Tone.BAD, "engaged")


def _range_line(field: Field, battle: Battle, enemy: Figure) -> Line:
    gap, ranges = field.gap(battle, battle.active, enemy.id).inches, field.ranges
    tone, verdict = _verdict(field, battle, enemy.id)
    in_melee = gap <= ranges.close_enough or battle.pair(battle.active, enemy.id).engaged
    return Line(
        field.placed(battle.figure(battle.active)).nearest_points(field.placed(enemy)),
        tone,
        " · ".join(filter(None, (field.say_gap(gap), verdict))),
        between=(battle.active, enemy.id),
        inches=gap,
        target=enemy.id,
        close_up=ranges.retreat + ranges.close_enough if in_melee else 0.0,
        sight=sightlines.sight_of(field, battle, battle.active, enemy.id).seen
        * sightlines.matters(field, battle),
    )


def _verdict(field: Field, battle: Battle, enemy: str) -> tuple[Tone, str]:
    """Only an attack that can be made is green."""
    gap, attack = field.gap(battle, battle.active, enemy), attack_on(field, battle, enemy)
    band, modifier = field.ranges.rule_on(gap.inches)
    punching = attack.key.startswith("punch:")
    if attack.barred and punching:
        return Tone.BAD, "only robots punch" if battle.figure(
            battle.active
        ).mode == "vehicle" else "no chance"
    sights = sightlines.readings(field, battle, battle.active, enemy)
    if attack.barred:
        engaged, blocked = bool(battle.engaged_with(battle.active)), sights == ("blocked",)
        why = (
            "void"
            if band is not Band.RANGED
            else "engaged"
            if engaged
            else "blocked"
            if blocked
            else "too far"
        )
        return Tone.BAD, f"{why}: no shot"
    if field.in_reach(battle, battle.active, enemy):
        verdict = "melee"
    elif field.ranges.is_close_call(gap) or (len(sights) > 1 and not punching):
        return Tone.WARNING, "close call"
    elif punching:
        return Tone.WARNING, "close enough?"
    else:
        cover = sightlines.sight_of(field, battle, battle.active, enemy).cover
        verdict = " · ".join([signed(modifier)] * bool(modifier) + [f"cover {signed(-cover)}"] * bool(cover))
    spent = battle.step == "act" and battle.actions < 1
    return (Tone.PLAIN, f"{verdict} next turn".strip()) if spent else (Tone.GOOD, verdict)
