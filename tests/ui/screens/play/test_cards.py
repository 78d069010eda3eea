from dataclasses import replace

import pytest
from PIL import Image

from tests.ui.driver import LANDSCAPE, PORTRAIT, SMALL
from tests.ui.inspection import box, inspect

# isort: split
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.games.catalogue import GAMES
from companion.match.picking_sides import line_up
from companion.storage.portraits import encoded
from companion.ui.screens.play.cards import CardStrip
from companion.ui.shell import Screen

PHONE = 390, 844
GAME = GAMES["transformers"]


def strip_of(app, count, *, large=False):
    """On a screen of its own, with the first figure active, the second aimed at and the third out."""
    samples = GAME.recruits(app.services.house(GAME))
    entrants = [replace(samples[n % len(samples)], side=n % 2) for n in range(count)]
    entrants = [replace(e, id=f"{e.id}-{n}") if n >= len(samples) else e for n, e in enumerate(entrants)]
    match = app.services.new_match(GAME, replace(line_up(GAME, entrants), virtual=True))
    pieces = list(app.services.enter(match).presentation.pieces)
    pieces[0] = replace(pieces[0], active=True, life=111)
    pieces[2] = replace(pieces[2], out=True, life=0)
    screen, tapped = Screen(app.shell), []
    strip = CardStrip(app.shell, tapped.append, large=large)
    screen.add_widget(Widget())
    screen.add_widget(strip)
    app.shell.push(screen)
    strip.show_pieces(pieces, pieces[1].id)
    app.wait(0.1)
    return strip, pieces, tapped


def assert_every_life_is_whole(strip, pieces):
    for piece in pieces:
        card = strip.cards[piece.id]
        life = card.ids.life
        assert life.text == str(piece.life)
        assert life.texture_size[0] <= life.width + 1 and life.font_size >= dp(12)
        assert box(card, -1).holds(box(life)) and box(strip, -1).holds(box(card))


@pytest.mark.slow
@pytest.mark.parametrize(("count", "large"), [(6, False), (12, False), (6, True), (12, True)])
def test_every_life_is_whole_at_every_size(app, count, large):
    strip, pieces, _ = strip_of(app, count, large=large)
    for size in (PHONE, PHONE[::-1], SMALL, PORTRAIT, LANDSCAPE):
        assert inspect(app, f"cards-{count}{'-large' * large}", [size]) == []
        assert_every_life_is_whole(strip, pieces)
        assert strip.viewport_size[0] <= strip.width and strip.viewport_size[1] <= strip.height
        if size == PHONE and not large:
            assert strip.height <= dp(52 if count == 6 else 100) + 0.01


def test_cards_too_narrow_for_a_finger_are_tapped_as_one(start_app):
    app = start_app(size=(520, 480))
    strip, pieces, tapped = strip_of(app, 12)
    assert strip.height <= dp(52)
    assert inspect(app, "cards-narrow", [(520, 480)]) == []
    assert_every_life_is_whole(strip, pieces)
    app.tap("Everyone’s life")
    assert inspect(app, "cards-whose-life", [(520, 480)]) == []
    app.tap(pieces[1].name)
    assert tapped == [pieces[1].id]


def test_a_card_takes_up_a_new_portrait(app):
    strip, pieces, _ = strip_of(app, 3)
    app.services.portraits.keep(pieces[0], encoded(Image.new("RGB", (9, 9), "lime")))
    strip.show_pieces(pieces)
    app.lay_out()
    red, green, blue = strip.cards[pieces[0].id].portrait.texture.pixels[:3]
    assert green > 240 and max(red, blue) < 15


@pytest.mark.slow
def test_a_long_strip_scrolls_to_whoever_is_active(app):
    strip, pieces, _ = strip_of(app, 19)
    strip.show_pieces([replace(piece, active=piece is pieces[-1]) for piece in pieces])
    app.lay_out()
    assert box(strip, -1).holds(box(strip.cards[pieces[-1].id]))
