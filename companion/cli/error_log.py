"""The log that a player can send: unexpected errors from any thread, with nothing private in them."""

import logging
import platform
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion.storage.redaction import without_secrets

MOST_BYTES = 250_000  # and as much again in the log before it
MOST_ENTRY_CHARACTERS = 20_000


class ErrorLogFile(RotatingFileHandler):
    """Writes each error once, however often it happens. The file is made by the first."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, maxBytes=MOST_BYTES, backupCount=1, encoding="utf-8", delay=True)
        self.setLevel(logging.ERROR)
        self.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s"))
        self.secrets: Callable[[], Iterable[str]] = tuple
        self.where = f"The details are in {path}: please send that file with a report."
        self._about = (
            f"Tabletop Companion {version('tabletop-companion')}, "
            f"Python {platform.python_version()}, {platform.system()} {platform.machine()}"
        )
        self._seen: set[object] = set()
        self._news = False

    @contextmanager
    def listening(self) -> Iterator[None]:
        usual_hook, threading.excepthook = threading.excepthook, _log_thread_error
        logging.getLogger().addHandler(self)
        try:
            yield
        finally:
            logging.getLogger().removeHandler(self)
            threading.excepthook = usual_hook
            with suppress(OSError):  # a full disk
                self.close()

    def take_news(self) -> str:
        if not self._news:
            return ""
        self._news = False
        return self.where

    def emit(self, record: logging.LogRecord) -> None:
        if (kind := _kind(record)) in self._seen:
            return
        self._seen.add(kind)
        super().emit(record)
        if record.name.startswith("companion"):  # what libraries grumble about is only kept
            self._news = True

    def format(self, record: logging.LogRecord) -> str:
        entry = without_secrets(super().format(record), self.secrets())
        if len(entry) > MOST_ENTRY_CHARACTERS:
            entry = f"{entry[: MOST_ENTRY_CHARACTERS // 2]}\n…\n{entry[-MOST_ENTRY_CHARACTERS // 2 :]}"
        return f"{self._about}\n{entry}\n".encode(errors="replace").decode()

    def handleError(self, record: logging.LogRecord) -> None:
        self.where = f"The details are in the terminal, because {self.baseFilename} cannot be written."
        print(self.format(record), file=sys.stderr)


def _kind(record: logging.LogRecord) -> object:
    """Errors of one type from one chain of calls are the same error, whatever their words."""
    if not (record.exc_info and record.exc_info[1]):
        return record.pathname, record.lineno
    calls = traceback.walk_tb(record.exc_info[2])
    return record.exc_info[0], tuple((frame.f_code.co_filename, line) for frame, line in calls)[-3:]


def _log_thread_error(args: threading.ExceptHookArgs) -> None:
    if not isinstance(args.exc_value, SystemExit):
        logging.getLogger(__name__).error("Unexpected error in a thread", exc_info=args.exc_value)
