"""Undo and redo by the action. They pass over the questions that the players were never stopped at."""

from companion.games.answers import Chose
from companion.games.questions import Choice, Option, Roll
from companion.match.flow.unasked import obvious_option
from companion.match.match import Match


def undo_action(match: Match, *, skip_obvious: bool) -> Option | None:
    """Returns the option whose roll it took back, so that the next roll can be for the same one."""
    match.undo()
    while skip_obvious and obvious_option(match.question) and match.journal.can_undo:
        match.undo()
    if option := _taken_by_its_roll(match):
        match.undo()
    return option


def redo_action(match: Match, *, skip_obvious: bool) -> None:
    match.redo()
    while match.journal.can_redo and (
        _taken_by_its_roll(match) or (skip_obvious and obvious_option(match.question))
    ):
        match.redo()


def _taken_by_its_roll(match: Match) -> Option | None:
    """The option that led to the roll now asked for, if no tap is needed to get there again."""
    entry = match.entry
    if not (isinstance(match.question, Roll) and isinstance(entry.answer, Chose) and entry.parent):
        return None
    if match.journal.at_a_correction:  # one more undo would take all of that back
        return None
    asked = match.referee.question(match.journal.entry(entry.parent).position)
    options = asked.options if isinstance(asked, Choice) else ()
    return next((o for o in options if o.key == entry.answer.key and (o.repeats or o.retries)), None)
