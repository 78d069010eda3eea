"""After each race: places, points, credits and the shop. After the last, the title."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeAlias

from companion.games.answers import Answer, Chose
from companion.games.events import Event
from companion.games.formula_x.garage import prize
from companion.games.formula_x.house import Gadget
from companion.games.formula_x.race import PODIUM
from companion.games.formula_x.stage import Log, Stage
from companion.games.formula_x.state import Phase, Racer, Season
from companion.games.questions import Choice, Finished, Option, Question
from companion.games.roll_off import RollOff
from companion.games.view import ReferenceCard
from companion.games.wording import counted

LEAVE = Option("leave", "Leave the shop", icon="exit-run", minor=True)
TO_THE_SHOP = Option("shop", "On to the shop", icon="store")
PLACE_NAMES = ("1st", "2nd", "3rd")

# What each racer is ranked by, lowest first.
Ranks: TypeAlias = Mapping[str, tuple[int, ...]]


class Championship(Stage):
    phases = (Phase.RESULT, Phase.SHOP, Phase.TITLE, Phase.OVER)

    def question(self, state: Season) -> Question:
        if state.phase is Phase.OVER:
            winner = state[state.podium[0]]
            return Finished(winner.side, f"{winner.name} wins", self._top_planets(state))
        racer = state[state.shoppers[0]]
        if state.on_the_map:
            prompt = f"{racer.name} wins race {state.race}"
            return Choice(None, prompt, (TO_THE_SHOP,), card=self._places_card(state))
        wares = sorted(self._wares(racer), key=lambda ware: (ware[1] > racer.credits, ware[1]))
        options = (*(_offer(racer, gadget, price) for gadget, price in wares), LEAVE)
        why = "Credits that you keep carry over."
        return Choice(racer.side, f"{racer.name} has {racer.credits} GC to spend", options, why)

    def apply(self, state: Season, answer: Answer, log: Log) -> Season:
        assert isinstance(answer, Chose)
        if answer.key == TO_THE_SHOP.key:
            log.append(Event("note", "The Sabers leave the map, and are repaired."))
            return self._open_shop(state)
        if answer.key == LEAVE.key:
            return replace(state, shoppers=state.shoppers[1:])
        racer, gadget = state[state.shoppers[0]], self.garage.gadgets[answer.key.removeprefix("buy:")]
        log.append(Event("note", f"{racer.name} buys {gadget.name}: {gadget.effect}.", racer.side, racer.id))
        racer = replace(
            racer, bought=(*racer.bought, gadget.name), credits=racer.credits - (gadget.price or 0)
        )
        return state.with_racer(self.garage.repaired(racer))

    def advance(self, state: Season, log: Log) -> Season | None:
        if state.phase is Phase.OVER:
            return None
        if state.phase is Phase.SHOP:
            return None if state.on_the_map else self._close_shop(state)
        ranks = self._race_ranks(state) if state.phase is Phase.RESULT else self._title_ranks(state)
        if state.roll_off is None:
            return replace(state, roll_off=_podium_ties(ranks))
        places = _places({**ranks, **state.roll_off.rolls})
        state = replace(state, roll_off=None)
        if state.phase is Phase.RESULT:
            return self._award(state, places, log)
        return self.crown(state, tuple(places)[:PODIUM], log)

    def crown(self, state: Season, podium: tuple[str, ...], log: Log) -> Season:
        state = replace(state, phase=Phase.OVER, podium=podium, active=None, roll_off=None)
        winner = state[podium[0]]
        log.append(Event("end", f"{winner.name} wins. {self._top_planets(state)}", winner.side, winner.id))
        return state

    def _race_ranks(self, state: Season) -> Ranks:
        distances = self.garage.distances(state.course)
        return {
            **{racer_id: (0, nth) for nth, racer_id in enumerate(state.finishers)},
            **{r: (distances[cell], -state[r].endurance) for r, cell in state.on_track.items()},
        }

    def _title_ranks(self, state: Season) -> Ranks:
        """Those with no points stay off the podium, unless nobody else is left."""
        scorers = [racer for racer in state.contenders if self.garage.points(racer)] or state.contenders
        last = len(state.racers) + 1
        return {racer.id: (-self.garage.points(racer), racer.places[-1] or last) for racer in scorers}

    def _award(self, state: Season, places: Mapping[str, int], log: Log) -> Season:
        house, podium = self.garage.house, tuple(places)[:PODIUM]
        for racer in map(state.__getitem__, podium):
            place = places[racer.id]
            text = (
                f"{racer.name} comes {PLACE_NAMES[place - 1]} in race {state.race}: "
                f"{counted(prize(house.points, place), 'point')} and {prize(house.credits, place)} GC."
            )
            log.append(Event("note", text, racer.side, racer.id))
        for racer in state.contenders:
            place = places.get(racer.id, 0)
            state = state.with_racer(
                replace(
                    racer,
                    places=(*racer.places, place or None),
                    credits=racer.credits + prize(house.credits, place),
                    retired=racer.wrecked and self.options.death_race,
                )
            )
        if state.race == self.options.races or len(state.contenders) == 1:
            return replace(state, phase=Phase.TITLE)
        shoppers = (*podium, *(racer.id for racer in state.contenders if racer.id not in podium))
        return replace(state, phase=Phase.SHOP, shoppers=shoppers)

    def _places_card(self, state: Season) -> ReferenceCard:
        places = {racer: racer.places[-1] for racer in state.racers if len(racer.places) == state.race}
        rows = (
            (
                _place_name(places[racer]),
                racer.name,
                f"+{prize(self.garage.house.points, places[racer])}",
                str(self.garage.points(racer)),
            )
            for racer in sorted(places, key=lambda racer: places[racer] or len(places) + 1)
        )
        return ReferenceCard(f"Race {state.race}", (("Place", "Pilot", "Points", "Total"), *rows))

    def _open_shop(self, state: Season) -> Season:
        for racer in state.racers:
            racer = racer if racer.retired else self.garage.repaired(racer)
            state = state.with_racer(replace(racer, cell=None, heading=0.0))
        return replace(state, finishers=())

    def _close_shop(self, state: Season) -> Season | None:
        """Closes the shop to those who can afford nothing, and altogether when all are served."""
        if state.shoppers:
            racer = state[state.shoppers[0]]
            can_buy = not racer.retired and any(price <= racer.credits for _, price in self._wares(racer))
            return None if can_buy else replace(state, shoppers=state.shoppers[1:])
        race, new_round = state.race + 1, state.round + 1
        course = self.map_of(race).course
        return replace(
            state, phase=Phase.BRIEFING, race=race, course=course, round=new_round, first_round=new_round
        )

    def _wares(self, racer: Racer) -> list[tuple[Gadget, int]]:
        owned = self.garage.specs(racer).gadgets
        return [
            (g, g.price) for g in self.garage.house.gadgets if g.price is not None and g.name not in owned
        ]

    def _top_planets(self, state: Season) -> str:
        racers = [state[racer_id] for racer_id in state.podium]
        if not any(racers[0].places):
            return "Nobody else is left."
        return " ".join(
            f"{place}: {racer.saber} ({racer.name}), {counted(self.garage.points(racer), 'point')}."
            for place, racer in zip(PLACE_NAMES, racers, strict=False)
        )


def _place_name(place: int | None) -> str:
    if place is None:
        return "Out"
    return PLACE_NAMES[place - 1] if place <= len(PLACE_NAMES) else f"{place}th"


def _offer(racer: Racer, gadget: Gadget, price: int) -> Option:
    barred = f"Needs {price - racer.credits} GC more." if price > racer.credits else ""
    icon = "shield" if gadget.shield or gadget.armor else "wrench"
    icon = "crosshairs" if gadget.damage or gadget.range or gadget.drag else icon
    return Option(f"buy:{gadget.name}", f"{gadget.name} · {price} GC", gadget.effect, barred, icon)


def _podium_ties(ranks: Ranks) -> RollOff:
    """Ranks stand in for first rolls, so only those who are level, and for a prize, get to roll."""
    last_on_podium = sorted(ranks.values())[:PODIUM][-1]
    return RollOff({racer_id: rank for racer_id, rank in ranks.items() if rank <= last_on_podium})


def _places(ranks: Ranks) -> dict[str, int]:
    """Best first. Those who are level share a place."""
    ordered = sorted(ranks.values())
    return {racer_id: ordered.index(ranks[racer_id]) + 1 for racer_id in sorted(ranks, key=ranks.__getitem__)}
