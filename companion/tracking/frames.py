"""What a camera gives, and what every source of pictures offers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Pixels: TypeAlias = NDArray[np.uint8]  # rows, columns, then blue, green and red
Properties: TypeAlias = Mapping[str, str | float | bool]  # of a source, fit for JSON, with no password


@dataclass(frozen=True, eq=False)
class Frame:
    pixels: Pixels
    time_s: float
    focal_35mm: float | None = None  # the lens's 35 mm equivalent focal length, if a photo's EXIF gives it
    camera_id: str | None = None  # the same for one physical camera at every sitting; None for a file


class SourceError(Exception):
    """A source gives no pictures. The message names it, and the cure."""


class FrameSource(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def live(self) -> bool:
        """True when it keeps its own pace and has no end, as a camera does; False for a file."""

    def read(self) -> Frame | None:
        """Waits for the next frame; None after the last. Opens the source on first use.

        After a SourceError, calling it again opens the source afresh.
        """

    def close(self) -> None: ...
