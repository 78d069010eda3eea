"""Turns of phrase that every game needs."""

from collections.abc import Sequence
from fractions import Fraction


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def signed(modifier: int) -> str:
    return f"{modifier:+}".replace("-", "−") if modifier else "0"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def percent(chance: Fraction | float) -> str:
    """Whole percents, never rounding a possibility to 0% or a risk to 100%."""
    whole = round(chance * 100)
    return f"{min(max(whole, 1), 99) if 0 < chance < 1 else whole}%"
