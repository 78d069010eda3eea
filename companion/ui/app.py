"""The app in its native window."""

import threading
import time
from collections.abc import Callable

from kivy.app import App
from kivy.base import EventLoop, ExceptionManager
from kivy.clock import Clock
from kivy.metrics import Metrics

from companion.ui import theme
from companion.ui.error_handler import ErrorHandler, ErrorLog, catch_errors
from companion.ui.file_trouble import ask_about_next
from companion.ui.keep_awake import KeepAwake
from companion.ui.screens import playing
from companion.ui.screens.home.screen import HomeScreen
from companion.ui.services import Services
from companion.ui.shell import Shell
from companion.ui.voice_advice import VoiceAdvice

TICK_S = 1 / 30
PARTING_S = 2.0


def start_at_home(shell: Shell) -> None:
    """Makes an empty shell the whole UI."""
    voice_advice = VoiceAdvice(shell)

    def when_free() -> None:
        voice_advice.tick()
        ask_about_next(shell)

    shell.when_free = when_free
    shell.push(HomeScreen(shell))


def _let_threads_finish() -> None:
    """A camera's thread that is still inside OpenCV when Python ends aborts the process."""
    until_s = time.monotonic() + PARTING_S
    for thread in threading.enumerate():
        if thread.name in ("watcher", "preview"):
            thread.join(max(until_s - time.monotonic(), 0))


class CompanionApp(App):
    title = "Tabletop Companion"
    icon = str(theme.ASSETS / "icon.png")
    use_kivy_settings = False

    def __init__(self, services: Services, log: ErrorLog, told_to_stop: Callable[[], bool], *, seen: bool):
        super().__init__()
        self.shell = Shell(services, device_density=Metrics.density)
        start_at_home(self.shell)
        self._told_to_stop, self._seen = told_to_stop, seen
        self._error_handler = ErrorHandler(self.shell, log)
        self._keep_awake = KeepAwake(screen_too=seen)
        self._full_screen = False

    def build(self) -> Shell:
        return self.shell

    def play(self, ready: Callable[[], object]) -> None:
        """Until the window is closed or the app is told to stop."""
        # Inside the loop, a match that breaks the app on opening is an error like any other.
        Clock.schedule_once(lambda _: playing.resume_the_last(self.shell))
        Clock.schedule_once(lambda _: ready())
        events = [
            Clock.schedule_interval(catch_errors(tick), TICK_S) for tick in (self.shell.tick, self._tick)
        ]
        ExceptionManager.add_handler(self._error_handler)
        try:
            self.run()
        finally:
            ExceptionManager.remove_handler(self._error_handler)
            for event in events:
                event.cancel()
            self._keep_awake.close()
            self.shell.close()
            _let_threads_finish()

    def open_settings(self, *_: object) -> bool:
        """F1 would bring up Kivy's own."""
        return False

    def _tick(self) -> None:
        if self._told_to_stop():
            self.stop()
            return
        self._error_handler.tick()
        self._keep_awake.keep(self.shell.services.session is not None)
        if self._seen and self._full_screen != self.shell.services.settings.full_screen:
            self._full_screen = not self._full_screen
            EventLoop.window.fullscreen = "auto" if self._full_screen else False
