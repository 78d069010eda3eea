"""Rendered tables whose kit is not, or not all, the one that is expected."""

from dataclasses import replace

import pytest

from companion.geometry.kit import Kit
from companion.geometry.table import Shape, Table, Toy
from companion.tracking.frames import Frame
from companion.tracking.size_check import check_sizes
from companion.tracking.tracker import Tracker
from companion.virtual.render import Renderer
from tests.tracking.kits import laid_out

USUAL, SMALLER, LARGER = Kit(4, 1.5), Kit(3.5, 1.25), Kit(5, 2)


def expecting(kit, *others, height=0.0):
    toys = tuple(Toy(str(m), f"Toy {m}", Shape(m, kit.marker_size, height)) for m in (1, 2, 3))
    return Table(anchor_size=kit.anchor_size, toys=toys, other_kits=others)


def seen(table, scene):
    tracker, pixels = Tracker(table), Renderer().draw(scene)
    return [tracker.step(Frame(pixels, frame / 15)) for frame in range(10)][-1]


def kinds(snapshot):
    return {advice.kind for advice in snapshot.advice}


@pytest.mark.first_case_quick
@pytest.mark.parametrize(
    ("laid", "expected", "alone"),
    [
        (USUAL, SMALLER, "cards_enlarged"),
        (USUAL, LARGER, "sizes_disagree"),
        (SMALLER, USUAL, "sizes_disagree"),
        (Kit(3, 1.5), USUAL, "cards_enlarged"),
    ],
)
def test_base_cards_give_away_another_kit(laid, expected, alone):
    scene = laid_out(laid.anchor_size, laid.marker_size)
    assert alone in kinds(seen(expecting(expected), scene))
    snapshot = seen(expecting(expected, Kit(2, 2), laid), scene)
    assert snapshot.likelier_kit == laid and alone not in kinds(snapshot)
    assert (snapshot.advice[0].kind, snapshot.advice[0].blocking) == ("other_kit", alone == "sizes_disagree")


@pytest.mark.parametrize("on_cards", [True, False])
def test_the_right_kit_draws_no_advice(on_cards):
    table = expecting(USUAL, SMALLER, LARGER, height=0.0 if on_cards else None)
    snapshot = seen(table, laid_out(4, 1.5, on_cards=on_cards))
    assert (snapshot.advice, snapshot.likelier_kit) == ((), None)


@pytest.mark.first_case_quick
@pytest.mark.parametrize("anchors", [(4, 4, 4, 3.5, 3.5, 3.5), (4, 4, 4, 4, 4, 3.5)])
def test_anchors_from_two_kits_are_noticed(anchors):
    snapshot = seen(expecting(USUAL, SMALLER), laid_out(anchors, 1.5))
    assert any("same size" in advice.message for advice in snapshot.advice)


def test_a_topper_that_looks_to_be_under_the_table_is_named():
    snapshot = seen(expecting(USUAL, height=None), laid_out(4, (1.5, 1.5, 1.25), on_cards=False))
    assert [(advice.kind, advice.markers) for advice in snapshot.advice] == [("marker_small", (3,))]


def test_toys_that_looked_right_and_then_climbed_are_on_scenery():
    table, raised = expecting(USUAL, LARGER), dict.fromkeys((1, 2, 3), 0.0625)
    assert check_sizes(table, raised, 46).likelier_kit == LARGER
    sound = check_sizes(table, dict.fromkeys(raised, 0.0), 46).sound
    for each in (table, replace(table, other_kits=())):
        check = check_sizes(each, raised, 46, sound)
        assert (check.likelier_kit, check.enlarged) == (None, ())


def test_toys_at_different_heights_are_on_scenery():
    assert check_sizes(expecting(USUAL), {1: 0.04, 2: 0.08, 3: 0.12}, 46).enlarged == ()
