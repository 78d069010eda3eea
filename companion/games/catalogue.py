"""Every game that the app offers. Nothing else outside a game's folder may import from it."""

from typing import Any

from companion.games.doom.game import DOOM
from companion.games.formula_x.game import FORMULA_X
from companion.games.printables import MapSet
from companion.games.roster import RosterSpec
from companion.games.rules import Game
from companion.games.tanks.game import TANKS
from companion.games.transformers.game import TRANSFORMERS

GAMES: dict[str, Game[Any, Any]] = {game.key: game for game in (TRANSFORMERS, TANKS, DOOM, FORMULA_X)}


def rosters() -> list[tuple[Game[Any, Any], RosterSpec[Any]]]:
    """The games that field the players' own toys. Set-up starts with the first."""
    return [(game, game.roster) for game in GAMES.values() if game.roster]


def map_sets() -> list[tuple[Game[Any, Any], MapSet[Any]]]:
    return [(game, game.maps) for game in GAMES.values() if game.maps]
