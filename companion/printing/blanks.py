"""Unnamed toppers and sleds for toys that have yet to be enrolled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from companion.games.catalogue import rosters
from companion.games.wording import counted
from companion.geometry.kit import SLEDS, TOPPER_PAIRS, WIDE_DICTIONARY, Sled, holds_whole_kit, widened
from companion.geometry.pose import Inches
from companion.geometry.table import Table
from companion.printing.cards import topper_pair
from companion.printing.cutouts import packed
from companion.printing.pages import PdfPage
from companion.printing.paper import Paper, PrintProblem
from companion.printing.sleds import sled_cutouts

T = TypeVar("T")


@dataclass(frozen=True)
class Blanks:
    """How many of each to print."""

    pairs: int = 0
    sleds: Mapping[str, int] = field(default_factory=dict)  # by size

    def __bool__(self) -> bool:
        return bool(self.pairs or self.sled_count)

    @property
    def sled_count(self) -> int:
        return sum(self.sleds.values())

    def say(self) -> str:
        pairs, sleds = f"{counted(self.pairs, 'pair')} of toppers", counted(self.sled_count, "sled")
        return " and ".join([pairs] * bool(self.pairs) + [sleds] * bool(self.sled_count))


def free_pairs(table: Table) -> list[tuple[int, int]]:
    return [pair for pair in TOPPER_PAIRS if table.markers.isdisjoint(pair)]


def free_sleds(table: Table, sled: Sled) -> list[int]:
    return [marker for marker in sled.markers if marker not in table.markers]


def pair_labels() -> tuple[str, str]:
    """The words of the first game whose toys have two modes."""
    modes = (spec.modes for _, spec in rosters() if len(spec.modes) > 1)
    return next(((first.label, second.label) for first, second, *_ in modes), ("Mode A", "Mode B"))


def blank_pages(blanks: Blanks, table: Table, size: Inches, paper: Paper) -> list[PdfPage]:
    """With numbers that the table does not use. Each kind starts a page, as sleds want stiffer paper."""
    if blanks and not holds_whole_kit(widened(table.dictionary)):
        raise PrintProblem(
            f"Pairs of toppers and sleds are markers of {WIDE_DICTIONARY}, "
            f"which cannot share a table with {table.dictionary}."
        )
    pairs = _first(blanks.pairs, free_pairs(table), "pairs of toppers")
    toppers = (topper_pair(pair, pair_labels(), size, WIDE_DICTIONARY) for pair in pairs)
    sleds = (
        part
        for sled in SLEDS.values()
        for marker in _first(blanks.sleds.get(sled.key, 0), free_sleds(table, sled), f"{sled.key} sleds")
        for part in sled_cutouts(sled, marker, size, WIDE_DICTIONARY, "", paper)
    )
    return [*packed(toppers, paper, "Two toppers to a toy"), *packed(sleds, paper, "Sleds: print on card")]


def _first(count: int, free: Sequence[T], what: str) -> Sequence[T]:
    if count > len(free):
        raise PrintProblem(f"There are free numbers for {len(free)} {what}, not {count}. Ask for fewer.")
    return free[:count]
