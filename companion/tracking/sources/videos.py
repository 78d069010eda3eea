"""A video file as a source that gives every whole frame, in order, and says which it had to skip."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path
from typing import cast

import av
from av.container import InputContainer

from companion.tracking.frames import Frame, Skipped, SourceError
from companion.tracking.sources.decoding import VIDEO_FORMATS, Decoder, NoVideo, PacketOrLoss

USUAL_FPS = 30
OPTIONS = {
    "protocol_whitelist": "file",
    "format_whitelist": VIDEO_FORMATS,
    "fflags": "+sortdts",  # reads an AVI by its index, which keeps its times right after damage
}
MOST_ERRORS_IN_A_ROW = 1000  # a reader that gets no further is at the end of what can be read
# For the kinds that are read without an index: the bytes that each byte of a packet takes, and more than
# they ever put between two packets.
PACKING = {"matroska": (1, 2048), "mpegts": (192 / 184, 16384)}
SHORT_BY_S = 0.5  # a whole file's stated length can be out by less than this


class VideoFile:
    live = False
    camera_id = None

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._path = path
        self._frames: Generator[Frame, None, None] | None = None

    def read(self) -> Frame | None:
        self._frames = self._frames or self._play()
        try:
            return next(self._frames, None)
        except SourceError:
            self.close()
            raise

    def close(self) -> None:
        if self._frames:
            self._frames.close()
        self._frames = None

    def _play(self) -> Generator[Frame, None, None]:
        try:
            # Absolute, or FFmpeg would take a name with a colon in it for an address.
            path = str(self._path.absolute())
            with av.open(path, container_options=OPTIONS, metadata_errors="replace") as container:
                yield from _frames(container, Decoder(self.name, container, live=False))
        except (av.FFmpegError, NoVideo) as error:
            raise SourceError(
                f"{self.name} is not a picture or a video that can be read. "
                "Use a JPEG, PNG or HEIC photo or an MP4 video; if it is one, copy it again."
            ) from error


def _frames(container: InputContainer, decoder: Decoder) -> Iterator[Frame]:
    """One behind the decoder, so that the last frame can tell of what is missing after it."""
    demuxer = _Demuxer(container, decoder.stream)
    frame_s, last, lost = demuxer.frame_s, None, False
    for decoded in decoder.frames(demuxer.packets()):
        if decoded is None:
            lost = True
            continue
        due_s = last.time_s + frame_s if last else 0.0
        time_s = due_s if decoded.pts is None else demuxer.seconds(decoded.pts)
        if last:
            yield last
            time_s = time_s if time_s > last.time_s else due_s
        skipped = (_skipped(due_s, time_s, frame_s),) if lost else ()
        last, lost = Frame(decoder.pixels(decoded), time_s, skipped=skipped), False
    if last is None:
        raise NoVideo
    if lost or demuxer.stated_s - demuxer.reached_s > SHORT_BY_S:
        rest = _skipped(last.time_s + frame_s, max(demuxer.stated_s, demuxer.reached_s), frame_s)
        last = replace(last, skipped=(*last.skipped, rest))
    yield last


def _skipped(start_s: float, end_s: float, frame_s: float) -> Skipped:
    end_s = max(end_s, start_s + frame_s)
    return Skipped(start_s, end_s, round((end_s - start_s) / frame_s))


class _Demuxer:
    """Reads past damage, and notices it where FFmpeg steps over it without a word."""

    def __init__(self, container: InputContainer, stream: av.VideoStream) -> None:
        self._container, self._stream = container, stream
        self._kind = container.format.name.split(",")[0]
        self.frame_s = 1 / float(stream.guessed_rate or USUAL_FPS)
        self.start_s = float((stream.start_time or 0) * (stream.time_base or 0))
        self.reached_s = 0.0  # by any stream, since the sound may outlast the picture
        self.stated_s = self._stated_length_s()

    def seconds(self, pts: int) -> float:
        """Converts by the stream's time base, since a decoder's last frames have none of their own."""
        return float(pts * (self._stream.time_base or 0)) - self.start_s

    def packets(self) -> Iterator[PacketOrLoss]:
        """None where some are missing."""
        overhead, most_between = PACKING.get(self._kind, (0, 0))
        end_byte, hole, video_s = 0.0, False, 0.0
        for packet in self._all_packets():
            if packet is None:
                yield None
                continue
            if overhead:
                hole |= (packet.pos or 0) - end_byte > most_between and end_byte > 0
                end_byte = max(end_byte, packet.pos or 0) + packet.size * overhead
            start_s, end_s = self._span_s(packet)
            self.reached_s = max(self.reached_s, end_s)
            if packet.stream is self._stream:
                # Either alone is innocent: containers pad, and phones drop frames in dim light.
                if hole and start_s - video_s > self.frame_s / 2:
                    yield None
                hole, video_s = False, max(video_s, end_s)
                yield packet

    def _all_packets(self) -> Iterator[PacketOrLoss]:
        errors = 0
        while errors < MOST_ERRORS_IN_A_ROW:
            try:
                for packet in self._container.demux():
                    errors = 0
                    yield cast(PacketOrLoss, packet)
                return
            except av.FFmpegError:
                errors += 1
                yield None

    def _span_s(self, packet: "av.Packet[av.VideoStream]") -> tuple[float, float]:
        # B-frames make the times of showing jump about. Matroska keeps no others.
        ticks = packet.dts if self._kind == "mpegts" else packet.pts
        if ticks is None or packet.time_base is None:
            return 0.0, 0.0
        start_s = float(ticks * packet.time_base) - self.start_s
        return start_s, start_s + (float((packet.duration or 0) * packet.time_base) or self.frame_s)

    def _stated_length_s(self) -> float:
        """The length in the file's header. Zero for the kinds whose length FFmpeg only estimates."""
        if self._kind == "avi":
            return float(self._stream.frames * (self._stream.time_base or 0))
        return (
            (self._container.duration or 0) / av.time_base - self.start_s
            if self._kind in ("mov", "matroska")
            else 0
        )
