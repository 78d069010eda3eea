"""The game is a chain of stages: the paddock, then a briefing, a race and its prizes, over and over."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from companion.games.answers import Answer
from companion.games.events import Event
from companion.games.formula_x.garage import Garage
from companion.games.formula_x.house import Map
from companion.games.formula_x.options import Options
from companion.games.formula_x.state import Phase, Season
from companion.games.lineup import Lineup
from companion.games.questions import Question

Log: TypeAlias = list[Event]


@dataclass(frozen=True)
class Stage(ABC):
    """A stage starts a roll-off by putting one in the state. It is asked nothing until that is settled."""

    garage: Garage
    options: Options
    lineup: Lineup
    phases: ClassVar[tuple[Phase, ...]]

    @abstractmethod
    def question(self, state: Season) -> Question: ...

    def refusal(self, state: Season, answer: Answer) -> str | None:
        return None

    @abstractmethod
    def apply(self, state: Season, answer: Answer, log: Log) -> Season: ...

    @abstractmethod
    def advance(self, state: Season, log: Log) -> Season | None:
        """The next step that needs no answer. None when there is a question to ask."""

    def map_of(self, race: int) -> Map:
        return self.garage.house.maps[self.options.map_index(race)]
