"""Three figures in a huddle, on the real play screen."""

from itertools import combinations

import pytest

from companion.core.commands import FocusPiece
from companion.games.answers import Arranged, Chose, Rolled
from companion.geometry.pose import Point, Pose
from companion.ui.table import painter
from tests.ui.prepared import STARSCREAM, WRECKAGE, enter, new_match

THIRD = "sample-4"


@pytest.fixture
def table(app):
    match = new_match(app, "transformers", (STARSCREAM, WRECKAGE, THIRD))
    match.answer(Chose(f"mode:{STARSCREAM}"))
    match.answer(Arranged({STARSCREAM: Pose(0, 0), WRECKAGE: Pose(4.8, 0), THIRD: Pose(0, 4.2)}))
    for face in (1, 2, 3):
        match.answer(Rolled((face,), "pad"))
    return enter(app, match).table


def test_the_view_closes_in_but_never_under_a_finger(app, table):
    finger, before = app.press((table.x + 30, table.top - 30)), table.screen_from_board
    app.wait(1.5)
    assert table.screen_from_board == before
    app.release(finger)
    app.wait(1.5)
    assert table.screen_from_board.scale > 2 * before.scale
    app.draw()
    app.wait(0.5)
    assert not app.needs_drawing


def test_a_label_that_cannot_sit_on_its_line_points_at_it(app, table, monkeypatch):
    leaders = []
    monkeypatch.setattr(
        painter.Painter, "_leader", lambda _, label, anchor, __: leaders.append((label, anchor))
    )
    app.screen.gesture(FocusPiece(WRECKAGE))
    table.everything = True
    app.lay_out()
    labelled = table.painter.line_labels
    assert {line.between[1] for _, line in labelled} == {WRECKAGE, THIRD}
    for box, line in labelled:
        (x0, y0), (x1, y1) = table.screen_from_board.points(line.points)
        assert dict(leaders)[box.centre] == pytest.approx(Point((x0 + x1) / 2, (y0 + y1) / 2))
    boxes = [box for box, _ in (*labelled, *table.painter.name_labels)]
    assert len(boxes) == 5
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
