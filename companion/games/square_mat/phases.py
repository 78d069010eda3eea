"""The steps between laying out a mat and the first turn. They are stored as part of a state."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from companion.games.roll_off import RollOff


@dataclass(frozen=True)
class Deploying:
    kind: Literal["deploying"] = "deploying"


@dataclass(frozen=True)
class Ordering:
    roll_off: RollOff
    kind: Literal["ordering"] = "ordering"

    def among(self, pieces: Collection[str]) -> "Ordering":
        """Since the players may take a piece out, or bring one back, in the middle of it."""
        return Ordering(RollOff({piece: self.roll_off.rolls.get(piece, ()) for piece in pieces}))

    def place_of(self, piece: str) -> int:
        order = self.roll_off.order
        return order.index(piece) if piece in order else len(order)
