"""The d20: equal or under succeeds, a 1 always does, and a 20 never."""

from fractions import Fraction

DIE = 20
FUMBLE = 20


def succeeds_on(target_number: int) -> int:
    return min(max(target_number, 1), FUMBLE - 1)


def chance(target_number: int) -> Fraction:
    return Fraction(succeeds_on(target_number), DIE)


def chance_to_damage(target_number: int, courage: int | None) -> Fraction:
    """`courage` is the target's, or None where there is no dodge."""
    return chance(target_number) * (1 if courage is None else 1 - chance(courage))
