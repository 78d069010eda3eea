from concurrent.futures import Future
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.geometry.kit import Kit
from companion.geometry.table import KIT_ANCHORS, Table
from companion.planning.proposals import propose
from companion.planning.stored import PLANNED_CAMERAS, planned_cameras, stored_wish
from companion.planning.wish import PHONE, Device
from companion.printing.kit import scenery_pdf
from companion.printing.paper import Paper
from companion.storage.errors import FileProblem
from companion.storage.settings import KIT, load_settings
from companion.storage.table_file import load_table
from companion.ui.screens.setup.workspace import kit_marker_size
from tests.printing.reading_back import words


@pytest.fixture
def planner(app, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.setup.camera.list_cameras", list)
    app.tap("Set up")
    app.tap("Plan and print the kit")
    return app


def type_length(app, label, text):
    app.tap(label)
    app.type(text)
    app.tap("Done")


def taps(app, *labels):
    for label in labels:
        app.tap(label)


def kept(app):
    return load_settings(app.services.folder.settings).options


def test_a_living_room_gets_a_strip_for_the_whole_game_and_it_is_remembered(planner):
    assert planner.screen.wish.space.sides == (144, 120) and not planner.find("Shrink the game")
    taps(planner, "Plans", "A strip across the room", "Back", "Plan and print the kit")
    assert planner.shows(
        "A strip across the room: 10 ft × 4 ft 6 in. The sides can start 7 ft to 9 ft apart."
    )
    assert planner.find("With a 90° 1080p webcam")


def test_one_tap_shrinks_the_game_to_the_table(planner):
    planner.tap("Table")
    type_length(planner, "Table’s length", "48")
    planner.tap("Shrink the game to 40%")
    assert kept(planner)["transformers"] == {"table_factor": 0.4}


@pytest.mark.slow
def test_a_room_that_cannot_be_is_refused_and_the_plan_stays(planner):
    before = planner.screen.plan
    type_length(planner, "Ceiling", "3")
    planner.tap("3 in")
    assert planner.shows("must be from") and planner.screen.plan == before
    taps(planner, "Close", "Cameras")
    type_length(planner, "5 ft", "100")
    assert planner.shows("The tripod’s height must be from") and kept(planner) == {}


@pytest.mark.slow
def test_a_ceiling_typed_too_low_and_put_right_loses_no_shelf(planner):
    before = planner.screen.wish
    type_length(planner, "Ceiling", "60")
    assert all(camera.height <= 60 for each in planner.screen.proposals for camera in each.plan.cameras)
    type_length(planner, "Ceiling", "96")
    assert planner.screen.wish == before


@pytest.mark.slow
def test_with_nowhere_for_a_camera_it_says_so_and_still_prints(planner):
    taps(planner, "Cameras", "Ceiling", "Shelf", "Corner", "Plans", "Steps")
    assert planner.shows("Choose at least one place")
    taps(planner, "Print", "The usual kit")
    assert planner.services.files.offered["kit.pdf"].startswith(b"%PDF")


@pytest.mark.slow
def test_up_to_four_cameras_are_added_changed_and_removed(planner):
    taps(planner, "Cameras", "Add a phone", "Add a webcam", "Add a phone")
    assert not planner.find("Add a")
    taps(planner, "Webcam 2", "1440p", "More Field of view", "Close", "Remove camera 1")
    assert stored_wish(kept(planner)[KIT]).devices == (
        PHONE,
        Device(size_px=(2560, 1440), field_of_view=80),
        PHONE,
    )


@pytest.mark.slow
def test_two_phones_get_a_seventh_anchor_once_their_kit_is_on_the_table(planner):
    taps(planner, "Cameras", "Ceiling", "Webcam", "Phone", "Close", "Add a phone", "Steps")
    assert planner.shows("Two phones") and planner.shows("It must see anchors 91, 92, 93, 95 and 96.")
    taps(planner, "Print", "The kit for this plan")
    path = planner.services.table_path
    assert "Anchor 96" in "".join(words(planner.services.files.offered["kit.pdf"]))
    assert load_table(path).anchors == KIT_ANCHORS
    planner.services.change_settings(camera="Unplugged")
    taps(planner, "Back", "Back", "Is the new kit", "Is the new kit")
    assert planner.shows("7 anchors, in place of 6.") and planner.shows("Scenery and relic markers must be")
    planner.tap("Yes, switch")
    assert (load_table(path).anchors, load_table(path).other_kits[0].anchors) == (
        (*KIT_ANCHORS, 96),
        KIT_ANCHORS,
    )


@pytest.mark.first_case_quick
@pytest.mark.parametrize("mount", ["shelf", "tripod"])
def test_a_downloaded_kit_is_only_noted(planner, mount):
    planner.services.change_options(KIT, {"mount": mount})
    taps(planner, "Back", "Plan and print the kit", "Print", "A4", "The kit for this plan")
    plan, services = planner.screen.plan, planner.services
    assert services.files.offered["kit.pdf"].startswith(b"%PDF") and planner.shows("Print the kit and lay")
    assert load_table(services.table_path) == Table(
        other_kits=(Kit(plan.anchor_size, plan.marker_size, new=True),)
    )
    assert kit_marker_size(services) == 1.5 and plan.anchor_size > 4


@pytest.mark.slow
def test_the_relic_is_printed_at_the_size_of_a_first_kit(planner):
    taps(planner, "Print", "The kit for this plan", "Print", "Scenery")
    assert planner.screen.plan.marker_size == 2
    assert words(planner.services.files.offered["scenery.pdf"]) == words(scenery_pdf(Paper.LETTER, 2))
    assert words(scenery_pdf(Paper.LETTER, 2)) != words(scenery_pdf(Paper.LETTER, 1.5))


@pytest.mark.slow
@pytest.mark.parametrize(("kit", "size"), [("The kit for this plan", 2), ("The usual kit", 1.5)])
def test_a_relic_printed_before_any_kit_asks_which_it_is_for(planner, kit, size):
    offered = planner.services.files.offered
    taps(planner, "Print", "Scenery")
    assert not offered
    planner.tap(kit)
    assert words(offered["scenery.pdf"]) == words(scenery_pdf(Paper.LETTER, size))
    assert planner.services.table == Table()


def test_a_long_search_holds_nothing_up_and_no_old_plan_is_printed_meanwhile(planner, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.planner.screen.UNNOTICED_S", 0)
    searches = []
    planner.services.background = SimpleNamespace(submit=lambda *_: searches.append(Future()) or searches[-1])
    taps(planner, "Table", "Floor")
    assert planner.shows("Working out") and not planner.find("Print") and searches[0].cancelled()
    searches[1].set_result(propose(planner.screen.wish))
    planner.wait_until(lambda: planner.find("Print"))
    assert planner.screen.plan.wish.space.surface == "floor"


def test_leaving_during_a_search_drops_it_and_the_old_plans_cameras(planner, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.planner.screen.UNNOTICED_S", 0)
    planner.services.change_options(KIT, {PLANNED_CAMERAS: 3})
    search = Future()
    planner.services.background = SimpleNamespace(submit=lambda *_: search)
    taps(planner, "Table", "Back")
    assert planned_cameras(kept(planner)[KIT]) == 1 and search.cancelled()


def test_a_kit_that_could_not_be_saved_is_not_noted(planner):
    def refuse(name, _):
        raise FileProblem(Path(name), "the disk is full.")

    planner.services.files.offer = refuse
    for label in ("Print", "The kit for this plan"):
        planner.tap(label)
    assert planner.shows("the disk is full") and planner.services.table == Table()


@pytest.mark.slow
def test_mats_and_tokens_print_too(planner):
    for label in ("Square mat", "Hex mat", "Race maps", "Tokens", "Scenery"):
        planner.tap("Print")
        planner.tap(label)
    planner.tap("The usual kit")
    assert [pdf[:4] for pdf in planner.services.files.offered.values()] == [b"%PDF"] * 5


@pytest.mark.slow
def test_thirty_toys_go_in_the_kit_or_are_printed_by_themselves(planner):
    offered = planner.services.files.offered
    for label in ("Print", "For new toys", "30", "More Large sleds", "Print only these", "The usual kit"):
        planner.tap(label)
    alone = "".join(words(offered["new-toys.pdf"]))
    assert (alone.count("Vehicle"), "Tail 184" in alone, "Anchor 90" in alone) == (30, True, False)
    assert planner.services.table == Table()

    for label in ("Print", "For new toys", "6", "More Toys with toppers", "Put in the kit"):
        planner.tap(label)
    assert planner.shows("7 pairs of toppers")
    planner.tap("The kit for this plan")
    kit = "".join(words(offered["kit.pdf"]))
    assert (kit.count("Vehicle"), "Anchor 90" in kit, "Centre the toy" in kit) == (7, True, False)
    assert planner.shows("Print the kit and lay") and planner.services.table.dictionary == "DICT_4X4_100"
