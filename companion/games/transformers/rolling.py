"""What each roll of the d20 does."""

from dataclasses import replace

from companion.games.answers import Tallied
from companion.games.events import Event
from companion.games.rules import Outcome
from companion.games.transformers import named_actions, odds
from companion.games.transformers.battle import OTHER_MODE, Battle
from companion.games.transformers.field import Field
from companion.games.transformers.injuries import hurt
from companion.games.transformers.target_numbers import (
    TargetNumber,
    to_dodge,
    to_punch,
    to_shoot,
    to_transform,
    to_use,
)
from companion.games.wording import counted


def rolled(field: Field, battle: Battle, roll: int) -> Outcome[Battle]:
    match battle.step:
        case "initiative":
            piece = battle.initiative.waiting_for or ""
            event = Event(
                "roll", f"{field.name(piece)} rolls {roll} for turn order.", field.side(piece), piece
            )
            return Outcome(replace(battle, initiative=battle.initiative.rolled(piece, roll)), (event,))
        case "dodge":
            return _dodge(field, battle, roll)
        case "transform":
            return _transform(field, battle, roll)
        case "named_action" if battle.using is not None:
            return _named_action(field, battle, battle.using, roll)
    return _attack(field, battle, roll)


def landed(field: Field, battle: Battle) -> Outcome[Battle]:
    """What the target did not dodge."""
    if battle.using is not None:
        return named_actions.carried_out(field, battle, battle.using)
    critical = battle.incoming > field.constants.shot_damage
    return hurt(field, battle, battle.target, battle.incoming, "critical" if critical else "hit")


def tallied(field: Field, battle: Battle, tally: Tallied) -> Outcome[Battle]:
    spent = f"{field.name(battle.active)} spends {counted(tally.actions, 'action')}"
    events = [Event("note", f"{spent}, rolled without the app.", field.side(battle.active), battle.active)]
    for target, damage in tally.damage.items():
        if damage:
            outcome = hurt(field, battle, target, damage, "hit")
            battle, events = outcome.state, [*events, *outcome.events]
    return Outcome(replace(battle, actions=battle.actions - tally.actions), tuple(events))


def _test(field: Field, piece: str, needed: TargetNumber, roll: int) -> Event:
    """A roll against a target number, as an event that only lacks its words."""
    succeeded = roll <= needed.succeeds_on
    return Event("roll", "", field.side(piece), piece, chance=float(needed.chance), succeeded=succeeded)


def _failed(field: Field, battle: Battle, event: Event, roll: int, failure: str) -> Outcome[Battle]:
    """The event's text is of the attempt."""
    if roll == odds.FUMBLE and field.constants.fumbles:
        fumble = replace(event, kind="fumble", text=f"{event.text}: a fumble ends the turn.")
        return Outcome(replace(battle, actions=0), (fumble,))
    return Outcome(battle, (replace(event, kind="miss", text=f"{event.text}: {failure}."),))


def _attack(field: Field, battle: Battle, roll: int) -> Outcome[Battle]:
    fighter, shooting, constants = field.fighters[battle.active], battle.step == "shoot", field.constants
    needed = (to_shoot if shooting else to_punch)(field, battle, battle.target)
    gap = field.gap(battle, battle.active, battle.target).inches
    attempt = (
        f"{fighter.name} {'fires at' if shooting else 'punches'} {field.name(battle.target)} and rolls {roll}"
    )
    event = replace(_test(field, fighter.id, needed, roll), text=attempt, target=battle.target, measured=gap)
    battle = replace(battle, step="act", actions=battle.actions - 1)
    if not event.succeeded:
        return _failed(field, battle, event, roll, "a miss")
    critical = roll <= fighter.critical_on
    damage = (
        constants.shot_damage if shooting else constants.punch_damage
    ) + constants.critical_damage * critical
    event = replace(event, text=f"{attempt}: {'a critical hit' if critical else 'a hit'}.")
    if shooting:
        return Outcome(replace(battle, step="offer_dodge", incoming=damage, incoming_roll=roll), (event,))
    return hurt(field, battle, battle.target, damage, "critical" if critical else "hit").after(event)


def _named_action(field: Field, battle: Battle, number: int, roll: int) -> Outcome[Battle]:
    action, piece, target = field.house_rules.actions[number], battle.active, battle.target
    on_whom = f" on {field.name(target)}" * (target != piece)
    attempt = f"{field.name(piece)} tries {action.name}{on_whom} and rolls {roll}"
    event = replace(_test(field, piece, to_use(field, battle, number, target), roll), text=attempt)
    event = replace(event, target=target) if action.damage and action.target == "enemy" else event
    battle = replace(battle, step="act", actions=battle.actions - action.cost, used=(*battle.used, number))
    if not event.succeeded:
        return _failed(field, battle, event, roll, "no luck")
    event = replace(event, text=f"{attempt}: it works.")
    if action.dodgeable and action.target == "enemy":
        return Outcome(replace(battle, step="offer_dodge"), (event,))
    return named_actions.carried_out(field, battle, number).after(event)


def _dodge(field: Field, battle: Battle, roll: int) -> Outcome[Battle]:
    name = field.name(battle.target)
    event = _test(field, battle.target, to_dodge(field, battle, battle.target), roll)
    if event.succeeded:
        dodged = replace(event, kind="dodge", text=f"{name} rolls {roll} and dodges.")
        return Outcome(replace(battle, step="act"), (dodged,))
    outcome = landed(field, battle).after(replace(event, text=f"{name} rolls {roll} and fails to dodge."))
    target = outcome.state.figure(battle.target)
    if not (roll == odds.FUMBLE and field.constants.dodge_fumbles and target.standing):
        return outcome
    sprawl = Event("note", f"{name} goes sprawling: it will lose its next turn.", event.side, target.id)
    return Outcome(outcome.state.with_figure(replace(target, sprawling=True)), (*outcome.events, sprawl))


def _transform(field: Field, battle: Battle, roll: int) -> Outcome[Battle]:
    figure, name = battle.figure(battle.active), field.name(battle.active)
    event = _test(field, figure.id, to_transform(field, battle), roll)
    battle = replace(battle, step="act", actions=battle.actions - 1)
    if not event.succeeded:
        attempt = replace(event, text=f"{name} tries to transform and rolls {roll}")
        return _failed(field, battle, attempt, roll, "stuck")
    figure = replace(figure, mode=OTHER_MODE[figure.mode])
    battle = replace(battle.with_figure(figure), step="act" if figure.toy_mode == figure.mode else "return")
    return Outcome(battle, (replace(event, text=f"{name} rolls {roll} and becomes a {figure.mode}."),))
