"""What the players have in hand: the tool, and what they have picked. None of it is saved."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from companion.games.view import Tone
from companion.geometry.arcs import Arc
from companion.geometry.bases import Base
from companion.geometry.pose import Inches, Point
from companion.ruler.figures import Figure, Figures
from companion.storage.ruler_file import End

USUAL_BASE = Base.round(32)


class Tool(StrEnum):
    RANGE = "Range"
    MOVE = "Move"
    MODELS = "Models"
    TABLE = "Table"


class Task(Enum):
    """What taps are for, with the Table tool."""

    CORNERS = auto()
    OBJECTIVES = auto()


@dataclass(frozen=True)
class Finding:
    """Something for the panel to say."""

    headline: str
    detail: str = ""
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Focus:
    tool: Tool = Tool.RANGE
    ends: tuple[End, ...] = ()  # at most two, the latest last
    distance: Inches | None = None
    arc: Arc | None = None
    answers: tuple[Finding, ...] = ()  # yes or no, as they were when asked of these ends, the latest first
    task: Task | None = None
    taps: tuple[Point, ...] = ()  # of corners or landmarks, so far
    side: int = 0  # of the next new unit
    base: Base = USUAL_BASE  # of the next new model
    unit: str = ""  # which that model joins; empty for a new one

    def with_tool(self, tool: Tool) -> "Focus":
        """The first pick stays, so that a unit that has moved can go straight on to shoot."""
        ends = tuple(end for end in self.ends[:1] if isinstance(end, str))
        keeps_pick = {tool, self.tool} == {Tool.RANGE, Tool.MOVE}
        return Focus(tool, ends if keeps_pick else (), side=self.side, base=self.base)

    def among(self, figures: Figures) -> "Focus":
        """This focus, without whatever has left the table or is no use to the tool."""
        groups = ((end, figures.group(end)) for end in self.ends)
        moving = self.tool is Tool.MOVE
        ends = tuple(end for end, group in groups if group and not (moving and group.members[0].objective))
        focus = self if ends == self.ends else self.picking(*ends)
        return focus if not self.unit or self.unit in figures.units else replace(focus, unit="")

    def picking(self, *ends: End) -> "Focus":
        return replace(self, ends=ends, distance=None, arc=None, answers=())

    def adding(self, end: End) -> "Focus":
        """A third starts a new measurement."""
        return replace(self, ends=(*self.ends, end)) if len(self.ends) == 1 else self.picking(end)

    def tapping(self, figure: Figure, figures: Figures) -> "Focus":
        """A tap picks a model's unit, another the model alone, and a third lets go."""
        *others, last = self.ends or (None,)
        kept = tuple(end for end in others if end is not None)
        if last == figure.id:
            return replace(self, ends=kept, answers=()) if kept else self.picking()
        if last == figure.unit:
            return replace(self, ends=(*kept, figure.id), answers=())
        unit = figures.units.get(figure.unit)
        comrade = len(self.ends) == 1 and unit and any(each.id == last for each in unit.members)
        end = figure.unit if unit and len(unit.members) > 1 and not comrade else figure.id
        return self.adding(end) if self.tool is Tool.RANGE else self.picking(end)
