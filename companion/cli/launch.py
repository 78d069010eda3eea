"""Starts the app, for `companion` with no command and for `companion serve`."""

import gc
import logging
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import click
import filelock
import segno

from companion.cli.error_log import ErrorLogFile
from companion.cli.terminal import say
from companion.core.voice.engines import SYSTEM_ENGINE
from companion.feed.table_reader import TableReader
from companion.feed.tuio import TuioSender
from companion.network.addresses import LOOPBACK, Address
from companion.storage.errors import FileProblem
from companion.storage.folder import DataFolder
from companion.storage.redaction import secrets_in
from companion.storage.table_file import load_table, unit_doubts
from companion.tracking.frames import SourceError
from companion.tracking.sources.opening import open_source
from companion.tracking.watching.allocator import give_pictures_back

NO_DISPLAY = "There is no display, so the app is in the browser instead."


def launch(
    cameras: tuple[str, ...],
    table: Path | None,
    serve_at: Address | None = None,
    *,
    tuio: TuioSender | None = None,
    feed: bool = False,
) -> None:
    _check(cameras, table)
    give_pictures_back()
    folder = DataFolder.default()
    log = ErrorLogFile(folder.log)
    with _only_copy(folder), log.listening(), _stop_signals() as told_to_stop:
        try:
            _run(folder, cameras, table, serve_at, log, told_to_stop, tuio, feed)
        except click.ClickException:
            raise
        except Exception as error:
            logging.getLogger(__name__).exception("The app had to close")
            raise click.ClickException(
                f"Something went wrong, and the app had to close. Your matches are saved. {log.where}"
            ) from error


def _run(
    folder: DataFolder,
    cameras: tuple[str, ...],
    table: Path | None,
    serve_at: Address | None,
    log: ErrorLogFile,
    told_to_stop: Callable[[], bool],
    tuio: TuioSender | None,
    feed: bool,
) -> None:
    seen = _open_window()

    # Importing a screen would have opened a window, with no word of why if it could not.
    from companion.link.displays import Displays
    from companion.link.link import TabletLink
    from companion.ui.app import CompanionApp
    from companion.ui.computer_voice import ComputerVoice
    from companion.ui.link_control import LinkProblem
    from companion.ui.screens.tablet import TabletScreen
    from companion.ui.services import Services

    services = Services(
        folder, table, next(iter(cameras), None), cameras[1:], computer_voice=ComputerVoice(SYSTEM_ENGINE)
    )
    if serve_at:
        services.phones.address = Address(serve_at.host)
    try:
        folder.prepare()
    except FileProblem as problem:
        services.problems.append(f"{problem}\n\nYou can still play.")
    with suppress(FileProblem):  # there is none yet, or Services has said what is wrong with it
        if doubts := unit_doubts(services.table_path):
            services.problems.append("\n\n".join(doubts))
    app = CompanionApp(services, log, told_to_stop, seen=seen)
    address = serve_at or (Address() if seen else Address(LOOPBACK))
    link = TabletLink(app.shell, address, seen=seen, announce=_announce, advise=_advise)
    services.link = services.files = link
    services.displays = displays = Displays(services, address.host)
    log.secrets = lambda: (
        displays.secret,
        *link.secrets,
        *services.phones.secrets,
        *(each for camera in services.cameras for each in secrets_in(camera)),
    )
    if tuio:
        reader = TableReader(services)
        services.readers.append(lambda: tuio.send(reader.read(), services.clock()))

    def ready() -> None:
        if serve_at and seen:
            app.shell.push(TabletScreen(app.shell))

    try:
        if not (seen or serve_at):
            _advise(NO_DISPLAY)
        if serve_at or not seen:
            link.start()
        if feed:
            link.start_feed()
        displays.resume()
        gc.freeze()  # or each full collection stops the screen to walk everything that was imported
        app.play(ready)
    except LinkProblem as problem:
        raise click.ClickException(str(problem)) from problem
    finally:
        link.close()
        displays.close()


def _check(cameras: tuple[str, ...], table: Path | None) -> None:
    try:
        if table:
            load_table(table)
        for camera in cameras:
            open_source(camera).close()  # which touches no camera and no host
    except (FileProblem, SourceError) as problem:
        raise click.ClickException(str(problem)) from problem


def _open_window() -> bool:
    from companion.ui.window import NoOpenGL, open_window

    try:
        return open_window()
    except NoOpenGL as problem:
        raise click.ClickException(str(problem)) from problem


@contextmanager
def _only_copy(folder: DataFolder) -> Iterator[None]:
    with ExitStack() as held:
        try:
            held.enter_context(filelock.FileLock(folder.root / "companion.lock", blocking=False))
        except filelock.Timeout as error:
            raise click.ClickException(
                f"Tabletop Companion is already running with the files in {folder.root}. "
                "Use that copy, or close it first."
            ) from error
        except (OSError, NotImplementedError):
            pass  # a folder that cannot be written to, where two copies can do no harm
        yield


@contextmanager
def _stop_signals() -> Iterator[Callable[[], bool]]:
    """The app stops between two frames, and so never in the middle of an answer."""
    told = threading.Event()
    usual = {each: signal.signal(each, lambda *_: told.set()) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield told.is_set
    finally:
        for each, handler in usual.items():
            signal.signal(each, handler)


def _announce(url: str) -> None:
    with suppress(OSError, UnicodeEncodeError):  # whoever was reading may have gone
        say(url)
        segno.make_qr(url).terminal(compact=True, border=2)
        say("Scan the code with the tablet’s camera, or open the address above. Ctrl+C stops the app.")


def _advise(advice: str) -> None:
    with suppress(OSError, UnicodeEncodeError):
        say(advice)
