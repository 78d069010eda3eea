"""What a phone sends, and its limits. An update is a line of JSON, then the changed tiles as one JPEG."""

import io
import math
from enum import StrEnum
from http import HTTPStatus
from typing import Annotated

import numpy as np
from PIL import JpegImagePlugin
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from companion.tracking.frames import Pixels
from companion.tracking.sources.picture_limits import LEAST_SIDE_PX

TILE_PX = 32  # a multiple of JPEG's blocks, so that neighbours in a sheet of tiles do not smear each other
MOST_SIDE_PX = 4096
MOST_TILES = (MOST_SIDE_PX // TILE_PX) ** 2
MOST_UPDATE_BYTES = 12_000_000
MOST_HEADER_BYTES = 200_000
MOST_GAIN = 2.0

_Side = Annotated[int, Field(ge=LEAST_SIDE_PX, le=MOST_SIDE_PX)]
_Run = tuple[Annotated[int, Field(ge=0)], Annotated[int, Field(ge=1)]]  # the first tile, and how many


class Refusal(Exception):
    """Of one request. Nothing has changed."""

    def __init__(self, status: HTTPStatus, why: str) -> None:
        super().__init__(why)
        self.status = status


class CameraState(StrEnum):
    MOVING = "moving"  # with this update, the table has the picture of this moment
    RESTING = "resting"  # and it will hold until the next update
    BEHIND = "behind"  # the table's picture is out of date
    HIDDEN = "hidden"  # the page is out of sight
    NO_CAMERA = "no_camera"


class Battery(BaseModel):
    level: Annotated[float, Field(ge=0, le=1)]
    charging: bool


class Update(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    state: CameraState
    base: Annotated[int, Field(ge=0, le=2**53)] = 0  # counts the page's updates with tiles before this one
    size_px: tuple[_Side, _Side] = (LEAST_SIDE_PX, LEAST_SIDE_PX)
    runs: Annotated[tuple[_Run, ...], Field(max_length=MOST_TILES // 2)] = ()  # in reading order
    gain: Annotated[float, Field(ge=1 / MOST_GAIN, le=MOST_GAIN)] = 1.0  # over the last whole picture's
    lens: Annotated[str, Field(max_length=200)] = ""
    battery: Battery | None = None

    @property
    def grid(self) -> tuple[int, int]:
        """Columns and rows."""
        return math.ceil(self.size_px[0] / TILE_PX), math.ceil(self.size_px[1] / TILE_PX)

    @property
    def tile_count(self) -> int:
        return sum(count for _, count in self.runs)

    @property
    def is_whole(self) -> bool:
        return self.tile_count == math.prod(self.grid)

    @property
    def sheet_px(self) -> tuple[int, int]:
        """The tiles are packed in order, into rows as wide as the picture's."""
        columns = self.grid[0]
        return columns * TILE_PX, math.ceil(self.tile_count / columns) * TILE_PX


def parse_update(body: bytes) -> tuple[Update, bytes]:
    """With its JPEG, which is not yet looked at. Raises Refusal."""
    header, _, jpeg = body.partition(b"\n")
    if len(header) > MOST_HEADER_BYTES:
        raise _malformed("Its first line is too long.")
    try:
        update = Update.model_validate_json(header)
    except ValidationError:
        raise _malformed("Its first line is not an update within the limits.") from None
    end = 0
    for first, count in update.runs:
        if first < end or (end := first + count) > math.prod(update.grid):
            raise _malformed("Its tiles overlap, or lie outside the picture.")
    if bool(jpeg) != bool(update.runs):
        raise _malformed("Tiles and their JPEG must come together.")
    return update, jpeg


def decode_sheet(update: Update, jpeg: bytes) -> Pixels:
    """Its size is checked before it is decoded. Raises Refusal."""
    try:
        with JpegImagePlugin.JpegImageFile(io.BytesIO(jpeg)) as image:
            # A progressive one can take any time to decode, and no browser makes one.
            if image.size != update.sheet_px or image.mode != "RGB" or image.info.get("progressive"):
                raise _malformed("Its JPEG is not a plain colour one of the size that its tiles need.")
            return np.frombuffer(image.tobytes("raw", "BGR"), np.uint8).reshape(image.height, image.width, 3)
    except (OSError, SyntaxError, ValueError):
        raise _malformed("Its JPEG is damaged.") from None


def _malformed(why: str) -> Refusal:
    return Refusal(HTTPStatus.BAD_REQUEST, why)
