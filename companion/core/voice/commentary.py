"""Reads one match's presentations, and knows the next thing to say: results, and then what is wanted."""

from collections.abc import Iterable, Iterator

from companion.core.presentation import Presentation
from companion.core.voice.cues import Cues
from companion.core.voice.line import SpokenLine
from companion.core.voice.results import is_apps, name_of, results_of

KEPT_S = 6.0  # how long a weighty result may wait, while newer ones come in


class Commentary:
    def __init__(self, shown: Presentation) -> None:
        self._shown, self._now_s = shown, 0.0
        self._cues = Cues()
        self._waiting: list[tuple[SpokenLine, float]] = []  # results, and when each came in
        self._latest: list[SpokenLine] = []
        self._result: SpokenLine | None = None  # being said, and still true
        self._aim: tuple[str | None, str | None] | None = None

    @property
    def story_number(self) -> int:
        return self._shown.story.number

    def follow(self, shown: Presentation, now_s: float, *, auto_roll: bool, die_trouble: str) -> None:
        before, self._shown, self._now_s = self._shown, shown, now_s
        if shown.story.number != before.story.number:
            if shown.story.can_redo:  # undone
                self._latest, self._result, self._aim = [], None, None
                self.forget()
            elif results := [*self._apps_aim(shown), *results_of(before, shown)]:
                self._latest = results
                self.report(results)
        self._cues.follow(shown, now_s, auto_roll=auto_roll, die_trouble=die_trouble)

    def report(self, results: Iterable[SpokenLine]) -> None:
        """Queues results. They replace those that are waiting, except recent ones with another topic."""
        fresh = [(line, self._now_s) for line in results]
        topics = {line.topic for line, _ in fresh} - {""}
        kept = [
            (line, since_s)
            for line, since_s in self._waiting
            if line.topic and line.topic not in topics and self._now_s - since_s < KEPT_S
        ]
        self._waiting = kept + fresh
        if self._result and self._result.topic in topics:
            self._result = None

    def next_line(self) -> SpokenLine | None:
        """Say it, and then call `heard` or `cut_off`."""
        self._result = self._waiting.pop(0)[0] if self._waiting else None
        return self._result or self._cues.due()

    def holds(self, line: SpokenLine) -> bool:
        """Whether it should go on being said. A cue gives way to a result, and comes again if still true."""
        return line is self._result or (line in self._cues.lines and not self._waiting)

    def heard(self, line: SpokenLine) -> None:
        if line is not self._result:
            self._cues.heard(line)

    def cut_off(self, line: SpokenLine) -> None:
        if line is self._result:  # through no fault of its own
            self._waiting.insert(0, (line, self._now_s))
        else:
            self._cues.cut_off(line)

    def forget(self) -> None:
        """Drops the results, and starts afresh from whose turn it is."""
        self._waiting = []
        self._cues.forget()

    def repeat(self) -> None:
        self.forget()
        self.report(self._latest)

    def _apps_aim(self, shown: Presentation) -> Iterator[SpokenLine]:
        """The players hear their own target before they roll. The app's comes with its first shot."""
        for event in shown.story.news:
            attacks = event.target and event.kind not in ("note", "overrule") and is_apps(shown, event.side)
            if attacks and (event.piece, event.target) != self._aim:
                self._aim = event.piece, event.target
                yield SpokenLine(
                    f"{name_of(shown, event.piece)} attacks {name_of(shown, event.target)}", "aim"
                )
            elif event.kind == "turn":
                self._aim = None
