"""What is wrong with a file, in words for the person who has to put it right."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from companion.storage.redaction import up_to_any_secret

MAX_MISTAKES_SHOWN = 30
MAX_QUOTED = 60
MAX_SEARCHED = 1000  # characters, for the rest of a camera's address


class FileProblem(Exception):
    """Names the file and all its mistakes, each with its place and its cure."""

    def __init__(self, path: Path, *mistakes: str) -> None:
        super().__init__(path, *mistakes)
        self.path = path
        self.mistakes = mistakes

    def __str__(self) -> str:
        if len(self.mistakes) == 1:
            return f"{self.path}: {self.mistakes[0]}"
        lines = [f"{self.path} has {len(self.mistakes)} mistakes:"]
        lines += [f"- {mistake}" for mistake in self.mistakes[:MAX_MISTAKES_SHOWN]]
        if len(self.mistakes) > MAX_MISTAKES_SHOWN:
            lines.append(f"- and {len(self.mistakes) - MAX_MISTAKES_SHOWN} more.")
        return "\n".join(lines)


class NewerFormat(FileProblem):
    """A later release wrote the file, so this one neither reads nor overwrites it."""


def quoted(value: object) -> str:
    text = " ".join(str(value).split())
    shown = up_to_any_secret(text[:MAX_SEARCHED])[:MAX_QUOTED]
    return f"“{shown}{'…' * (shown != text)}”"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The nearest choice to a mistyped word or, if none is near, all of them."""
    by_folded = {choice.casefold(): choice for choice in choices}
    if near := get_close_matches(word[:MAX_QUOTED].casefold(), by_folded, n=1):
        return f"Did you mean “{by_folded[near[0]]}”?"
    return f"Use one of: {', '.join(by_folded.values())}."
