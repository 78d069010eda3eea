"""`companion doctor --report`: takes one picture, and saves it in a support bundle."""

import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import click

from companion.cli.terminal import say
from companion.phones.names import phone_named
from companion.storage.disk import exists, read_bytes, unused_name, write_atomically
from companion.storage.errors import FileProblem
from companion.storage.folder import DataFolder
from companion.storage.redaction import secrets_in, without_secrets
from companion.storage.settings import Settings, load_settings
from companion.support import SETTLING_S, Observation, make_bundle, notice
from companion.tracking.frames import SourceError
from companion.tracking.output import TrackerOutput
from companion.tracking.sources.lazy import LazySource
from companion.tracking.sources.opening import list_cameras, open_source
from companion.tracking.sources.picture_sizes import SizePx, parse_size


def check_report(path: Path, table: Path | None) -> None:
    """Before any camera is opened. Raises FileProblem."""
    _refuse_to_replace(path)
    if table:
        read_bytes(table)  # a mistake in it belongs in the bundle, but a mistyped name does not


def save_report(path: Path, camera: str | None, table: Path | None, findings: str) -> None:
    """Raises FileProblem."""
    folder, settings = DataFolder.default(), Settings()
    with suppress(FileProblem):  # which is among the findings
        settings = load_settings(folder.settings)
    phones_last = sorted(settings.cameras, key=lambda name: bool(phone_named(name)))
    source = camera or next(iter(phones_last or (each.name for each in list_cameras())), "")
    if source:
        say(f"\nTaking a picture from {without_secrets(source, secrets_in(source))}")
    seen = _observe(source, parse_size(settings.camera_size))
    data = make_bundle(seen, folder, table or folder.table, settings.cameras, findings)
    _refuse_to_replace(path)
    write_atomically(path, data)
    say(f"\nSaved {click.format_filename(path)}\n\n{notice(seen.tracked)}")


def _refuse_to_replace(path: Path) -> None:
    if exists(path):
        other = path / "report.zip" if path.is_dir() else path
        raise FileProblem(path, f"it is already there. Choose another name, such as {unused_name(other)}.")


def _observe(name: str, size_px: SizePx | None) -> Observation:
    if not name:
        return Observation(name, TrackerOutput(trouble="No camera was found. Name one with --camera."))
    if phone_named(name):
        trouble = "A phone sends its pictures to the app. Save a support bundle there."
        return Observation(name, TrackerOutput(trouble=trouble))
    frame, trouble = None, ""
    with closing(LazySource(name, partial(open_source, size_px=size_px))) as source:
        try:
            frame = source.read()
            settled_s = time.monotonic() + SETTLING_S
            while source.live and time.monotonic() < settled_s:
                frame = source.read() or frame
        except SourceError as error:
            trouble = str(error)
        return Observation(name, TrackerOutput(frame=frame, trouble=trouble), source.properties)
