"""The tank arena on the game interface: which answer does what."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.answers import Answer, Chose, Filled, LifeSet, Measurement, Moved, Rolled
from companion.games.lineup import Lineup
from companion.games.questions import Question
from companion.games.rules import Candidate, Outcome, Preview, Standing
from companion.games.square_mat.layout import LayingOut
from companion.games.square_mat.phases import Ordering
from companion.games.square_mat.rules import MatRules
from companion.games.tanks import asking, moves, opening, overrules, tactics, turns, view
from companion.games.tanks.build import Build
from companion.games.tanks.driving import Route, readings
from companion.games.tanks.house import House
from companion.games.tanks.state import Acting, Battle, Building, Firing, Moving, Rolling, Tank
from companion.games.view import View
from companion.geometry.grids import Cell
from companion.geometry.lengths import Units
from companion.geometry.pose import Pose


class TankRules(MatRules[Battle]):
    piece_length = 2
    allies_apart = 3

    def __init__(self, lineup: Lineup, house: House, units: Units) -> None:
        super().__init__(lineup, house.maps)
        self.house = house

    def start(self) -> Battle:
        builds = ((entrant, Build.of(entrant.stats)) for entrant in self.lineup.entrants)
        tanks = tuple(Tank(e.id, e.name, e.side or 0, build, build.hit_points) for e, build in builds)
        return Battle(self.maps[0].terrain, tanks, LayingOut())

    def preview(self, state: Battle, move: Moved) -> Preview:
        return moves.preview(state, move)

    def view(self, state: Battle) -> View:
        return view.view(state)

    def remeasured(self, state: Battle, measurement: Measurement) -> Battle:
        return state  # a nudge leaves a piece on its cell

    def standing(self, state: Battle) -> Standing:
        lives = {tank.id: tank.hit_points for tank in state.tanks} if state.deployed else {}
        return Standing(state.round, state.turn, lives)

    def _asked(self, state: Battle) -> Question:
        match step := state.step:
            case Building(tank):
                return asking.build_form(state.tank(tank))
            case Ordering(roll_off):
                return asking.order_roll(state.tank(roll_off.waiting_for or ""))
            case Acting():
                return asking.action(state, step, may_turn=self.house.turn_without_roll)
            case Rolling():
                return asking.skill_roll(state.active, step)
            case Moving():
                return asking.destination(state.active, step.moves)
        assert isinstance(step, Firing)
        return asking.firing(state, step)

    def _barred(self, state: Battle, answer: Answer) -> str | None:
        match answer:
            case LifeSet() | Moved(overruled=True):
                return overrules.refusal(state, answer)
            case Moved():
                return route if isinstance(route := moves.charged(state, answer), str) else None
            case Filled(values) if isinstance(state.step, Building):
                return Build.of(values).fault
        return None

    def _answered(self, state: Battle, answer: Answer) -> Outcome[Battle]:
        match state.step, answer:
            case _, LifeSet() as life:
                return overrules.set_life(state, life)
            case _, Moved(overruled=True) as move:
                return overrules.place(state, move)
            case _, Moved() as move if isinstance(route := moves.charged(state, move), Route):
                return turns.drive_along(state, route)
            case Building() as building, Filled() as form:
                return opening.build(state, building, form)
            case Ordering() as ordering, Rolled((roll,)):
                return opening.roll_for_order(state, ordering, roll)
            case Acting(), Chose(key):
                return turns.act(state, key)
            case Moving(), Chose():
                return turns.drive_along(state, Route())
            case Rolling() as rolling, Rolled((roll,)):
                return turns.roll_skill(state, rolling, roll)
            case Firing(shot), Chose(key):
                return turns.spring_ambush(state, shot) if key == "fire" else turns.carry_on(state)
            case Firing(shot, "to_hit"), Rolled((roll,)):
                return turns.roll_to_hit(state, shot, roll)
            case Firing() as firing, Rolled((roll,)):
                return turns.roll_damage(state, firing, roll)
        raise ValueError(f"The arena did not ask for {answer}")

    def _conceded(self, state: Battle, side: int) -> Outcome[Battle]:
        return overrules.concede(state, side)

    def _candidates(self, state: Battle, question: Question) -> Sequence[Candidate]:
        return tactics.candidates(state, question)

    def _readings(self, state: Battle, pose: Pose) -> list[tuple[Cell, ...]]:
        return [stance.squares for stance in readings(pose, state.terrain.grid)]

    def _placed(self, state: Battle, piece: str, pose: Pose) -> Battle:
        return state.with_tank(replace(state.tank(piece), stance=moves.stance_at(state, pose)))

    def _laid_out(self, state: Battle) -> Battle:
        return opening.next_build(state)
