"""Takes a routine through its steps, a tick at a time, with its work on another thread."""

from concurrent.futures import Executor, Future
from typing import Generic, TypeVar

import numpy as np

from companion.projector.patterns import Floats
from companion.projector.routines import Routine, Seen, Show
from companion.projector.steadiness import steady_pictures
from companion.tracking.frames import Projection
from companion.tracking.output import TrackerOutput

PATIENCE_S = 6.0  # for a camera to be steady again
SAMPLE_STRIDE_PX = 23  # between the pixels that are kept to time a change
LEAST_SHARE = 0.5  # of the largest change, for a camera to count as seeing the light

T = TypeVar("T")


class NoPictures(Exception):
    """The cameras have stopped, or will not keep still."""


class Runner(Generic[T]):
    """With no background, the work is done at once."""

    def __init__(self, routine: Routine[T], background: Executor | None, now_s: float) -> None:
        self._routine, self._background = routine, background
        self._work: Future[object] | None = None
        self.result: T | None = None
        self.steps_shown = 0
        self.show, self._shown_s = Show(0, Projection.NONE), now_s
        self._samples: list[tuple[float, list[Floats]]] = []
        self._sampled: TrackerOutput | None = None
        self._advance(None, now_s)

    def tick(self, now_s: float, tracked: TrackerOutput) -> None:
        if self._work:
            if self._work.done():
                self._advance(self._work.result(), now_s)
            return
        patterns, shown_s = self.show.projection is Projection.PATTERNS, now_s - self._shown_s
        if patterns and tracked is not self._sampled:
            self._sampled = tracked
            self._samples.append((shown_s, _sample(tracked)))
        if shown_s < self.show.seconds:
            return
        # Under patterns the anchors cannot be seen, so there is no telling whether a camera is steady.
        if pictures := tracked.pictures if patterns and not tracked.trouble else steady_pictures(tracked):
            self.steps_shown += 1
            self._advance(Seen(pictures, _delay_s(self._samples)), now_s)
        elif shown_s > self.show.seconds + PATIENCE_S:
            raise NoPictures

    def _advance(self, answer: object, now_s: float) -> None:
        self._work = None
        try:
            while not isinstance(step := self._routine.send(answer), Show):
                if self._background:
                    self._work = self._background.submit(step)
                    return
                answer = step()
        except StopIteration as end:
            self.result = end.value
        else:
            self.show, self._shown_s, self._samples, self._sampled = step, now_s, [], None


def _sample(tracked: TrackerOutput) -> list[Floats]:
    return [
        frame.pixels[::SAMPLE_STRIDE_PX, ::SAMPLE_STRIDE_PX, 1].astype(float) for frame, _ in tracked.pictures
    ]


def _delay_s(samples: list[tuple[float, list[Floats]]]) -> float:
    """When the slowest camera's picture came to look as it did at the end."""
    shapes = [[each.shape for each in sample] for _, sample in samples]
    kept = [each for each, shape in zip(samples, shapes, strict=True) if shape == shapes[-1]]
    if not (kept and shapes[-1]):
        return 0.0
    changes = np.array([[np.std(a - b) for a, b in zip(each, kept[-1][1], strict=True)] for _, each in kept])
    changes = changes[:, changes[0] >= LEAST_SHARE * changes[0].max()]
    return kept[int((changes <= changes[0] / 2).all(axis=1).argmax())][0]
