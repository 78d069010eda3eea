"""Giving a recent roll another value: which rolls there are, what a change would do, and doing it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, pairwise, zip_longest

from companion.games.answers import Chose, Rolled
from companion.games.events import Event
from companion.games.questions import Question, Roll
from companion.games.referee import Refused
from companion.match.history.carrying_over import CarryOver, Given
from companion.match.match import Match
from companion.storage.errors import FileProblem
from companion.storage.journal import JournalEntry
from companion.storage.match_photos import add_photo, photo_of

# Enough to reach back past a whole round of the app's figures.
ANSWERS_SEARCHED = 200
# The players' rolls are counted apart from the app's, or one turn of the app would crowd them out.
ROLLS_LISTED = 8
TOO_OLD = "That roll has been undone, or is too far back to change."


@dataclass(frozen=True)
class RecentRoll:
    id: int  # of its journal entry
    asked: Roll  # its prompt names the roll
    values: tuple[int, ...]
    result: str  # what came of it, as the players were told
    round: int  # 0 before the first turn
    by_app: bool


@dataclass(frozen=True)
class Correction:
    """What a change would do. Each of its lists is of whole sentences, oldest first."""

    revision: int  # of the match that it was made for
    roll: RecentRoll
    values: tuple[int, ...]
    result: tuple[str, ...]  # what comes of the new value
    undone: tuple[str, ...]
    kept: tuple[str, ...]
    next_prompt: str  # where play goes on


def recent_rolls(match: Match) -> tuple[RecentRoll, ...]:
    """Newest first. Raises FileProblem if the file cannot be read back."""
    rolls: list[RecentRoll] = []
    sides = range(len(match.lineup.sides))
    most = ROLLS_LISTED * len({False, *(match.referee.by_app(match.position, side) for side in sides)})
    for entry, asked in pairwise(islice(match.journal.backwards(), ANSWERS_SEARCHED + 1)):
        roll = _as_roll(match, asked, entry)
        if roll and sum(each.by_app == roll.by_app for each in rolls) < ROLLS_LISTED:
            rolls.append(roll)
        if len(rolls) == most:
            break
    return tuple(rolls)


def plan_correction(match: Match, roll_id: int, values: Sequence[int]) -> Correction:
    """Changes nothing. Raises Refused if there is no such roll, or its dice cannot show these values."""
    roll, _, carried = _worked_out(match, roll_id, tuple(values))
    first, *later = carried.kept
    return Correction(
        revision=match.revision,
        roll=roll,
        values=tuple(values),
        result=tuple(event.text for event in _own(first.events)) or (_answered(roll.asked, said(values)),),
        undone=tuple(_sentences(carried.undone)),
        kept=tuple(_sentences(later)),
        next_prompt=match.referee.question(carried.position).prompt,
    )


def apply_correction(match: Match, roll_id: int, values: Sequence[int]) -> tuple[Event, ...]:
    """Does what `plan_correction` says at this revision. One undo takes it all back."""
    roll, asked, carried = _worked_out(match, roll_id, tuple(values))
    first, *later = carried.kept
    note = Event("overrule", f"The players change a roll from {said(roll.values)} to {said(values)}.")
    given = [replace(first, events=(note, *first.events)), *later]
    entries = match.correct(asked.id, [(each.answer, each.events, each.position) for each in given])
    with suppress(FileProblem):  # a photo is an extra
        for old, new in zip(given, entries, strict=True):
            if not match.journal.problem and (jpeg := photo_of(match.journal.file, old.entry_id)):
                add_photo(match.journal.file, new.id, jpeg)
    return given[0].events


def said(values: Sequence[int]) -> str:
    return ", ".join(map(str, values))


def _worked_out(
    match: Match, roll_id: int, values: tuple[int, ...]
) -> tuple[RecentRoll, JournalEntry, CarryOver]:
    history = []  # from the roll's own question to now
    for entry in islice(match.journal.backwards(), ANSWERS_SEARCHED + 1):
        history.append(entry)
        if entry.id < roll_id:
            break
    history.reverse()
    roll = _as_roll(match, *history[:2]) if len(history) > 1 and history[1].id == roll_id else None
    if roll is None:
        raise Refused(TOO_OLD)
    if values == roll.values:
        raise Refused(f"It is {said(values)} already.")
    carried = CarryOver(match.referee, history[0], history[1], Rolled(values, "pad"))
    for asked, entry in pairwise(history[1:]):
        carried.offer(asked, entry)
    return roll, history[0], carried


def _as_roll(match: Match, asked: JournalEntry, entry: JournalEntry) -> RecentRoll | None:
    if not isinstance(entry.answer, Rolled):
        return None
    question = match.referee.question(asked.position)
    if not isinstance(question, Roll):  # it was saved under rules that have since changed
        return None
    return RecentRoll(
        id=entry.id,
        asked=question,
        values=entry.answer.values,
        result=" ".join(event.text for event in _own(entry.events) if event.kind != "overrule"),
        round=match.referee.rules.standing(asked.position.state).round_of_part,
        by_app=match.referee.by_app(asked.position, question.side),
    )


def _own(events: Sequence[Event]) -> list[Event]:
    """The events, without the news that the next turn has begun."""
    return [event for event in events if event.kind != "turn"]


def _sentences(answers: Sequence[Given]) -> Iterator[str]:
    for each, following in zip_longest(answers, answers[1:]):
        # A choice that only led to a roll is told by that roll.
        leads_on = following and following.turn == each.turn
        if own := _own(each.events):
            yield " ".join(event.text for event in own)
        elif isinstance(each.answer, Rolled):
            yield _answered(each.question, said(each.answer.values))
        elif not isinstance(each.answer, Chose):
            yield _answered(each.question, "Done")
        elif each.option and not leads_on:
            yield _answered(each.question, each.option.label)


def _answered(question: Question, answer: str) -> str:
    return f"{question.prompt}{'' if question.prompt.endswith('?') else ':'} {answer}."
