from dataclasses import asdict

from companion.games.lineup import Entrant
from companion.games.looks import Look, always
from companion.games.rules import Game
from companion.games.tanks.driving import HULL
from companion.games.tanks.house import House
from companion.games.tanks.rulebook import rulebook
from companion.games.tanks.rules import TankRules
from companion.games.tanks.state import Battle
from companion.geometry.grids import SquareGrid


def recruits(house: House) -> tuple[Entrant, ...]:
    """Every tank spends the same points, so each is worth the same."""
    return tuple(
        Entrant(
            id=f"tank-{number}",
            name=design.name,
            side=design.side,
            stats=asdict(design.build),
            footprint=HULL,
            worth=1,
            summary=design.build.summary,
        )
        for number, design in enumerate(house.tanks, 1)
    )


TANKS = Game(
    key="tanks",
    title="Tank arena",
    blurb="Build a tank, line up a shot, and mind the ambush. A square mat and one d10.",
    credit="An unsigned blog post",
    icon="tank",
    package="companion.games.tanks",
    state_type=Battle,
    house_type=House,
    rules=TankRules,
    rulebook=rulebook,
    recruits=recruits,
    mat=SquareGrid,
    look=always(Look.TANK),
)
