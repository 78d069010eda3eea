"""What a battle looks like: figures, ranges, the void, and how far a move reaches."""

from dataclasses import replace

from companion.games.answers import ErrorBar, Moved
from companion.games.rules import Preview
from companion.games.transformers import moving
from companion.games.transformers.attacks import signed
from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.field import NUDGE, Field
from companion.games.transformers.fighter import STAT_NAMES
from companion.games.transformers.ranges import Band
from companion.games.view import Line, Piece, ReferenceCard, Tone, View, Zone
from companion.games.wording import counted
from companion.geometry.footprint import Footprint, Placed

# More than these, and the table is all rings.
VOIDS_DRAWN = 4
BANDS_DRAWN = 4
RINGS_DRAWN = 12


def view(field: Field, battle: Battle) -> View:
    shown = without_ranges(field, battle)
    if not any(piece.active for piece in shown.pieces):
        return shown
    return replace(shown, zones=_zones(field, battle), lines=_range_lines(field, battle))


def without_ranges(field: Field, battle: Battle) -> View:
    playing = bool(battle.active) and len(field.sides_standing(battle)) > 1
    status = f"Round {battle.round}" if battle.round else "Before the battle"
    if playing:
        status += f" · {battle.actions} of {counted(field.fighters[battle.active].stats.rank, 'action')}"
    return View(
        status=status,
        pieces=tuple(_piece(field, battle, figure, playing) for figure in battle.figures),
        cards=tuple(_stat_card(field, figure) for figure in battle.figures),
        put_back_within=NUDGE * field.ranges.factor,
        error_bars=tuple(ErrorBar(*pair.ids, pair.uncertainty) for pair in battle.pairs if pair.uncertainty),
        allowance=counted(battle.actions, "action") if playing else "",
    )


def preview(field: Field, battle: Battle, move: Moved) -> Preview:
    length, cost = moving.length_of(battle, move), moving.cost_of(field, battle, move)
    summary = f"{field.say_move(battle.figure(move.piece), length)} · {counted(cost, 'action')}"
    points = tuple(pose.point for pose in (battle.figure(move.piece).pose, *move.legs))
    path = Line(points, Tone.REACH if cost <= battle.actions else Tone.BAD, summary)
    there = moving.walked(field, battle, move)
    lines = (path, *_range_lines(field, there))
    return Preview(summary, lines, cost=counted(cost, "action"), remark=_whereabouts(field, there))


def _whereabouts(field: Field, battle: Battle) -> str:
    enemies = field.enemies(battle, battle.active)
    nearest = min(field.gap(battle, battle.active, enemy.id).inches for enemy in enemies)
    return {Band.MELEE: "in melee", Band.VOID: "in the void"}.get(field.ranges.rule_on(nearest).band, "")


def _piece(field: Field, battle: Battle, figure: Figure, playing: bool) -> Piece:
    tags = (figure.mode.title(), "Engaged") if battle.engaged_with(figure.id) else (figure.mode.title(),)
    return Piece(
        id=figure.id,
        name=field.name(figure.id),
        side=field.side(figure.id),
        placed=field.placed(figure.set_down(figure.pose)) if figure.standing else None,
        life=figure.life,
        full_life=max(field.fighters[figure.id].life, figure.life),
        mode=figure.toy_mode,
        tags=tags if figure.standing else ("Conceded" if figure.life else "Destroyed",),
        active=playing and figure.id == battle.active,
        out=not figure.standing,
        nudged_to=figure.nudged_to if figure.standing else None,
    )


def _stat_card(field: Field, figure: Figure) -> ReferenceCard:
    fighter = field.fighters[figure.id]
    stats = tuple((name.title(), str(getattr(fighter.stats, name))) for name in STAT_NAMES)
    return ReferenceCard(fighter.name, (*stats, ("Critical on", f"{fighter.critical_on} or less")), figure.id)


def _zones(field: Field, battle: Battle) -> tuple[Zone, ...]:
    figure, ranges = battle.figure(battle.active), field.ranges
    enemies = sorted(
        field.enemies(battle, figure.id), key=lambda e: field.gap(battle, figure.id, e.id).inches
    )
    # Bands are drawn round the enemy, so that they hold still while the player moves between them.
    target = field.placed(battle.figure(battle.target) if battle.target else enemies[0])
    zones = [
        Zone(target.outline(ranges.far_edge(-n)), Tone.PLAIN, signed(-n - 1)) for n in range(BANDS_DRAWN)
    ]
    zones += [
        Zone(
            field.placed(enemy).outline(ranges.foot),
            Tone.WARNING,
            "void" * (enemy is enemies[0]),
            filled=True,
        )
        for enemy in enemies[:VOIDS_DRAWN]
    ]
    zones += [
        Zone(field.placed(battle.figure(foe)).outline(ranges.retreat), Tone.BAD, "engaged")
        for foe in battle.engaged_with(figure.id)
    ]
    if battle.step == "act":
        centre = Placed(Footprint(), figure.pose)
        shown = sorted({*range(1, min(battle.actions, RINGS_DRAWN) + 1), battle.actions})
        zones += [Zone(centre.outline(n * field.stride(figure)), Tone.REACH, str(n)) for n in shown]
    return tuple(zones)


def _range_lines(field: Field, battle: Battle) -> tuple[Line, ...]:
    targets = [battle.figure(battle.target)] if battle.target else field.enemies(battle, battle.active)
    return tuple(_range_line(field, battle, enemy) for enemy in targets)


def _range_line(field: Field, battle: Battle, enemy: Figure) -> Line:
    gap = field.gap(battle, battle.active, enemy.id)
    band, modifier = field.ranges.rule_on(gap.inches)
    if field.in_reach(battle, battle.active, enemy.id):
        tone, verdict = Tone.BAD, " · melee"
    elif field.ranges.is_close_call(gap):
        tone, verdict = Tone.WARNING, " · close call"
    elif band is Band.VOID:
        tone, verdict = Tone.WARNING, " · void"
    else:
        tone, verdict = Tone.GOOD, f" · {signed(modifier)}" if modifier else ""
    ends = field.placed(battle.figure(battle.active)).nearest_points(field.placed(enemy))
    return Line(ends, tone, field.say_gap(gap.inches) + verdict, (battle.active, enemy.id), gap.inches)
