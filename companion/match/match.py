"""A game in progress, with every answer saved before it shows."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from companion.games.answers import Answer, Conceded, Measurement, Modified, PropPlaced, SceneryLaid, TimeUp
from companion.games.catalogue import GAMES
from companion.games.events import Event
from companion.games.lineup import Lineup
from companion.games.questions import Finished
from companion.games.referee import Position, Referee
from companion.games.rulebook import Section
from companion.games.rules import Game
from companion.games.view import View
from companion.geometry.lengths import Units
from companion.match.colours import Palette, palette_of
from companion.storage.errors import FileProblem
from companion.storage.journal import Answered, Header, Journal, JournalEntry, unreadable
from companion.storage.match_file import DAMAGED, SUFFIX

# Answers that leave the same thing asked for.
ASIDES = (Modified, SceneryLaid, PropPlaced, TimeUp)


def new_match_path(folder: Path, game: Game[Any, Any]) -> Path:
    """Holds nothing that a player typed."""
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{game.key}-{secrets.token_hex(2)}{SUFFIX}"


class Match:
    """One thread owns it."""

    def __init__(self, journal: Journal, units: Units) -> None:
        self.journal = journal
        self._view: View | None = None
        self.asked_since = 0  # the revision, leaving out the asides that have just been given
        self.game = GAMES[journal.header.game]
        self.lineup = journal.header.lineup
        self.house = self.game.house_type.model_validate(journal.header.house)
        self.use_units(units)

    @classmethod
    def begin(
        cls, path: Path, game: Game[Any, Any], lineup: Lineup, house: BaseModel, units: Units = Units.INCHES
    ) -> "Match":
        start = Referee(game.rules(lineup, house, units), lineup).start()
        header = Header(game.key, lineup, house.model_dump(mode="json", by_alias=True), datetime.now(UTC))
        return cls(Journal.begin(path, header, start), units)

    @classmethod
    def open(cls, path: Path, units: Units = Units.INCHES, *, verify: bool = True) -> "Match":
        journal = Journal.open(path, verify=verify)
        try:
            match = cls(journal, units)
            match.view  # noqa: B018  (a state that does not fit its line-up shows itself here)
        # Inside a generator, a StopIteration becomes a RuntimeError.
        except (FileProblem, ValidationError, LookupError, StopIteration, RuntimeError) as error:
            journal.close()
            if isinstance(error, ValidationError):  # of the house data
                raise unreadable(path, error) from None
            raise (error if isinstance(error, FileProblem) else FileProblem(path, DAMAGED)) from None
        return match

    @property
    def revision(self) -> int:
        """Names the question now being asked. An answer prepared for another revision is stale."""
        return self.journal.revision

    @property
    def view(self) -> View:
        self._view = self._view or self.referee.rules.view(self.position.state)
        return self._view

    @property
    def palette(self) -> Palette:
        return palette_of(self.lineup.sides)

    @property
    def named_lineup(self) -> Lineup:
        return self.referee.named_lineup(self.position, self.view)

    @property
    def ending(self) -> Finished | None:
        """The result, with the reason if a side conceded, which the state itself does not record."""
        if not isinstance(self.question, Finished):
            return None
        if not isinstance(answer := self.entry.answer, Conceded):
            return self.question
        why = f"Conceded by {self.named_lineup.sides[answer.side].name}. {self.question.why}"
        return replace(self.question, why=why.strip())

    def use_units(self, units: Units) -> None:
        """Changes the units from now on. What has already been told keeps its words."""
        self.units = units
        self.referee: Referee[Any] = Referee(self.game.rules(self.lineup, self.house, units), self.lineup)
        self._show(self.journal.current())

    def rulebook(self) -> tuple[Section, ...]:
        return self.game.rulebook(self.lineup, self.house, self.units) if self.game.rulebook else ()

    def measure(self, measurement: Measurement) -> None:
        """Tells the rules where the toys rest now. That lasts until the next answer, and is saved with it."""
        recorded = self.entry.position
        state = self.referee.rules.remeasured(recorded.state, measurement)
        if state != self.position.state:
            self._rule_by(recorded if state is recorded.state else replace(recorded, state=state))

    def refusal(self, answer: Answer) -> str | None:
        return self.referee.refusal(self.position, answer)

    def answer(self, answer: Answer) -> tuple[Event, ...]:
        """Raises Refused, and changes nothing, if the rules bar it."""
        outcome = self.referee.apply(self.position, answer)
        asked_since = self.asked_since
        self._show(self.journal.record(answer, outcome.events, outcome.state))
        if isinstance(answer, ASIDES):
            self.asked_since = asked_since
        return outcome.events

    def correct(self, parent: int, answers: Sequence[Answered]) -> list[JournalEntry]:
        """Puts these in place of all that followed an earlier entry. `corrections` works them out."""
        entries = self.journal.record_correction(parent, answers)
        self._show(entries[-1])
        return entries

    def undo(self) -> None:
        self._show(self.journal.undo())

    def redo(self) -> None:
        self._show(self.journal.redo())

    def recent_events(self, count: int) -> list[Event]:
        """Newest first."""
        entries = islice(self.journal.backwards(), 3 * count)
        return list(islice(chain.from_iterable(reversed(entry.events) for entry in entries), count))

    def close(self) -> None:
        self.journal.close()

    def _show(self, entry: JournalEntry) -> None:
        self.entry = entry
        self.asked_since = self.revision
        self._rule_by(entry.position)

    def _rule_by(self, position: Position[Any]) -> None:
        self.position = position
        self.question = self.referee.question(position)
        self._view = None
