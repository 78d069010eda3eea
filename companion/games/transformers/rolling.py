"""What each roll of the d20 does."""

from dataclasses import replace

from companion.games.answers import Tallied
from companion.games.events import Event, EventKind
from companion.games.rules import Outcome
from companion.games.transformers import odds
from companion.games.transformers.attacks import shot_number
from companion.games.transformers.battle import OTHER_MODE, Battle
from companion.games.transformers.field import Field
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
    return _attack(field, battle, roll)


def damaged(field: Field, battle: Battle, damage: int) -> Outcome[Battle]:
    """The active figure's attack lands on its target."""
    return _hurt(field, battle, battle.target, damage, "critical" if damage > 1 else "hit")


def tallied(field: Field, battle: Battle, tally: Tallied) -> Outcome[Battle]:
    spent = f"{field.name(battle.active)} spends {counted(tally.actions, 'action')}"
    events = [Event("note", f"{spent}, rolled without the app.", field.side(battle.active), battle.active)]
    for target, damage in tally.damage.items():
        if damage:
            outcome = _hurt(field, battle, target, damage, "hit")
            battle, events = outcome.state, [*events, *outcome.events]
    return Outcome(replace(battle, actions=battle.actions - tally.actions), tuple(events))


def _hurt(field: Field, battle: Battle, piece: str, damage: int, kind: EventKind) -> Outcome[Battle]:
    target, name = battle.figure(piece), field.name(piece)
    life = max(target.life - damage, 0)
    text = f"{name} takes {damage} damage" + (f" and has {life} life left." if life else ".")
    events = [Event(kind, text, field.side(battle.active), battle.active, target.id, amount=damage)]
    if not life:
        events.append(fallen(name, field.side(target.id), target.id))
    return Outcome(replace(battle.with_figure(replace(target, life=life)), step="act"), tuple(events))


def fallen(name: str, side: int, piece: str) -> Event:
    return Event("out", f"{name} falls to pieces.", side, piece)


def _test(field: Field, piece: str, number: int, roll: int) -> Event:
    """A roll against a target number, as an event that only lacks its words."""
    succeeded = roll <= odds.succeeds_on(number)
    return Event("roll", "", field.side(piece), piece, chance=float(odds.chance(number)), succeeded=succeeded)


def _failed(battle: Battle, event: Event, roll: int, attempt: str, failure: str) -> Outcome[Battle]:
    if roll == odds.FUMBLE:
        fumble = replace(event, kind="fumble", text=f"{attempt}: a fumble ends the turn.")
        return Outcome(replace(battle, actions=0), (fumble,))
    return Outcome(battle, (replace(event, kind="miss", text=f"{attempt}: {failure}."),))


def _attack(field: Field, battle: Battle, roll: int) -> Outcome[Battle]:
    fighter, shooting = field.fighters[battle.active], battle.step == "shoot"
    number = shot_number(field, battle, battle.target) if shooting else fighter.stats.strength
    gap = field.gap(battle, battle.active, battle.target).inches
    event = replace(_test(field, fighter.id, number, roll), target=battle.target, measured=gap)
    attempt = (
        f"{fighter.name} {'fires at' if shooting else 'punches'} {field.name(battle.target)} and rolls {roll}"
    )
    battle = replace(battle, step="act", actions=battle.actions - 1)
    if not event.succeeded:
        return _failed(battle, event, roll, attempt, "a miss")
    damage = 2 if roll <= fighter.critical_on else 1
    event = replace(event, text=f"{attempt}: {'a critical hit' if damage > 1 else 'a hit'}.")
    if shooting:
        return Outcome(replace(battle, step="offer_dodge", incoming=damage, incoming_roll=roll), (event,))
    return damaged(field, battle, damage).after(event)


def _dodge(field: Field, battle: Battle, roll: int) -> Outcome[Battle]:
    target = field.fighters[battle.target]
    event = _test(field, target.id, target.stats.courage, roll)
    if event.succeeded:
        dodged = replace(event, kind="dodge", text=f"{target.name} rolls {roll} and dodges.")
        return Outcome(replace(battle, step="act"), (dodged,))
    failed = replace(event, text=f"{target.name} rolls {roll} and fails to dodge.")
    return damaged(field, battle, battle.incoming).after(failed)


def _transform(field: Field, battle: Battle, roll: int) -> Outcome[Battle]:
    fighter, figure = field.fighters[battle.active], battle.figure(battle.active)
    event = _test(field, fighter.id, fighter.stats.skill, roll)
    battle = replace(battle, step="act", actions=battle.actions - 1)
    if not event.succeeded:
        return _failed(battle, event, roll, f"{fighter.name} tries to transform and rolls {roll}", "stuck")
    figure = replace(figure, mode=OTHER_MODE[figure.mode])
    battle = replace(battle.with_figure(figure), step="act" if figure.toy_mode == figure.mode else "return")
    return Outcome(
        battle, (replace(event, text=f"{fighter.name} rolls {roll} and becomes a {figure.mode}."),)
    )
