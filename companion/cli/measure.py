"""`companion measure`: the ranges between the figures in a photo, a video, a stream or a webcam."""

import itertools
import json
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import click
from rich.console import Console
from rich.live import Live

from companion.cli.measure_input import open_input
from companion.cli.measure_picture import check_picture_path, save_picture
from companion.cli.measure_report import as_json, as_text, skipped_in_words
from companion.cli.measurement import MeasuredFrame, RangeFinder
from companion.cli.terminal import say
from companion.geometry.lengths import Units
from companion.geometry.table import Table
from companion.storage.errors import FileProblem
from companion.tracking.frames import Frame, FrameSource, SourceError
from companion.tracking.mirror import flipped
from companion.tracking.picture_sizes import BEST, SizePx, falls_short, parse_size, say_pixels
from companion.tracking.tracker import Tracker

SAMPLE = Path(__file__).with_name("sample")
RETRY_S = 0.5
SMALL_PICTURE_CURE = "A webcam may have no more, or need a USB 3 socket. A phone’s size is set in its app."


def _parsed_size(_context: click.Context, _option: click.Parameter, text: str) -> SizePx | None:
    try:
        return parse_size(text)
    except ValueError as refusal:
        raise click.BadParameter(str(refusal)) from refusal


@click.command("measure")
@click.argument("source", required=False)
@click.option("--table", "table_file", type=Path, metavar="FILE", help="The anchors and figures to look for.")
@click.option("--json", "json_lines", is_flag=True, help="Print one line of JSON for each frame.")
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
def command(
    source: str | None,
    table_file: Path | None,
    json_lines: bool,
    picture: Path | None,
    frames: int | None,
    cm: bool,
    size_px: SizePx | None,
) -> None:
    """Measure the ranges between figures.

    SOURCE is a photo, a video file, a stream's address, a webcam's number or name, or a support bundle,
    which needs no --table. With no arguments, a sample photo is measured. Ctrl-C stops a camera or a stream.
    """
    if source is None and table_file is None:
        source, table_file = str(SAMPLE / "photo.jpg"), SAMPLE / "table.toml"
        say(f"Measuring the sample in {SAMPLE}", err=True)
    units = Units.CENTIMETRES if cm else Units.INCHES
    try:
        opened, table = open_input(source, table_file, size_px)
        with closing(opened):
            if picture:
                check_picture_path(picture, opened.name)
            measurements = itertools.islice(_measure(opened, table, size_px), frames)
            last = _print_json(measurements, opened.live) if json_lines else _follow(measurements, units)
    except (FileProblem, SourceError) as problem:
        raise click.ClickException(str(problem)) from problem
    if last is None:
        raise click.Abort
    if not last.surveyed:
        raise click.ClickException(" ".join([f"{opened.name}:", *(a.message for a in last.snapshot.advice)]))
    if not json_lines:
        Console().print(as_text(last, units))
    if picture:
        save_picture(picture, last, units)


def _measure(source: FrameSource, table: Table, asked_px: SizePx | None) -> Iterator[MeasuredFrame]:
    tracker, finder = Tracker(table), RangeFinder(table)
    number = -1
    for frame in _frames(source):
        if number < 0 and source.live and asked_px and falls_short(frame.size_px, asked_px):
            sizes = f"{say_pixels(frame.size_px)}, not the {say_pixels(asked_px)} that was asked for"
            say(f"{source.name} gives {sizes}. {SMALL_PICTURE_CURE}", err=True)
        # A frame keeps its number in the file, whatever was skipped before it.
        number += 1 + sum(each.frames for each in frame.skipped if each.start_s <= frame.time_s)
        for each in frame.skipped:
            say(f"{source.name}: {skipped_in_words(each)}", err=True)
        snapshot = tracker.step(frame)
        if tracker.view.mirrored:
            frame = flipped(frame)
        yield MeasuredFrame(number, frame, snapshot, tracker.view.camera, *finder.find(snapshot))


def _frames(source: FrameSource) -> Iterator[Frame]:
    """A camera that has worked once is waited for when it drops out."""
    worked, trouble = False, ""
    while True:
        try:
            frame = source.read()
        except SourceError as error:
            if not (worked and source.live):
                raise
            if str(error) != trouble:
                say(f"{error} Trying again.", err=True)
            trouble = str(error)
            time.sleep(RETRY_S)
            continue
        if frame is None:
            return
        worked, trouble = True, ""
        yield frame


def _print_json(measurements: Iterator[MeasuredFrame], live: bool) -> MeasuredFrame | None:
    last, waiting = None, []
    with suppress(KeyboardInterrupt):
        for last in measurements:
            waiting.append(json.dumps(as_json(last)))
            # A file in which nothing can ever be measured gives its error and nothing else.
            if live or last.surveyed:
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
