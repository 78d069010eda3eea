import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

from companion.tracking.frames import SourceError
from companion.tracking.sources.opening import open_source

# No two corners alike, so that any turn or flip shows.
RGB = (
    np.array([[(220, 40, 40), (40, 200, 40)], [(40, 40, 220), (255, 255, 255)]], np.uint8)
    .repeat(48, 0)
    .repeat(80, 1)
)
PICTURE = Image.fromarray(RGB)
GREY = np.asarray(PICTURE.convert("L"))


def frames(path):
    return list(iter(open_source(str(path)).read, None))


def assert_shows(path, rgb):
    [frame] = frames(path)
    assert frame.pixels.dtype == np.uint8
    assert frame.pixels.shape == rgb.shape
    assert np.abs(frame.pixels[..., ::-1].astype(int) - rgb).mean() < 4


def write_video(path, codec="mp4v", count=5):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), 10, PICTURE.size)
    for number in range(count):
        writer.write(np.full_like(RGB, 40 * number))
    writer.release()
    return path


@pytest.mark.parametrize(
    "kind",
    [
        "jpg:RGB",
        "JPEG:CMYK",
        "png:RGB",
        "png:RGBA",
        "png:P",
        "webp:RGB",
        "tif:RGB",
        "tif:CMYK",
        "bmp:RGB",
        "gif:P",
        "heic:RGB",
        "avif:RGB",
    ],
)
def test_colour_photos(tmp_path, kind):
    suffix, mode = kind.split(":")
    path = tmp_path / f"Stół 桌子 100%d.{suffix}"
    PICTURE.convert(mode, palette=Image.Palette.ADAPTIVE).save(path)
    assert_shows(path, RGB)


@pytest.mark.parametrize(
    ("name", "levels"),
    [
        ("grey.jpg", GREY),
        ("16-bit.png", GREY.astype(np.uint16) * 257),
        ("12-bit.tif", GREY.astype(np.uint16) * 16),
        ("float.tif", GREY.astype(np.float32) / 255),
    ],
)
def test_grey_photos_of_any_depth(tmp_path, name, levels):
    Image.fromarray(levels).save(tmp_path / name)
    assert_shows(tmp_path / name, np.dstack([GREY] * 3))


@pytest.mark.parametrize("name", ["deep.png", "deep.tif"])
def test_16_bit_colour(tmp_path, name):
    cv2.imwrite(str(tmp_path / name), RGB[..., ::-1].astype(np.uint16) * 257)
    assert_shows(tmp_path / name, RGB)


def test_what_is_transparent_is_white_like_paper(tmp_path):
    rgba = np.dstack([RGB, np.full_like(GREY, 255)])
    rgba[48:, 80:] = 0
    Image.fromarray(rgba).save(tmp_path / "cut-out.png")
    assert_shows(tmp_path / "cut-out.png", RGB)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tif", "heic"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(2, Image.Transpose.FLIP_LEFT_RIGHT), (3, Image.Transpose.ROTATE_180), (6, Image.Transpose.ROTATE_90)],
)
def test_a_phones_rotation_is_undone(tmp_path, suffix, orientation, stored):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    PICTURE.transpose(stored).save(tmp_path / f"turned.{suffix}", exif=exif.tobytes())
    assert_shows(tmp_path / f"turned.{suffix}", RGB)


@pytest.mark.parametrize("name", ["no suffix", "really-a-photo.mp4", "really-png.jpg"])
def test_a_file_is_known_by_what_it_holds(tmp_path, name):
    PICTURE.save(tmp_path / name, "PNG")
    assert_shows(tmp_path / name, RGB)


def test_a_phones_photo_with_a_second_picture_inside_is_one_frame(tmp_path):
    PICTURE.save(tmp_path / "hdr.jpg", "MPO", save_all=True, append_images=[PICTURE.rotate(180)])
    assert_shows(tmp_path / "hdr.jpg", RGB)


def test_a_path_pasted_with_its_quotes(tmp_path):
    PICTURE.save(tmp_path / "a b.png")
    assert_shows(f'"{tmp_path / "a b.png"}"', RGB)


@pytest.mark.parametrize(
    ("name", "codec"), [("clip.mp4", "mp4v"), ("clip.avi", "MJPG"), ("clip.mkv", "MJPG")]
)
def test_a_video_gives_every_frame_with_its_time(tmp_path, name, codec):
    path = write_video(tmp_path / name, codec).rename(tmp_path / f"Stół 100% {name}")
    read = frames(path)
    assert not open_source(str(path)).live
    assert [frame.time_s for frame in read] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])
    assert [frame.pixels.mean() for frame in read] == pytest.approx([0, 40, 80, 120, 160], abs=5)


