"""The row of tools on the home screen."""

from collections.abc import Callable
from typing import NamedTuple

from companion.ui.screens.dice.screen import DiceScreen
from companion.ui.screens.photo import PhotoScreen
from companion.ui.screens.roster.screen import RosterScreen
from companion.ui.screens.ruler.screen import RulerScreen
from companion.ui.screens.settings import SettingsScreen
from companion.ui.screens.setup.screen import set_up
from companion.ui.screens.tablet import TabletScreen
from companion.ui.shell import Screen, Shell


class Tool(NamedTuple):
    label: str
    icon: str
    screen: Callable[[Shell], Screen]


TOOLS: list[Tool] = [
    Tool("Set up", "webcam", set_up),
    Tool("Toys", "robot", RosterScreen),
    Tool("Ruler", "tape-measure", RulerScreen),
    Tool("From a photo", "camera", PhotoScreen),
    Tool("Dice", "dice-d20", DiceScreen),
    Tool("Settings", "cog", SettingsScreen),
    Tool("Play on a tablet", "tablet", TabletScreen),
]
