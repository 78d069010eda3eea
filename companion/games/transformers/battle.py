"""The state of a battle. It is stored, so its fields are part of the match format."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from companion.games.roll_off import RollOff
from companion.geometry.pose import Inches, Point, Pose
from companion.geometry.scenery import Scenery
from companion.geometry.sight import Seen

Mode: TypeAlias = Literal["robot", "vehicle"]
OTHER_MODE: dict[Mode, Mode] = {"robot": "vehicle", "vehicle": "robot"}

Step: TypeAlias = Literal[
    "deploy",
    "initiative",
    "act",
    "call_range",  # a shot was asked for, and its range is a close call
    "call_sight",  # and so is whether the shooter can see its target
    "ask_reach",  # a punch was asked for, from a little too far
    "shoot",
    "punch",
    "offer_dodge",
    "dodge",
    "transform",
    "named_action",
    "return",  # the toy is being transformed by hand
    "ask_range",  # this and the next two come before an attack, with tape only
    "ask_far_range",
    "ask_engaged",
]


@dataclass(frozen=True)
class Boost:
    """A named action's modifier. It lasts until the next turn of the figure that gave it."""

    name: str
    giver: str
    by: int
    on: Literal["attacks", "dodges", "rolls"]


@dataclass(frozen=True)
class Figure:
    id: str
    life: int
    pose: Pose  # the game's place for it. A move starts here, so nudges never add up to free movement.
    mode: Mode = "vehicle"
    toy_mode: Mode = "vehicle"  # differs from `mode` when players transform on screen only
    conceded: bool = False
    nudged_to: Pose | None = None  # where its toy was last measured, if that is a little off its place
    boosts: tuple[Boost, ...] = ()
    sprawling: bool = False  # it fumbled a dodge, and loses its next turn
    carrying: bool = False  # the relic

    @property
    def rests_at(self) -> Pose:
        """What every gap goes by."""
        return self.nudged_to or self.pose

    def set_down(self, pose: Pose) -> "Figure":
        return replace(self, pose=pose, nudged_to=None)

    @property
    def standing(self) -> bool:
        return self.life > 0 and not self.conceded


@dataclass(frozen=True)
class Pair:
    """What holds between two enemies, beyond where they stand."""

    ids: tuple[str, str]  # sorted
    engaged: bool = False
    # The rest lapses when either of them moves.
    uncertainty: Inches = 0.0  # kept only while it makes the gap a close call
    called: Inches | None = None  # the players' own figure for the gap
    close_enough: bool | None = None  # whether they agreed to a punch, once asked
    newly: bool = False  # how they stand now is what engaged or freed them, so a corrected gap may undo it
    in_doubt: bool = False  # with tape only: one has moved since the players said whether they are engaged
    sights: tuple[tuple[str, Seen], ...] = ()  # by shooter, where the players have called it

    @property
    def was_engaged(self) -> bool:
        """Before they came to stand as they do."""
        return self.engaged != self.newly

    def with_engaged(self, engaged: bool) -> "Pair":
        return replace(self, engaged=engaged, newly=engaged != self.was_engaged)

    @property
    def agreed(self) -> bool:
        """The players have had their say on it."""
        return self.called is not None or self.close_enough is not None or bool(self.sights)


@dataclass(frozen=True)
class Battle:
    figures: tuple[Figure, ...]  # in turn order, once there is one
    step: Step = "deploy"
    initiative: RollOff = field(default_factory=lambda: RollOff({}), hash=False)
    round: int = 0
    turn: int = 0
    active: str = ""
    actions: int = 0
    target: str = ""
    incoming: int = 0  # the damage of a shot that may yet be dodged
    pairs: tuple[Pair, ...] = ()  # only those with something to say
    starts: tuple[Pose, ...] = ()  # where the figures began: all that the app knows of the table's extent
    incoming_roll: int = 0  # what hit, in case the shot's gap is corrected before it lands
    # The rest is for house rules.
    scenery: tuple[Scenery, ...] = ()
    error_bar: Inches = 0.0  # the widest as the battle began
    modifiers: tuple[tuple[str, int], ...] = ()  # the players' own, by roll, until a move or the turn's end
    using: int | None = None  # the named action that is being rolled or dodged
    used: tuple[int, ...] = ()  # those tried in this turn
    objective: Point | None = None  # where the relic lies or last lay, or the middle of the hill
    points: tuple[int, ...] = ()  # by side
    last_round: int = 0  # once time is up
    decided_by: Literal["", "objective", "limit"] = ""  # with more than one side left standing

    def figure(self, piece: str) -> Figure:
        return next(figure for figure in self.figures if figure.id == piece)

    def with_figure(self, figure: Figure) -> "Battle":
        return replace(self, figures=tuple(figure if old.id == figure.id else old for old in self.figures))

    def pair(self, a: str, b: str) -> Pair:
        ids = (min(a, b), max(a, b))
        return next((pair for pair in self.pairs if pair.ids == ids), Pair(ids))

    def with_pair(self, pair: Pair) -> "Battle":
        kept = [old for old in self.pairs if old.ids != pair.ids] + [pair] * (pair != Pair(pair.ids))
        return replace(self, pairs=tuple(sorted(kept, key=lambda each: each.ids)))

    def engaged_with(self, piece: str) -> tuple[str, ...]:
        return tuple(
            o for pair in self.pairs if pair.engaged and piece in pair.ids for o in pair.ids if o != piece
        )
