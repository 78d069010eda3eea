"""The players' own Transformers: the tech specs on the box, and a size class."""

from dataclasses import asdict

from companion.games.roster import OWN_SHAPE, Roster, RosterEntry, RosterSpec, StatColumn, StatValues, ToyMode
from companion.games.transformers.fighter import MAX_SIZE, MAX_STAT, STAT_NAMES, Fighter, Stats
from companion.games.transformers.house import House
from companion.games.transformers.recruits import enlist


def _fighter(stats: StatValues, toy_id: str = "", name: str = "") -> Fighter:
    return Fighter(toy_id, name, stats["size"], Stats(*(stats[key] for key in STAT_NAMES)))


def _presets(house: House) -> Roster:
    return tuple(RosterEntry("", p.name, {"size": p.size, **asdict(p.tech_specs)}) for p in house.presets)


def _totals(stats: StatValues) -> dict[str, str]:
    fighter = _fighter(stats)
    return {
        "Life": str(fighter.life),
        "Critical": f"1–{fighter.critical_on}",
        "Fight value": f"{fighter.fight_value:g}",
    }


ROSTER = RosterSpec[House](
    noun="fighter",
    columns=(
        StatColumn("size", most=MAX_SIZE, headings=("size class", "class")),
        StatColumn("strength", most=MAX_STAT, headings=("str",)),
        StatColumn("intelligence", most=MAX_STAT, headings=("int",)),
        StatColumn("speed", most=MAX_STAT, headings=("spd",)),
        StatColumn("endurance", most=MAX_STAT, headings=("end",)),
        StatColumn("rank", most=MAX_STAT, headings=("rnk",)),
        StatColumn("courage", most=MAX_STAT, headings=("cou", "crg")),
        # The toys' boxes use both words.
        StatColumn("fireblast", most=MAX_STAT, synonyms=("firepower",), headings=("fb", "frb", "fp")),
        StatColumn("skill", most=MAX_STAT, headings=("skl",)),
    ),
    enlist=lambda entry: enlist(_fighter(entry.stats, entry.id, entry.name)),
    presets=_presets,
    named_values=lambda house: {"size": house.sizes},
    totals=_totals,
    modes=(ToyMode(OWN_SHAPE, "Robot"), ToyMode("vehicle", "Vehicle", "Transform it", starts=True)),
    presets_hint="Pick a kind of fighter.",
    columns_hint="Or copy the tech specs from its box.",
    file="roster.toml",
)
