"""`companion measure`: the ranges between the figures in a photo, a video, a stream or a webcam."""

import itertools
import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click
from rich.console import Console
from rich.live import Live

from companion.cli.camera_option import checked_sources
from companion.cli.measure_input import open_input
from companion.cli.measure_phones import TerminalPhones
from companion.cli.measure_picture import check_picture_path, save_picture
from companion.cli.measure_ranges import MeasuredFrame
from companion.cli.measure_report import as_json, as_text
from companion.cli.measure_tracking import measure
from companion.cli.measure_tuio import sent_as_tuio
from companion.cli.program_options import tuio_option
from companion.cli.terminal import say
from companion.feed.tuio import TuioSender
from companion.geometry.lengths import Units
from companion.storage.errors import FileProblem
from companion.tracking.frames import FrameSource, SourceError
from companion.tracking.sources.picture_sizes import BEST, SizePx, parse_size

SAMPLE = Path(__file__).with_name("sample")


def _parsed_size(_context: click.Context, _option: click.Parameter, text: str) -> SizePx | None:
    try:
        return parse_size(text)
    except ValueError as refusal:
        raise click.BadParameter(str(refusal)) from refusal


@click.command("measure")
@click.argument("sources", nargs=-1, metavar="[SOURCE]...")
@click.option("--table", "table_file", type=Path, metavar="FILE", help="The anchors and figures to look for.")
@click.option("--json", "json_lines", is_flag=True, help="Print one line of JSON for each frame or moment.")
@click.option("--picture", type=Path, metavar="OUT.png", help="Draw the ranges on the last frame.")
@click.option("--frames", type=click.IntRange(min=1), metavar="N", help="Stop after this many frames.")
@click.option("--cm", is_flag=True, help="Show centimetres. JSON stays in inches.")
@click.option(
    "--camera-size",
    "size_px",
    callback=_parsed_size,
    default=BEST,
    metavar="SIZE",
    help="What to ask a webcam for: best, 720p, 1080p, 1440p, 4K, or pixels as in 1600x1200.",
)
@tuio_option
def command(
    sources: tuple[str, ...],
    table_file: Path | None,
    json_lines: bool,
    picture: Path | None,
    frames: int | None,
    cm: bool,
    size_px: SizePx | None,
    tuio: TuioSender | None,
) -> None:
    """Measure the ranges between figures.

    SOURCE is a photo, a video file, a stream's address, a webcam's number or name, the word phone, or a
    support bundle, which needs no --table. Up to four sources may look at one table. With no arguments, a
    sample photo is measured. Ctrl-C stops a camera or a stream.
    """
    if not sources and table_file is None:
        sources, table_file = (str(SAMPLE / "photo.jpg"),), SAMPLE / "table.toml"
        say(f"Measuring the sample in {SAMPLE}", err=True)
    units = Units.CENTIMETRES if cm else Units.INCHES
    try:
        with ExitStack() as open_things:
            phones = open_things.enter_context(closing(TerminalPhones()))
            opened, table = open_input(checked_sources(sources), table_file, size_px, phones.open)
            for source in opened:
                open_things.enter_context(closing(source))
            if picture:
                check_picture_path(picture, [source.name for source in opened])
            measurements: Iterator[MeasuredFrame] = itertools.islice(measure(opened, table, size_px), frames)
            measurements = phones.telling(measurements, opened, table.anchors)
            live = any(source.live for source in opened)
            if tuio:
                measurements = sent_as_tuio(measurements, table, tuio, live=live)
            last = _print_json(measurements, live) if json_lines else _follow(measurements, units)
    except (FileProblem, SourceError) as problem:
        raise click.ClickException(str(problem)) from problem
    if last is None:
        raise click.Abort
    _refuse_unless_measured(last, opened)
    if not json_lines:
        Console().print(as_text(last, units))
    if picture:
        save_picture(picture, last, units)


def _refuse_unless_measured(last: MeasuredFrame, sources: Sequence[FrameSource]) -> None:
    if last.joined or (last.surveyed and any(source.live for source in sources)):
        return
    if last.cameras:
        troubles = (each.trouble for each in last.cameras if each.trouble)
        raise click.ClickException(" ".join(["The sources cannot be joined into one table.", *troubles]))
    raise click.ClickException(" ".join([f"{sources[0].name}:", *(a.message for a in last.snapshot.advice)]))


def _print_json(measurements: Iterator[MeasuredFrame], live: bool) -> MeasuredFrame | None:
    last, waiting, started = None, [], False
    with suppress(KeyboardInterrupt):
        for last in measurements:
            waiting.append(json.dumps(as_json(last)))
            # A file in which nothing can ever be measured gives its error and nothing else.
            if live or started or last.joined:
                started = True
                say("\n".join(waiting))
                waiting = []
    return last


def _follow(measurements: Iterator[MeasuredFrame], units: Units) -> MeasuredFrame | None:
    """On a terminal, shows the ranges as they change."""
    last = None
    with (
        suppress(KeyboardInterrupt),
        Live(transient=True, auto_refresh=False, console=Console(stderr=True)) as live,
    ):
        for each in measurements:
            changed = last and (each.number == 1 or each.snapshot.readings is not last.snapshot.readings)
            if changed and live.console.is_terminal:
                live.update(as_text(each, units), refresh=True)
            last = each
    return last
