"""Undo and redo for the toys: saves, deletions, imports and portraits, since the app was started."""

from collections import deque
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from companion.geometry.table import Toy
from companion.setup.enrolment import Rosters

MOST_STEPS = 50


class Toys(NamedTuple):
    marked: tuple[Toy, ...]
    rosters: Rosters
    portraits: Mapping[str, bytes] = MappingProxyType({})  # by id, of those that have one


class ToyChange(NamedTuple):
    said: str  # "Deleted Jazz"
    before: Toys
    after: Toys


class ToyHistory:
    """A step is on offer only while the toys are as it left them, so it takes back nothing else."""

    def __init__(self) -> None:
        self._done: deque[ToyChange] = deque(maxlen=MOST_STEPS)
        self._undone: list[ToyChange] = []

    def record(self, change: ToyChange) -> None:
        if change.before != change.after:
            self._done.append(change)
            self._undone.clear()

    def to_undo(self, now: Toys) -> ToyChange | None:
        return self._done[-1] if self._done and self._done[-1].after == now else None

    def to_redo(self, now: Toys) -> ToyChange | None:
        return self._undone[-1] if self._undone and self._undone[-1].before == now else None

    def undo(self, now: Toys) -> Toys:
        if change := self.to_undo(now):
            self._undone.append(self._done.pop())
        return change.before if change else now

    def redo(self, now: Toys) -> Toys:
        if change := self.to_redo(now):
            self._done.append(self._undone.pop())
        return change.after if change else now
