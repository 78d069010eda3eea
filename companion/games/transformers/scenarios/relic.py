"""Fetch the relic from the middle of the table, and carry it home."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from companion.games.events import Event
from companion.games.questions import Option
from companion.games.rules import Outcome
from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.scenarios.brawl import Brawl
from companion.games.transformers.scenarios.ground import camps, disc, middle, open_middle
from companion.games.view import Prop, Tone, Zone
from companion.geometry.footprint import Placed
from companion.geometry.pose import Inches, Point

PICK_UP = "objective:pick_up"
HOME_FEET = 1.0
HOME_SHARE = 1 / 3  # of the way to the middle, where sides begin close together


def carrier_in(battle: Battle) -> Figure | None:
    return next((figure for figure in battle.figures if figure.carrying), None)


class Relic(Brawl):
    title = "Relic"
    icon = "diamond-stone"

    def rules(self) -> tuple[str, ...]:
        ranges, say = self.field.ranges, self.field.units.say
        return (
            "The relic lies midway between the sides, unless you put it elsewhere. Carry it home to win.",
            f"A robot within {say(ranges.close_enough)} may pick it up, for an action.",
            "Its carrier cannot transform, and drops it if it falls, or is hurt from within reach.",
        )

    def begun(self, battle: Battle) -> Battle:
        return replace(battle, objective=battle.objective or open_middle(self.field, battle))

    def home(self, battle: Battle, side: int) -> Placed:
        """The zone round a side's start. It is bigger for one that began further out, so all carry as far."""
        centre, starts = middle(self.field, battle), camps(self.field, battle)
        nearest = min(start.distance_to(centre) for start in starts)
        carry = nearest - min(HOME_FEET * self.field.ranges.foot, HOME_SHARE * nearest)
        return disc(starts[side], starts[side].distance_to(centre) - carry)

    def from_home(self, battle: Battle, figure: Figure) -> Inches:
        return self.field.placed(figure).gap_to(self.home(battle, self.field.side(figure.id)))

    def options(self, battle: Battle) -> Iterator[Option]:
        figure, field = battle.figure(battle.active), self.field
        if battle.objective is None or carrier_in(battle):
            return
        gap = field.placed(figure).gap_to(disc(battle.objective, 0))
        barred = "Only robots can lift it: transform first." * (figure.mode != "robot")
        if gap - battle.error_bar > field.ranges.close_enough:
            barred = (
                f"It is {field.units.say(gap)} away: get within {field.units.say(field.ranges.close_enough)}."
            )
        yield Option(PICK_UP, "Pick up the relic", "It takes an action.", barred, self.icon)

    def chose(self, battle: Battle) -> Outcome[Battle]:
        figure = replace(battle.figure(battle.active), carrying=True)
        return Outcome(
            replace(battle.with_figure(figure), actions=battle.actions - 1),
            (self._told(figure, "picks up the relic"),),
        )

    def after(self, before: Battle, answered: Outcome[Battle]) -> Outcome[Battle]:
        field, battle, carrier = self.field, answered.state, carrier_in(answered.state)
        if carrier is None:
            return Outcome(battle)
        if self._is_struck(before, carrier.id, answered.events):
            toys = (field.placed(before.figure(piece)) for piece in (carrier.id, before.active))
            ours, theirs = Placed.nearest_points(*toys)
            return self._dropped(battle, carrier, Point((ours.x + theirs.x) / 2, (ours.y + theirs.y) / 2))
        if not carrier.standing:
            return self._dropped(battle, carrier, carrier.rests_at.point)
        if self.from_home(battle, carrier) > battle.error_bar:
            return Outcome(battle)
        return Outcome(
            replace(battle, decided_by="objective"), (self._told(carrier, "brings the relic home"),)
        )

    def lead(self, battle: Battle, side: int) -> int:
        carrier = carrier_in(battle)
        return int(carrier is not None and self.field.side(carrier.id) == side)

    def say_lead(self, battle: Battle, side: int) -> str:
        name = next(self.field.name(figure.id) for figure in battle.figures if figure.carrying)
        return (
            f"{name} brought the relic home."
            if battle.decided_by == "objective"
            else f"{name} has the relic."
        )

    def progress(self, battle: Battle) -> Mapping[str, float]:
        carrier = carrier_in(battle)
        return {f"relic of {self.field.side(carrier.id)}": self.from_home(battle, carrier)} if carrier else {}

    def tags(self, battle: Battle, figure: Figure) -> tuple[str, ...]:
        return ("Relic",) * figure.carrying

    def props(self, battle: Battle) -> tuple[Prop, ...]:
        carrier = carrier_in(battle)
        point = carrier.rests_at.point if carrier else battle.objective
        return (Prop("relic", "Relic", self.icon, point, carrier.id if carrier else None),)

    def zones(self, battle: Battle) -> Iterator[Zone]:
        for number, side in enumerate(self.field.lineup.sides if battle.starts else ()):
            wanted = bool(self.lead(battle, number))
            outline, tone = self.home(battle, number).outline(), Tone.GOOD if wanted else Tone.PLAIN
            yield Zone(outline, tone, f"{side.name}’s home", filled=wanted, landmark=True)

    def _is_struck(self, before: Battle, carrier: str, events: tuple[Event, ...]) -> bool:
        """Any blow from within reach counts, so that a ram or a tally can do it too."""
        hurt = any(event.kind in ("hit", "critical") and event.target == carrier for event in events)
        if not hurt or carrier == before.active:
            return False
        field, pair = self.field, (before, before.active, carrier)
        return field.in_reach(*pair) or field.gap_with_error(*pair).least <= field.ranges.close_enough

    def _dropped(self, battle: Battle, carrier: Figure, point: Point) -> Outcome[Battle]:
        battle = replace(battle.with_figure(replace(carrier, carrying=False)), objective=point)
        return Outcome(battle, (self._told(carrier, "drops the relic"),))

    def _told(self, figure: Figure, deed: str) -> Event:
        return Event(
            "objective", f"{self.field.name(figure.id)} {deed}.", self.field.side(figure.id), figure.id
        )
