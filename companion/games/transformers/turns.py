"""After every answer: drop what no longer holds, and pass the turn on when it is spent."""

from dataclasses import replace

from companion.games.events import Event
from companion.games.roll_off import RollOff
from companion.games.rules import Outcome
from companion.games.transformers import named_actions, sightlines
from companion.games.transformers.attacks import attack_on
from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.endings import last_round
from companion.games.transformers.field import Field
from companion.games.transformers.scenarios.choice import scenario_of
from companion.games.transformers.target_numbers import to_shoot


def carried_on(field: Field, battle: Battle) -> Outcome[Battle]:
    standing = {figure.id for figure in battle.figures if figure.standing}
    battle = replace(battle, pairs=tuple(pair for pair in battle.pairs if standing.issuperset(pair.ids)))
    if battle.step == "deploy" or field.is_over(battle):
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
    if battle.using is not None:
        rolled = battle.step != "named_action"
        allowed = rolled or not named_actions.option_for(field, battle, battle.using, battle.target).barred
        return Outcome(battle if allowed else _attack_over(battle))
    if battle.step in ("offer_dodge", "dodge"):
        return _hit_checked(field, battle)
    attack = attack_on(field, battle, battle.target)
    punching = battle.step in ("punch", "ask_reach")
    if attack.barred or attack.key.startswith("punch:") != punching:
        return Outcome(_attack_over(battle))
    if punching:
        in_reach = field.in_reach(battle, battle.active, battle.target)
        return Outcome(replace(battle, step="punch" if in_reach else "ask_reach"))
    if field.ranges.is_close_call(field.gap(battle, battle.active, battle.target)):
        return Outcome(replace(battle, step="call_range"))
    in_doubt = len(sightlines.readings(field, battle, battle.active, battle.target)) > 1
    return Outcome(replace(battle, step="call_sight" if in_doubt else "shoot"))


def _hit_checked(field: Field, battle: Battle) -> Outcome[Battle]:
    """Until a shot lands, its roll is judged by the gap as the players now have it."""
    shooter, target = battle.active, battle.target
    name, attack = field.name(shooter), attack_on(field, battle, target)
    if attack.barred or not attack.key.startswith("shoot:"):
        text = f"{name} could not have fired from there: the shot is taken back, and costs no action."
        event = Event("note", text, field.side(shooter), shooter, target)
        return Outcome(replace(_attack_over(battle), actions=battle.actions + 1), (event,))
    still_to_call = field.ranges.is_close_call(field.gap(battle, shooter, target))
    if still_to_call or battle.incoming_roll <= to_shoot(field, battle, target).succeeds_on:
        return Outcome(battle)
    now = "With that cover" if sightlines.sight_of(field, battle, shooter, target).cover else "At that range"
    text = f"{now} {name}’s roll of {battle.incoming_roll} is a miss."
    return Outcome(_attack_over(battle), (Event("miss", text, field.side(shooter), shooter, target),))


def _attack_over(battle: Battle) -> Battle:
    return replace(battle, step="act", target="", incoming=0, incoming_roll=0, using=None)


def _next_turn(field: Field, battle: Battle) -> Outcome[Battle]:
    place = battle.figures.index(battle.figure(battle.active))
    battle, later = replace(_attack_over(battle), modifiers=(), used=()), battle.figures[place + 1 :]
    if any(figure.standing for figure in later):
        return _turn_of(field, battle, later)
    ended = scenario_of(field).round_ended(battle) if battle.round else Outcome(battle)
    battle = ended.state
    if not battle.decided_by and 0 < last_round(field, battle) <= battle.round:
        battle = replace(battle, decided_by="limit")
    if battle.decided_by:
        return Outcome(battle, ended.events)
    battle = replace(battle, round=battle.round + 1)
    warning = [Event("note", "This is the last round.")] * (battle.round == field.house_rules.round_limit)
    return _turn_of(field, battle, (*later, *battle.figures)).after(*ended.events, *warning)


def _turn_of(field: Field, battle: Battle, waiting: tuple[Figure, ...]) -> Outcome[Battle]:
    """The first that stands. A boost lapses when its giver's turn comes, or would have."""
    place = next(number for number, figure in enumerate(waiting) if figure.standing)
    piece, passed = waiting[place].id, {figure.id for figure in waiting[: place + 1]}
    for figure in (each for each in battle.figures if each.boosts):
        battle = battle.with_figure(
            replace(figure, boosts=tuple(b for b in figure.boosts if b.giver not in passed))
        )
    battle = replace(battle, turn=battle.turn + 1, active=piece, actions=field.fighters[piece].stats.rank)
    figure, name, side = battle.figure(piece), field.name(piece), field.side(piece)
    if figure.sprawling:
        note = Event("note", f"{name} picks itself up, and loses its turn.", side, piece)
        return _next_turn(field, battle.with_figure(replace(figure, sprawling=False))).after(note)
    return Outcome(battle, (Event("turn", f"Round {battle.round}: {name}’s turn.", side, piece),))
