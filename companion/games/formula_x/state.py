"""Where a championship stands. States are stored, so their fields are part of the match format."""

from dataclasses import dataclass, replace
from enum import StrEnum

from companion.games.formula_x.course import Course
from companion.games.roll_off import RollOff
from companion.geometry.grids import Cell
from companion.geometry.pose import Degrees


class Phase(StrEnum):
    PILOTS = "pilots"
    PICK = "pick"
    BRIEFING = "briefing"
    PAINTING = "painting"
    START_ORDER = "start_order"
    DECIDE = "decide"  # between racing on, and attacking instead
    THROTTLE = "throttle"  # the roll for the move
    MOVE = "move"
    AIM = "aim"  # having moved into Range
    SHOT = "shot"
    RESULT = "result"
    SHOP = "shop"
    TITLE = "title"
    OVER = "over"


RACING = (Phase.DECIDE, Phase.THROTTLE, Phase.MOVE, Phase.AIM, Phase.SHOT)


@dataclass(frozen=True)
class Racer:
    id: str
    side: int
    name: str
    gender: str | None = None  # None until the pilot is named
    stat_rolls: tuple[int, ...] = ()  # a 2d6 total for each of the pilot's stats
    saber: str | None = None
    bought: tuple[str, ...] = ()
    credits: int = 0
    places: tuple[int | None, ...] = ()  # in each race so far; None where it was wrecked
    retired: bool = False  # out of the game, not only of this race

    cell: Cell | None = None  # None between races
    heading: Degrees = 0.0
    armor: int = 0
    endurance: int = 0
    attackers: tuple[str, ...] = ()  # since its last turn
    drag: int = 0  # hexes off its next move

    @property
    def wrecked(self) -> bool:
        return self.cell is not None and self.endurance == 0


@dataclass(frozen=True)
class Season:
    racers: tuple[Racer, ...]  # in the order of the pick, then of each race
    course: Course
    phase: Phase = Phase.PILOTS
    roll_off: RollOff | None = None
    race: int = 1
    round: int = 1  # counts on from race to race
    first_round: int = 1  # of this race
    turn: int = 0
    starters: int = 0
    finishers: tuple[str, ...] = ()
    active: str | None = None
    in_range_before: tuple[str, ...] = ()  # of the active racer, when its turn began
    allowance: int = 0  # hexes, for this move
    target: str | None = None
    brush: str = ""  # the symbol being painted
    shoppers: tuple[str, ...] = ()
    podium: tuple[str, ...] = ()  # the top planets, once it is over

    def __getitem__(self, racer_id: str) -> Racer:
        return next(racer for racer in self.racers if racer.id == racer_id)

    @property
    def actor(self) -> Racer:
        assert self.active is not None
        return self[self.active]

    @property
    def contenders(self) -> tuple[Racer, ...]:
        return tuple(racer for racer in self.racers if not racer.retired)

    @property
    def on_track(self) -> dict[str, Cell]:
        """Where each Saber that is still racing stands, in turn order."""
        return {
            racer.id: racer.cell
            for racer in self.racers
            if racer.cell and racer.endurance and not racer.retired and racer.id not in self.finishers
        }

    @property
    def on_the_map(self) -> bool:
        """From the start of a race until the players have seen its result."""
        return any(racer.cell for racer in self.racers)

    @property
    def round_of_race(self) -> int:
        return self.round - self.first_round + 1

    def with_racer(self, changed: Racer) -> "Season":
        return replace(self, racers=tuple(changed if r.id == changed.id else r for r in self.racers))

    def in_rolled_order(self) -> "Season":
        assert self.roll_off is not None
        retired = (racer for racer in self.racers if racer.retired)
        return replace(self, racers=(*(self[racer_id] for racer_id in self.roll_off.order), *retired))
