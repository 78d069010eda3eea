"""A sled: a deck with rails and a handle to fold up. It is drawn round its marker's centre, nose up."""

from dataclasses import dataclass

from companion.geometry.kit import Sled
from companion.geometry.lengths import in_both_units
from companion.geometry.pose import Inches
from companion.printing.cards import SLIP, draw_name
from companion.printing.cutouts import Cutout
from companion.printing.paper import Paper, PaperRect
from companion.printing.pen import ACCENT, ACCENT_WASH, FOLD, SOFT, WASH, XY, Pen, with_margin

RAIL: Inches = 0.3  # they keep thin card from buckling
HANDLE: Inches = 1.0
CLEARANCE: Inches = 0.2  # between the marker's white margin and whatever stands up
OVERLAP: Inches = 1.0  # of the two parts of a sled that is longer than the page
LEAST_TAIL_DECK: Inches = 0.3  # so that the seam stays off the marker's margin
RAIL_SETBACK: Inches = 0.4  # from the nose


def sled_cutouts(
    sled: Sled, marker: int, size: Inches, dictionary: str, name: str, paper: Paper
) -> list[Cutout]:
    """One piece if the page is long enough, and otherwise a tail and a deck to stick on it."""
    plan = _Plan(sled, marker, size, dictionary, name)
    if plan.nose - plan.end <= paper.usable.height:
        return [plan.part(plan.end, plan.nose)]
    seam = max(plan.margin + LEAST_TAIL_DECK, plan.nose - paper.usable.height)
    return [plan.part(seam, plan.nose), plan.part(plan.end, seam + OVERLAP)]


def say_fit(sled: Sled) -> str:
    return f"{' or '.join(sled.classes)}, up to {in_both_units(sled.room)} long"


@dataclass(frozen=True)
class _Plan:
    sled: Sled
    marker: int
    size: Inches
    dictionary: str
    name: str

    @property
    def margin(self) -> Inches:
        return with_margin(self.size, self.dictionary) / 2 + SLIP

    @property
    def half_width(self) -> Inches:
        return max(self.sled.width / 2, self.margin + CLEARANCE)

    @property
    def nose(self) -> Inches:
        return self.sled.nose(self.size)

    @property
    def hinge(self) -> Inches:
        return -self.margin - CLEARANCE

    @property
    def end(self) -> Inches:
        return self.hinge - HANDLE

    def part(self, back: Inches, front: Inches) -> Cutout:
        has_tail, has_nose = back == self.end, front == self.nose
        half, outer = self.half_width, self.half_width + RAIL
        rear = [(half - 0.5, back), (half - 0.2, self.hinge), (half, self.hinge), (outer, self.hinge + RAIL)]
        fore = [(outer, front - RAIL_SETBACK - RAIL), (half, front - RAIL_SETBACK), (half, front)]
        right: list[XY] = [
            *(rear if has_tail else [(outer, back)]),
            *(fore if has_nose else [(outer, front)]),
        ]

        def draw(pen: Pen) -> None:
            if has_tail:
                self._draw_tail(pen)
            if has_nose:
                self._draw_deck(pen, max(back, self.margin))
            if has_tail != has_nose:
                self._draw_seam(pen, front if has_tail else back, on_tail=has_tail)
            self._draw_rails(pen, max(back, self.hinge), front - RAIL_SETBACK * has_nose)
            pen.cut_round([*right, *((-x, y) for x, y in reversed(right))])

        box = PaperRect(-outer, back, 2 * outer, front - back)
        return Cutout(self.name or f"Sled {self.marker}", box, draw, upright=True)

    def _draw_tail(self, pen: Pen) -> None:
        half, room = self.half_width - 0.2, 2 * self.half_width - 1.0
        corners = [(half, self.hinge), (half - 0.3, self.end), (0.3 - half, self.end), (-half, self.hinge)]
        pen.polygon(corners, ACCENT_WASH)
        pen.fold_line((-half, self.hinge), (half, self.hinge))
        pen.text((0, self.hinge - 0.4), "HANDLE", 10, ACCENT, bold=True, align="centre")
        for line, words in enumerate(("Fold it up halfway, so that", "it leans away from the marker")):
            pen.text((0, self.hinge - 0.6 - 0.14 * line), words, 7.5, SOFT, align="centre", room=room)
        pen.marker(self.marker, self.size, self.dictionary)

    def _draw_deck(self, pen: Pen, back: Inches) -> None:
        half, room = self.half_width, 2 * self.half_width - 0.2
        pen.box(PaperRect(-half, self.nose - 0.08, 2 * half, 0.08), ACCENT)
        pen.arrow(0, self.nose - 0.36, 0.2)
        pen.text(
            (0, self.nose - 0.56), "Front of the toy at this edge", 9, bold=True, align="centre", room=room
        )
        pen.text(
            (0, self.nose - 0.72), "in every mode, seen from above", 7.5, SOFT, align="centre", room=room
        )
        pen.text((0, back + 1.3), f"{self.sled.key.title()} sled", 12, bold=True, align="centre")
        pen.text((0, back + 1.12), say_fit(self.sled), 7.5, SOFT, align="centre", room=room)
        with pen.at(0, back + 0.4, scale=min(room / 2.8, 1)):
            draw_name(pen, self.marker, self.name)

    def _draw_seam(self, pen: Pen, edge: Inches, *, on_tail: bool) -> None:
        half, room = self.half_width, 2 * self.half_width - 0.2
        if not on_tail:
            words = f"Lay this edge on the line of tail {self.marker}"
            pen.text((0, edge + 0.1), words, 8, ACCENT, bold=True, align="centre", room=room)
            return
        seam = edge - OVERLAP
        pen.box(PaperRect(-half, seam, 2 * half, OVERLAP), WASH)
        pen.line([(-half - RAIL, seam), (half + RAIL, seam)], ACCENT, 1)
        pen.text((0, seam + 0.55), f"Tail {self.marker}", 10, bold=True, align="centre")
        words = "Glue the deck over the grey, up to the line"
        pen.text((0, seam + 0.35), words, 8, SOFT, align="centre", room=room)

    def _draw_rails(self, pen: Pen, back: Inches, front: Inches) -> None:
        for side in (-1, 1):
            x = side * self.half_width
            pen.fold_line((x, back), (x, front))
            with pen.at(x + side * 0.11, (back + front) / 2, turn=-90 * side):
                pen.text((0, 0), "Fold up on the dots", 7, FOLD, align="centre")
