"""The rules on one page."""

from companion.games.lineup import Lineup
from companion.games.referee import DRAW_RULE
from companion.games.rulebook import Section
from companion.games.tanks.build import DISABLED_UNDER, POINTS
from companion.games.tanks.gunnery import COVER_PENALTY, WALL_STRENGTH
from companion.games.tanks.house import House
from companion.geometry.lengths import Units


def rulebook(lineup: Lineup, house: House, units: Units) -> tuple[Section, ...]:
    quarter_turn = ", make a quarter turn with no roll" * house.turn_without_roll
    turn = (
        f"A tank does one thing: move{quarter_turn}, shoot, repair or wait in ambush.",
        "Roll the d10 at or under the skill.",
        "A good Repair roll gives back a d10 of hit points, up to what the tank began with.",
    )
    moving = (
        "A roll at or under Move is your number of moves. A higher roll gives half, from 1 up to Move.",
        "A square forward costs 1. A quarter turn costs 1 if it is paired with a step, and otherwise 2.",
        "A tank turns on its rear square, and cannot reverse. Walls, cover and tanks are in the way.",
    )
    shooting = (
        "The target must be in the lane three squares wide ahead of you, with no wall or tank between.",
        f"Cover on the way takes {COVER_PENALTY} off Shoot, unless it is next to your front.",
        f"A wall becomes cover after {WALL_STRENGTH} damage. Cover is shot away with no roll.",
    )
    damage = (
        ("Shoot less their Defense, or under", "A d10 of damage"),
        ("Shoot or under", "Half a d10"),
        ("Higher", "A miss"),
    )
    ambush = (
        "Once before your next turn, you may fire at an enemy that moves in your line of fire.",
        "That shot uses your Defense in place of Shoot.",
    )
    tanks = (
        f"Repair, Shoot, Defense and Move start at 1, and share {POINTS} more points.",
        "A tank has 20 hit points, and 2 more for each point of Defense over 5.",
        f"Under {DISABLED_UNDER} hit points it is disabled, and cannot move or turn.",
    )
    winning = ("At 0 hit points a tank is out. The last side with a tank wins.", DRAW_RULE)
    return (
        Section("A turn", "dice-d10", turn),
        Section("Moving", "arrow-all", moving),
        Section("Shooting", "crosshairs", shooting, damage),
        Section("Ambush", "eye", ambush),
        Section("Tanks", "tank", tanks),
        Section("Winning", "trophy", winning),
    )
