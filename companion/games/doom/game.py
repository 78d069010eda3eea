from companion.games.doom.amendments import amend
from companion.games.doom.house import House
from companion.games.doom.looks import look
from companion.games.doom.recruits import recruits
from companion.games.doom.rulebook import rulebook
from companion.games.doom.rules import DoomRules
from companion.games.doom.state import Skirmish
from companion.games.rules import Game
from companion.geometry.grids import SquareGrid

DOOM = Game(
    key="doom",
    title="DOOM RPG",
    blurb="Marines against demons. Roll a pool of d20s, and pick the die whose effect you want.",
    credit="The Fourthcore Team Deathmatch blog",
    icon="skull",
    package="companion.games.doom",
    state_type=Skirmish,
    house_type=House,
    rules=DoomRules,
    rulebook=rulebook,
    recruits=recruits,
    side_names=("Marines", "Demons"),
    most_sides=2,
    mat=SquareGrid,
    amend=amend,
    look=look,
)
