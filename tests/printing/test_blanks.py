from dataclasses import replace
from functools import cache
from itertools import chain

import numpy as np
import pytest

from companion.geometry.footprint import Footprint
from companion.geometry.kit import SLEDS, TOPPER_PAIRS, WIDE_DICTIONARY, Kit
from companion.geometry.table import KIT_ANCHORS, Shape, Table, Toy
from companion.printing.blanks import Blanks
from companion.printing.kit import blanks_pdf, kit_pdf, spare_markers
from companion.printing.known_kits import reprinted, with_kit
from companion.printing.paper import Paper, PrintProblem
from tests.printing.reading_back import crop, markers_on, rasterised, read_back, words
from tests.tiers import slow

DPI = 300
ONE_OF_EACH = Blanks(1, dict.fromkeys(SLEDS, 1))
ON_SLED = Toy("a", "Ace", Shape(185, footprint=Footprint(3, 4), sled="large").seated(None))


@cache
def printed(paper, size):
    pages = list(rasterised(blanks_pdf(ONE_OF_EACH, Table(), paper, size)))
    found = (f for number, page in enumerate(pages) for f in markers_on(page, number, WIDE_DICTIONARY))
    return pages, {f.marker: f for f in found}


def assert_reads_at_size(page, found, size):
    assert found.sides == pytest.approx(size, rel=0.005)
    ink = [(crop(page, found.pose, side) < 250).sum() for side in (size + 0.03, size * 8 / 6)]
    assert ink[0] == ink[1]


def bars(page, x):
    """The bottom and top of each coloured line that crosses an inch-wide strip of the page."""
    strip = page[::-1, round((x - 0.5) * DPI) : round((x + 0.5) * DPI)]
    solid = ((strip > 110) & (strip < 170)).all(axis=1)
    edges = np.flatnonzero(np.diff(solid)).reshape(-1, 2) + 1
    return edges[edges[:, 1] - edges[:, 0] > 2] / DPI


@pytest.mark.slow
def test_every_marker_of_the_largest_kit_reads_back_once_at_its_size_with_a_blank_margin():
    everything = Blanks(len(TOPPER_PAIRS), {key: len(sled.markers) for key, sled in SLEDS.items()})
    markers = []
    for page in rasterised(kit_pdf(blanks=everything)):
        for found in markers_on(page, dictionary=WIDE_DICTIONARY):
            assert_reads_at_size(page, found, 4 if found.marker in KIT_ANCHORS else 1.5)
            markers.append(found.marker)
    assert sorted(markers) == sorted(chain(KIT_ANCHORS, *TOPPER_PAIRS, *(s.markers for s in SLEDS.values())))


SIZES = pytest.mark.parametrize(
    ("paper", "size"), [(Paper.LETTER, 1.5), slow(Paper.A4, 0.75), slow(Paper.LETTER, 3)]
)


@SIZES
def test_toppers_and_sleds_read_back_and_keep_off_the_rim(paper, size):
    pages, found = printed(paper, size)
    assert sorted(found) == [101, 150, 158, 184, 197, 201]
    for each in found.values():
        assert_reads_at_size(pages[each.page], each, size)
    assert all((page < 160).sum() == (page[75:-75, 75:-75] < 160).sum() for page in pages)


@SIZES
def test_a_sleds_nose_lies_where_set_up_assumes_once_it_is_glued(paper, size):
    for sled in SLEDS.values():
        pdf = blanks_pdf(Blanks(0, {sled.key: 1}), Table(), paper, size)
        _, *own = rasterised(pdf)
        [marker] = [f for n, page in enumerate(own) for f in markers_on(page, n, WIDE_DICTIONARY)]
        bottom, top = next(bar for bar in bars(own[marker.page], marker.pose.x) if bar[0] > marker.pose.y)
        if "Tail" in "".join(words(pdf)):
            reach = (bottom + top) / 2 - marker.pose.y + deck_length(own[0], paper)
        else:
            reach = top - marker.pose.y
        assert reach == pytest.approx(Shape(0, size, sled=sled.key).seated(None).front, abs=0.02)


def deck_length(page, paper):
    """It lies at the top left of its page, and ends at the first cut line across its rail."""
    left = round((paper.usable.left + 0.05) * DPI)
    across = np.flatnonzero((page[:, left : left + DPI // 2] < 200).mean(axis=1) > 0.5)
    nose = np.flatnonzero((page < 200).any(axis=1))[0]
    return (across[across > DPI][0] - nose) / DPI


def test_a_pair_is_printed_together_with_its_modes_named():
    _, found = printed(Paper.LETTER, 1.5)
    assert found[101].page == found[201].page and found[101].pose.x == pytest.approx(found[201].pose.x)
    _, page = words(blanks_pdf(Blanks(1), Table(), Paper.A4, 1.5))
    assert "Robot 101" in page and "Vehicle 201" in page


def test_a_toys_own_sled_is_printed_with_its_name_and_new_ones_avoid_its_number():
    table = Table(anchors=(), toys=(ON_SLED,), dictionary=WIDE_DICTIONARY)
    pdf = kit_pdf(table, blanks=Blanks(0, {"large": 2}))
    assert sorted(f.marker for f in read_back(pdf, WIDE_DICTIONARY)) == [184, 185, 186]
    assert "Ace" in words(pdf)[1]


def test_plain_spares_never_take_a_number_that_means_something():
    crowded = Table(tuple(range(98)), dictionary=WIDE_DICTIONARY)
    assert spare_markers(crowded) == [98, 99]


def test_another_family_of_markers_is_refused():
    with pytest.raises(PrintProblem, match="cannot share a table with DICT_5X5_250"):
        kit_pdf(Table(dictionary="DICT_5X5_250"), blanks=Blanks(1))


def test_a_sleds_nose_follows_the_tape_check_and_the_kit():
    table = Table(toys=(ON_SLED,))
    for changed, nose in (
        (table.with_print_scale(0.9), 9),
        (reprinted(table.with_print_scale(0.9), 5, 3), 11),
        (with_kit(table, Kit(5, 3, 0.9)), 9.9),
    ):
        [toy] = changed.toys
        assert toy.shape.front == pytest.approx(nose)
        assert replace(toy.shape, size=1.5).seated(None) == ON_SLED.shape
