"""Who did the most damage, made the best shot and had the luckiest dodge."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from companion.games.lineup import Entrant
from companion.games.wording import counted, listed, percent
from companion.match.history.replay import Replay
from companion.report import phrases
from companion.report.attacks import Attack, AttackResult, attacks_of

T = TypeVar("T")

MOST_NAMED = 3


@dataclass(frozen=True)
class Honour:
    title: str
    holders: tuple[Entrant, ...]  # several if it is shared, and none if nobody earned it
    figure: str  # "14 damage"
    detail: str
    moment: Attack | None = None  # the attack that earned it, if one stands out

    @property
    def names(self) -> str:
        names = [holder.name for holder in self.holders]
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [counted(len(names) - MOST_NAMED + 1, "other")]
        return listed(names) or "Nobody"


def honours_of(replay: Replay) -> tuple[Honour, Honour, Honour]:
    judge = _Judge(replay, [attack for attack in attacks_of(replay) if not attack.friendly])
    return judge.most_damage(), judge.best_shot(), judge.luckiest_dodge()


class _Judge:
    def __init__(self, replay: Replay, attacks: Sequence[Attack]) -> None:
        self._replay, self._attacks = replay, attacks
        self._entrants = {entrant.id: entrant for entrant in replay.match.named_lineup.entrants}

    def most_damage(self) -> Honour:
        title, done = "Most damage", Counter[str]()
        for attack in self._attacks:
            done[attack.attacker] += attack.damage
        if not done.total():
            return Honour(title, (), "", "No attack did any damage.")
        holders = self._holders(_all_least(list(done), lambda piece: (-done[piece],)))
        most = done[holders[0].id]
        if len(holders) > 1:
            return Honour(title, holders, f"{most} damage each", "They share it.")
        felled = sum(attack.felled for attack in self._attacks if attack.attacker == holders[0].id)
        detail = f"Of {done.total()} in the whole match." if most < done.total() else "Nobody else did any."
        detail += f" {counted(felled, 'knock-out')}." * bool(felled)
        return Honour(title, holders, f"{most} damage", detail)

    def best_shot(self) -> Honour:
        title = "Best shot"
        hits = [attack for attack in self._attacks if attack.landed and attack.chance is not None]
        if not hits:
            hurt = any(attack.damage for attack in self._attacks)
            return Honour(title, (), "", "No hit was rolled against known odds." if hurt else "Nothing hit.")
        best = _all_least(hits, lambda hit: (hit.chance or 0, -hit.felled, -hit.damage))
        shot, holders = best[0], self._holders(hit.attacker for hit in best)
        if len(holders) > 1:
            detail = f"Each {'made a knock-out' if shot.felled else f'hit for {shot.damage}'} at those odds."
        else:
            target = self._entrants[shot.target].name
            detail = f"Knocked out {target}" if shot.felled else f"Hit {target} for {shot.damage}"
            detail += f" {_when(shot)}"
            detail += f", from {self._replay.length(shot.measured)}." if shot.measured else "."
        return Honour(title, holders, f"{percent(shot.chance or 0)} chance", detail, shot)

    def luckiest_dodge(self) -> Honour:
        """In a match with no dodge, as in a game that has none, the likeliest attack that missed."""
        if dodged := [attack for attack in self._attacks if attack.result is AttackResult.DODGED]:
            return self._let_off("Luckiest dodge", "Dodged", dodged, lambda a: a.told.event.chance or 0)
        # A roll that passed can still miss, if its player picks another die. That is no luck.
        likely = (a for a in self._attacks if (a.chance or 0) > 0.5 and not a.roll.succeeded)
        if missed := [
            attack for attack in likely if attack.result in (AttackResult.MISS, AttackResult.FUMBLE)
        ]:
            return self._let_off("Luckiest escape", "Missed by", missed, lambda a: 1 - (a.chance or 0))
        return Honour("Luckiest dodge", (), "", "No attack was dodged, and no likely one missed.")

    def _let_off(
        self, title: str, verb: str, attacks: Sequence[Attack], chance: Callable[[Attack], float]
    ) -> Honour:
        best = _all_least(attacks, lambda attack: (chance(attack),))
        times = Counter(attack.target for attack in best)
        best = _all_least(best, lambda attack: (-times[attack.target],))
        first, holders = best[0], self._holders(attack.target for attack in best)
        if len(best) > 1:
            often = f" {phrases.times(times[first.target])}" * (times[first.target] > 1)
            detail = f"{'Each got' if len(holders) > 1 else 'Got'} away{often} at those odds."
        else:
            detail = f"{verb} {self._entrants[first.attacker].name} {_when(first)}."
        return Honour(title, holders, f"{percent(chance(first))} chance", detail, None if best[1:] else first)

    def _holders(self, pieces: Iterable[str]) -> tuple[Entrant, ...]:
        return tuple(self._entrants[piece] for piece in dict.fromkeys(pieces))


def _all_least(items: Sequence[T], key: Callable[[T], tuple[float, ...]]) -> list[T]:
    least = min(map(key, items))
    return [item for item in items if key(item) == least]


def _when(attack: Attack) -> str:
    turn = attack.told.turn
    return f"in {turn.part.lower()}" if turn.part else f"in round {turn.round}"
