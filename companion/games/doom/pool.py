"""The attack roll, exactly as the source gives it. Nothing here is a house rule."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

DIE = 20
FACES = range(1, DIE + 1)
HIT_ON = 10


@dataclass(frozen=True)
class Pool:
    modifier: int

    @property
    def dice(self) -> int:
        return 1 + abs(self.modifier)

    @property
    def chance(self) -> Fraction:
        """The chance that a die which hits can be used."""
        one = Fraction(DIE - HIT_ON + 1, DIE)
        return one**self.dice if self.modifier < 0 else 1 - (1 - one) ** self.dice

    def usable(self, rolled: Iterable[int]) -> list[int]:
        """Highest first."""
        results = sorted(set(rolled), reverse=True)
        return results[-1:] if self.modifier < 0 else results


def hits(result: int) -> bool:
    return result >= HIT_ON
