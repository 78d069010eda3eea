from io import BytesIO
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import ExifTags, Image

from companion.geometry.footprint import Footprint
from companion.geometry.pose import Point, Pose
from companion.geometry.table import Shape
from companion.printing.base_cards import base_card_shape
from companion.setup.portrait_crop import WORKING_SIDE_PX, Crop, crop_around, crop_of_photo
from companion.storage.errors import FileProblem
from companion.virtual.camera import SimulatedCamera, SimulatedLens


def photo(size=(300, 200), kind="JPEG", orientation=1):
    """Red at the left and blue at the right, as it is stored."""
    picture, exif, file = Image.new("RGB", size, "blue"), Image.Exif(), BytesIO()
    picture.paste("red", (0, 0, size[0] // 2, size[1]))
    exif[ExifTags.Base.Orientation] = orientation
    picture.save(file, kind, exif=exif.tobytes())
    return file.getvalue()


def is_red(image, across, down):
    red, _, blue = image.getpixel((int(across * image.width), int(down * image.height)))
    return red > 200 and blue < 60


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
@pytest.mark.parametrize(("orientation", "red_at"), [(1, (0.1, 0.5)), (3, (0.9, 0.5)), (6, (0.5, 0.1))])
def test_a_photo_is_turned_upright(kind, orientation, red_at):
    image = crop_of_photo(Path("a"), photo(kind=kind, orientation=orientation)).image()
    assert is_red(image, *red_at) and not is_red(image, 1 - red_at[0], 1 - red_at[1])


def test_a_large_photo_is_shrunk():
    assert crop_of_photo(Path("a"), photo((3000, 2000))).pixels.shape[1] == WORKING_SIDE_PX


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "it cannot be read as a picture"),
        (b"Name,Size", "it cannot be read as a picture"),
        (photo()[:900], "it cannot be read as a picture"),
        (photo((40, 40)), "it is only 40 × 40 pixels, too small to show a toy"),
    ],
    ids=["empty", "text", "cut short", "tiny"],
)
def test_what_is_no_photo_is_refused_in_words(data, reason):
    with pytest.raises(FileProblem, match=f"^jazz.jpg: {reason}"):
        crop_of_photo(Path("jazz.jpg"), data)


@pytest.mark.parametrize("seed", range(10))
def test_a_crop_stays_a_square_inside_its_picture(seed):
    rng = Random(seed)
    crop = Crop.largest(np.zeros((rng.randint(20, 300), rng.randint(20, 300), 3), np.uint8))
    for _ in range(30):
        moved = crop.at(Point(rng.uniform(-400, 400), rng.uniform(-400, 400)), crop.side_px)
        crop = rng.choice([moved, crop.zoomed(rng.uniform(0.3, 3)), crop.turned()])
        assert crop.image().size == (int(crop.side_px),) * 2


def test_turning_keeps_the_same_part_of_the_picture():
    pixels = np.random.default_rng(1).integers(0, 256, (100, 160, 3), np.uint8)
    crop = Crop.largest(pixels).at(Point(120, 40), 60)
    assert crop.turned().image().tobytes() == crop.image().rotate(-90).tobytes()


@pytest.mark.parametrize("tilt", [0, 25, 50])
@pytest.mark.parametrize("on_card", [False, True])
def test_the_cut_holds_the_whole_toy_and_little_else(tilt, on_card):
    rng, pixels, tall = Random(tilt), np.zeros((1080, 1920, 3), np.uint8), 5.0
    camera = SimulatedCamera.aimed(SimulatedLens((1920, 1080), 70), 50, tilt)
    shape = (
        base_card_shape(1, Footprint(3, 4)) if on_card else Shape(1, height=tall, footprint=Footprint(3, 4))
    )

    half = shape.size / 2

    def seen(points, height):
        return camera.project(np.array([(*point, height) for point in points]))

    for _ in range(20):
        pose = Pose(rng.uniform(-18, 18), rng.uniform(-7, 7), rng.uniform(0, 360))
        corners = [
            Pose(*pose.ahead(up * half).point, pose.heading - 90).ahead(right * half).point
            for right, up in ((-1, 1), (1, 1), (1, -1), (-1, -1))
        ]
        outline = [Point(*corner) for corner in seen(corners, shape.height)]
        toy = np.vstack([seen(shape.placed(pose).outline(), height) for height in (0, tall)])
        crop = crop_around(pixels, outline, shape, shape.height)
        assert (toy.min(axis=0) >= crop.box[:2]).all() and (toy.max(axis=0) <= crop.box[2:]).all()
        assert crop.side_px < 1.6 * np.ptp(toy, axis=0).max()
