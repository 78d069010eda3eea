"""What can be wrong with a set-up. The words for it belong to the caller."""

from dataclasses import dataclass
from enum import StrEnum


class Fault(StrEnum):
    TOO_FEW_ANCHORS = "too_few_anchors"  # markers: the anchors that were found
    WRONG_DICTIONARY = "wrong_dictionary"  # dictionary: the one that the picture holds
    OTHER_MARKERS = "other_markers"  # markers: those that the picture holds, none of them an anchor
    INVERTED = "inverted"  # markers: the anchors that are white on black
    MIRRORED = "mirrored"
    NOT_A_TABLE = "not_a_table"  # no camera could see these anchors as equal squares on one plane
    SIZES_DISAGREE = "sizes_disagree"  # every figure is left out; amount: their size over the stated
    DUPLICATE = "duplicate"
    WRONG_SIZE = "wrong_size"  # too large or too small to stand on this table; left out
    TIPPED = "tipped"  # far from level; left out
    ANCHOR_CURLED = "anchor_curled"
    ODD_ANCHOR = "odd_anchor"  # of another size than the rest, so its size is not used
    POOR_FIT = "poor_fit"  # most markers are out of true, so every error bar is wider
    HEIGHT_DROPPED = "height_dropped"  # the marker's apparent size contradicts its stated height
    STRETCHED_PRINT = "stretched_print"  # amount: width over height
    LENS_CHANGED = "lens_changed"  # the lens that was remembered does not fit, and is not used
    TAPE_UNSEEN = "tape_unseen"  # markers: its ends, one of which was not found
    TAPE_CONTRADICTED = "tape_contradicted"  # amount: the distance that the markers' size gives


@dataclass(frozen=True)
class Problem:
    fault: Fault
    markers: tuple[int, ...] = ()
    amount: float = 0.0
    dictionary: str = ""


class SurveyError(Exception):
    """Nothing can be measured."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem
