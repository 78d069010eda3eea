import re
from pathlib import Path

import pytest

import companion
from companion.match.colours import SIDE_COLOURS
from companion.ui import theme

SIDES = [theme.side_colour(SIDE_COLOURS, side) for side in range(len(SIDE_COLOURS))]
WCAG_AA = 4.5


def contrast(*colours):
    def luminance(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("ink", [theme.TEXT, theme.MUTED, *theme.TONES.values(), *SIDES])
def test_every_ink_reads_on_every_surface(ink):
    chosen = theme.tinted(ink)
    assert (
        min(contrast(ink, paper) for paper in (theme.BACKGROUND, theme.SURFACE, theme.RAISED, chosen))
        >= WCAG_AA
    )


def test_dark_text_reads_on_the_bright_fills():
    assert min(contrast(theme.ON_ACCENT, fill) for fill in (theme.ACCENT, *SIDES)) >= WCAG_AA


def test_every_icon_named_in_the_source_exists():
    files = [
        path for path in Path(companion.__file__).parent.rglob("*") if path.suffix in (".py", ".kv", ".toml")
    ]
    named = {
        name
        for path in files
        for name in re.findall(r'\bicon ?[=:] ?"([a-z0-9-]+)"', path.read_text("utf-8"))
    }
    assert len(named) > 40
    assert {
        name for name in named - {"circle-small"} if theme.glyph(name) == theme.glyph("no such icon")
    } == set()
