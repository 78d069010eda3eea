from pathlib import Path

import pytest

from companion.geometry.kit import Kit
from companion.geometry.table import Table
from companion.storage.errors import FileProblem
from companion.storage.settings import load_settings
from companion.storage.table_file import load_table
from companion.ui.setup.workspace import kit_marker_size
from tests.printing.reading_back import words


@pytest.fixture
def planner(app, monkeypatch):
    monkeypatch.setattr("companion.ui.setup.camera.list_cameras", list)
    app.tap("Set up")
    app.tap("Plan and print the kit")
    return app


def type_length(app, label, text):
    app.tap(label)
    app.type(text)
    app.tap("Done")


def test_one_tap_shrinks_the_game_to_the_table(planner):
    type_length(planner, "Play area’s width", "48")
    planner.tap("Shrink the game to 40%")
    assert load_settings(planner.services.folder.settings).options["transformers"] == {"table_factor": 0.4}


@pytest.mark.slow
def test_a_room_that_cannot_be_is_refused_and_the_plan_stays(planner):
    before = planner.screen.plan
    type_length(planner, "Room above it", "3")
    planner.tap("3 in")
    assert planner.shows("must be from") and planner.screen.plan == before


@pytest.mark.first_case_quick
@pytest.mark.parametrize("mount", ["Shelf", "Tripod"])
def test_a_downloaded_kit_is_only_noted(planner, mount):
    for label in (mount, "Print", "A4", "The kit for this plan"):
        planner.tap(label)
    plan, services = planner.screen.plan, planner.services
    assert services.files.offered["kit.pdf"].startswith(b"%PDF") and planner.shows("Nothing has changed yet")
    assert load_table(services.table_path) == Table(
        other_kits=(Kit(plan.anchor_size, plan.marker_size, new=True),)
    )
    assert kit_marker_size(services) == 1.5 and plan.anchor_size > 4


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
    assert [pdf[:4] for pdf in planner.services.files.offered.values()] == [b"%PDF"] * 5


@pytest.mark.slow
def test_thirty_toys_go_in_the_kit_or_are_printed_by_themselves(planner):
    offered = planner.services.files.offered
    for label in ("Print", "For new toys", "30", "More Large sleds", "Print only these"):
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
    assert planner.shows("Nothing has changed yet") and planner.services.table.dictionary == "DICT_4X4_100"
