"""How large and how small a picture may be."""

from companion.tracking.frames import SourceError

MOST_PHOTO_MEGAPIXELS = 65  # phones save 12 to 64
MOST_PHOTO_MEGABYTES = 400
MOST_VIDEO_MEGAPIXELS = 36  # 8K
MOST_PIXEL_ASPECT = 3  # anamorphic video goes to 2
LEAST_SIDE_PX = 64


def check_size(name: str, width: int, height: int, most_megapixels: int, subject: str = "a marker") -> None:
    if width * height > most_megapixels * 1e6:
        raise SourceError(
            f"{name} is {width} × {height} pixels, over the limit of {most_megapixels} megapixels. "
            "Choose a smaller picture size."
        )
    if min(width, height) < LEAST_SIDE_PX:
        raise SourceError(
            f"{name} is only {width} × {height} pixels, too small to show {subject}. "
            "Use the full-size picture."
        )
