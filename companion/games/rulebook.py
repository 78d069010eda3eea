"""A game's rules on one page, as they stand for one match."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Section:
    title: str
    icon: str  # a Material Design Icons name
    rules: tuple[str, ...] = ()  # a sentence or two each
    table: tuple[tuple[str, ...], ...] = ()  # shown first
