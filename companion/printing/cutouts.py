"""Things to cut out, packed onto as few pages as is easy to cut."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from companion.geometry.lengths import in_both_units
from companion.geometry.pose import Inches
from companion.printing.pages import PdfPage
from companion.printing.paper import Paper, PaperRect, PrintProblem
from companion.printing.pen import Pen

GUTTER: Inches = 0.08


@dataclass(frozen=True)
class Cutout:
    name: str
    box: PaperRect  # what `draw` covers, about its own origin
    draw: Callable[[Pen], None]
    upright: bool = False  # it is laid on its side only if it must be

    def turned(self) -> "Cutout":
        """A quarter turn clockwise, so that its front is to the right."""

        def draw(pen: Pen) -> None:
            with pen.at(0, 0, turn=-90):
                self.draw(pen)

        return Cutout(
            self.name, PaperRect(self.box.bottom, -self.box.right, self.box.height, self.box.width), draw
        )

    def fits(self, width: Inches, height: Inches) -> bool:
        return self.box.width <= width + 1e-9 and self.box.height <= height + 1e-9


@dataclass
class _Row:
    height: Inches
    cutouts: list[Cutout] = field(default_factory=list)

    @property
    def width(self) -> Inches:
        return sum(cutout.box.width + GUTTER for cutout in self.cutouts)


def packed(cutouts: Iterable[Cutout], paper: Paper, caption: str) -> list[PdfPage]:
    """In rows, which straight cuts can part. Each goes in the first place that has room."""
    area = paper.usable
    sheets: list[list[_Row]] = []
    for cutout in (_flattest(cutout, area) for cutout in cutouts):
        row = next((r for rows in sheets for r in rows if cutout.fits(area.width - r.width, r.height)), None)
        if row is None:
            roomy = (rows for rows in sheets if cutout.fits(area.width, area.height - _height(rows)))
            if (rows := next(roomy, None)) is None:
                sheets.append(rows := [])
            rows.append(row := _Row(cutout.box.height))
        row.cutouts.append(cutout)
    return [PdfPage(caption, partial(_draw_rows, rows, area)) for rows in sheets]


def _flattest(cutout: Cutout, area: PaperRect) -> Cutout:
    ways = [cutout, cutout.turned()] if cutout.box.height > 1.5 * cutout.box.width else [cutout]
    if fitting := [way for way in ways if way.fits(area.width, area.height)]:
        return fitting[0 if cutout.upright else -1]
    raise PrintProblem(
        f"{cutout.name} is too large for the page, at "
        f"{in_both_units(cutout.box.width)} by {in_both_units(cutout.box.height)}. "
        "Give it a smaller marker. A size with no unit is in inches."
    )


def _height(rows: list[_Row]) -> Inches:
    return sum(row.height + GUTTER for row in rows)


def _draw_rows(rows: list[_Row], area: PaperRect, pen: Pen) -> None:
    top = area.top
    for row in rows:
        left = area.left
        for cutout in row.cutouts:
            with pen.at(left - cutout.box.left, top - cutout.box.top):
                cutout.draw(pen)
            left += cutout.box.width + GUTTER
        top -= row.height + GUTTER
