"""What an entrant looks like: its toy's portrait, or else a figurine in its side's colour."""

from typing import Any

from PIL import Image

from companion.games.lineup import Entrant
from companion.games.rules import Game
from companion.match.colours import SideColour
from companion.storage.portraits import Portraits, decoded
from companion.virtual.figurines.figurine import portrait
from companion.virtual.scene import Colour, Figurine


def portrait_of(portraits: Portraits, game: Game[Any, Any], entrant: Entrant) -> bytes | None:
    """A JPEG. A game with no roster fields its own figures, which may share a toy's name by chance."""
    return portraits.of(entrant) if game.roster else None


def stand_in(game: Game[Any, Any], entrant: Entrant, colour: Colour) -> Image.Image:
    """A drawn figurine: square, and RGBA with no background. It is cached, so do not alter it."""
    return portrait(Figurine(game.look(entrant, ""), colour, entrant.id))


def likeness(portraits: Portraits, game: Game[Any, Any], entrant: Entrant, colour: SideColour) -> Image.Image:
    """Square. A figurine is cached, so do not alter it."""
    jpeg = portrait_of(portraits, game, entrant)
    return (decoded(jpeg) if jpeg else None) or stand_in(game, entrant, colour.rgb)
