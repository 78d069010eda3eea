import struct
from fractions import Fraction
from itertools import product

import av
import cv2
import numpy as np
import pytest

from companion.tracking.frames import SourceError
from companion.tracking.sources.opening import open_source
from tests.tiers import slow
from tests.tracking.encoding import FPS, damage, encode, moving_square
from tests.tracking.mjpeg_server import flat

KINDS = ["libx264.mp4", "mpeg4.mp4", "mjpeg.avi"]
KINDS += map(slow, ["libx265.mov", "libx264.mkv", "libvpx.webm", "libx264.ts"])


def frames(path):
    return list(iter(open_source(str(path)).read, None))


def film(folder, kind, count=60, **options):
    return encode(folder / kind, moving_square(count), kind.split(".")[0], **options)


@pytest.mark.first_case_quick
@pytest.mark.parametrize("kind", KINDS)
def test_damage_is_skipped_and_counted_and_no_spoilt_frame_is_given(tmp_path, kind):
    path = film(tmp_path, kind)
    whole, data = frames(path), path.read_bytes()
    assert [frame.skipped for frame in whole] == [()] * 60
    for fill, at in product(("zeros", "noise"), (0.2, 0.3, 0.4)):
        path.write_bytes(data)
        read = frames(damage(path, fill, at))
        numbers = [round(frame.time_s * FPS) for frame in read]
        assert all(np.array_equal(f.pixels, whole[n].pixels) for f, n in zip(read, numbers, strict=True))
        spans = [skipped for frame in read for skipped in frame.skipped]
        lost = [round(each.start_s * FPS) + n for each in spans for n in range(each.frames)]
        assert sorted(numbers + lost) == list(range(60))
        assert numbers[-1] == 59
        assert len(lost) <= 30  # eight that are damaged, and those up to the next key frame


def test_with_no_key_frame_after_the_damage_the_rest_is_named(tmp_path):
    read = frames(damage(film(tmp_path, "libx264.mp4", g="250", sc_threshold="0"), "zeros"))
    [skipped] = read[-1].skipped
    assert (len(read) + skipped.frames, skipped.end_s) == (60, pytest.approx(2))


@pytest.mark.parametrize("kind", ["libx264.mkv", "mjpeg.avi"])
def test_a_video_that_is_cut_short_says_how_much_is_missing(tmp_path, kind):
    path = film(tmp_path, kind)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    read = frames(path)
    assert len(read) + read[-1].skipped[-1].frames == 60


@pytest.mark.parametrize("kind", ["libx264.mp4", "libx264.mkv", "libx264.ts", "mpeg4.avi"])
def test_an_uneven_rate_and_sound_that_runs_on_are_not_damage(tmp_path, kind):
    ticks = [*range(10), *range(20, 50, 3)]
    read = frames(film(tmp_path, kind, 20, ticks=ticks, sound_s=4))
    assert [frame.skipped for frame in read] == [()] * 20
    assert read[-1].time_s - read[1].time_s == pytest.approx(46 / FPS, abs=0.14)


def test_padding_is_not_damage(tmp_path):
    read = frames(film(tmp_path, "libx264.ts", 30, muxing={"muxrate": "8M"}))
    assert [frame.skipped for frame in read] == [()] * 30


@pytest.mark.parametrize("kind", ["libx264.mp4", "libx264.ts", "mjpeg.avi", "mpeg4.mkv"])
@pytest.mark.parametrize(("aspect", "shape"), [(Fraction(4, 3), (240, 320)), (Fraction(3, 4), (320, 240))])
def test_pixels_are_made_square(tmp_path, kind, aspect, shape):
    path = encode(tmp_path / kind, [flat(90, (240, 240))] * 30, kind.split(".")[0], aspect)
    assert {frame.pixels.shape[:2] for frame in frames(path)} == {shape}


def test_a_pixel_aspect_beyond_the_limit_is_refused(tmp_path):
    with pytest.raises(SourceError, match="10 wide to 1 high, beyond the limit of 3 to 1"):
        frames(encode(tmp_path / "odd.mp4", [flat(90)], pixel_aspect=Fraction(10)))


def test_a_recording_that_changes_shape_gives_each_frame_at_its_own(tmp_path):
    wide = encode(tmp_path / "a.h264", [flat(50, (320, 180))] * 12).read_bytes()
    square = encode(tmp_path / "b.h264", [flat(200, (320, 240))] * 12).read_bytes()
    (tmp_path / "both.h264").write_bytes(wide + square)
    assert [frame.pixels.shape[0] for frame in frames(tmp_path / "both.h264")] == [180] * 12 + [240] * 12


@pytest.mark.parametrize(("cos", "sin"), [(0, 1), (-1, 0), (0, -1)])
def test_it_is_turned_the_way_that_opencv_turns_it(tmp_path, cos, sin):
    path = film(tmp_path, "mpeg4.mp4", 1)
    data = bytearray(path.read_bytes())
    matrix = data.index(b"tkhd") + 44
    data[matrix : matrix + 20] = struct.pack(">5i", cos << 16, sin << 16, 0, -sin << 16, cos << 16)
    path.write_bytes(data)
    opencv = cv2.VideoCapture(str(path))
    opencv.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # which 4.11 leaves off
    assert cv2.absdiff(frames(path)[0].pixels, opencv.read()[1]).mean() < 2


@pytest.mark.parametrize(
    "options",
    [
        {"codec": "libx265", "pix_fmt": "yuv420p10le", "colorspace": "bt2020nc", "color_trc": "arib-std-b67"},
        {"flags": "+ildct+ilme"},
        {"pix_fmt": "gray"},
    ],
    ids=["a phone's HDR", "interlaced", "grey"],
)
def test_other_kinds_of_picture(tmp_path, options):
    read = frames(encode(tmp_path / "clip.mov", [flat(90, (162, 124))] * 3, **options))
    assert [frame.pixels.mean() for frame in read] == pytest.approx([90] * 3, abs=4)


@pytest.mark.parametrize(
    ("tags", "yuv", "bgr"),
    [
        ({"color_range": 2}, (20, 128, 128), (20, 20, 20)),
        ({"color_range": 1}, (235, 128, 128), (255, 255, 255)),
        ({"colorspace": 1}, (63, 102, 240), (0, 0, 255)),  # BT.709
        ({"colorspace": 6}, (81, 90, 240), (0, 0, 255)),  # BT.601
    ],
)
def test_colours_are_read_by_the_videos_own_range_and_matrix(tmp_path, tags, yuv, bgr):
    with av.open(str(path := tmp_path / "flat.webm"), "w") as container:
        stream = container.add_stream("libvpx-vp9", FPS, {"lossless": "1"}, width=64, height=64, **tags)
        planes = np.repeat(np.uint8(yuv), [64 * 64, 32 * 32, 32 * 32]).reshape(96, 64)
        frame = av.VideoFrame.from_ndarray(planes, "yuv420p")
        container.mux([*stream.encode(frame), *stream.encode()])
    assert frames(path)[0].pixels[32, 32].tolist() == pytest.approx(bgr, abs=3)
