"""The sizes of one printed kit. These values are stored."""

from dataclasses import dataclass

from companion.geometry.pose import Inches

SAME_PRINT = 0.04  # sizes that differ by less may be one kit's, from an ordinary printer


@dataclass(frozen=True)
class KitCard:
    """A toy's base card or topper."""

    marker: int
    size: Inches
    offset: Inches | None = None  # a base card's, as a true length; None for a topper


@dataclass(frozen=True)
class Kit:
    anchor_size: Inches
    marker_size: Inches  # of every marker that `cards` does not list
    print_scale: float | None = None
    cards: tuple[KitCard, ...] = ()
    new: bool = False  # downloaded, and not yet said to be on the table

    def card(self, marker: int) -> KitCard:
        return next((card for card in self.cards if card.marker == marker), KitCard(marker, self.marker_size))
