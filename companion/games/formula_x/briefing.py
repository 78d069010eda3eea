"""Before each race: the map is laid out, and perhaps repainted, and the racers roll for their order."""

from dataclasses import replace

from companion.games.answers import Answer, Chose, Tapped
from companion.games.events import Event
from companion.games.formula_x.course import FINISH, START, Course
from companion.games.formula_x.race import begin_turn
from companion.games.formula_x.stage import Log, Stage
from companion.games.formula_x.state import Phase, Season
from companion.games.questions import Choice, Option, Question
from companion.games.roll_off import RollOff

GO = Option("go", "Start the race", icon="flag-checkered")
PAINT = Option("paint", "Paint the map", icon="brush", minor=True)
RESTORE = Option("restore", "Restore the map", icon="restore", minor=True)


class Briefing(Stage):
    phases = (Phase.BRIEFING, Phase.PAINTING, Phase.START_ORDER)

    def question(self, state: Season) -> Question:
        if state.phase is Phase.BRIEFING:
            why = "Lay out this map. Each Saber waits beside it until its first move."
            return Choice(None, f"Race {state.race}: {self.map_of(state.race).name}", (GO, PAINT), why)
        brushes = {
            **{t.symbol: Option(t.symbol, t.name, icon=t.icon) for t in self.garage.house.terrains},
            START: Option(START, "Start", icon="flag"),
            FINISH: Option(FINISH, "Finish", icon="flag-checkered"),
        }
        prompt = f"Tap hexes to paint: {brushes.pop(state.brush).label}"
        return Choice(None, prompt, (*brushes.values(), RESTORE, replace(GO, minor=True)), paints=True)

    def refusal(self, state: Season, answer: Answer) -> str | None:
        if not isinstance(answer, Tapped):
            return None
        if answer.cell not in state.course.grid:
            return "That is off the map."
        if state.course[answer.cell] in (START, FINISH):
            return f"Paint {state.course[answer.cell]} somewhere else first."
        course = _painted(state, answer)
        if course.start not in self.garage.distances(course):
            return f"That would leave no way from {START} to {FINISH}."
        return None

    def apply(self, state: Season, answer: Answer, log: Log) -> Season:
        if isinstance(answer, Tapped):
            return replace(state, course=_painted(state, answer))
        assert isinstance(answer, Chose)
        match answer.key:
            case GO.key:
                return replace(state, phase=Phase.START_ORDER, brush="")
            case PAINT.key:
                return replace(state, phase=Phase.PAINTING, brush=self.garage.house.terrains[-1].symbol)
            case RESTORE.key:
                return replace(state, course=self.map_of(state.race).course)
        return replace(state, brush=answer.key)

    def advance(self, state: Season, log: Log) -> Season | None:
        if state.phase is not Phase.START_ORDER:
            return None
        if state.roll_off is None:
            return replace(state, roll_off=RollOff.among(racer.id for racer in state.contenders))
        state = replace(state.in_rolled_order(), roll_off=None, starters=len(state.contenders))
        for racer in state.contenders:
            state = state.with_racer(replace(racer, cell=state.course.start))
        order = ", ".join(racer.name for racer in state.contenders)
        log.append(Event("note", f"Race {state.race} starts on {self.map_of(state.race).name}: {order}."))
        return begin_turn(self.garage, state, state.contenders[0], log)


def _painted(state: Season, tap: Tapped) -> Course:
    """There is one S and one F, so painting either trades it with what was there."""
    course = state.course
    if old_place := {START: course.start, FINISH: course.finish}.get(state.brush):
        course = course.painted(old_place, course[tap.cell])
    return course.painted(tap.cell, state.brush)
