"""The chart's effects, which items share: what each is called, and what it does."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.doom.house import MOST_AMOUNT, Does, Effect, House
from companion.games.doom.state import Creature, Skirmish, Stepping
from companion.games.events import Event, EventKind
from companion.games.rules import Outcome

LABELS = {
    Does.NOTHING: "No effect",
    Does.STAND_UP: "Stand up",
    Does.FALL_PRONE: "Fall prone",
    Does.LOSE_ACTION: "Lose an action",
    Does.GAIN_ACTION: "Gain an action",
    Does.KNOCK_DOWN: "Knock down",
    Does.RECOIL: "Take {} damage",
    Does.HEAL: "Heal {}",
    Does.AIM: "+{} next attack",
    Does.STEP: "Free step of {}",
    Does.DAMAGE: "{} extra damage",
}


def label(effect: Effect) -> str:
    return LABELS[effect.effect].format(effect.amount)


def by(creature: Creature, kind: EventKind, text: str) -> Event:
    return Event(kind, text, creature.side, creature.id)


def carried_out(
    house: House, skirmish: Skirmish, effect: Effect, targets: Sequence[str] = ()
) -> Outcome[Skirmish]:
    """For the active creature. Extra damage is not done here: it lands with the weapon's own."""
    user, amount = skirmish.active, effect.amount
    match effect.effect:
        case Does.KNOCK_DOWN:
            standing = [c for c in map(skirmish.creature, targets) if c.health and not c.prone]
            for target in standing:
                skirmish = skirmish.with_creature(replace(target, prone=True))
            return Outcome(skirmish, tuple(by(c, "note", f"{c.name} is knocked prone.") for c in standing))
        case Does.LOSE_ACTION if skirmish.actions:
            event = by(user, "fumble", f"{user.name} loses an action.")
            return Outcome(replace(skirmish, actions=skirmish.actions - 1), (event,))
        case Does.GAIN_ACTION if not skirmish.gained_action:
            event = by(user, "note", f"{user.name} gains an action.")
            return Outcome(replace(skirmish, actions=skirmish.actions + 1, gained_action=True), (event,))
        case Does.STEP:
            return Outcome(skirmish.at(Stepping(min(amount, house.crawl) if user.prone else amount)))
    changed = on_itself(user, effect)
    return Outcome(skirmish.with_creature(changed), (_told(user, changed),) if changed != user else ())


def on_itself(user: Creature, effect: Effect) -> Creature:
    match effect.effect:
        case Does.STAND_UP | Does.FALL_PRONE:
            return replace(user, prone=effect.effect is Does.FALL_PRONE)
        case Does.RECOIL:
            # Never fatal, so that no attack can leave the mat empty.
            return replace(user, health=max(user.health - effect.amount, 1))
        case Does.HEAL if user.health < user.full_health:
            return replace(user, health=min(user.health + effect.amount, user.full_health))
        case Does.AIM:
            return replace(user, aim=min(user.aim + effect.amount, MOST_AMOUNT[Does.AIM]))
    return user


def _told(before: Creature, after: Creature) -> Event:
    name, healed = after.name, after.health - before.health
    if healed > 0:
        return replace(by(after, "repair", f"{name} heals {healed}."), amount=healed)
    if healed < 0:
        return replace(by(after, "fumble", f"{name} takes {-healed} from the recoil."), amount=-healed)
    if after.aim != before.aim:
        return by(after, "note", f"{name} has +{after.aim} on the next attack.")
    return by(after, "note", f"{name} falls prone." if after.prone else f"{name} stands up.")
