"""A tank's four skills, and the numbers that follow from them."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, fields
from fractions import Fraction

from companion.games.forms import Value
from companion.games.wording import counted

DIE = 10
FACES = range(1, DIE + 1)
POINTS = 12
DISABLED_UNDER = 5


def halved(roll: int) -> int:
    return max(roll // 2, 1)


def at_or_under(number: int) -> frozenset[int]:
    return frozenset(face for face in FACES if face <= number)


def chance_of(number: int) -> Fraction:
    """The chance that a d10 is at or under that number."""
    return Fraction(min(max(number, 0), DIE), DIE)


@dataclass(frozen=True)
class Build:
    repair: int
    shoot: int
    defense: int
    move: int

    @staticmethod
    def of(values: Mapping[str, Value]) -> "Build":
        return Build(*(int(values[skill]) for skill in SKILLS))

    @property
    def hit_points(self) -> int:
        return 20 + 2 * max(self.defense - 5, 0)

    @property
    def fault(self) -> str | None:
        """Each skill starts at 1, and every point must be spent."""
        left = len(SKILLS) + POINTS - sum(astuple(self))
        if left > 0:
            return f"{counted(left, 'point')} left to spend"
        return f"{counted(-left, 'point')} too many" if left else None

    @property
    def summary(self) -> str:
        return " · ".join(f"{skill.title()} {getattr(self, skill)}" for skill in SKILLS)

    def moves(self, roll: int) -> int:
        return roll if roll <= self.move else min(halved(roll), self.move)


SKILLS = tuple(skill.name for skill in fields(Build))
