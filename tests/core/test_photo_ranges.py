import io
import time
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import ExifTags, Image

from companion.core.core import Core
from companion.core.photo_ranges import MOST_DRAWN, MOST_LISTED, NO_TOY, ONE_TOY, STOPPED, PhotoRanges
from companion.geometry.lengths import Units
from companion.storage.folder import DataFolder
from companion.tracking.output import TrackerOutput
from companion.virtual.render import render
from tests.tracking.stepped_watcher import SteppedWatcher
from tests.tracking.truth import small_scene

FOCAL_35MM = 36


def kit_scene(**changes):
    return small_scene(anchor_size=4, **changes)


def encoded(image, kind="JPEG", **options):
    image.save(file := io.BytesIO(), kind, quality=95, **options)
    return file.getvalue()


@cache
def kit_picture():
    return Image.fromarray(render(kit_scene(), 0)[..., ::-1])


def as_a_phone_saves_it(kind="JPEG"):
    """On its side, with a tag that says so."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.FocalLengthIn35mmFilm] = FOCAL_35MM
    return encoded(kit_picture().transpose(Image.Transpose.ROTATE_90), kind, exif=exif.tobytes())


@pytest.fixture
def core(tmp_path):
    def watch(source, table):
        watcher = SteppedWatcher(source, table)
        watcher.step()
        return watcher

    return Core(DataFolder(tmp_path / "data"), watch=watch)


def measured(core, data):
    photo = PhotoRanges(core, Path("holiday/table.jpg"), data)
    assert photo.poll() and photo.done and not photo.poll()
    return photo


def test_with_no_table_file_it_assumes_the_kit_says_so_and_stores_nothing(core):
    scene, photo = kit_scene(), measured(core, as_a_phone_saves_it())
    assert (photo.tracked.frame.size_px, photo.tracked.frame.focal_35mm) == ((960, 540), FOCAL_35MM)
    centres = {each.marker: each.marker_pose for each in scene.figures}
    ranges = photo.ranges()
    assert len(ranges) == 3 and ranges == sorted(ranges, key=lambda each: each.gap.inches)
    for each in ranges:
        true = centres[each.a.shape.marker].distance_to(centres[each.b.shape.marker])
        assert abs(each.gap.inches - true) < each.gap.uncertainty < 1
    assumed = photo.assumed(Units.INCHES)
    assert "black squares of 4 in on anchors and 1.5 in on toys, printed at actual size" in assumed
    assert "between the markers’ centres" in assumed and not core.folder.root.exists()


def test_enrolled_toys_have_their_names_and_outlines(core):
    scene = kit_scene()
    *own, stranger = scene.table.toys
    core.change_table(replace(scene.table, toys=tuple(own)))
    photo = measured(core, encoded(kit_picture()))
    [between] = [each for each in photo.ranges(own[0].id) if each.b.name == own[1].name]
    assert between.gap.inches == pytest.approx(scene.gap(*(toy.shape.marker for toy in own)), abs=0.15)
    assert f"edge to edge. With no outline for toy {stranger.shape.marker}," in photo.assumed(Units.INCHES)


@pytest.mark.parametrize(
    ("data", "cure"),
    [
        (b"Not a picture", "table.jpg cannot be read as a picture"),
        (encoded(Image.new("RGB", (20, 20))), "Use the full-size picture"),
        (encoded(Image.new("RGB", (320, 240), "tan")), "No anchor can be seen"),
    ],
    ids=["damaged", "tiny", "bare"],
)
def test_a_photo_that_cannot_be_measured_gets_its_cure(core, data, cure):
    photo = measured(core, data)
    assert cure in photo.advice[0] and not photo.surveyed and not photo.ranges()


def test_a_tracker_that_dies_is_not_said_to_be_starting_again(core):
    died = TrackerOutput(trouble="Measuring stopped unexpectedly, and is starting again.")
    core.watch = lambda source, _: source.read() and SimpleNamespace(latest=lambda: died, close=tuple)
    assert measured(core, encoded(Image.new("RGB", (99, 99)))).advice == [STOPPED]


@pytest.mark.slow
@pytest.mark.parametrize(("toys", "cure"), [(0, NO_TOY), (1, ONE_TOY)], ids=["none", "one"])
def test_a_range_takes_two(core, toys, cure):
    scene = replace(kit_scene(), figures=kit_scene().figures[:toys])
    photo = measured(core, encoded(Image.fromarray(render(scene, 0))))
    assert photo.advice[0] == cure and photo.extent and not photo.scene(None, Units.INCHES).lines


@pytest.mark.slow
def test_a_crowd_shows_neighbours_until_a_toy_is_picked(core):
    scene = kit_scene(figures=14, view_width=70, size_px=(1600, 900))
    photo = measured(core, encoded(Image.fromarray(render(scene, 0))))
    picked = next(iter(photo.figures))
    assert len(photo.figures) == 14 <= len(photo.ranges()) <= MOST_LISTED
    assert (len(photo.ranges(picked)), len(photo.scene(picked, Units.INCHES).lines)) == (13, MOST_DRAWN)


@pytest.mark.slow
def test_a_heic_is_measured_in_the_background(tmp_path):
    photo = PhotoRanges(Core(DataFolder(tmp_path)), Path("IMG_1.HEIC"), as_a_phone_saves_it("HEIF"))
    assert not photo.poll()
    give_up_s = time.monotonic() + 60
    while not photo.poll() and time.monotonic() < give_up_s:
        time.sleep(0.02)
    assert len(photo.ranges()) == 3 and photo.tracked.frame.focal_35mm == FOCAL_35MM
