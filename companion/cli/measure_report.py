"""A measurement in print: JSON for programs, and a table for people."""

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table

from companion.cli.measure_ranges import DECIMALS, RULE_ON_GAP, MeasuredFrame, MeasuredRange
from companion.cli.terminal import cell
from companion.games.view import Tone
from companion.games.wording import counted
from companion.geometry.figures import MeasuredFigure
from companion.geometry.gaps import Gap
from companion.geometry.lengths import Units
from companion.tracking.advice import listed
from companion.tracking.frames import Skipped

TONE_STYLES = {Tone.BAD: "bold red", Tone.WARNING: "yellow", Tone.GOOD: "green"}


def as_json(measurement: MeasuredFrame) -> dict[str, object]:
    return {
        "frame": measurement.number,
        "figures": [_figure_json(figure) for figure in measurement.figures],
        "pairs": [
            {
                "a": each.a.shape.marker,
                "b": each.b.shape.marker,
                "gap": each.gap.inches,
                "uncertainty": each.gap.uncertainty,
                "band": each.ruling.band,
                "modifier": each.ruling.modifier,
                "close_call": each.ruling.close_call,
            }
            for each in measurement.ranges
        ],
        "advice": [
            {"kind": advice.kind, "message": advice.message, "markers": advice.markers}
            for advice in measurement.snapshot.advice
        ],
        "skipped": [
            {"start_s": round(each.start_s, 3), "end_s": round(each.end_s, 3), "frames": each.frames}
            for each in measurement.frame.skipped
        ],
    }


def _figure_json(figure: MeasuredFigure) -> dict[str, object]:
    centre, reading = figure.placed.pose, figure.reading
    return {
        "marker": figure.shape.marker,
        "name": figure.name,
        "x": round(centre.x, DECIMALS),
        "y": round(centre.y, DECIMALS),
        "heading": round(centre.heading, 1) % 360,
        "height": round(reading.height, 2),
        "seen": reading.seen,
        "at_rest": reading.at_rest,
        "fallen": reading.fallen,
    }


def skipped_in_words(skipped: Skipped) -> str:
    return (
        f"Skipped {skipped.start_s:.2f} s to {skipped.end_s:.2f} s, "
        f"about {counted(skipped.frames, 'frame')}: the video is damaged or cut short there."
    )


def gap_in_words(each: MeasuredRange, units: Units) -> str:
    return units.say_finely(units.rounded(each.gap.inches, lambda inches: RULE_ON_GAP(Gap(inches)), 2))


def ruling_in_words(each: MeasuredRange) -> str:
    band, modifier = each.ruling.band, each.ruling.modifier
    words = f"{band} {modifier:+}".replace("-", "−") if modifier else band
    return words + ", close call" * each.ruling.close_call


def as_text(measurement: MeasuredFrame, units: Units) -> RenderableType:
    snapshot, figures = measurement.snapshot, measurement.figures
    parts: list[RenderableType] = [_range_table(measurement.ranges, units)] if measurement.ranges else []
    if measurement.surveyed:
        count = f"{counted(len(figures), 'figure')} and {len(snapshot.anchors)} anchors"
        parts.append(
            cell(f"{count}. {'Gaps run edge to edge.' if measurement.ranges else 'A range takes two.'}")
        )
    if measurement.surveyed and measurement.absent:
        parts.append(cell(f"Not seen: {listed(measurement.absent)}.", style="dim"))
    return Group(*parts, *(cell(advice.message, style="yellow") for advice in snapshot.advice))


def _range_table(ranges: list[MeasuredRange], units: Units) -> Table:
    table = Table("From", "To", box=box.SIMPLE_HEAD)
    table.add_column("Gap", justify="right", no_wrap=True)
    table.add_column("Give or take", justify="right", style="dim", no_wrap=True)
    table.add_column("Ruling")
    for each in sorted(ranges, key=lambda each: each.gap.inches):
        table.add_row(
            *(cell(figure.name + " (covered)" * (not figure.reading.seen)) for figure in (each.a, each.b)),
            gap_in_words(each, units),
            units.say_finely(max(each.gap.uncertainty, 0.01)),
            cell(ruling_in_words(each), style=TONE_STYLES.get(each.ruling.tone, "")),
        )
    return table
