"""A race, turn by turn."""

from dataclasses import replace

from companion.games.answers import Answer, Chose, Moved, Rolled
from companion.games.events import Event
from companion.games.formula_x import battle
from companion.games.formula_x.course import START
from companion.games.formula_x.driving import (
    charged_route,
    destination,
    halves,
    hexes,
    moved,
    obstacle,
    straddled,
)
from companion.games.formula_x.garage import Garage
from companion.games.formula_x.stage import Log, Stage
from companion.games.formula_x.state import RACING, Phase, Racer, Season
from companion.games.questions import Choice, Option, Question, Roll

PODIUM = 3
RACE_ON = Option("race", "Race on", icon="speedometer")
STAY = Option("stay", "Stay here", icon="pause", minor=True)
HOLD_FIRE = Option("hold", "Hold fire", icon="hand-back-right", minor=True)


class Race(Stage):
    phases = RACING

    def question(self, state: Season) -> Question:
        racer = state.actor
        match state.phase:
            case Phase.DECIDE:
                race_on = replace(RACE_ON, detail=self._pace(racer), repeats=True)
                options = (race_on, *self._attacks(state))
                return Choice(
                    racer.side, f"{racer.name}: race or fight?", options, "An attack takes the move."
                )
            case Phase.THROTTLE:
                return Roll(racer.side, f"{racer.name}, roll to move", 6, why=self._pace(racer))
            case Phase.MOVE:
                prompt = f"{racer.name}, move up to {hexes(state.allowance)}"
                prompt += f" from the start, {START}" if racer.cell == state.course.start else ""
                return Choice(racer.side, prompt, (STAY,), self._going(racer), mover=racer.id)
            case Phase.AIM:
                options = (*(replace(attack, repeats=True) for attack in self._attacks(state)), HOLD_FIRE)
                return Choice(racer.side, f"{racer.name} is in Range", options, "This attack is free.")
        assert state.target is not None
        target = state[state.target]
        why = f"Hit on {min(battle.HITS_ON)} or more, for {battle.damage(self.garage, racer, target)} damage."
        return Roll(
            racer.side, f"{racer.name} fires at {target.name}", 6, why=why, good=battle.HITS_ON, attempt="Hit"
        )

    def refusal(self, state: Season, answer: Answer) -> str | None:
        if not isinstance(answer, Moved):
            return None
        if not answer.overruled and straddled(state.course, answer):
            return "The Saber straddles hexes. Nudge it into one, or say which."
        if reason := obstacle(self.garage, state, answer.piece, destination(state.course, answer)):
            return reason
        if answer.overruled:
            return None
        cost = charged_route(self.garage, state, answer).cost
        if cost > state.allowance:
            return f"That takes {hexes(cost)}: {hexes(cost - state.allowance)} too many."
        return None

    def apply(self, state: Season, answer: Answer, log: Log) -> Season:
        match answer:
            case Moved():
                return self._move(state, answer, log)
            case Rolled((roll,)) if state.phase is Phase.THROTTLE:
                return self._throttle(state, roll, log)
            case Rolled((roll,)):
                return self._end_turn(battle.fire(self.garage, state, roll, log), log)
            case Chose(RACE_ON.key):
                return replace(state, phase=Phase.THROTTLE)
            case Chose(key) if key.startswith("attack:"):
                return replace(state, phase=Phase.SHOT, target=key.removeprefix("attack:"))
            case Chose(STAY.key):
                log.append(Event("note", f"{state.actor.name} stays put.", state.actor.side, state.active))
        return self._end_turn(state, log)

    def advance(self, state: Season, log: Log) -> Season | None:
        if is_over(state):
            return replace(state, phase=Phase.RESULT, active=None, target=None)
        if state.active not in state.on_track:
            return self._end_turn(state, log)
        if state.phase is Phase.SHOT and state.target not in state.on_track:
            return self._end_turn(state, log)
        if state.phase is Phase.DECIDE and not battle.targets(self.garage, state):
            return replace(state, phase=Phase.THROTTLE)
        if state.phase is Phase.AIM and not battle.targets(self.garage, state):
            return self._end_turn(state, log)
        return None

    def _attacks(self, state: Season) -> list[Option]:
        rivals = battle.targets(self.garage, state)
        return [battle.attack_option(self.garage, state.actor, state[rival]) for rival in rivals]

    def _pace(self, racer: Racer) -> str:
        specs = self.garage.specs(racer)
        dragged = f", less {racer.drag} for drag" if racer.drag else ""
        return f"A d6 + {hexes(specs.hexes)} for Speed {specs.speed}{dragged}."

    def _going(self, racer: Racer) -> str:
        """What each terrain means to this Saber."""
        notes = []
        for symbol, (cost, harm) in self.garage.tolls(racer):
            effects = [hexes(cost)] * (cost != 1) + [f"−{harm} Endurance"] * bool(harm)
            if effects:
                notes.append(f"{self.garage.terrains[symbol].name}: {', '.join(effects)}")
        return "\n".join(notes)

    def _throttle(self, state: Season, roll: int, log: Log) -> Season:
        racer = state.actor
        allowance = max(self.garage.specs(racer).hexes + roll - racer.drag, 1)
        log.append(Event("roll", f"{racer.name} rolls {roll}: {hexes(allowance)}.", racer.side, racer.id))
        return replace(state.with_racer(replace(racer, drag=0)), phase=Phase.MOVE, allowance=allowance)

    def _move(self, state: Season, move: Moved, log: Log) -> Season:
        racer, route = state.actor, charged_route(self.garage, state, move)
        lost = min(route.harm, racer.endurance)
        racer = replace(racer, endurance=racer.endurance - lost)
        text = f"{racer.name} moves {hexes(route.length)}"
        text += f" for the price of {halves(route.cost)}" if route.cost != route.length else ""
        text += f" and loses {lost} Endurance." if lost else "."
        log.append(Event("move", text, racer.side, racer.id, amount=lost or None, measured=route.length))
        if move.overruled:
            log.append(Event("overrule", "The players allow that move.", racer.side, racer.id))
        return replace(set_down(state, moved(state, racer, move), log), phase=Phase.AIM)

    def _end_turn(self, state: Season, log: Log) -> Season:
        state = replace(state.with_racer(replace(state.actor, attackers=())), target=None, allowance=0)
        if is_over(state):
            return state
        on_track = state.on_track
        later = state.racers[state.racers.index(state.actor) + 1 :]
        if following := next((racer for racer in later if racer.id in on_track), None):
            return begin_turn(self.garage, state, following, log)
        return begin_turn(
            self.garage, replace(state, round=state.round + 1), state[next(iter(on_track))], log
        )


def begin_turn(garage: Garage, state: Season, racer: Racer, log: Log) -> Season:
    assert racer.cell is not None
    log.append(Event("turn", f"{racer.name}’s turn.", racer.side, racer.id))
    near = battle.in_range(garage, state, racer, racer.cell)
    return replace(state, phase=Phase.DECIDE, active=racer.id, turn=state.turn + 1, in_range_before=near)


def set_down(state: Season, racer: Racer, log: Log) -> Season:
    """Stores a racer whose hex or Endurance has changed, which may end its race."""
    if racer.wrecked and not state[racer.id].wrecked:
        log.append(battle.wreck(racer))
    if racer.cell == state.course.finish and not racer.wrecked:
        log.append(Event("note", f"{racer.name} crosses the line, and leaves the map.", racer.side, racer.id))
        state = replace(state, finishers=(*state.finishers, racer.id))
    return state.with_racer(racer)


def is_over(state: Season) -> bool:
    racing, finished = len(state.on_track), len(state.finishers)
    survivors_only = state.starters > PODIUM and racing + finished <= PODIUM
    return finished >= PODIUM or survivors_only or racing <= 1
