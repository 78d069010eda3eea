"""What a battle looks like: its figures, and a move while it is in the hand."""

from dataclasses import replace

from companion.games.answers import ErrorBar, Moved
from companion.games.rules import Preview
from companion.games.transformers import moving
from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.endings import last_round
from companion.games.transformers.field import NUDGE, Field
from companion.games.transformers.fighter import STAT_NAMES
from companion.games.transformers.ranges import Band
from companion.games.transformers.ranging import range_lines, zones_at_rest, zones_while_carried
from companion.games.transformers.scenarios.choice import scenario_of
from companion.games.view import Line, Piece, ReferenceCard, Tone, View
from companion.games.wording import counted, signed


def view(field: Field, battle: Battle) -> View:
    shown = without_ranges(field, battle)
    scenario = scenario_of(field)
    shown = replace(
        shown, zones=tuple(scenario.zones(battle)), scenery=battle.scenery, props=scenario.props(battle)
    )
    if not any(piece.active for piece in shown.pieces):
        return shown
    return replace(
        shown, zones=(*shown.zones, *zones_at_rest(field, battle)), lines=range_lines(field, battle)
    )


def without_ranges(field: Field, battle: Battle) -> View:
    playing = bool(battle.active) and not field.is_over(battle)
    status = f"Round {battle.round}" if battle.round else "Before the battle"
    if battle.round and (last := last_round(field, battle)):
        status += f" of {last}"
    if score := scenario_of(field).status(battle):
        status += f" · {score}"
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
    length, cost = moving.length_of(field, battle, move), moving.cost_of(field, battle, move)
    summary = f"{field.say_move(battle.figure(move.piece), length)} · {counted(cost, 'action')}"
    path = Line(
        moving.way_of(field, battle, move), Tone.REACH if cost <= battle.actions else Tone.BAD, summary
    )
    there = replace(moving.walked(field, battle, move), actions=battle.actions - cost)
    return Preview(
        summary,
        (path, *range_lines(field, there)),
        cost=counted(cost, "action"),
        remark=_whereabouts(field, there),
        zones=(*scenario_of(field).zones(there), *zones_while_carried(field, battle, move, there)),
    )


def _whereabouts(field: Field, battle: Battle) -> str:
    enemies = field.enemies(battle, battle.active)
    nearest = min(field.gap(battle, battle.active, enemy.id).inches for enemy in enemies)
    return {Band.MELEE: "in melee", Band.VOID: "in the void"}.get(field.ranges.rule_on(nearest).band, "")


def _piece(field: Field, battle: Battle, figure: Figure, playing: bool) -> Piece:
    tags = (
        *scenario_of(field).tags(battle, figure),
        figure.mode.title(),
        *["Engaged"] * bool(battle.engaged_with(figure.id)),
        *["Sprawling"] * figure.sprawling,
        *(each.name for each in field.traits(figure)),
        *(f"{boost.name} {signed(boost.by)}" for boost in figure.boosts),
    )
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
    critical = f"{fighter.critical_on} or less" if fighter.critical_on else "Never"
    return ReferenceCard(fighter.name, (*stats, ("Critical on", critical)), figure.id)
