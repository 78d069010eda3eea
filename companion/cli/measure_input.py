"""What `companion measure` is given: sources and a table file, or a support bundle that holds both."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click

from companion.cli.terminal import say
from companion.geometry.table import Table
from companion.storage.bundle_file import TABLE, is_zip, load_bundle
from companion.storage.disk import decode_text
from companion.storage.errors import FileProblem
from companion.storage.table_file import table_from, unit_doubts_in
from companion.storage.toml_file import Data, parse_toml, read_toml
from companion.tracking.frames import Frame, FrameSource
from companion.tracking.sources.opening import open_source
from companion.tracking.sources.picture_sizes import SizePx

GIVE_BOTH = (
    "Give both a SOURCE and --table FILE, or neither to measure the sample. A support bundle needs no table."
)


class BundledFrame:
    live = False

    def __init__(self, name: str, frame: Frame) -> None:
        self.name = name
        self._frames = iter([frame])

    def read(self) -> Frame | None:
        return next(self._frames, None)

    def close(self) -> None:
        """It holds nothing open."""


def open_input(
    sources: Sequence[str],
    table_file: Path | None,
    size_px: SizePx | None,
    open_phone: Callable[[str], FrameSource | None] = lambda _: None,
) -> tuple[list[FrameSource], Table]:
    """Raises FileProblem or SourceError."""
    if not sources:
        raise click.UsageError(GIVE_BOTH)
    path = Path(sources[0])
    if len(sources) > 1 and any(is_zip(Path(source)) for source in sources):
        raise click.UsageError("A support bundle is measured alone. Leave the other sources out.")
    if is_zip(path):
        return _open_bundle(path, table_file)
    if table_file is None:
        if path.suffix.lower() == ".zip":
            load_bundle(path)  # says what is wrong with it
        raise click.UsageError(GIVE_BOTH)
    table = _checked(table_file, read_toml(table_file))
    return [open_phone(source) or open_source(source, size_px) for source in sources], table


def _open_bundle(path: Path, table_file: Path | None) -> tuple[list[FrameSource], Table]:
    bundle, inside = load_bundle(path), path / TABLE
    if table_file:
        table = _checked(table_file, read_toml(table_file))
    else:
        table = _checked(inside, parse_toml(inside, decode_text(inside, bundle.table_toml)))
    if bundle.frame is None:
        raise FileProblem(path, f"it was saved with no picture. {bundle.trouble}".strip())
    return [BundledFrame(str(path), bundle.frame)], table


def _checked(path: Path, data: Data) -> Table:
    table = table_from(path, data)
    for doubt in unit_doubts_in(path, data):
        say(doubt, err=True)
    return table
