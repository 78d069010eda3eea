"""A question and its answer, with all that is needed to act out what came of it."""

from dataclasses import dataclass

from companion.games.answers import Answer
from companion.games.events import Event
from companion.games.questions import Question
from companion.games.view import Piece

MOST_EXCHANGES = 12  # far more than come between two looks


@dataclass(frozen=True)
class Exchange:
    revision: int  # the match's, after it
    asked: Question
    answer: Answer
    events: tuple[Event, ...]
    pieces: tuple[Piece, ...]  # as they stood before it, since one that is knocked out has no place after
