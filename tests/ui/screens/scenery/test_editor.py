import pytest

from companion.geometry.pose import Point
from companion.storage.layout_file import load_layouts, save_layouts
from tests.core.scripted import box_at
from tests.ui import prepared

FORT = (box_at(-10, 0, 8), box_at(10, 0, 8, name="Tower"))


def open_editor(app, by_app=()):
    match = prepared.new_match(app, "transformers", (prepared.STARSCREAM, prepared.WRECKAGE), by_app)
    prepared.enter(app, match)
    app.tap("Scenery")
    return match


def tap(app, *labels):
    for label in labels:
        app.tap(label)


def middles(layout):
    return [pytest.approx(each.shape().centroid.coords[0], abs=0.3) for each in layout]


def test_a_sitting_of_edits_is_one_step_of_the_match(app):
    match = open_editor(app)
    app.tap("Box")
    app.trace(*box_at(0, 10, 10).outline)
    tap(app, "Blocks movement", "More Cover")
    app.trace((0, 10), (3, 10), (6, 12))
    assert match.view.scenery == ()
    app.tap("Done")
    (box,) = match.view.scenery
    assert (box.blocks_sight, box.solid, box.cover, box.uncertainty) == (True, False, 3, 0)
    assert middles(app.screen.table.scene.scenery) == [(6, 12)]
    app.tap("Undo")
    assert match.view.scenery == () and not match.journal.can_undo


@pytest.mark.slow
def test_slips_of_the_finger_cost_nothing(app):
    match = open_editor(app)
    app.tap("Hill")
    app.trace((0, 0), (1.2, 0))
    assert app.shows("Draw all the way round it")
    table = app.screen.table
    x, y = table.screen_from_board.point(Point(0, -10))
    first = app.press((x, y))
    app.slide(first, (x + 40, y))
    second = app.press((x - 40, y))
    app.slide(first, (x + 90, y))
    app.release(first)
    app.release(second)
    app.wait(0.35)
    assert app.screen.draft.layout == () and table.viewport.zoom > 1
    app.trace(*box_at(0, 0, 8).outline)
    tap(app, "Delete", "Undo", "Back")
    assert app.shows("Your changes to the scenery will be lost.")
    app.tap("Discard")
    assert match.view.scenery == ()


@pytest.mark.slow
def test_the_apps_side_waits_while_the_scenery_is_edited(app):
    match = open_editor(app, by_app={0, 1})
    tap(app, "Back", "Start the battle", "More", "Scenery")
    revision = match.revision
    app.wait(3)
    assert match.revision == revision
    app.tap("Done")
    app.wait_until(lambda: match.revision > revision)


@pytest.mark.slow
def test_a_layout_is_laid_turned_saved_over_and_brought_back(app):
    path = app.services.folder.layouts
    save_layouts(path, {"Fort": FORT})
    match = open_editor(app)
    tap(app, "Layouts", "Fort")
    table = app.screen.table
    handle = table.screen_from_board.inverse().point(table.handle)
    app.trace(handle, (-5, 5), (-10, 0))
    app.trace((0, 10), (3, 10), (5, 10))
    tap(app, "Add more", "Save layout")
    app.shell.typing_in.text = " fort"
    app.tap("Save")
    assert app.shows("Replace “Fort”?") and load_layouts(path) == {"Fort": FORT}
    app.tap("Replace it")
    assert middles(load_layouts(path)["Fort"]) == [(5, -10), (5, 10)]
    tap(app, "Layouts", "Bring back “Fort”", "Delete Fort", "Delete")
    assert load_layouts(path) == {}
    tap(app, "Bring back “Fort”", "Close", "Done")
    assert load_layouts(path) == {"Fort": FORT}
    assert middles(match.view.scenery) == [(5, -10), (5, 10)]


@pytest.mark.slow
def test_a_file_with_a_mistake_is_named_and_not_saved_over(app):
    open_editor(app)
    app.services.folder.layouts.write_text(typed := '[[layout]]\nname = "Fort"\n')
    app.tap("Low wall")
    app.trace((0, 0), (9, 9))
    tap(app, "Add more", "Save layout")
    assert app.shows("layout 1 (“Fort”), scenery: it is missing")
    assert app.services.folder.layouts.read_text() == typed
