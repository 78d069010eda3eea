"""Matches with nobody at the table: the app rolls the dice, and a policy answers for each side."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeAlias

from companion.games.answers import Answer, Chose, Moved
from companion.games.events import Event
from companion.games.questions import Arrange, Choice, Finished, Roll
from companion.games.referee import Position, Referee
from companion.games.rules import State
from companion.match.dice.app_die import roll_dice

# Answers any question but a roll.
Policy: TypeAlias = Callable[[Referee[Any], Position[Any], Random], Answer]


@dataclass(frozen=True)
class Step(Generic[State]):
    answer: Answer
    events: tuple[Event, ...]
    position: Position[State]  # after the answer


@dataclass(frozen=True)
class Result:
    winner: int | None  # None for a draw
    turns: int


def best_play(referee: Referee[Any], position: Position[Any], rng: Random) -> Answer:
    """The app's own play: the candidate that scores highest, with ties drawn by lot."""
    candidates = referee.tactics(position)
    best = max(candidate.score for candidate in candidates)
    return rng.choice([candidate.answer for candidate in candidates if candidate.score == best])


def random_play(referee: Referee[Any], position: Position[Any], rng: Random) -> Answer:
    """Any legal answer. All the moves count as one, or a side would hardly ever do anything else."""
    question = referee.question(position)
    answers = [candidate.answer for candidate in referee.tactics(position)]
    if isinstance(question, Choice | Arrange):
        offered = (Chose(option.key) for option in question.options if not option.barred)
        answers += [answer for answer in offered if answer not in answers]
    moves = [answer for answer in answers if isinstance(answer, Moved)]
    others = [answer for answer in answers if not isinstance(answer, Moved)]
    return rng.choice([*others, rng.choice(moves)] if moves else others)


def next_answer(
    referee: Referee[State], position: Position[State], policies: Sequence[Policy], rng: Random
) -> Answer | None:
    """None once the match is over. The app answers what is everyone's, so it takes the offer of a draw."""
    question = referee.question(position)
    if isinstance(question, Finished):
        return None
    if isinstance(question, Roll):
        return roll_dice(question, rng)
    if isinstance(question, Choice) and question.card and len(question.options) == 1:
        return Chose(question.options[0].key)  # a pause to read draws no lots, so it changes no seed's match
    policy = best_play if question.side is None else policies[question.side]
    return policy(referee, position, rng)


def steps(referee: Referee[State], policies: Sequence[Policy], rng: Random) -> Iterator[Step[State]]:
    """A whole match, answer by answer, with one policy for each side."""
    position = referee.start()
    while (answer := next_answer(referee, position, policies, rng)) is not None:
        outcome = referee.apply(position, answer)
        position = outcome.state
        yield Step(answer, outcome.events, position)


def result_of(referee: Referee[State], position: Position[State]) -> Result:
    ending = referee.question(position)
    if not isinstance(ending, Finished):
        raise ValueError("The match is still going.")
    return Result(ending.winner, referee.rules.standing(position.state).turn)


def play_out(referee: Referee[State], policies: Sequence[Policy], rng: Random) -> Result:
    position = referee.start()
    for step in steps(referee, policies, rng):
        position = step.position
    return result_of(referee, position)
