"""The ruler's table, saved at every change, with undo."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from companion.core.stored_file import StoredFile
from companion.storage.errors import FileProblem
from companion.storage.ruler_file import RulerTable

MOST_UNDO_STEPS = 500


class _Step(NamedTuple):
    said: str
    before: RulerTable
    undo_the_rest: Callable[[], object] | None


class RulerHistory:
    def __init__(self, file: StoredFile[RulerTable]) -> None:
        self.file = file
        self.trouble = ""  # why the disk would not take the last change, which holds all the same
        self._steps: deque[_Step] = deque(maxlen=MOST_UNDO_STEPS)
        self._known = file.value

    @property
    def table(self) -> RulerTable:
        return self.file.value

    @property
    def to_undo(self) -> str:
        return self._steps[-1].said if self._steps else ""

    def was_read_again(self) -> bool:
        """Since this was last asked. The steps so far are then of another table."""
        if self._known is self.table:
            return False
        self._known = self.table
        self._steps.clear()
        return True

    def change(self, said: str, table: RulerTable, undo_the_rest: Callable[[], object] | None = None) -> None:
        """`undo_the_rest` takes back whatever else went with it, outside the table."""
        if table != self.table or undo_the_rest:
            self._steps.append(_Step(said, self.table, undo_the_rest))
            self.follow(table)

    def follow(self, table: RulerTable) -> None:
        """Saves a change that the camera saw. It is nobody's edit, so it adds no step of undo."""
        if table == self.table and not self.trouble:
            return
        self._known = table
        try:
            self.file.change(table)
        except FileProblem as problem:
            self.trouble = str(problem)
        else:
            self.trouble = ""

    def undo(self) -> None:
        """Raises FileProblem if a file that went with the step cannot be put back."""
        step = self._steps.pop()
        self.follow(replace(step.before, small_markers=self.table.small_markers))  # they stay printed
        if step.undo_the_rest:
            step.undo_the_rest()
