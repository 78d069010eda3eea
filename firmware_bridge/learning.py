"""Working out which of a hobby die's lines is its result, from rolls that the player confirms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from firmware_bridge.pairing import TextPattern
from firmware_bridge.plain_text import PrintedLine, face_in, shape_of

DIFFERENT_ROLLS_NEEDED = 3
LONGEST_FRAME_S = 2.0


@dataclass(frozen=True)
class Example:
    """All that the die printed for one roll, and the face that the player says it showed."""

    lines: tuple[PrintedLine, ...]
    face: int


def explanations(examples: Sequence[Example], sides: int) -> list[TextPattern]:
    """The patterns that read every example rightly. Those that are printed last come first."""
    guesses = dict.fromkeys(guess for example in reversed(examples) for guess in _guesses(example, sides))
    fitting = [guess for guess in guesses if all(_last_face(guess, e) == e.face for e in examples)]
    latest = examples[-1]
    return sorted(fitting, key=lambda guess: -latest.lines.index(_matching(guess, latest)[-1]))


def learn(examples: Sequence[Example], sides: int) -> TextPattern | None:
    """None until the examples leave no doubt."""
    faces = [example.face for example in examples]
    counting_up = all(later == earlier + 1 for earlier, later in pairwise(faces))  # as a roll counter would
    if len(set(faces)) < DIFFERENT_ROLLS_NEEDED or counting_up:
        return None
    fitting = explanations(examples, sides)
    if not fitting:
        return None
    best = fitting[0]
    results = [_matching(best, example) for example in examples]
    # The first example also holds whatever the board printed as it started.
    pauses = [_longest_pause(lines) for lines in results[1:]]
    animation_ms = round(1500 * max(pauses)) if all(len(lines) > 1 for lines in results[1:]) else 0
    return replace(
        best,
        quiet_ms=max(best.quiet_ms, animation_ms),
        newline=all(lines[-1].newline for lines in results),
    )


def _guesses(example: Example, sides: int) -> Iterator[TextPattern]:
    for shape in dict.fromkeys(shape_of(line.text) for line in example.lines):
        for place in range(shape.count("0")):
            for first_face in (1, 0):
                yield TextPattern(shape, place, sides, first_face)


def _matching(pattern: TextPattern, example: Example) -> list[PrintedLine]:
    return [line for line in example.lines if face_in(line.text, pattern) is not None]


def _last_face(pattern: TextPattern, example: Example) -> int | None:
    faces = (face_in(line.text, pattern) for line in reversed(example.lines))
    return next((face for face in faces if face is not None), None)


def _longest_pause(lines: Sequence[PrintedLine]) -> float:
    pauses = (later.at - earlier.at for earlier, later in pairwise(lines))
    return max((pause for pause in pauses if pause < LONGEST_FRAME_S), default=0.0)
