"""The pieces' pictures, which a page fetches by name."""

import hashlib
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from companion.games.lineup import Entrant
from companion.games.rules import Game
from companion.match.colours import SideColour
from companion.match.likeness import portrait_of, stand_in
from companion.match.match import Match
from companion.storage.portraits import Portraits


@dataclass(frozen=True)
class Portrait:
    name: str  # a digest of what it shows, so a browser may keep it
    jpeg: bytes | None
    game: Game[Any, Any]
    entrant: Entrant
    colour: SideColour

    def file(self) -> tuple[bytes, str]:
        """Its bytes and media type. A figurine is slow to draw, so this is not for the core's thread."""
        if self.jpeg:
            return self.jpeg, "image/jpeg"
        png = BytesIO()
        stand_in(self.game, self.entrant, self.colour.rgb).save(png, "PNG", compress_level=1)
        return png.getvalue(), "image/png"


def portraits_of(portraits: Portraits, match: Match) -> dict[str, Portrait]:
    """By piece."""
    game, found = match.game, {}
    for entrant in match.lineup.entrants:
        jpeg, colour = portrait_of(portraits, game, entrant), match.palette[entrant.side or 0]
        shows = jpeg or repr((game.look(entrant, ""), colour, entrant.id)).encode()
        found[entrant.id] = Portrait(hashlib.sha256(shows).hexdigest()[:24], jpeg, game, entrant, colour)
    return found
