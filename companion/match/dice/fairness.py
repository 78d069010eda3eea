"""Whether a die looks fair, in words that a player can use."""

from dataclasses import dataclass
from enum import StrEnum

ROLLS_A_FACE_NEEDED = 5  # with fewer, the chi-square test's odds are off
# Strict, because players look again after every roll, and each look is another chance of a false alarm.
DOUBTFUL_BELOW = 0.02
BIASED_BELOW = 0.001


class FairnessFinding(StrEnum):
    TOO_FEW = "Too few rolls to tell"
    FAIR = "No sign of bias"
    DOUBTFUL = "A little uneven"
    BIASED = "This die looks biased"


@dataclass(frozen=True)
class FairnessVerdict:
    finding: FairnessFinding
    why: str


def judge(counts: tuple[int, ...]) -> FairnessVerdict:
    sides, total = len(counts), sum(counts)
    needed = ROLLS_A_FACE_NEEDED * sides
    if total < needed:
        advice = f"A d{sides} needs {needed}, so roll {needed - total} more."
        return FairnessVerdict(FairnessFinding.TOO_FEW, advice)
    from scipy.special import chdtrc  # slow to load and large, and most sittings never test a die

    share = total / sides
    chance = float(chdtrc(sides - 1, sum((count - share) ** 2 for count in counts) / share))
    if chance >= DOUBTFUL_BELOW:
        return FairnessVerdict(
            FairnessFinding.FAIR,
            f"A fair die is at least this uneven in {min(round(100 * chance), 99)} tests out of 100. "
            f"A slight bias could still hide in {total} rolls.",
        )
    oddest = max(range(sides), key=lambda index: abs(counts[index] - share))
    evidence = f"Face {oddest + 1}: {counts[oddest]} of {total} rolls, where about {share:.0f} were expected."
    if chance >= BIASED_BELOW:
        odds = f"A fair die is this uneven in about 1 test in {round(1 / chance, -1):.0f}, so keep rolling."
        return FairnessVerdict(FairnessFinding.DOUBTFUL, f"{evidence} {odds}")
    return FairnessVerdict(
        FairnessFinding.BIASED, f"{evidence} A fair die is this uneven in fewer than 1 test in 1,000."
    )
