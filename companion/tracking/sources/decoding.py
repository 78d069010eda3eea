"""From a video's packets to upright pictures with square pixels, leaving out those that damage has spoilt."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import TypeAlias, cast

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.video.frame import PictureType
from av.video.reformatter import ColorRange, VideoReformatter

from companion.tracking.frames import Pixels, SourceError
from companion.tracking.sources.picture_limits import MOST_PIXEL_ASPECT, MOST_VIDEO_MEGAPIXELS, check_size

PacketOrLoss: TypeAlias = "av.Packet[av.VideoStream] | None"

# Playlists name other files and hosts, and FFmpeg will play a text file as a film of a scrolling terminal.
VIDEO_FORMATS = ",".join(sorted(av.formats_available - {"hls", "dash", "concat", "imf", "sdp", "tty"}))
# These decoders pass over damage in silence unless told not to. The others flag the frame.
SILENT_CODECS = ("mjpeg", "hevc")
MOST_B_FRAMES = 16  # in a row
MOST_AWAITED = 64  # more frames than any decoder holds
ROTATIONS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}


class NoVideo(Exception):
    """The container holds nothing that can be decoded as video."""


class Decoder:
    def __init__(self, name: str, container: InputContainer, live: bool) -> None:
        stream = container.streams.best("video")
        if not isinstance(stream, av.VideoStream) or not stream.codec_context:
            raise NoVideo
        self.stream, self._name, self._codec = stream, name, stream.codec_context
        if stream.width > 0:
            check_size(name, stream.width, stream.height, MOST_VIDEO_MEGAPIXELS)
        self._codec.thread_type = "SLICE" if live else "AUTO"  # threads by frame would each hold one back
        if self._codec.name in SILENT_CODECS:
            self._codec.options = {"err_detect": "explode"}
        self._first_aspect = self._codec.sample_aspect_ratio
        self._reformatter = VideoReformatter()
        self._live = live
        self._awaited: list[int] = []  # the times of frames that have gone in and not come out
        self._doubtful: set[int] = set()  # those that were awaited when decoding failed

    def frames(self, packets: Iterator[PacketOrLoss]) -> Iterator[av.VideoFrame | None]:
        """None, coming in or going out, marks a place where something was lost.

        Frames are drawn on top of earlier ones, so until the next key frame a toy that moved during the
        loss would still show where it was. None of those is given.
        """
        spoilt = False
        group: list[av.VideoFrame] = []  # B-frames, and the frame after them on which they also rest
        # The frame in which damage begins can pass for whole, so a file's groups wait for the next.
        held: list[av.VideoFrame] = []
        for frame in self._decoded(packets):
            if frame is None or frame.is_corrupt:
                spoilt, group, held = True, [], []
                yield None
            elif frame.key_frame or not spoilt:
                spoilt = False
                group.append(frame)
                if frame.pict_type != PictureType.B or len(group) > MOST_B_FRAMES:
                    yield from group if self._live else held
                    group, held = [], [] if self._live else group
        yield from held + group

    def pixels(self, frame: av.VideoFrame) -> Pixels:
        aspect = float(self._pixel_aspect())
        # The coarser direction is enlarged, so that no detail is lost.
        size = round(frame.width * max(aspect, 1)), round(frame.height / min(aspect, 1))
        check_size(self._name, *size, MOST_VIDEO_MEGAPIXELS)
        pixels: cv2.typing.MatLike = np.ascontiguousarray(self._as_bgr(frame).to_ndarray(), np.uint8)
        if size != (frame.width, frame.height):
            pixels = cv2.resize(pixels, size, interpolation=cv2.INTER_CUBIC)
        if (rotation := ROTATIONS.get(frame.rotation % 360)) is not None:
            pixels = cv2.rotate(pixels, rotation)
        return cast(Pixels, pixels)

    def _as_bgr(self, frame: av.VideoFrame) -> av.VideoFrame:
        # Before version 17, PyAV heeds a frame's range and colour matrix only if the two ranges given differ.
        # BGR always has the full range, whichever is asked for.
        full, limited = ColorRange.JPEG, ColorRange.MPEG
        source, other = (full, limited) if frame.color_range == full else (frame.color_range, full)
        return self._reformatter.reformat(
            frame, format="bgr24", src_color_range=source, dst_color_range=other
        )

    def _decoded(self, packets: Iterator[PacketOrLoss]) -> Iterator[av.VideoFrame | None]:
        for packet in packets:
            if packet is None or packet.is_corrupt:
                yield from self._drained()
                yield None
            elif packet.size:
                if packet.pts is not None and not packet.is_discard:
                    self._awaited.append(packet.pts)
                yield from self._step(packet)
        yield from self._drained()

    def _step(self, packet: PacketOrLoss) -> Iterator[av.VideoFrame | None]:
        """A failure is told out of order, so its place is found by the frames that then never come."""
        try:
            frames = self._codec.decode(packet)
        except av.FFmpegError:
            frames, self._doubtful = [], set(self._awaited)
            if not self._doubtful:  # a raw stream has no times to go by
                yield None
        for frame in frames:
            pts = math.inf if frame.pts is None else frame.pts
            lost = [at for at, each in enumerate(self._awaited) if each < pts and each in self._doubtful]
            if lost:
                yield None
            # Damage begins in the packet before the first that fails, which may be this key frame's.
            suspect = bool(lost) and pts in self._awaited[: lost[0]]
            self._doubtful = {each for each in self._doubtful if each > pts}
            self._awaited = [each for each in self._awaited if each > pts][-MOST_AWAITED:]
            yield None if suspect else frame

    def _drained(self) -> Iterator[av.VideoFrame | None]:
        """The frames that the decoder still holds. It is then ready to start afresh."""
        yield from self._step(None)
        if self._doubtful:
            yield None
        self._awaited, self._doubtful = [], set()
        self._codec.flush_buffers()

    def _pixel_aspect(self) -> Fraction:
        # The container's word outranks the codec's, but only the codec's can change on the way.
        now = self._codec.sample_aspect_ratio
        aspect = (self.stream.sample_aspect_ratio if now == self._first_aspect else now) or Fraction(1)
        if max(aspect, 1 / aspect) > MOST_PIXEL_ASPECT:
            raise SourceError(
                f"{self._name} says that its pixels are {aspect.numerator} wide to {aspect.denominator} "
                f"high, beyond the limit of {MOST_PIXEL_ASPECT} to 1. Record it with square pixels."
            )
        return aspect
