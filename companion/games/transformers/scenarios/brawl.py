"""The author's game: the last side standing wins. The other scenarios add to it."""

from collections.abc import Iterable, Mapping

from companion.games.questions import Option
from companion.games.rules import Outcome
from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.field import Field
from companion.games.view import Prop, Zone


class Brawl:
    title = "Brawl"
    icon = "sword-cross"

    def __init__(self, field: Field) -> None:
        self.field = field

    def rules(self) -> tuple[str, ...]:
        return ()

    def begun(self, battle: Battle) -> Battle:
        """Once the sides have been set out."""
        return battle

    def options(self, battle: Battle) -> Iterable[Option]:
        """The active figure's, besides the usual ones."""
        return ()

    def chose(self, battle: Battle) -> Outcome[Battle]:
        raise ValueError(f"{self.title} has no option of its own")

    def after(self, before: Battle, answered: Outcome[Battle]) -> Outcome[Battle]:
        """Whatever else an answer has brought about, before the turn passes on."""
        return Outcome(answered.state)

    def round_ended(self, battle: Battle) -> Outcome[Battle]:
        return Outcome(battle)

    def lead(self, battle: Battle, side: int) -> int:
        """The side with most wins by the objective. At the limit it counts before strength."""
        return 0

    def say_lead(self, battle: Battle, side: int) -> str:
        """Why the side that leads has won."""
        return ""

    def progress(self, battle: Battle) -> Mapping[str, float]:
        return {}

    def status(self, battle: Battle) -> str:
        return ""

    def tags(self, battle: Battle, figure: Figure) -> tuple[str, ...]:
        return ()

    def props(self, battle: Battle) -> tuple[Prop, ...]:
        return ()

    def zones(self, battle: Battle) -> Iterable[Zone]:
        return ()
