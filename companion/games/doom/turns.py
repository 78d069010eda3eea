"""The house frame's turn: whose it is, and what each action but an attack does."""

from dataclasses import replace

from companion.games.doom import effects
from companion.games.doom.effects import by
from companion.games.doom.house import House
from companion.games.doom.moves import actions_for, standing_at
from companion.games.doom.state import Acting, Attacking, Creature, Skirmish
from companion.games.doom.targeting import attacks_on
from companion.games.rules import Outcome
from companion.games.square_mat.phases import Ordering
from companion.games.wording import counted
from companion.geometry.pose import Pose


def carried_on(house: House, skirmish: Skirmish) -> Outcome[Skirmish]:
    """After every answer: starts the next turn if this one, or the roll for order, is over."""
    step = skirmish.step
    if len(skirmish.sides_left) < 2 or not skirmish.deployed:
        return Outcome(skirmish)
    if isinstance(step, Ordering):
        step = step.among([creature.id for creature in skirmish.living])
        if step.roll_off.waiting_for:
            return Outcome(skirmish.at(step))
        order = sorted(skirmish.creatures, key=lambda creature: step.place_of(creature.id))
        return _begin_turn(house, replace(skirmish, creatures=tuple(order), round=1), 0)
    if not skirmish.active.health or (isinstance(step, Acting) and not skirmish.actions):
        return _begin_turn(house, skirmish, skirmish.up + 1)
    return Outcome(skirmish)


def roll_for_order(skirmish: Skirmish, step: Ordering, roll: int) -> Outcome[Skirmish]:
    creature = skirmish.creature(step.roll_off.waiting_for or "")
    event = by(creature, "roll", f"{creature.name} rolls {roll} for turn order.")
    return Outcome(skirmish.at(Ordering(step.roll_off.rolled(creature.id, roll))), (event,))


def act(house: House, skirmish: Skirmish, step: Acting, key: str) -> Outcome[Skirmish]:
    actor, (verb, _, noun) = skirmish.active, key.partition(":")
    spent = replace(skirmish, step=Acting(), actions=skirmish.actions - 1)
    match verb:
        case "attack":
            first, *more = attacks_on(house, skirmish, actor, skirmish.creature(noun))
            return Outcome(skirmish.at(Acting("weapon", noun)) if more else spent.at(Attacking(first)))
        case "with":
            attacks = attacks_on(house, skirmish, actor, skirmish.creature(step.target))
            return Outcome(spent.at(Attacking(next(a for a in attacks if a.weapon == noun))))
        case "prone" | "stand":
            text = "drops prone" if verb == "prone" else "stands up"
            return _did(spent, replace(actor, prone=verb == "prone"), text)
        case "hold":
            return _did(spent, replace(actor, held=noun), f"swaps to the {noun}")
        case "use":
            index = actor.items.index(noun)
            items = actor.items[:index] + actor.items[index + 1 :]
            used = _did(spent, replace(actor, items=items), f"uses the {noun}")
            return effects.carried_out(house, used.state, house.item(noun)).after(*used.events)
        case "end":
            return Outcome(replace(spent, actions=0))
    return Outcome(skirmish.at(Acting("gear" if verb == "gear" else "actions")))


def move(house: House, skirmish: Skirmish, pose: Pose, squares: int) -> Outcome[Skirmish]:
    mover = standing_at(skirmish, skirmish.active, pose)
    text = f"{mover.name} {'crawls' if mover.prone else 'moves'} {counted(squares, 'square')}."
    left = max(skirmish.actions - actions_for(house, skirmish, squares), 0)
    moved = replace(skirmish.with_creature(mover), step=Acting(), actions=left)
    return Outcome(moved, (replace(by(mover, "move", text), measured=squares),))


def _did(skirmish: Skirmish, actor: Creature, what: str) -> Outcome[Skirmish]:
    return Outcome(skirmish.with_creature(actor), (by(actor, "note", f"{actor.name} {what}."),))


def _begin_turn(house: House, skirmish: Skirmish, up: int) -> Outcome[Skirmish]:
    while not skirmish.creatures[up % len(skirmish.creatures)].health:
        up += 1
    rounds, up = divmod(up, len(skirmish.creatures))
    skirmish = replace(skirmish, round=skirmish.round + rounds, turn=skirmish.turn + 1, up=up)
    event = by(skirmish.active, "turn", f"{skirmish.active.name}’s turn.")
    return Outcome(replace(skirmish, step=Acting(), actions=house.actions, gained_action=False), (event,))
