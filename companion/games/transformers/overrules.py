"""Answers that may come at any time, and change the table or a roll without anybody acting."""

from dataclasses import replace

from companion.games.answers import Modified, PropPlaced, SceneryLaid, SightSet
from companion.games.events import Event
from companion.games.rules import Outcome
from companion.games.transformers import odds
from companion.games.transformers.battle import Battle
from companion.games.transformers.field import Field
from companion.games.transformers.sightlines import SEEN
from companion.games.transformers.target_numbers import to_punch, to_shoot
from companion.games.wording import signed


def modifier_refusal(field: Field, battle: Battle, answer: Modified) -> str | None:
    after, (kind, _, target) = modified(field, battle, answer).state, answer.key.partition(":")
    if any(abs(by) > odds.DIE for _, by in after.modifiers):
        return f"A roll takes at most {odds.DIE} either way."
    attack = {"shoot": to_shoot, "punch": to_punch}.get(kind)
    return "Then no roll could hit." if attack and not attack(field, after, target).succeeds_on else None


def modified(field: Field, battle: Battle, answer: Modified) -> Outcome[Battle]:
    modifiers = dict(battle.modifiers)
    total = modifiers[answer.key] = modifiers.get(answer.key, 0) + answer.by
    roller = battle.target if answer.key.startswith("dodge:") else battle.active
    given = f"give {field.name(roller)} {signed(total)} on" if total else f"leave {field.name(roller)} to"
    event = Event("note", f"The players {given} this roll.", field.side(roller), roller)
    return Outcome(replace(battle, modifiers=tuple((k, by) for k, by in modifiers.items() if by)), (event,))


def sight_set(field: Field, battle: Battle, answer: SightSet) -> Outcome[Battle]:
    pair = battle.pair(answer.shooter, answer.target)
    sights = tuple(sorted({**dict(pair.sights), answer.shooter: answer.sight}.items()))
    shot = f"{field.name(answer.shooter)}’s view of {field.name(answer.target)}"
    event = Event("overrule", f"The players call {shot} {SEEN[answer.sight]}.")
    return Outcome(battle.with_pair(replace(pair, sights=sights)), (event,))


def scenery_laid(battle: Battle, answer: SceneryLaid) -> Outcome[Battle]:
    changed = [each.name for each in answer.layout if each not in battle.scenery]
    moved = len(changed) == 1 and [e.name for e in answer.layout] == [e.name for e in battle.scenery]
    text = (
        f"{changed[0]} is changed."
        if moved
        else f"Scenery: {', '.join(e.name for e in answer.layout) or 'none'}."
    )
    pairs = (replace(pair, sights=()) for pair in battle.pairs)
    battle = replace(battle, scenery=answer.layout, pairs=())
    for pair in pairs:
        battle = battle.with_pair(pair)
    return Outcome(battle, (Event("note", text),))


def prop_placed(battle: Battle, answer: PropPlaced) -> Outcome[Battle]:
    return Outcome(
        replace(battle, objective=answer.point), (Event("note", f"The {answer.prop} is in place."),)
    )


def time_up(battle: Battle) -> Outcome[Battle]:
    """Every figure gets as many turns."""
    return Outcome(
        replace(battle, last_round=max(battle.round, 1)), (Event("note", "This is the last round."),)
    )