def test_a_video_filmed_upright_is_turned_upright(tmp_path):
    path = write_video(tmp_path / "portrait.mp4")
    data = bytearray(path.read_bytes())
    matrix = data.index(b"tkhd") + 44
    data[matrix : matrix + 20] = struct.pack(">5i", 0, 1 << 16, 0, -1 << 16, 0)
    path.write_bytes(data)
    assert frames(path)[0].pixels.shape == (160, 96, 3)


def test_a_raw_recording_of_a_stream_is_a_video(tmp_path):
    jpegs = (cv2.imencode(".jpg", np.full_like(RGB, level))[1].tobytes() for level in (0, 100, 200))
    (tmp_path / "saved.mjpeg").write_bytes(b"".join(jpegs))
    read = frames(tmp_path / "saved.mjpeg")
    assert [round(frame.pixels.mean(), -1) for frame in read] == [0, 100, 200]
    assert read[0].time_s < read[1].time_s < read[2].time_s


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}, {"quality": 100}])
@pytest.mark.parametrize("missing", [1, 2])
def test_a_jpeg_without_its_end_marker_is_whole(tmp_path, options, missing):
    path = tmp_path / "photo.jpg"
    PICTURE.save(path, **options)
    [whole] = frames(path)
    path.write_bytes(path.read_bytes()[:-missing])
    assert np.array_equal(frames(path)[0].pixels, whole.pixels)


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize("kept", [0.3, 0.6, 0.95, 0.995])
def test_a_jpeg_that_lacks_more_is_not_filled_in(tmp_path, progressive, kept):
    path = tmp_path / "photo.jpg"
    grain = np.random.default_rng(0).integers(256, size=RGB.shape, dtype=np.uint8)
    Image.fromarray(grain).save(path, progressive=progressive)
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(SourceError, match="partly copied"):
        frames(path)


def png_that_claims(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(b"\0"))


BAD_FILES = {
    "empty.jpg": (b"", "is empty"),
    "half.jpg": (cv2.imencode(".jpg", RGB)[1].tobytes()[:800], "partly copied"),
    "page.jpg": (b"<html>Not found</html>", "cannot be read as a picture"),
    "page.mp4": (b"<html>Not found</html>", "not a picture or a video"),
    "notes.txt": (b"Starscream has ten life.\n" * 900, "not a picture or a video"),
    "table.toml": (b"[anchors]\nsize = 4\n", "not a picture or a video"),
    "large.png": (png_that_claims(12_000, 9_000), "limit of 65 megapixels"),
    "vast.png": (png_that_claims(90_000, 90_000), "limit of 65 megapixels"),
    "icon.png": (png_that_claims(32, 32), "too small"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name):
    data, cause = BAD_FILES[name]
    (tmp_path / name).write_bytes(data)
    with pytest.raises(SourceError, match=f"{name}.*{cause}"):
        frames(tmp_path / name)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tif", "heic", "avif", "bmp", "gif"])
def test_damage_anywhere_gives_a_picture_or_a_message(tmp_path, suffix):
    path, rng = tmp_path / f"damaged.{suffix}", np.random.default_rng(0)
    PICTURE.save(path, **({"compression": "tiff_lzw"} if suffix == "tif" else {}))
    whole = np.frombuffer(path.read_bytes(), np.uint8)
    for attempt in range(30):
        damaged = whole[: rng.integers(1, len(whole))].copy() if attempt % 2 else whole.copy()
        damaged[rng.integers(len(damaged), size=4)] = rng.integers(256, size=4)
        path.write_bytes(damaged.tobytes())
        try:
            assert frames(path)[0].pixels.shape[2] == 3
        except SourceError as error:
            assert path.name in str(error)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("  ", "No source"),
        ("photos/table.jpg", "no file called photos/table.jpg"),
        ("x" * 5000 + ".jpg", "no file called"),
        ("x" * 8001, "limit of 8,000 characters"),
        (".", "is a folder"),
        ("gopher://127.0.0.1/", "not a stream's address"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_a_source(text, cause):
    with pytest.raises(SourceError, match=cause):
        open_source(text)


def test_a_file_that_is_replaced_can_be_read_after_an_error(tmp_path):
    path = tmp_path / "copying.mp4"
    path.write_bytes(b"not yet")
    source = open_source(str(path))
    with pytest.raises(SourceError):
        source.read()
    write_video(path)
    assert source.read().time_s == 0
