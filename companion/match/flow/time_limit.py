"""Counts the time for which a match is open and under way, against its limit. An undo gives none back."""

import math
from contextlib import suppress

from companion.games.limits import MINUTES
from companion.games.questions import Finished
from companion.match.match import Match
from companion.storage.errors import FileProblem
from companion.storage.match_clock import keep_time_played, time_played_s

ASLEEP_S = 10.0  # a longer wait for the next tick is a closed lid, and is not played
SAVE_EVERY_S = 20.0  # which is all that a flat battery can give back


class TimeLimit:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._limit_s = 60 * float(match.lineup.options.get(MINUTES.key, 0))
        self._played_s, self._ticked_s = 0.0, -math.inf
        if self._limit_s:
            with suppress(FileProblem):  # the journal reports a file that cannot be read or written
                self._played_s = time_played_s(match.journal.file)
        self._saved_s = self._played_s

    @property
    def is_up(self) -> bool:
        return 0 < self._limit_s <= self._played_s

    @property
    def left(self) -> str:
        """Empty where there is no limit."""
        if not self._limit_s:
            return ""
        return "Time is up" if self.is_up else f"{math.ceil((self._limit_s - self._played_s) / 60)} min left"

    def tick(self, now_s: float, *, running: bool) -> bool:
        """Whether `left` has changed."""
        elapsed_s, self._ticked_s, left = now_s - self._ticked_s, now_s, self.left
        if self._played_s >= self._limit_s or isinstance(self._match.question, Finished):
            return False
        if running and elapsed_s <= ASLEEP_S:
            self._played_s += elapsed_s
        if self.is_up or self._played_s - self._saved_s >= SAVE_EVERY_S:
            self.save()
        return self.left != left

    def save(self) -> None:
        if self._played_s != self._saved_s and not self._match.journal.problem:
            self._saved_s = self._played_s
            with suppress(FileProblem):
                keep_time_played(self._match.journal.file, self._played_s)
