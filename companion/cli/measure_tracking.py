"""Runs `companion measure`'s sources through a tracker, and says on the side what happens to them."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.cli.measure_lockstep import RETRY_S, moments
from companion.cli.measure_ranges import MeasuredFrame, RangeFinder
from companion.cli.measure_report import skipped_in_words
from companion.cli.terminal import say
from companion.geometry.table import Table
from companion.tracking.frames import Frame, FrameSource, Skipped, SourceError
from companion.tracking.joint_tracker import JointTracker
from companion.tracking.mirror import flipped
from companion.tracking.sources.picture_sizes import SizePx, falls_short, say_pixels
from companion.tracking.tracker import Tracker

SMALL_PICTURE_CURE = "A webcam may have no more, or need a USB 3 socket. A phone’s size is set in its app."


def measure(sources: Sequence[FrameSource], table: Table, asked_px: SizePx | None) -> Iterator[MeasuredFrame]:
    return _one(sources[0], table, asked_px) if len(sources) == 1 else _several(sources, table, asked_px)


def _one(source: FrameSource, table: Table, asked_px: SizePx | None) -> Iterator[MeasuredFrame]:
    tracker, finder, commentary = Tracker(table), RangeFinder(table), _Commentary(source, asked_px)
    number = -1
    for frame in _frames(source, commentary):
        # A frame keeps its number in the file, whatever was skipped before it.
        number += 1 + sum(each.frames for each in frame.skipped if each.start_s <= frame.time_s)
        snapshot = tracker.step(frame)
        if tracker.view.mirrored:
            frame = flipped(frame)
        yield MeasuredFrame(number, frame, snapshot, tracker.view.camera, *finder.find(snapshot))


def _several(
    sources: Sequence[FrameSource], table: Table, asked_px: SizePx | None
) -> Iterator[MeasuredFrame]:
    tracker, finder = JointTracker(table, [source.name for source in sources]), RangeFinder(table)
    commentaries, time_s = [_Commentary(source, asked_px) for source in sources], 0.0
    for number, moment in enumerate(moments(sources)):
        skipped: list[Skipped] = []
        for camera, news in moment:
            if isinstance(news, str):
                commentaries[camera].on_trouble(news)
                tracker.lose(camera, news)
            else:
                commentaries[camera].on_frame(news)
                tracker.see(camera, news)
                skipped, time_s = [*skipped, *news.skipped], max(time_s, news.time_s)
        snapshot, output = tracker.conclude(time_s), tracker.output
        if output.frame:
            frame = replace(output.frame, skipped=tuple(skipped))
            yield MeasuredFrame(
                number, frame, snapshot, output.camera, *finder.find(snapshot), output.cameras
            )


class _Commentary:
    def __init__(self, source: FrameSource, asked_px: SizePx | None) -> None:
        self._source, self._asked_px = source, asked_px
        self.worked, self._trouble = False, ""

    def on_frame(self, frame: Frame) -> None:
        source, asked_px = self._source, self._asked_px
        if not self.worked and source.live and asked_px and falls_short(frame.size_px, asked_px):
            sizes = f"{say_pixels(frame.size_px)}, not the {say_pixels(asked_px)} that was asked for"
            say(f"{source.name} gives {sizes}. {SMALL_PICTURE_CURE}", err=True)
        for each in frame.skipped:
            say(f"{source.name}: {skipped_in_words(each)}", err=True)
        self.worked, self._trouble = True, ""

    def on_trouble(self, trouble: str) -> None:
        if trouble != self._trouble and self._source.live:
            say(f"{trouble} Trying again.", err=True)
        self._trouble = trouble


def _frames(source: FrameSource, commentary: _Commentary) -> Iterator[Frame]:
    """A camera that has worked once is waited for when it drops out."""
    while True:
        try:
            frame = source.read()
        except SourceError as error:
            if not (commentary.worked and source.live):
                raise
            commentary.on_trouble(str(error))
            time.sleep(RETRY_S)
            continue
        if frame is None:
            return
        commentary.on_frame(frame)
        yield frame
