"""From the house's profiles to the bench, and from the bench to the mat."""

from companion.games.doom.house import House
from companion.games.doom.state import BASE, Creature
from companion.games.lineup import Entrant


def recruits(house: House) -> tuple[Entrant, ...]:
    return tuple(
        Entrant(
            id=f"{kind}-{number}",
            name=profile.name,
            side=side if profile.sample else None,
            fights_for=side,
            kind=profile.name,
            footprint=BASE,
            worth=profile.worth,
            summary=f"Health {profile.health} · Speed {profile.speed} · {', '.join(profile.weapons)}",
        )
        for side, (kind, profiles) in enumerate((("marine", house.marines), ("demon", house.demons)))
        for number, profile in enumerate(profiles, 1)
    )


def enlisted(house: House, entrant: Entrant) -> Creature:
    profile = next(each for each in (*house.marines, *house.demons) if each.name == entrant.kind)
    weapons = tuple(house.weapon(name).name for name in profile.weapons)
    return Creature(
        entrant.id,
        entrant.name,
        entrant.side or 0,
        health=profile.health,
        full_health=profile.health,
        speed=profile.speed,
        weapons=weapons,
        held=weapons[0] if profile in house.marines else None,
        items=tuple(house.item(name).name for name in profile.items),
    )
