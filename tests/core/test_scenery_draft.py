import pytest

from companion.core.scenery_draft import LAID_BY_HAND, Precision, SceneryDraft
from companion.geometry.kit import RELIC_MARKER, SCENERY_MARKERS
from companion.geometry.pose import Point, Pose, Transform
from companion.geometry.scenery import MAX_SCENERY
from companion.match.scenery_kinds import BOX
from companion.match.scenery_markers import RestingMarker
from tests.core.scripted import box_at

VIRTUAL, FILMED = Precision(0.6), Precision(0.6, picture=0.25)
MARKER = SCENERY_MARKERS[0]
STROKE = box_at(0, 0, 8).outline


def seen(marker, pose, *errors):
    return {marker: RestingMarker(marker, pose, *errors)}


def test_an_outline_is_as_sure_as_the_finger_and_the_picture():
    draft = SceneryDraft(())
    for precision in (VIRTUAL, FILMED, Precision(0.1, picture=0.25)):
        assert draft.add(BOX.usual, STROKE, precision)
    assert [(e.name, e.uncertainty) for e in draft.layout] == [("Box", 0), ("Box 2", 0.65), ("Box 3", 0.27)]


def test_a_full_table_takes_no_more():
    assert not SceneryDraft((box_at(0, 0),) * MAX_SCENERY).add(BOX.usual, STROKE, VIRTUAL)


@pytest.mark.parametrize(
    ("marker", "x", "taken"), [(MARKER, 1, MARKER), (MARKER, 6, None), (RELIC_MARKER, 1, None)]
)
def test_an_outline_takes_a_scenery_marker_that_lies_inside_it(marker, x, taken):
    draft = SceneryDraft(())
    draft.see(seen(marker, Pose(x, 0)))
    draft.add(BOX.usual, STROKE, FILMED)
    assert draft.one.marker == taken


def test_a_doubtful_marker_makes_a_doubtful_outline():
    draft = SceneryDraft(())
    draft.see(seen(MARKER, Pose(0, 0), 0.9, 2.0))
    draft.add(BOX.usual, STROKE, FILMED)
    assert draft.one.uncertainty == 1.3


def test_a_layout_is_slid_whole_but_for_what_has_found_its_own_place():
    saved = SceneryDraft((box_at(10, 0), box_at(20, 0, marker=MARKER, marker_pose=Pose(20, 0))))
    draft = SceneryDraft((box_at(5, 5),))
    draft.see(seen(MARKER, Pose(-30, 4)))
    draft.lay(saved.to_save(Point(10, 0)), Point(50, 50), FILMED)
    draft.move(Transform(1, 2), Precision(0.1, picture=0.1))
    assert [each.outline for each in draft.layout] == [box_at(51, 52).outline, box_at(-30, 4).outline]
    assert draft.layout[0].uncertainty == LAID_BY_HAND
    draft.undo()
    draft.undo()
    assert (draft.layout, draft.picked, draft.can_undo) == ((box_at(5, 5),), (), False)


def test_dragging_one_marked_piece_corrects_its_outline_for_good():
    draft = SceneryDraft((box_at(0, 0, marker=MARKER, marker_pose=Pose(0, 0)),))
    draft.see(seen(MARKER, Pose(0, 0)))
    draft.picked = (0,)
    draft.move(Transform(1, 0), FILMED)
    draft.see(seen(MARKER, Pose(10, 0)))
    assert draft.one.outline == box_at(11, 0).outline
