"""Losing life, and falling."""

from dataclasses import replace

from companion.games.events import Event, EventKind
from companion.games.rules import Outcome
from companion.games.transformers.battle import Battle
from companion.games.transformers.field import Field


def hurt(field: Field, battle: Battle, piece: str, damage: int, kind: EventKind) -> Outcome[Battle]:
    """By the active figure."""
    target, name = battle.figure(piece), field.name(piece)
    life = max(target.life - damage, 0)
    text = f"{name} takes {damage} damage" + (f" and has {life} life left." if life else ".")
    events = [Event(kind, text, field.side(battle.active), battle.active, target.id, amount=damage)]
    if not life:
        events.append(fallen(name, field.side(target.id), target.id))
    return Outcome(replace(battle.with_figure(replace(target, life=life)), step="act"), tuple(events))


def fallen(name: str, side: int, piece: str) -> Event:
    return Event("out", f"{name} falls to pieces.", side, piece)
