"""The rules on one page, with a match's own options and house values."""

from companion.games.formula_x.course import FINISH, START
from companion.games.formula_x.driving import hexes
from companion.games.formula_x.house import House, TerrainType
from companion.games.formula_x.options import Options
from companion.games.lineup import Lineup
from companion.games.referee import DRAW_RULE
from companion.games.rulebook import Section
from companion.games.wording import counted
from companion.geometry.lengths import Units


def rulebook(lineup: Lineup, house: House, units: Units) -> tuple[Section, ...]:
    options = Options.of(lineup)
    moving = (
        f"Race from {START} to {FINISH}. Roll a d6, add a tenth of your Speed, and go up to that many hexes.",
        "You may pass through other Sabers, but not stop on one.",
    )
    terrain = (
        f"Terrain that your Saber is fast on costs {hexes(house.fast_cost)}, and does it no harm. "
        f"Terrain that it is hurt by takes {house.extra_harm} more Endurance.",
    )
    attacks = [
        "End your move with a rival newly in your Range, and you get a free shot.",
        "Or give up your move: fire at a rival in Range, or back at one who just fired at you.",
        "A d6 of 3 or more hits. Your Damage comes off their Armor, and then off their Endurance.",
    ]
    if house.peaceful_rounds:
        rounds = "round" if house.peaceful_rounds == 1 else counted(house.peaceful_rounds, "round")
        attacks.append(f"Nobody attacks in the first {rounds} of a race.")
    out_of = "the whole game: this is a death race" if options.death_race else "that race"
    finish = (
        f"At 0 Endurance a Saber is wrecked, and is out of {out_of}.",
        "A race ends when three have finished, when a bigger field is down to three, "
        "or when only one is still racing.",
        DRAW_RULE,
    )
    return (
        Section("Moving", "dice-6", moving),
        Section("Terrain", "terrain", terrain, tuple((t.name, _toll(t)) for t in house.terrains)),
        Section("Attacking", "crosshairs", tuple(attacks)),
        Section("The finish", "flag-checkered", finish),
        _winning(house, options),
    )


def _winning(house: House, options: Options) -> Section:
    if options.races == 1:
        return Section("Winning", "trophy", ("This match is one race. First place wins it.",))
    prizes = zip(("1st", "2nd", "3rd"), house.points, house.credits, strict=True)
    rules = (
        "Between races every Saber is repaired, and credits buy gadgets.",
        f"The most points after {options.races} races wins. A tie goes to the better place in the last.",
    )
    table = tuple((place, counted(points, "point"), f"{gc} GC") for place, points, gc in prizes)
    return Section("Winning", "trophy", rules, table)


def _toll(terrain: TerrainType) -> str:
    if terrain.blocks:
        return "No way through"
    return hexes(terrain.cost) + f", and {terrain.harm} Endurance" * bool(terrain.harm)
