"""The printed kit: instructions, anchors, base cards, toppers and sleds."""

import math
from collections.abc import Iterator

from companion.geometry.kit import FIRST_WIDE_MARKER, SLEDS, TOPPER_PAIRS, holds_whole_kit
from companion.geometry.lengths import in_both_units
from companion.geometry.pose import Inches
from companion.geometry.table import KIT_MARKER_SIZE, Shape, Table
from companion.printing import cards
from companion.printing.base_cards import base_card_offset, is_on_base_card
from companion.printing.blanks import Blanks, blank_pages
from companion.printing.cutouts import Cutout, packed
from companion.printing.instructions import instructions
from companion.printing.pages import PdfPage, make_pdf
from companion.printing.paper import Paper, PrintProblem
from companion.printing.pen import marker_count, with_margin
from companion.printing.scenery import scenery_pages
from companion.printing.sleds import sled_cutouts

TITLE = "Tabletop Companion kit"
USUAL_SPARES = 12
LEAST_MARKER_SIZE: Inches = 0.25


def kit_pdf(
    table: Table | None = None,
    paper: Paper = Paper.LETTER,
    *,
    marker_size: Inches = KIT_MARKER_SIZE,
    spares: int | None = None,
    blanks: Blanks | None = None,
) -> bytes:
    """The table's anchors, and a named card for each of its toys. Raises PrintProblem.

    Spares are unnamed markers of `marker_size`, each as both a base card and a topper. Unless a
    number is given, there are twelve in a kit with no toys and no `blanks`, and otherwise none.
    """
    table, blanks = table or Table(), blanks or Blanks()
    if spares is None:
        spares = 0 if table.toys or blanks else USUAL_SPARES
    shapes = [shape for toy in table.toys for shape in toy.shapes]
    _check_sizes(table.anchor_size, marker_size, *(shape.size for shape in shapes))
    anchors = [cards.anchor(marker, table.anchor_size, table.dictionary) for marker in table.anchors]
    whole_sheets: list[PdfPage] = []
    if not all(anchor.fits(paper.usable.width, paper.usable.height) for anchor in anchors):
        anchors, whole_sheets = [], _whole_sheets(table, paper)
    cutouts = [*anchors, *_toy_cards(table, paper), *_spare_cards(table, paper, marker_size, spares)]
    guide = instructions(
        paper,
        sleds=bool(blanks.sled_count) or any(shape.sled for shape in shapes),
        pairs=bool(blanks.pairs) or any(toy.markers in TOPPER_PAIRS for toy in table.toys),
        base_cards=bool(spares) or not blanks,
    )
    pages = [guide, *whole_sheets, *packed(cutouts, paper, "Cut on the dashes")]
    return make_pdf([*pages, *blank_pages(blanks, table, marker_size, paper)], paper, TITLE)


def blanks_pdf(blanks: Blanks, table: Table, paper: Paper, marker_size: Inches) -> bytes:
    """Pages to add to the kit that the table already has. Raises PrintProblem."""
    _check_sizes(marker_size)
    guide = instructions(paper, sleds=bool(blanks.sled_count), pairs=bool(blanks.pairs), base_cards=False)
    return make_pdf([guide, *blank_pages(blanks, table, marker_size, paper)], paper, TITLE)


def scenery_pdf(paper: Paper, marker_size: Inches) -> bytes:
    """Raises PrintProblem."""
    _check_sizes(marker_size)
    return make_pdf(scenery_pages(marker_size, paper), paper, "Tabletop Companion scenery and relic")


def spare_markers(table: Table, count: int = USUAL_SPARES) -> list[int]:
    """The lowest numbers from 1 that the table does not use."""
    return _free_markers(table)[:count]


def enough_anchors(table: Table, count: int) -> tuple[int, ...]:
    """The table's own and, if they are too few, the free numbers nearest to them. The higher come first."""
    last = max(table.anchors)
    free = sorted(_free_markers(table), key=lambda marker: (marker < last, abs(marker - last)))
    return (*table.anchors, *free[: max(count - len(table.anchors), 0)])


def _free_markers(table: Table) -> list[int]:
    end = FIRST_WIDE_MARKER if holds_whole_kit(table.dictionary) else marker_count(table.dictionary)
    return sorted(set(range(1, end)) - table.markers)


def _check_sizes(*sizes: Inches) -> None:
    if min(sizes) < LEAST_MARKER_SIZE:
        raise PrintProblem(
            f"A marker of {in_both_units(min(sizes))} is too small. "
            f"The least is {in_both_units(LEAST_MARKER_SIZE)}."
        )


def _whole_sheets(table: Table, paper: Paper) -> list[PdfPage]:
    largest = paper.size[0] / with_margin(1, table.dictionary)
    if table.anchor_size > largest:
        raise PrintProblem(
            f"Anchors of {in_both_units(table.anchor_size)} do not fit on {paper.title()} paper. "
            f"With their white margin, the largest are {in_both_units(math.floor(largest * 10) / 10)}."
        )
    return [cards.whole_sheet_anchor(m, table.anchor_size, table.dictionary, paper) for m in table.anchors]


def _toy_cards(table: Table, paper: Paper) -> Iterator[Cutout]:
    for toy in table.toys:
        printed: set[tuple[int, Inches, bool]] = set()
        for mode, shape in (("", toy.shape), *toy.modes.items()):
            if (card := (shape.marker, shape.size, is_on_base_card(shape))) not in printed:
                printed.add(card)
                yield from _cards_for(shape, f"{toy.name} ({mode})" if mode else toy.name, table, paper)


def _cards_for(shape: Shape, name: str, table: Table, paper: Paper) -> list[Cutout]:
    if shape.sled:
        return sled_cutouts(SLEDS[shape.sled], shape.marker, shape.size, table.dictionary, name, paper)
    if not is_on_base_card(shape):
        return [cards.topper(shape.marker, shape.size, table.dictionary, name)]
    # The same printer will shrink it again, back to the recorded length.
    offset = shape.offset / (table.print_scale or 1.0)
    return [cards.base_card(shape.marker, shape.size, table.dictionary, offset, name, paper)]


def _spare_cards(table: Table, paper: Paper, size: Inches, count: int) -> list[Cutout]:
    markers = spare_markers(table, count)
    return [
        *(cards.base_card(m, size, table.dictionary, base_card_offset(size), "", paper) for m in markers),
        *(cards.topper(m, size, table.dictionary) for m in markers),
    ]
