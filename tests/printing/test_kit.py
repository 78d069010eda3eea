from collections import Counter
from functools import cache

import numpy as np
import pypdfium2
import pytest

from companion.geometry.footprint import Footprint
from companion.geometry.table import KIT_ANCHORS, Shape, Table, Toy
from companion.printing.base_cards import base_card_offset, base_card_shape
from companion.printing.fonts import BOLD, runs
from companion.printing.kit import kit_pdf
from companion.printing.pages import RULER_ACROSS_FROM, RULER_UP_FROM
from companion.printing.paper import Paper, PrintProblem
from tests.printing.reading_back import crop, markers_on, rasterised, read_back, words


@cache
def usual_kit(paper):
    pages = list(rasterised(kit_pdf(paper=paper)))
    return pages, [found for number, page in enumerate(pages) for found in markers_on(page, number)]


def named(*names):
    return Table(
        toys=tuple(Toy(str(n), name, base_card_shape(n, Footprint(4, 3))) for n, name in enumerate(names))
    )


def has_cross(page, centre):
    """Both arms pass within a fiftieth of an inch of the place."""
    patch = crop(page, centre, 0.7) < 200
    return all(
        abs(np.flatnonzero(arm).mean() - len(arm) / 2) < 6 if arm.any() else False
        for arm in (patch.all(axis=0), patch.all(axis=1))
    )


@pytest.mark.first_case_quick
@pytest.mark.parametrize("paper", Paper)
def test_every_marker_reads_back_within_half_a_percent_of_its_size(paper):
    _, found = usual_kit(paper)
    assert Counter(f.marker for f in found) == Counter([*KIT_ANCHORS, *range(1, 13), *range(1, 13)])
    for f in found:
        assert f.sides == pytest.approx(4.0 if f.marker in KIT_ANCHORS else 1.5, rel=0.005)


@pytest.mark.parametrize("paper", Paper)
def test_a_whole_cell_round_every_marker_is_blank(paper):
    pages, found = usual_kit(paper)
    for f in found:
        size = f.sides.mean()
        ink = [(crop(pages[f.page], f.pose, side) < 250).sum() for side in (size + 0.03, size * 8 / 6)]
        assert ink[0] == ink[1]


@pytest.mark.parametrize(("paper", "points"), [(Paper.LETTER, (612, 792)), (Paper.A4, (595.28, 841.89))])
def test_pages_are_the_papers_size_and_hold_no_bitmaps(paper, points):
    for page in pypdfium2.PdfDocument(kit_pdf(paper=paper)):
        assert page.get_size() == pytest.approx(points, abs=0.01)
        assert not list(page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))


@pytest.mark.parametrize("paper", Paper)
def test_every_page_has_true_rulers_both_ways_and_a_blank_rim(paper):
    for page in usual_kit(paper)[0]:
        ink = page[::-1] < 160
        across = ink[round((RULER_ACROSS_FROM[1] + 0.125) * 300), : round(6.7 * 300)]
        up = ink[round(0.8 * 300) :, round((RULER_UP_FROM[0] - 0.125) * 300)]
        for line in (across, up):
            ticks = np.flatnonzero(line) / 300
            assert all(np.abs(ticks - ticks[0] - inch).min() < 0.007 for inch in range(7))
        assert ink.sum() == ink[75:-75, 75:-75].sum()


def test_a_base_cards_cross_lies_where_set_up_assumes():
    pages, found = usual_kit(Paper.LETTER)
    on_cards = [f for f in found if f.marker not in KIT_ANCHORS and f.page < len(pages) - 1]
    assert len(on_cards) == 12
    assert base_card_offset() == 4.0
    for f in on_cards:
        assert has_cross(pages[f.page], base_card_shape(f.marker, Footprint()).placed(f.pose).pose)
        assert not has_cross(pages[f.page], f.pose.ahead(4.1))


