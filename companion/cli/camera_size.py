"""The --camera-size option, which every command that opens a webcam takes."""

import click

from companion.tracking.picture_sizes import parse_size


def _checked(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    try:
        if text is not None:
            parse_size(text)
    except ValueError as refusal:
        raise click.BadParameter(str(refusal)) from refusal
    return text


camera_size_option = click.option(
    "--camera-size",
    metavar="SIZE",
    callback=_checked,
    help="What to ask a webcam for: best, 720p, 1080p, 1440p, 4K, or pixels as in 1600x1200.",
)
