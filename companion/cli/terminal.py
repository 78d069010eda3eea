"""Printing for people. Text from names, files and devices must not steer the terminal."""

import re
import sys

import click
from rich.text import Text

# Control characters other than the line feed, and the marks that turn the rest of a line round.
_STEERING = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    return _STEERING.sub(" ", text)


def one_line(text: str) -> str:
    return plain(text).replace("\n", " ")


def cell(text: str, style: str = "") -> Text:
    """For Rich, which would read a bare string as markup."""
    return Text(one_line(text), style)


def say(text: str, *, err: bool = False) -> None:
    # By name, so that a live display, which replaces the stream, keeps it clear of itself.
    click.echo(plain(text), file=sys.stderr if err else None)