@pytest.mark.parametrize(("offset", "print_scale"), [(3.2, None), (-3.0, None), (7.0, None), (3.76, 0.94)])
def test_a_listed_toys_cross_lies_at_its_own_offset(offset, print_scale):
    table = Table(
        anchors=(), toys=(Toy("a", "A", Shape(3, 1.5, 0.0, offset=offset)),), print_scale=print_scale
    )
    _, page = rasterised(kit_pdf(table))
    [found] = markers_on(page)
    assert has_cross(page, found.pose.ahead(offset / (print_scale or 1)))


@pytest.mark.first_case_quick
@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("dictionary", ["DICT_4X4_100", "DICT_APRILTAG_36h11"])
def test_a_table_gets_its_own_markers_and_anchors_as_large_as_the_sheet(paper, dictionary):
    robot = Toy(
        "r", "Rook", Shape(17, 2.5, 6.0), {"vehicle": Shape(47, 2.0, 2.0), "crouched": Shape(17, 2.5, 4.0)}
    )
    table = Table((70, 71), 6.0, (robot, Toy("m", "Mite", Shape(0, 0.7))), dictionary)
    pdf = kit_pdf(table, paper)
    found = sorted(read_back(pdf, dictionary), key=lambda f: f.marker)
    assert [f.marker for f in found] == [0, 17, 47, 70, 71]
    assert [f.sides.mean() for f in found] == pytest.approx([0.7, 2.5, 2.0, 6.0, 6.0], rel=0.005)
    assert "Rook (vehicle)" in "".join(words(pdf))


def test_spares_avoid_the_markers_in_use():
    table = Table((2,), 2.0, (Toy("a", "A", Shape(1)),))
    assert Counter(f.marker for f in read_back(kit_pdf(table, spares=2))) == {1: 1, 2: 1, 3: 2, 4: 2}


@pytest.mark.parametrize("name", ["Zoë & Łukasz", "Старскрим", "Đại Úy ★", "<b>(Bee)</b> \\ %s", ") Tj ET Q"])
def test_names_stay_text(name):
    assert name in " ".join("".join(words(kit_pdf(named(name)))).split())


def test_a_hebrew_name_starts_on_the_right_and_keeps_its_start_when_it_is_cut_short():
    assert runs("אבג", BOLD) == [("DejaVuSans", "גבא")]
    # A reader turns what is drawn back into reading order.
    assert "אבג" in "".join(words(kit_pdf(named("אבג" + "ד" * 200))))


@pytest.mark.parametrize(
    ("name", "font"), [("コンボイ", "STSong"), ("擎天柱", "STSong"), ("범블비", "HYGothic")]
)
def test_east_asian_names_ask_for_the_readers_own_fonts(name, font):
    [(chosen, text)] = runs(name, BOLD)
    assert (chosen.startswith(font), text) == (True, name)
    assert font.encode() in kit_pdf(named(name))


def test_awkward_names_are_tidied_and_never_spill_onto_a_marker():
    assert "".join(words for _, words in runs("Bot 🤖\0", BOLD)) == "Bot □"
    # Two robots, since the PDF reader takes one square by itself for a new line.
    pdf = kit_pdf(named("Zoe\u0308\nBee\u200d", "Bot 🤖🤖\0", "W" * 200))
    text = "".join(words(pdf))
    assert all(part in text for part in ("Zoë Bee", "Bot □", "W…"))
    assert {f.marker for f in read_back(pdf)} == {0, 1, 2, *KIT_ANCHORS}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (Table(anchor_size=7), r"largest are 6\.3 in"),
        (Table(anchor_size=0.1), "too small"),
        (Table(toys=(Toy("t", "Titan", Shape(1, 9)),)), "Titan is too large"),
        (Table(dictionary="DICT_4X4_50"), "no marker 90"),
        (Table(tuple(range(400)), dictionary="DICT_4X4_1000"), "limit of 300"),
    ],
)
def test_what_cannot_be_printed_says_why(table, cause):
    with pytest.raises(PrintProblem, match=cause):
        kit_pdf(table)
