import struct

import pytest
from PIL import ExifTags, Image
from PIL.TiffImagePlugin import IFDRational

from companion.tracking.sources.opening import open_source

# A 50 mm lens on a sensor 18 mm by 12, which is half the size of film each way.
HALF_FRAME = {"FocalLength": 50.0, "ExifImageWidth": 3600, "ExifImageHeight": 2400}


def frame_of(path, size=(300, 200), Make="Acme", Orientation=1, **tags):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Make: Make, ExifTags.Base.Orientation: Orientation})
    exif.get_ifd(ExifTags.IFD.Exif).update({ExifTags.Base[name]: value for name, value in tags.items()})
    Image.new("RGB", size, "grey").save(path, exif=exif.tobytes())
    return open_source(str(path)).read()


@pytest.mark.parametrize("suffix", ["jpg", "heic", "png", "webp", "avif"])
@pytest.mark.parametrize("orientation", [1, 6])
def test_a_phones_focal_length_is_read(tmp_path, suffix, orientation):
    tags = {**HALF_FRAME, "FocalLengthIn35mmFilm": 26, "Orientation": orientation}
    frame = frame_of(tmp_path / f"photo.{suffix}", **tags)
    assert (frame.focal_35mm, frame.camera_id) == (26, None)


@pytest.mark.parametrize(
    ("tags", "focal"),
    [
        ({**HALF_FRAME, "FocalPlaneXResolution": 5080.0}, 100),
        ({**HALF_FRAME, "FocalPlaneXResolution": 2000.0, "FocalPlaneResolutionUnit": 3}, 100),
        ({**HALF_FRAME, "FocalPlaneXResolution": 5080.0, "FocalLengthIn35mmFilm": 0}, 100),
        ({"FocalLengthIn35mmFilm": 26, "DigitalZoomRatio": 1.0}, 26),
        ({"FocalLengthIn35mmFilm": 26, "DigitalZoomRatio": IFDRational(0, 0)}, 26),
        ({"FocalLengthIn35mmFilm": 52, "DigitalZoomRatio": 2.0, "Make": "Apple"}, 52),
    ],
)
def test_other_ways_of_saying_it(tmp_path, tags, focal):
    assert frame_of(tmp_path / "photo.jpg", **tags).focal_35mm == pytest.approx(focal)


DOUBTFUL = {
    "nothing": {},
    "no sensor size": HALF_FRAME,
    "a printer's resolution": {**HALF_FRAME, "FocalPlaneXResolution": 72.0},
    "no unit": {**HALF_FRAME, "FocalPlaneXResolution": 5080.0, "FocalPlaneResolutionUnit": 1},
    "the true length in the wrong tag": {"FocalLengthIn35mmFilm": 4},
    "a telescope": {"FocalLengthIn35mmFilm": 65535},
    "words": {"FocalLengthIn35mmFilm": "wide"},
    "two numbers": {"FocalLengthIn35mmFilm": (26, 52)},
    "zoomed": {"FocalLengthIn35mmFilm": 26, "DigitalZoomRatio": 2.0},
    "cropped": {**HALF_FRAME, "FocalLengthIn35mmFilm": 26, "size": (200, 200)},
}


@pytest.mark.parametrize("case", DOUBTFUL)
def test_none_when_in_doubt(tmp_path, case):
    assert frame_of(tmp_path / "photo.jpg", **DOUBTFUL[case]).focal_35mm is None


@pytest.mark.parametrize("tag", ["Make", "XResolution", "ResolutionUnit", "GPSInfo"])
def test_a_photo_is_turned_upright_whatever_type_its_maker_gave_another_tag(tmp_path, tag):
    for kind in (1, 2, 3, 5, 7):  # a byte, text, a short, a ratio and undefined
        entries = struct.pack(
            "<HHIIHHII", ExifTags.Base.Orientation, 3, 1, 6, ExifTags.Base[tag], kind, 1, 38
        )
        exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + entries + struct.pack("<III", 0, 1, 1)
        Image.new("RGB", (300, 200)).save(tmp_path / "photo.jpg", exif=exif)
        assert open_source(str(tmp_path / "photo.jpg")).read().pixels.shape == (300, 200, 3)
