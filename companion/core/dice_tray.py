"""Keeps the dice tray: rolls that are made in it, and each match's as its journal has them."""

from collections import deque
from contextlib import suppress
from itertools import pairwise

from companion.core.player_files import PlayerFiles
from companion.games.answers import Rolled
from companion.games.questions import Roll
from companion.match.match import Match
from companion.storage.disk import exists
from companion.storage.errors import FileProblem
from companion.storage.tray_file import DieKind, Tray, TrayRoll, load_tray, save_tray

MOST_UNDOS = 100


class DiceTray:
    def __init__(self, files: PlayerFiles) -> None:
        self._files, self._path = files, files.folder.tray
        self._earlier: deque[Tray] = deque(maxlen=MOST_UNDOS)
        self._followed: tuple[Match, int] | None = None
        self._saved: Tray | None = None  # None for a file that could not be read, which is left as it is
        try:
            self._saved = load_tray(self._path) if exists(self._path) else Tray()
        except FileProblem as problem:
            files.problems.append(str(problem))
        self.contents = self._saved or Tray()

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def add(self, die: DieKind, face: int) -> None:
        self._change(self.contents.with_rolls(TrayRoll(die, face)))

    def clear(self) -> None:
        self._change(self.contents.emptied())

    def undo(self) -> None:
        """Takes back a roll that was made in the tray, or the clearing of the tray."""
        if self._earlier:
            self.contents, self._followed = self._earlier.pop(), None
            self.save()

    def follow(self, match: Match) -> None:
        """It need not be saved: if the app is killed, the match opens again and is caught up with."""
        if self._followed != (match, match.revision):
            self._followed = match, match.revision
            with suppress(FileProblem):  # the play screen says so
                self.contents = in_step_with(self.contents, match)

    def leave(self, match: Match) -> None:
        self.follow(match)
        self._earlier.clear()  # they lack its latest rolls, and it will not be there to catch up with
        self.save()

    def save(self) -> None:
        if self._saved is not None and self._saved != self.contents:
            self._saved = self.contents
            self._files.save(save_tray, self._path, self.contents)

    def _change(self, contents: Tray) -> None:
        self._earlier.append(self.contents)
        self.contents = contents
        self.save()


def in_step_with(tray: Tray, match: Match) -> Tray:
    """Adds that match's new rolls and drops its undone ones, reading back only as far as it must."""
    name = match.journal.file.path.name
    known, cleared = {roll.entry for roll in tray.rolls if roll.match == name}, tray.cleared.get(name, 0)
    new: list[TrayRoll] = []
    agreed_to = 0
    for entry, asked in pairwise(match.journal.backwards()):
        if entry.id in known or entry.id <= cleared:
            agreed_to = entry.id
            break
        if isinstance(rolled := entry.answer, Rolled):
            question = match.referee.question(asked.position)
            if isinstance(question, Roll):
                die = DieKind(rolled.source, question.sides)
                new += (TrayRoll(die, face, name, entry.id) for face in reversed(rolled.values))
    kept = tuple(roll for roll in tray.rolls if roll.match != name or roll.entry <= agreed_to)
    return Tray(kept, tray.cleared).with_rolls(*reversed(new))
