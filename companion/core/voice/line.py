"""One short thing to say."""

from collections.abc import Hashable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class SpokenLine:
    """Two lines that state the same fact on the same topic are equal, however they are worded."""

    text: str = field(compare=False)
    topic: str = ""  # a newer line on it takes this one's place
    fact: Hashable = None
