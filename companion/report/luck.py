"""Each side's rolls against the exact odds that they had."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from companion.games.events import Event

UNUSUAL, RARE = 0.2, 0.05
LEAST_SHOWN = 0.002  # of the likeliest count's chance


@dataclass(frozen=True)
class Luck:
    rolls: int
    successes: int
    expected: float
    chances: tuple[float, ...]  # of exactly 0, 1, 2 ... successes from those same rolls
    longest_shot: Event | None

    @property
    def at_least(self) -> float:
        return min(sum(self.chances[self.successes :]), 1)

    @property
    def at_most(self) -> float:
        return min(sum(self.chances[: self.successes + 1]), 1)

    @property
    def verdict(self) -> str:
        for tail, word in ((self.at_least, "lucky"), (self.at_most, "unlucky")):
            if tail <= UNUSUAL:
                return f"Very {word}" if tail <= RARE else word.capitalize()
        return "About par"

    @property
    def counts_shown(self) -> range:
        """Those likely enough to see on a chart, and the one that happened."""
        least = LEAST_SHOWN * max(self.chances)
        seen = [n for n, chance in enumerate(self.chances) if chance >= least or n == self.successes]
        return range(seen[0], seen[-1] + 1)


def luck_of(side: int, events: Iterable[Event]) -> Luck:
    tests = _tests(event for event in events if event.side == side)
    chances = np.ones(1)
    for chance, _ in tests:
        chances = np.convolve(chances, (1 - chance, chance))
    won = [(chance, event) for chance, event in tests if event.succeeded]
    long_shots = [test for test in won if test[0] < 0.5]
    return Luck(
        rolls=len(tests),
        successes=len(won),
        expected=sum(chance for chance, _ in tests),
        chances=tuple(chances.tolist()),
        longest_shot=min(long_shots, key=lambda test: test[0])[1] if long_shots else None,
    )


def _tests(events: Iterable[Event]) -> list[tuple[float, Event]]:
    """Each roll with its chance. A hit that a corrected gap took back was never rolled at the true odds."""
    tests: list[tuple[float, Event]] = []
    for event in events:
        if event.chance is not None and event.succeeded is not None:
            tests.append((event.chance, event))
        elif tests and event.target and event.kind in ("miss", "note"):
            _, roll = tests[-1]
            if roll.succeeded and (roll.piece, roll.target) == (event.piece, event.target):
                tests.pop()
    return tests
