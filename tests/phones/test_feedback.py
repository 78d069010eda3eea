import re
from dataclasses import replace
from pathlib import Path

import pytest

import companion
from companion.geometry.pose import Point
from companion.geometry.snapshot import Advice, TableSnapshot
from companion.phones.feedback import SEE_THE_SCREEN, feedback_on
from companion.tracking.frames import Frame
from companion.tracking.output import CameraReport, TrackerOutput
from tests.phones.page import picture

ANCHORS = (90, 91, 92, 93, 94)


def seeing(*markers, advice=()):
    outlines = dict.fromkeys(markers, (Point(50, 30),) * 4)
    return TrackerOutput(TableSnapshot(outlines=outlines, advice=advice), frame=Frame(picture(), 0))


def test_it_shows_anchors_and_no_toy():
    feedback = feedback_on(seeing(3, 90, 91, 92, 93, advice=[Advice("fallen", "Starscream fell")]), ANCHORS)
    assert [(view.number, view.outline[:1]) for view in feedback.anchors] == [
        *((number, ((0.25, 0.25),)) for number in ANCHORS[:4]),
        (94, ()),
    ]
    assert feedback.good and "saw 94 too" in feedback.advice


@pytest.mark.parametrize(("kind", "words"), [("blur", "Wipe the lens"), ("other_kit", SEE_THE_SCREEN)])
def test_advice_is_in_its_own_words(kind, words):
    feedback = feedback_on(seeing(*ANCHORS, advice=[Advice(kind, "Starscream", blocking=True)]), ANCHORS)
    assert words in feedback.advice and "Starscream" not in str(feedback) and not feedback.good


def test_each_of_several_phones_hears_only_of_its_own_picture(rig):
    pages = []
    for _ in range(3):
        pages.append(rig.open())
        pages[-1].say()
    reports = (
        CameraReport("Camera 1", seeing(94)),
        CameraReport("Camera 2", seeing(90, 91), trouble="It shares no anchor with rtsp://attic"),
        CameraReport("Camera 3", seeing(92)),
    )
    rig.hub.follow(["rtsp://attic", "Phone 2", "Phone 1"], replace(seeing(94), cameras=reports), ANCHORS)
    replies = [page.say()[1] for page in pages]
    seen = [[each["number"] for each in reply["anchors"] if each["outline"]] for reply in replies]
    assert seen == [[92], [90, 91], []]
    assert [reply["watched"] for reply in replies] == [True, True, False]
    assert [reply["good"] for reply in replies] == [True, False, False]
    assert "saw 90, 91 and 93 too" in replies[0]["advice"], "another camera sees 94"
    assert "attic" not in str(replies)


def test_the_page_wears_the_apps_colours():
    root = Path(companion.__file__).parent
    theme, page = ((root / name).read_text("utf-8") for name in ("ui/theme.py", "phones/page.html"))
    colours = re.findall(r"--([a-z-]+): (#\w+)", page)
    assert len(colours) > 9
    assert all(f'{name.upper().replace("-", "_")} = _colour("{code}")' in theme for name, code in colours)
