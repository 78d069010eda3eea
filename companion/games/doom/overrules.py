"""The players' last word: health set by hand, a figure put anywhere, a side conceding."""

from dataclasses import replace

from companion.games.answers import LifeSet, Moved
from companion.games.doom import turns
from companion.games.doom.attacks import fallen
from companion.games.doom.effects import by
from companion.games.doom.house import House
from companion.games.doom.moves import charged, misplaced, standing_at
from companion.games.doom.state import Acting, Skirmish, Stepping
from companion.games.rules import Outcome


def refusal(skirmish: Skirmish, answer: LifeSet | Moved) -> str | None:
    creature = skirmish.creature(answer.piece)
    if isinstance(answer, Moved):
        return misplaced(skirmish, creature, answer.legs[-1])
    if answer.life and misplaced(skirmish, creature, creature.pose):
        return f"Someone stands where {creature.name} fell: move them first."
    return None


def set_life(skirmish: Skirmish, answer: LifeSet) -> Outcome[Skirmish]:
    creature = skirmish.creature(answer.piece)
    events = [by(creature, "overrule", f"The players set {creature.name}’s health to {answer.life}.")]
    events += [fallen(creature)] * bool(creature.health and not answer.life)
    return Outcome(
        _menus_closed(skirmish.with_creature(replace(creature, health=answer.life))), tuple(events)
    )


def concede(skirmish: Skirmish, side: int) -> Skirmish:
    creatures = tuple(replace(c, health=0) if c.side == side else c for c in skirmish.creatures)
    return _menus_closed(replace(skirmish, creatures=creatures))


def place(house: House, skirmish: Skirmish, move: Moved) -> Outcome[Skirmish]:
    """Too long a move takes all that the mover has left. Anyone else's is free, as is one of no length."""
    creature, pose = skirmish.creature(move.piece), move.legs[-1]
    placed = standing_at(skirmish, creature, pose)
    if creature is skirmish.active and placed.cell != creature.cell and move.length != 0:
        stepping = isinstance(skirmish.step, Stepping)
        if stepping or skirmish.step == Acting():
            if isinstance(squares := charged(house, skirmish, pose), int):
                return turns.move(house, skirmish, pose, squares)
            skirmish = replace(skirmish, step=Acting(), actions=skirmish.actions if stepping else 0)
    event = by(creature, "overrule", f"The players move {creature.name} by hand.")
    return Outcome(_menus_closed(skirmish.with_creature(placed)), (event,))


def _menus_closed(skirmish: Skirmish) -> Skirmish:
    """What they offered may no longer be there."""
    return skirmish.at(Acting()) if isinstance(skirmish.step, Acting) else skirmish
