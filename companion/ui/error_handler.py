"""Carrying on after an unexpected error."""

import logging
from collections.abc import Callable
from typing import Protocol

from kivy.base import ExceptionHandler, ExceptionManager

from companion.ui.shell import Shell

CALM_S = 2.0  # errors closer together than this are one run
LEAVE_SCREEN_AT = 5  # errors in a run
GIVE_UP_AFTER_S = 8.0  # of a run that leaving the screen did not cure


def catch_errors(tick: Callable[[], object]) -> Callable[[float], None]:
    """For Kivy's clock, which never again calls what has once raised. That would freeze the app."""

    def guarded(_: float) -> None:
        try:
            tick()
        except Exception as error:
            if ExceptionManager.handle_exception(error) == ExceptionManager.RAISE:
                raise

    return guarded


class ErrorLog(Protocol):
    def take_news(self) -> str:
        """Where to find an error that the player has yet to hear of. Empty if there is none."""


class ErrorHandler(ExceptionHandler):
    def __init__(self, shell: Shell, log: ErrorLog) -> None:
        self._shell, self._log = shell, log
        self._run, self._first_s, self._last_s = 0, 0.0, -CALM_S
        self._message = ""
        self._leave_screen = False

    def handle_exception(self, error: BaseException) -> object:
        now_s = self._shell.services.clock()
        if now_s - self._last_s >= CALM_S:
            self._run, self._first_s = 0, now_s
        self._run, self._last_s = self._run + 1, now_s
        incurable = self._run > LEAVE_SCREEN_AT and now_s - self._first_s > GIVE_UP_AFTER_S
        if incurable or not isinstance(error, Exception):
            return ExceptionManager.RAISE
        logging.getLogger(__name__).error("Unexpected error", exc_info=error)
        self._leave_screen |= self._run == LEAVE_SCREEN_AT
        return ExceptionManager.PASS

    def tick(self) -> None:
        if where := self._log.take_news():
            self._message = f"{self._about_the_match()} {where}"
        elif not self._leave_screen:
            return
        if self._leave_screen:
            self._leave_screen = False
            self._shell.home()
        self._shell.tell("Something went wrong", self._message)
        if self._run >= LEAVE_SCREEN_AT:
            self._last_s = self._shell.services.clock()  # the time that took was no calm

    def _about_the_match(self) -> str:
        session = self._shell.services.session
        if session and session.match.journal.problem:
            return "You can carry on, but the match could not be saved."
        return f"Your {'match is' if session else 'matches are'} saved, and you can carry on."
