"""Hold the middle of the table at the end of a round."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from companion.games.events import Event
from companion.games.rules import Outcome
from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.scenarios.brawl import Brawl
from companion.games.transformers.scenarios.ground import disc, open_middle
from companion.games.view import Prop, Tone, Zone
from companion.games.wording import counted
from companion.geometry.footprint import Placed
from companion.geometry.pose import Inches

RADIUS: Inches = 4.0
POINTS_TO_WIN = 3


class Hill(Brawl):
    title = "Hill"
    icon = "flag-variant"

    def rules(self) -> tuple[str, ...]:
        across = self.field.units.say(2 * self.field.ranges.scaled(RADIUS))
        return (
            f"The hill is a circle {across} across, midway between the sides unless you put it elsewhere.",
            "As each round ends, the biggest robot on it scores a point for its side. "
            "Of two of a size, it is the one with more life. A toe on it is enough; vehicles do not count.",
            f"The first side to {POINTS_TO_WIN} points wins.",
        )

    def begun(self, battle: Battle) -> Battle:
        objective = battle.objective or open_middle(self.field, battle)
        return replace(battle, objective=objective, points=(0,) * len(self.field.lineup.sides))

    def zone(self, battle: Battle) -> Placed | None:
        return disc(battle.objective, self.field.ranges.scaled(RADIUS)) if battle.objective else None

    def is_on(self, battle: Battle, figure: Figure) -> bool:
        zone = self.zone(battle)
        return bool(zone and figure.standing and self.field.placed(figure).gap_to(zone) <= battle.error_bar)

    def holder(self, battle: Battle) -> int | None:
        robots = (
            figure for figure in battle.figures if figure.mode == "robot" and self.is_on(battle, figure)
        )
        claims = {figure.id: (self.field.fighters[figure.id].size, figure.life) for figure in robots}
        sides = {self.field.side(piece) for piece, claim in claims.items() if claim == max(claims.values())}
        return sides.pop() if len(sides) == 1 else None

    def round_ended(self, battle: Battle) -> Outcome[Battle]:
        if (side := self.holder(battle)) is None:
            return Outcome(battle, (Event("note", "Nobody holds the hill."),))
        points = tuple(had + (number == side) for number, had in enumerate(battle.points))
        battle = replace(
            battle, points=points, decided_by="objective" if points[side] >= POINTS_TO_WIN else ""
        )
        holds = self.field.lineup.sides[side].doing("holds", "hold")
        text = f"{holds} the hill: {counted(points[side], 'point')}."
        return Outcome(battle, (Event("objective", text, side),))

    def lead(self, battle: Battle, side: int) -> int:
        return battle.points[side]

    def say_lead(self, battle: Battle, side: int) -> str:
        return f"The hill was held for {counted(battle.points[side], 'round')}."

    def progress(self, battle: Battle) -> Mapping[str, float]:
        return {f"points of {side}": -points for side, points in enumerate(battle.points)}

    def status(self, battle: Battle) -> str:
        return f"Hill {'–'.join(map(str, battle.points))}" if battle.points else ""

    def tags(self, battle: Battle, figure: Figure) -> tuple[str, ...]:
        return ("On the hill",) * self.is_on(battle, figure)

    def props(self, battle: Battle) -> tuple[Prop, ...]:
        return (Prop("hill", "The hill", self.icon, battle.objective),)

    def zones(self, battle: Battle) -> Iterator[Zone]:
        if zone := self.zone(battle):
            side = self.holder(battle)
            label = "" if side is None else self.field.lineup.sides[side].doing("holds it", "hold it")
            yield Zone(zone.outline(), Tone.COVER, label, filled=True, landmark=True)
