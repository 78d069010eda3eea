"""Each attack whole. A game tells one in several events: the roll, a dodge, the damage, a knock-out."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from companion.games.answers import Tallied
from companion.games.events import Event
from companion.match.history.replay import Replay, Told


class AttackResult(Enum):
    HIT = auto()
    CRITICAL = auto()
    GRAZE = auto()  # a miss that did damage
    MISS = auto()
    FUMBLE = auto()
    DODGED = auto()
    TALLIED = auto()  # the damage from any number of attacks that the players rolled without the app


@dataclass(frozen=True)
class Attack:
    """On one target. A weapon that hits three makes three."""

    told: Told  # the event that settled it
    attacker: str
    target: str
    result: AttackResult
    roll: Event  # its roll to hit
    measured: float | None
    friendly: bool
    felled: bool = False

    @property
    def chance(self) -> float | None:
        """The chance of its roll to hit, if the true odds are known."""
        return self.roll.chance

    @property
    def damage(self) -> int:
        return self.told.event.amount or 0

    @property
    def landed(self) -> bool:
        return self.result in (AttackResult.HIT, AttackResult.CRITICAL)


def attacks_of(replay: Replay) -> list[Attack]:
    sides = {entrant.id: entrant.side for entrant in replay.match.lineup.entrants}
    attacks: list[Attack] = []
    rolls: dict[str | None, Event] = {}  # each piece's last against odds, this turn
    for told in replay.story:
        event = told.event
        if event.kind == "turn":
            rolls.clear()
        elif event.chance is not None:
            rolls[event.piece] = event
        elif event.kind == "overrule" and event.target:
            rolls = {piece: _at_the_true_gap(roll, event) for piece, roll in rolls.items()}

        tallied = isinstance(replay.actions[told.action].entry.answer, Tallied)
        if event.kind == "dodge":
            roll = next((roll for roll in rolls.values() if roll.target == event.piece), event)
            attacker, target = roll.piece, roll.target
        else:
            roll = event if tallied else rolls.get(event.piece, event)
            attacker, target = event.piece, event.target
        if (
            attacker
            and target
            and (result := AttackResult.TALLIED if tallied and event.amount else _result(event))
        ):
            measured = roll.measured if event.measured is None else event.measured
            friendly = sides[attacker] == sides[target]
            attacks.append(Attack(told, attacker, target, result, roll, measured, friendly))
        elif event.kind == "out" and attacks:
            last = attacks[-1]
            if (last.told.action, last.target) == (told.action, event.piece):
                attacks[-1] = replace(last, felled=True)
    return attacks


def _result(event: Event) -> AttackResult | None:
    if event.kind == "miss":
        return AttackResult.GRAZE if event.amount else AttackResult.MISS
    kinds = {
        "hit": AttackResult.HIT,
        "critical": AttackResult.CRITICAL,
        "fumble": AttackResult.FUMBLE,
        "dodge": AttackResult.DODGED,
    }
    return kinds.get(event.kind)


def _at_the_true_gap(roll: Event, correction: Event) -> Event:
    """The odds that were stored with a roll were those of the gap before the players corrected it."""
    if {roll.piece, roll.target} != {correction.piece, correction.target}:
        return roll
    return replace(roll, chance=None, measured=correction.measured)
