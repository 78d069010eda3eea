"""What the story takes from the games' own sentences. Those are stored, so old matches have them too.

Each pattern is matched against a sentence less its subject, so that no toy's name can set one off.
"""

import re
from random import Random

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

PUNCH = re.compile(r"punches ")
WEAPON = re.compile(r"attacks with (.+) and rolls [\d, ]+$")
# An action from the players' house rules. The second group says on whom, if that is another piece.
NAMED_ACTION = re.compile(r"tries (?!to transform )(.+?)( on .+)? and rolls \d+: [a-z ]+$")
PUSHED = re.compile(r"is pushed back ")
DIE = re.compile(r"^rolls \d+ and ")
BOOKKEEPING = re.compile(r"has \+\d+ on the next attack|(gains|loses) an action|picks the \d+$|is built: ")
PURCHASE = re.compile(r"buys (.+?): ")
FINE_PRINT = re.compile(r"^(comes \w+|crosses the line)(: .*| in race .*|, and leaves the map)")
STANDS_STILL = re.compile(r"stays (where it is|put)$")
UNARMED = "Unarmed"
# These are matched against the end of a whole sentence.
CHORE = re.compile(r" (Take|Swap) [^.]* the (mat|map)\.$")
ASIDE = re.compile(r" (are engaged|break apart|this roll)\.$")


def predicate(sentence: str, subject: str) -> str:
    """Empty if the sentence has another subject."""
    sentence = CHORE.sub("", sentence)
    return sentence[len(subject) + 1 :].removesuffix(".") if sentence.startswith(f"{subject} ") else ""


def number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{number(count)} times"


class Variety:
    """Picks among wordings that say the same. It is alike at every telling, and avoids its last pick."""

    def __init__(self) -> None:
        self._rng = Random(0)
        self._last: dict[str, int] = {}  # a set of wordings is known by its first word

    def __call__(self, *wordings: str) -> str:
        key = wordings[0].partition(" ")[0]
        step = 1 + int(self._rng.random() * (len(wordings) - 1))  # `choice` may change between Pythons
        self._last[key] = (self._last.get(key, -1) + step) % len(wordings)
        return wordings[self._last[key]]
