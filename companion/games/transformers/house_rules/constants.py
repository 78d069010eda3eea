"""The numbers and switches of the rules. Each default is the author's, unless its detail says otherwise."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from companion.games.forms import Number, Pick, Switch, Value, record_of
from companion.games.house_rules import Mistake, RulePage
from companion.geometry.pose import Inches


def _length(key: str, label: str, default: Inches, least: Inches, most: Inches, detail: str) -> Number:
    return Number(key, label, default, least, most, 0.5, detail, is_length=True)


TABLE_FACTOR = Number(
    "table_factor", "Small-table factor", 1, 0.2, 1, 0.05, "Scales every distance in the rules"
)
DISTANCES = RulePage(
    "Distances",
    "tape-measure",
    (
        TABLE_FACTOR,
        _length("walk", "A robot’s walk", 3, 1, 24, "For each action"),
        _length("melee_reach", "Melee reach", 1, 0.5, 6, "Up to twice this, if both players agree"),
        _length("break_away", "Breaking away", 6, 1, 36, "How far apart the engaged must get"),
        _length("void_edge", "The void’s edge", 12, 1, 48, "The shortest shot"),
        _length("range_step", "The range step", 12, 3, 60, "Each one beyond the void is −1"),
        Pick(
            "rounding",
            "Range steps are rounded",
            "nearest",
            (("nearest", "To nearest"), ("down", "Down"), ("up", "Up")),
        ),
    ),
)
DICE = RulePage(
    "Dice and damage",
    "dice-d20",
    (
        Number("shot_damage", "A shot’s damage", 1, 1, 9),
        Number("punch_damage", "A punch’s damage", 1, 1, 9),
        Number("critical_damage", "A critical hit adds", 1, 0, 9, detail="0 for no criticals"),
        Number("critical_range", "Criticals are likelier by", 0, -9, 9, detail="Faces of the die"),
        Switch("fumbles", "Fumbles", True, "A 20 on an attack or a transformation ends the turn"),
        Switch("dodge_fumbles", "A dodge can fumble", False, "On a 20, the figure loses its next turn"),
        Switch(
            "one_always_hits", "A 1 always hits", True, "Even at 0 or less. Our ruling, not the author’s."
        ),
    ),
)
SIGHT = RulePage(
    "Sight",
    "eye",
    (
        Switch("figures_block", "Figures block sight", False, "No shot goes through a friend or a foe"),
        Number("figure_cover", "Cover behind a figure", 2, 0, 9, detail="If figures block sight"),
        Number("hill_bonus", "Firing down from a hill", 1, 0, 9, detail="Added to Fireblast"),
    ),
)
PAGES = (DISTANCES, DICE, SIGHT)
FIELDS = tuple(field for page in PAGES for field in page.fields)


@dataclass(frozen=True)
class Constants:
    """Lengths are for a full-size table."""

    table_factor: float
    walk: Inches
    melee_reach: Inches
    break_away: Inches
    void_edge: Inches
    range_step: Inches
    rounding: str
    shot_damage: int
    punch_damage: int
    critical_damage: int
    critical_range: int
    fumbles: bool
    dodge_fumbles: bool
    one_always_hits: bool
    figures_block: bool
    figure_cover: int
    hill_bonus: int


def constants_of(options: Mapping[str, Value]) -> Constants:
    return record_of(Constants, FIELDS, options)


def mistakes_in(options: Mapping[str, Value]) -> Iterator[Mistake]:
    constants = constants_of(options)
    if constants.break_away < 2 * constants.melee_reach:
        yield Mistake("Breaking away must be at least twice the melee reach.", "break_away")
    if constants.void_edge < constants.break_away:
        yield Mistake("The void’s edge must be at least as far as breaking away.", "void_edge")


AUTHORS = constants_of({})
