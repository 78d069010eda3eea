"""Formula X, as the app's list of games knows it."""

from companion.games.formula_x.amendments import amend
from companion.games.formula_x.house import House
from companion.games.formula_x.options import FIELDS
from companion.games.formula_x.printables import RACE_MAPS
from companion.games.formula_x.rulebook import rulebook
from companion.games.formula_x.rules import FormulaX
from companion.games.formula_x.state import Season
from companion.games.lineup import Entrant
from companion.games.looks import Look, always
from companion.games.rules import Game
from companion.geometry.footprint import Footprint
from companion.geometry.grids import HexGrid

# A disc, because the way a Saber faces never matters.
SABER_FOOTPRINT = Footprint(diameter=0.8)


def recruits(house: House) -> tuple[Entrant, ...]:
    summary = "Rolls a pilot, then picks a Saber"
    return tuple(
        Entrant(f"pilot-{n}", p.name, p.side, p.gender, footprint=SABER_FOOTPRINT, worth=1, summary=summary)
        for n, p in enumerate(house.pilots, 1)
    )


FORMULA_X = Game(
    key="formula-x",
    title="Formula X",
    blurb="Race armed Sabers across five planets. For 2 to 12 pilots.",
    credit="INALBANT",
    icon="flag-checkered",
    package="companion.games.formula_x",
    state_type=Season,
    house_type=House,
    rules=FormulaX,
    rulebook=rulebook,
    recruits=recruits,
    options=FIELDS,
    solo=True,
    mat=HexGrid,
    maps=RACE_MAPS,
    amend=amend,
    look=always(Look.RACER),
)
