"""Dividing a mat among sheets so that no seam crosses an anchor."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from companion.geometry.pose import Inches
from companion.printing.paper import Paper, PaperRect, PrintProblem

FLAP: Inches = 0.15  # of the neighbouring sheet's picture, to line up and glue on


@dataclass(frozen=True)
class Tile:
    column: int
    row: int  # from the top
    box: PaperRect

    @property
    def name(self) -> str:
        return f"{chr(ord('A') + self.row)}{self.column + 1}"


@dataclass(frozen=True)
class Tiling:
    whole: PaperRect
    tiles: tuple[Tile, ...]
    sideways: bool  # the mat's x runs up the page


def tiling(mat: PaperRect, keep_whole: Sequence[PaperRect], paper: Paper) -> Tiling:
    """Whichever way round takes fewer sheets."""
    short, long = paper.usable.width - FLAP, paper.usable.height - FLAP
    ways = []
    for sideways, across, down in ((True, long, short), (False, short, long)):
        xs = _seams(mat.left, mat.right, across, [(box.left, box.right) for box in keep_whole])
        ys = _seams(mat.bottom, mat.top, down, [(box.bottom, box.top) for box in keep_whole])
        if xs and ys:
            tiles = (
                Tile(column, row, PaperRect(left, bottom, right - left, top - bottom))
                for row, (top, bottom) in enumerate(pairwise(reversed(ys)))
                for column, (left, right) in enumerate(pairwise(xs))
            )
            ways.append(Tiling(mat, tuple(tiles), sideways))
    if not ways:
        raise PrintProblem(
            "This mat cannot be divided among sheets without cutting an anchor. Use smaller cells."
        )
    return min(ways, key=lambda way: len(way.tiles))


def _seams(start: Inches, end: Inches, most: Inches, barred: list[tuple[Inches, Inches]]) -> list[Inches]:
    """Both ends and the seams between, as few as can be and then as even. Empty if it cannot be done."""
    fewest = _greedy_seams(start, end, most, barred)
    if not fewest:
        return []
    even = (end - start) / (len(fewest) - 1)
    tries = (_greedy_seams(start, end, even + (most - even) * step / 10, barred) for step in range(10))
    return next((seams for seams in tries if len(seams) == len(fewest)), fewest)


def _greedy_seams(
    start: Inches, end: Inches, most: Inches, barred: list[tuple[Inches, Inches]]
) -> list[Inches]:
    seams = [start]
    while (seam := seams[-1] + most) < end - 1e-6:
        for low, high in sorted(barred, reverse=True):
            if low < seam < high - 1e-6:
                seam = low
        if seam <= seams[-1] + 1e-6:
            return []
        seams.append(seam)
    return [*seams, end]
