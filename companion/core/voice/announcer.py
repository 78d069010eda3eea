"""Speaks the commentary, one line at a time, and never waits for it."""

from collections.abc import Callable
from typing import Protocol

from companion.core.core import Core
from companion.core.session import Session
from companion.core.voice.commentary import Commentary
from companion.core.voice.die import die_results, die_trouble
from companion.core.voice.line import SpokenLine
from companion.core.voice.wording import spoken


class Speech(Protocol):
    """Something that can talk. Every call returns at once."""

    @property
    def speaking(self) -> bool: ...

    def say(self, text: str) -> None:
        """Cuts off whatever it is saying, and says this."""

    def stop(self) -> None: ...


class Announcer:
    """Call `tick` after the core's. `speech` gives whatever should be talking at the moment."""

    def __init__(self, core: Core, speech: Callable[[], Speech]) -> None:
        self._core, self._speech = core, speech
        self._session: Session | None = None
        self._commentary: Commentary | None = None
        self._saying: tuple[SpokenLine, Speech] | None = None
        self._repeating: int | None = None  # the story's number, while it speaks although it is hushed

    def tick(self) -> None:
        core, session = self._core, self._core.session
        if session is not self._session:
            self._cut_off()
            self._session, self._commentary = session, Commentary(session.presentation) if session else None
        if not (session and (commentary := self._commentary)):
            return
        shown, settings = session.presentation, core.settings
        answered = shown.story.number != commentary.story_number
        commentary.follow(
            shown, core.clock(), auto_roll=settings.auto_roll, die_trouble=die_trouble(core.dice)
        )
        if of_the_die := list(die_results(core.dice, answered=answered)):
            commentary.report(of_the_die)
        if settings.voice or self._repeating == shown.story.number:
            self._speak(commentary, self._speech())
        else:
            self._cut_off()
            commentary.forget()

    def hush(self, hushed: bool = True) -> None:
        """Turns the voice off or on, and saves that. On its return it says where the match stands."""
        self._repeating = None
        self._core.change_settings(voice=not hushed)

    def repeat(self) -> None:
        """Says the last result again, then whose turn it is and what is wanted, even when hushed."""
        if self._session and self._commentary:
            self._cut_off()
            self._commentary.repeat()
            self._repeating = self._session.presentation.story.number

    def _speak(self, commentary: Commentary, speech: Speech) -> None:
        if self._saying:
            line, by = self._saying
            if by is not speech or not commentary.holds(line):
                self._cut_off()
            elif speech.speaking:
                return
            else:
                self._saying = None
                commentary.heard(line)
        if due := commentary.next_line():
            self._saying = due, speech
            speech.say(spoken(due.text))
        else:
            self._repeating = None

    def _cut_off(self) -> None:
        if self._saying and self._commentary:
            (line, speech), self._saying = self._saying, None
            speech.stop()
            self._commentary.cut_off(line)
