"""Pages, each with its check rulers, bound into a PDF."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from reportlab.pdfgen.canvas import Canvas

from companion.geometry.lengths import CM_PER_INCH
from companion.printing.paper import Paper, PrintProblem
from companion.printing.pen import INK, POINTS_AN_INCH, SOFT, Pen

MOST_PAGES = 300
RULER_INCHES = 6
RULER_ACROSS_FROM = (0.66, 0.52)
RULER_UP_FROM = (0.45, 0.85)


@dataclass(frozen=True)
class PdfPage:
    caption: str
    draw: Callable[[Pen], None]
    upright_ruler_inches: int = RULER_INCHES


def make_pdf(pages: Sequence[PdfPage], paper: Paper, title: str) -> bytes:
    """The same pages always give the same bytes."""
    if len(pages) > MOST_PAGES:
        raise PrintProblem(
            f"That would be {len(pages)} pages, over the limit of {MOST_PAGES}. Print less at once."
        )
    width, height = paper.size
    pdf = io.BytesIO()
    canvas = Canvas(pdf, (width * POINTS_AN_INCH, height * POINTS_AN_INCH), invariant=True, lang="en")
    canvas.setTitle(title)
    canvas.setAuthor("Tabletop Companion")
    canvas.setViewerPreference("PrintScaling", "None")  # print dialogs then start at "Actual size"
    canvas.setViewerPreference("Duplex", "Simplex")
    pen = Pen(canvas)
    for number, page in enumerate(pages, 1):
        with pen.at(0, 0, scale=POINTS_AN_INCH):
            page.draw(pen)
            _draw_rim(pen, page, paper, f"{number} of {len(pages)}")
        canvas.showPage()
    canvas.save()
    return pdf.getvalue()


def _draw_rim(pen: Pen, page: PdfPage, paper: Paper, number: str) -> None:
    with pen.at(*RULER_ACROSS_FROM):
        _draw_ruler(pen, RULER_INCHES)
    with pen.at(*RULER_UP_FROM, turn=90):
        _draw_ruler(pen, page.upright_ruler_inches)
    right, room = paper.usable.right, paper.usable.width - RULER_INCHES - 0.15
    pen.text((right, 0.54), page.caption, 7.5, bold=True, align="right", room=room)
    pen.text((right, 0.4), f"Page {number}", 7, SOFT, align="right")


def _draw_ruler(pen: Pen, inches: int) -> None:
    """Inches above the line and centimetres below it."""
    pen.line([(0, 0), (inches, 0)], INK, 0.5)
    for quarter in range(4 * inches + 1):
        pen.line([(quarter / 4, 0), (quarter / 4, 0.05 if quarter % 4 else 0.13)], INK, 0.5)
    for inch in range(1, inches + 1):
        pen.text((inch - 0.03, 0.07), f"{inch} in" if inch == inches else str(inch), 6, SOFT, align="right")
    last = int(inches * CM_PER_INCH)
    for cm in range(last + 1):
        pen.line([(cm / CM_PER_INCH, 0), (cm / CM_PER_INCH, -0.05 if cm % 5 else -0.13)], INK, 0.5)
        if cm and not cm % 5:
            pen.text((cm / CM_PER_INCH - 0.03, -0.13), f"{cm} cm", 6, SOFT, align="right")
