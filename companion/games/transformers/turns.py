"""After every answer: drop what no longer holds, and pass the turn on when it is spent."""

from dataclasses import replace

from companion.games.events import Event
from companion.games.roll_off import RollOff
from companion.games.rules import Outcome
from companion.games.transformers import odds
from companion.games.transformers.attacks import attack_on, shot_number
from companion.games.transformers.battle import Battle
from companion.games.transformers.field import Field


def carried_on(field: Field, battle: Battle) -> Outcome[Battle]:
    standing = {figure.id for figure in battle.figures if figure.standing}
    battle = replace(battle, pairs=tuple(pair for pair in battle.pairs if standing.issuperset(pair.ids)))
    if battle.step == "deploy" or len(field.sides_standing(battle)) < 2:
        return Outcome(battle)
    if battle.step == "initiative":
        return _ordered(field, battle, standing)
    if battle.active not in standing:
        return _next_turn(field, battle)
    checked = _attack_checked(field, battle) if battle.target else Outcome(battle)
    spent = checked.state.step == "act" and not checked.state.actions
    return _next_turn(field, checked.state).after(*checked.events) if spent else checked


def _ordered(field: Field, battle: Battle, standing: set[str]) -> Outcome[Battle]:
    initiative = RollOff(
        {piece: rolls for piece, rolls in battle.initiative.rolls.items() if piece in standing}
    )
    if initiative.waiting_for:
        return Outcome(replace(battle, initiative=initiative))
    rank = {piece: place for place, piece in enumerate(initiative.order)}
    figures = tuple(sorted(battle.figures, key=lambda figure: rank.get(figure.id, len(rank))))
    return _next_turn(field, replace(battle, figures=figures, initiative=RollOff({}), active=figures[-1].id))


def _attack_checked(field: Field, battle: Battle) -> Outcome[Battle]:
    """Takes a declared attack to its next step. A call or an overrule may also have ruled it out."""
    if battle.step == "act" or not battle.figure(battle.target).standing:
        return Outcome(_attack_over(battle))
    if battle.step in ("offer_dodge", "dodge"):
        return _hit_checked(field, battle)
    attack = attack_on(field, battle, battle.target)
    punching = battle.step in ("punch", "ask_reach")
    if attack.barred or attack.key.startswith("punch:") != punching:
        return Outcome(_attack_over(battle))
    if punching:
        in_reach = field.in_reach(battle, battle.active, battle.target)
        return Outcome(replace(battle, step="punch" if in_reach else "ask_reach"))
    close = field.ranges.is_close_call(field.gap(battle, battle.active, battle.target))
    return Outcome(replace(battle, step="call_range" if close else "shoot"))


def _hit_checked(field: Field, battle: Battle) -> Outcome[Battle]:
    """Until a shot lands, its roll is judged by the gap as the players now have it."""
    shooter, target = battle.active, battle.target
    name, attack = field.name(shooter), attack_on(field, battle, target)
    if attack.barred or not attack.key.startswith("shoot:"):
        text = f"{name} could not have fired from there: the shot is taken back, and costs no action."
        event = Event("note", text, field.side(shooter), shooter, target)
        return Outcome(replace(_attack_over(battle), actions=battle.actions + 1), (event,))
    still_to_call = field.ranges.is_close_call(field.gap(battle, shooter, target))
    if still_to_call or battle.incoming_roll <= odds.succeeds_on(shot_number(field, battle, target)):
        return Outcome(battle)
    text = f"At that range {name}’s roll of {battle.incoming_roll} is a miss."
    return Outcome(_attack_over(battle), (Event("miss", text, field.side(shooter), shooter, target),))


def _attack_over(battle: Battle) -> Battle:
    return replace(battle, step="act", target="", incoming=0, incoming_roll=0)


def _next_turn(field: Field, battle: Battle) -> Outcome[Battle]:
    place = battle.figures.index(battle.figure(battle.active))
    later = [figure for figure in battle.figures[place + 1 :] if figure.standing]
    piece = (later or [figure for figure in battle.figures if figure.standing])[0].id
    battle = replace(
        _attack_over(battle),
        round=battle.round + (not later),
        turn=battle.turn + 1,
        active=piece,
        actions=field.fighters[piece].stats.rank,
    )
    return Outcome(
        battle,
        (Event("turn", f"Round {battle.round}: {field.name(piece)}’s turn.", field.side(piece), piece),),
    )
