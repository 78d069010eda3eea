"""The ruler under a camera whose readings are dictated."""

from dataclasses import replace

import pytest

from companion.games.referee import Refused
from companion.geometry.bases import Base
from companion.geometry.pose import Pose, Transform
from companion.ruler import edits
from companion.ruler.focus import Task
from tests.core.ruler.club import Player
from tests.core.scripted import ANCHORS, PLACES, Scripted, box_at
from tests.ruler.armies import table_of

A, B = "marker 1", "marker 2"
NEXT_WEEK = Transform(17, -40, 115)
THROWN_ELSEWHERE = {90: Pose(3, 3), 91: Pose(50, -9, 77), 92: Pose(11, 30, 5), 93: Pose(-9, 12, 160)}
CORNERS = (50, 32), (-10, -12), (-10, 32), (50, -12)


def opened(folder, *camera, **options):
    app = Scripted(folder, *camera, **options)
    player = Player(app.core)
    app.show()
    return app, player


def test_a_gap_between_toys_has_an_error_bar_and_follows_them(tmp_path):
    app, player = opened(tmp_path)
    before = player.tap(A, B).ruler.now.range.gap.inches
    assert player.said[0][1] == "From A to B, ± 0.08 in"
    app.put("B", Pose(30, 0, 180))
    assert player.ruler.now.range.gap.inches == pytest.approx(before - 10)


@pytest.mark.parametrize(
    ("over", "answer"), [(-0.1, "Yes"), (-0.07, "Too close"), (0.07, "Too close"), (0.1, "No")]
)
def test_a_yes_or_no_within_the_error_bar_is_too_close_to_call(tmp_path, over, answer):
    _, player = opened(tmp_path)
    player.ruler.change_preset(yes_or_no=True)
    player.tap(A, B).ruler.ask(player.ruler.now.range.gap.inches - over)
    assert player.headlines[0].startswith(answer)


def test_legs_add_up_though_snapshots_are_dropped_and_starting_again_can_be_undone(tmp_path):
    app, player = opened(tmp_path)
    app.put("A", Pose(3, 0), Pose(3, 4))
    assert player.use("Move").said == [("7 in", "A, now 5 in from its start")]
    player.ruler.end_moves()
    assert not player.said
    player.ruler.undo()
    assert player.headlines == ["7 in"]


def test_a_better_survey_is_no_move_and_nor_is_a_new_frame(tmp_path):
    app, player = opened(tmp_path)
    app.change("A", pose=Pose(0.4, 0))
    assert not player.use("Move").said
    app.put("A", Pose(9, 0)).survey(PLACES, NEXT_WEEK)
    assert not player.said and player.place_of(B) == pytest.approx(PLACES["B"].point)


def test_a_figure_that_the_tracker_forgets_is_let_go(tmp_path):
    app, player = opened(tmp_path)
    player.tap(A)
    app.survey({"B": PLACES["B"]}, Transform())
    assert not player.ruler.focus.ends


def test_a_marked_casualty_counts_until_it_is_removed_and_again_once_it_is_seen(tmp_path):
    app, player = opened(tmp_path)
    ruler = player.ruler
    app.change("A", seen=False)
    assert A in ruler.now.figures.by_id
    ruler.take_off(1)
    app.put("B", Pose(30, 0))
    assert [each.id for each in ruler.now.figures.fighters if each.id in (A, B)] == [B]
    ruler.undo()
    assert ruler.now.figures.by_id[A].stale
    ruler.take_off(1)
    app.change("A", seen=True)
    assert not ruler.now.figures.by_id[A].stale


def test_a_toy_left_over_from_an_earlier_game_counts_only_once_it_is_seen(tmp_path):
    app, player = opened(tmp_path)
    player.ruler.change("Made an objective", edits.with_marked_changed(player.ruler.table, 2, objective=True))
    app.core.close_ruler()
    app.change("A", seen=False).change("B", seen=False)
    ruler = app.core.open_ruler()
    app.show()
    assert A not in ruler.now.figures.by_id and ruler.now.figures.by_id[B].stale
    app.change("A", seen=True)
    assert A in ruler.now.figures.by_id


def test_no_undo_forgets_the_size_of_markers_that_were_printed(tmp_path):
    app, player = opened(tmp_path)
    player.ruler.change_preset(yes_or_no=True)
    player.ruler.note_printed({40: 0.8})
    player.ruler.undo()
    assert not (player.ruler.preset.yes_or_no or player.ruler.history.to_undo)
    app.core.close_ruler()
    assert app.core.open_ruler().table.small_markers == {40: 0.8}


