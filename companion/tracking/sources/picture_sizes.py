"""The sizes that a webcam is asked for, and their names."""

import re
from typing import TypeAlias

from companion.tracking.sources.picture_limits import LEAST_SIDE_PX, MOST_VIDEO_MEGAPIXELS

SizePx: TypeAlias = tuple[int, int]  # width and height

BEST = "best"
USUAL_SIZE = "1080p"
NAMED_SIZES = {"720p": (1280, 720), "1080p": (1920, 1080), "1440p": (2560, 1440), "4K": (3840, 2160)}


def parse_size(text: str) -> SizePx | None:
    """None for the best that the camera has. Raises ValueError, in words for the player."""
    word = text.strip().casefold()
    named = {BEST: None, **{name.casefold(): size for name, size in NAMED_SIZES.items()}}
    if word in named:
        return named[word]
    if not (sides := re.fullmatch(r"([0-9]{1,6}) ?[x×] ?([0-9]{1,6})", word)):
        raise ValueError(f"A camera’s size is {BEST}, {', '.join(NAMED_SIZES)}, or pixels as in 1600x1200.")
    width, height = int(sides[1]), int(sides[2])
    if min(width, height) < LEAST_SIDE_PX or width * height > MOST_VIDEO_MEGAPIXELS * 1e6:
        raise ValueError(
            f"A camera’s size is at least {LEAST_SIDE_PX} pixels each way, "
            f"and at most {MOST_VIDEO_MEGAPIXELS} megapixels."
        )
    return width, height


def say_pixels(size: SizePx) -> str:
    return f"{size[0]} × {size[1]}"


def size_name(size: SizePx) -> str:
    """Such as 4K, or its pixels if it has no name."""
    return next((name for name, each in NAMED_SIZES.items() if each == size), say_pixels(size))


def falls_short(arrived: SizePx, wanted: SizePx) -> bool:
    """Compares the longer sides, which set a marker's size in pixels whichever way up the camera is."""
    return max(arrived) < max(wanted)
