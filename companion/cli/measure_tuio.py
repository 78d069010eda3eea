"""`companion measure --tuio`."""

from collections.abc import Iterator

from companion.cli.measure_ranges import MeasuredFrame
from companion.feed.surface import AnchoredSurface
from companion.feed.table_state import state_of_snapshot
from companion.feed.tuio import TuioSender
from companion.geometry.table import Table


def sent_as_tuio(
    measurements: Iterator[MeasuredFrame], table: Table, sender: TuioSender, *, live: bool
) -> Iterator[MeasuredFrame]:
    sender.clears_at_the_end = live  # a photo's figures would be gone before anyone saw them
    surface = AnchoredSurface()
    for each in measurements:
        sender.send(state_of_snapshot(each.snapshot, table.toys, surface), each.frame.time_s)
        yield each