def test_a_small_marker_is_looked_for_at_its_size_and_becomes_a_tray_with_no_stats(tmp_path):
    app, player = opened(tmp_path)
    ruler, toys = player.ruler, app.core.table
    table = edits.with_marked_changed(ruler.table, 40, name="Pikes", base=Base.square(50.8, 101.6), side=1)
    ruler.change("Enrolled", replace(table, small_markers={40: 0.8, 1: 0.8}))
    app.put(40, Pose(20, 10))
    sizes = {shape.marker: shape.size for toy in app.watching.toys for shape in toy.shapes}
    assert (sizes[40], sizes[41], sizes[1]) == (0.8, 1.5, 1.5)
    player.use("Models").tap("marker 40").drag("marker 40", 20, 11)
    app.put(40, Pose(20, 10, 90))
    assert player.use("Range").tap("marker 40", (10, 10)).said[0][0] == "7 in"
    app.core.close_ruler()
    assert app.watching == toys == app.core.table and not any(app.core.rosters.values())


def test_scenery_follows_its_marker(tmp_path):
    app, player = opened(tmp_path)
    crate = box_at(10, 10, marker=205, marker_pose=Pose(10, 10))
    player.ruler.change("Scenery", replace(player.ruler.table, scenery=(crate,)))
    app.put(205, Pose(15, 10))
    assert player.scene.scenery[0].outline[0] == pytest.approx((13, 8)) and len(player.scene.pieces) == 3


def test_four_corners_in_any_order_mark_the_edges_and_a_slip_is_undone_or_refused(tmp_path):
    _, player = opened(tmp_path)
    with pytest.raises(Refused, match="not the corners of a rectangle"):
        player.use("Table", task=Task.CORNERS).tap(*CORNERS[:3], (20, 0))
    player.tap(CORNERS[0], (7, 7)).ruler.undo()
    edges = player.tap(*CORNERS[1:]).ruler.table.edges
    assert (*edges.centre.point, edges.length, edges.width) == pytest.approx((20, 10, 60, 44))


@pytest.fixture
def last_week(tmp_path):
    app, player = opened(tmp_path)
    player.ruler.change("Laid out", replace(table_of(red=[(5, 5)], blue=[(30, 25)]), edges=None))
    player.use("Table", task=Task.CORNERS).tap(*CORNERS)
    app.core.close()
    return player.ruler.table


def test_next_week_the_table_is_found_by_its_anchors(tmp_path, last_week):
    _, player = opened(tmp_path, PLACES, NEXT_WEEK, ANCHORS)
    assert player.ruler.table == last_week
    assert player.place_of(B) == pytest.approx(PLACES["B"].point)


def test_with_the_anchors_laid_afresh_two_corners_find_it_for_good(tmp_path, last_week):
    app, player = opened(tmp_path, PLACES, NEXT_WEEK, THROWN_ELSEWHERE)
    assert player.headlines == ["Lay the table again"] and player.ruler.table == last_week

    def tap_corners(slip=0):
        for corner in ((-10, -12), (50 + slip, 32)):
            player.tap(player.scene.board_from_table.after(NEXT_WEEK).point(corner))

    with pytest.raises(Refused, match="not as far apart"):
        tap_corners(slip=5)
    tap_corners()
    assert player.place_of(B) == pytest.approx(PLACES["B"].point)
    assert player.ruler.table.models[0].uncertainty == 0.2
    player.ruler.undo()
    app.show()
    assert player.ruler.ground.adrift and player.ruler.table == last_week
    tap_corners()
    _, player = opened(tmp_path, PLACES, Transform(5, 5, 200), THROWN_ELSEWHERE)
    assert player.place_of(B) == pytest.approx(PLACES["B"].point)


def test_a_damaged_file_that_is_put_right_and_read_again_brings_its_own_frame(tmp_path, last_week):
    path = tmp_path / "ruler" / "table.json"
    sound = path.read_bytes()
    path.write_bytes(sound[:-9])
    app, player = opened(tmp_path, PLACES, NEXT_WEEK, ANCHORS)
    path.write_bytes(sound)
    app.core.read_again(player.ruler.history.file)
    app.show()
    assert player.ruler.table == last_week and player.place_of(B) == pytest.approx(PLACES["B"].point)


def test_or_a_new_table_is_started_and_that_can_be_undone(tmp_path, last_week):
    app, player = opened(tmp_path, PLACES, NEXT_WEEK, THROWN_ELSEWHERE)
    player.ruler.clear(all_of_it=True)
    app.show()
    assert not (player.ruler.ground.adrift or player.ruler.table.models)
    player.ruler.undo()
    app.show()
    assert player.ruler.ground.adrift and player.ruler.table == last_week
