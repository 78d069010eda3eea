"""The rules on one page, with a match's own house values."""

from companion.games.doom.house import House
from companion.games.doom.pool import HIT_ON
from companion.games.lineup import Lineup
from companion.games.referee import DRAW_RULE
from companion.games.rulebook import Section
from companion.games.wording import counted
from companion.geometry.lengths import Units


def rulebook(lineup: Lineup, house: House, units: Units) -> tuple[Section, ...]:
    turn = (
        f"A turn is {counted(house.actions, 'action')}: move, attack, go prone, stand up, swap weapons "
        "or use an item.",
        "A Marine attacks with the weapon in hand, or unarmed. A demon uses any of its attacks.",
        "An item works once.",
    )
    moving = (
        f"An action takes you up to Speed squares, or {house.crawl} while prone. A diagonal counts as one.",
        "You can pass allies. Enemies, walls and cover are in the way, and you cannot cut a corner.",
    )
    attack = (
        "Add up the modifiers. Roll one d20, and one more for each point, whether plus or minus.",
        "With a plus, pick any die. With a minus, take the lowest.",
        f"{HIT_ON} or more hits, for the weapon’s damage.",
        "Hit or miss, that die’s line of the effect chart happens too. The chart is in the menu.",
    )
    modifiers = (
        ("Through cover", house.modifiers.cover),
        ("At long range", house.modifiers.long_range),
        ("A shot at someone prone", house.modifiers.shooting_at_prone),
        ("Melee on someone prone", house.modifiers.striking_at_prone),
        ("Melee while prone", house.modifiers.striking_while_prone),
    )
    table = tuple((when, f"{amount:+}".replace("-", "−")) for when, amount in modifiers if amount)
    sight = ("Walls block sight, and creatures do not. Cover next to the attacker does not count.",)
    weapons = (
        "Range 7/12 is 7 squares with no penalty, and long range out to 12.",
        "Focused is +1 while you are prone.",
        "Line hits everyone along the shot. Auto-fire hits everyone next to the target. Both hit allies.",
    )
    winning = ("At 0 health a creature is out. The last side standing wins.", DRAW_RULE)
    return (
        Section("A turn", "timer-sand", turn),
        Section("Moving", "arrow-all", moving),
        Section("Attacking", "dice-d20", attack),
        Section("Modifiers", "plus-minus-variant", sight, table),
        Section("Weapons", "pistol", weapons),
        Section("Winning", "trophy", winning),
    )
