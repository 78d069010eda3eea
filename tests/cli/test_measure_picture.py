from dataclasses import replace

import pytest
from PIL import ImageDraw

from companion.cli.measure_picture import save_picture
from companion.cli.measure_ranges import MeasuredFrame, RangeFinder
from companion.geometry.lengths import Units
from companion.tracking.frames import Frame
from companion.tracking.tracker import Tracker
from companion.virtual.render import render
from tests.tracking.truth import small_scene

NO_SUCH_LETTER = "\U0010ffff"


@pytest.mark.first_case_quick
@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Dvořák", "Άρης", "Старскрим"], ["Dvořák", "Άρης", "Старскрим"]),
        (["אבג", "Bot 🤖\x1b", "擎天柱"], ["גבא", "Bot", "Marker {}"]),
    ],
)
def test_no_name_is_drawn_with_boxes(tmp_path, monkeypatch, names, labels):
    scene, drawn, draw = small_scene(), {}, ImageDraw.ImageDraw.text
    toys = tuple(replace(toy, name=name) for toy, name in zip(scene.table.toys, names, strict=True))
    table, frame = replace(scene.table, toys=toys), Frame(render(scene), 0)
    tracker = Tracker(table)
    snapshot = tracker.step(frame)

    def text(pen, at, words, ink, font, **options):
        drawn[words] = font
        draw(pen, at, words, ink, font, **options)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", text)
    measurement = MeasuredFrame(0, frame, snapshot, tracker.view.camera, *RangeFinder(table).find(snapshot))
    save_picture(tmp_path / "ranges.png", measurement, Units.INCHES)
    assert drawn.keys() >= {label.format(toys[-1].shape.marker) for label in labels}
    for words, font in drawn.items():
        box = bytes(font.getmask(NO_SUCH_LETTER))
        assert all(bytes(font.getmask(letter)) != box for letter in words.replace(" ", ""))
