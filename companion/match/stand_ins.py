"""The drawn figurine that stands in for an entrant's toy."""

from typing import Any

from PIL import Image

from companion.games.lineup import Entrant
from companion.games.rules import Game
from companion.virtual.figurines.figurine import portrait
from companion.virtual.scene import Colour, Figurine


def stand_in(game: Game[Any, Any], entrant: Entrant, colour: Colour, mode: str = "") -> Image.Image:
    """A square RGBA portrait on nothing. It is cached, so do not alter it."""
    return portrait(Figurine(game.look(entrant, mode), colour, entrant.id))
