"""What the app does around its screens: errors, staying awake, and the full screen."""

from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from tests.ui.driver import FRAME_S

# isort: split
from kivy.base import EventLoop, ExceptionManager

from companion.cli.error_log import ErrorLogFile
from companion.ui import keep_awake
from companion.ui.app import CompanionApp
from companion.ui.error_handler import ErrorHandler
from companion.ui.screens.play.screen import PlayScreen


@pytest.fixture
def log(tmp_path):
    log = ErrorLogFile(tmp_path / "companion.log")
    with log.listening():
        yield log


def fail(handler):
    try:
        raise KeyError("oops")
    except KeyError as error:
        verdict = handler.handle_exception(error)
    handler.tick()
    return verdict


def test_the_player_is_told_once_and_plays_on(app, log, tmp_path):
    handler = ErrorHandler(app.shell, log)
    app.tap("Transformers D20")
    app.tap("Start")
    assert fail(handler) == ExceptionManager.PASS
    app.wait(FRAME_S)
    assert app.shows("Your match is saved") and app.shows(str(tmp_path / "companion.log"))
    app.tap("OK")
    fail(handler)
    assert not app.shell.sheet and isinstance(app.screen, PlayScreen)


@pytest.mark.slow
def test_a_screen_that_keeps_failing_is_left(app, log):
    handler = ErrorHandler(app.shell, log)
    app.tap("Transformers D20")
    app.tap("Start")
    for _ in range(10):
        if isinstance(app.screen, PlayScreen):
            assert fail(handler) == ExceptionManager.PASS
            app.wait(FRAME_S)
    assert len(app.shell.stack) == 1 and app.shows("Something went wrong")


def test_the_window_follows_the_setting_and_the_computer_stays_awake_for_a_match(app, log, monkeypatch):
    @contextmanager
    def presenting(on_fail):
        calls.append("awake")
        yield
        calls.append("may sleep")

    calls = []
    monkeypatch.setattr(keep_awake.keep, "presenting", presenting)
    native = CompanionApp(app.services, log, lambda: False, seen=True)
    native.shell = app.shell

    def tick():
        with monkeypatch.context() as patch:
            patch.setattr(EventLoop, "window", window)
            native._tick()

    window = SimpleNamespace(fullscreen=False)
    for wanted, mode in ((True, "auto"), (False, False)):
        app.services.change_settings(full_screen=wanted)
        tick()
        assert window.fullscreen == mode
    assert not calls
    app.tap("Transformers D20")
    app.tap("Start")
    tick()
    app.shell.home()
    tick()
    native._keep_awake._thread.shutdown()
    assert calls == ["awake", "may sleep"]
