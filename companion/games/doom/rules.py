"""The DOOM skirmish on the game interface: which answer does what."""

from collections.abc import Sequence

from companion.games.answers import Answer, Chose, LifeSet, Measurement, Moved, Rolled
from companion.games.doom import asking, attacks, moves, overrules, tactics, turns, view
from companion.games.doom.house import House
from companion.games.doom.recruits import enlisted
from companion.games.doom.state import Acting, Attacking, Skirmish, Stepping
from companion.games.lineup import Lineup
from companion.games.questions import Question
from companion.games.rules import Candidate, Outcome, Preview, Standing
from companion.games.square_mat.layout import LayingOut
from companion.games.square_mat.phases import Ordering
from companion.games.square_mat.rules import MatRules
from companion.games.view import View
from companion.geometry.grids import Cell
from companion.geometry.lengths import Units
from companion.geometry.pose import Pose


class DoomRules(MatRules[Skirmish]):
    piece_length = 1
    allies_apart = 2  # so that no burst of auto-fire catches two at the start

    def __init__(self, lineup: Lineup, house: House, units: Units) -> None:
        super().__init__(lineup, house.maps)
        self.house = house

    def start(self) -> Skirmish:
        creatures = tuple(enlisted(self.house, entrant) for entrant in self.lineup.entrants)
        return Skirmish(self.maps[0].terrain, creatures, LayingOut())

    def preview(self, state: Skirmish, move: Moved) -> Preview:
        return moves.preview(self.house, state, move)

    def view(self, state: Skirmish) -> View:
        return view.view(self.house, state)

    def remeasured(self, state: Skirmish, measurement: Measurement) -> Skirmish:
        return state  # a nudge leaves a piece on its cell

    def standing(self, state: Skirmish) -> Standing:
        return Standing(state.round, state.turn, {each.id: each.health for each in state.creatures})

    def _asked(self, state: Skirmish) -> Question:
        match step := state.step:
            case Ordering(roll_off):
                return asking.order_roll(state.creature(roll_off.waiting_for or ""))
            case Acting():
                return asking.action(self.house, state, step)
            case Attacking():
                return asking.attacking(self.house, state, step)
        assert isinstance(step, Stepping)
        return asking.free_step(state.active, step.squares)

    def _barred(self, state: Skirmish, answer: Answer) -> str | None:
        match answer:
            case LifeSet() | Moved(overruled=True):
                return overrules.refusal(state, answer)
            case Moved(legs=legs):
                return cost if isinstance(cost := moves.charged(self.house, state, legs[-1]), str) else None
        return None

    def _answered(self, state: Skirmish, answer: Answer) -> Outcome[Skirmish]:
        played = self._played(state, answer)
        return turns.carried_on(self.house, played.state).after(*played.events)

    def _played(self, state: Skirmish, answer: Answer) -> Outcome[Skirmish]:
        house = self.house
        match state.step, answer:
            case _, LifeSet() as life:
                return overrules.set_life(state, life)
            case _, Moved(overruled=True) as move:
                return overrules.place(house, state, move)
            case _, Moved(legs=legs) if isinstance(squares := moves.charged(house, state, legs[-1]), int):
                return turns.move(house, state, legs[-1], squares)
            case Ordering() as ordering, Rolled((roll,)):
                return turns.roll_for_order(state, ordering, roll)
            case Acting() as step, Chose(key):
                return turns.act(house, state, step, key)
            case Stepping(), Chose():
                return Outcome(state.at(Acting()))
            case Attacking(attack, ()), Rolled(values):
                return attacks.roll_pool(house, state, attack, values)
            case Attacking(attack), Chose(key):
                return attacks.pick(house, state, attack, int(key.removeprefix("die:")))
            case Attacking(attack, (result,)), Rolled(values):
                return attacks.roll_damage(house, state, attack, result, values)
        raise ValueError(f"The skirmish did not ask for {answer}")

    def _conceded(self, state: Skirmish, side: int) -> Outcome[Skirmish]:
        return turns.carried_on(self.house, overrules.concede(state, side))

    def _candidates(self, state: Skirmish, question: Question) -> Sequence[Candidate]:
        return tactics.candidates(self.house, state, question)

    def _readings(self, state: Skirmish, pose: Pose) -> list[tuple[Cell, ...]]:
        return [(cell,) for cell in moves.readings(state, pose)]

    def _placed(self, state: Skirmish, piece: str, pose: Pose) -> Skirmish:
        return state.with_creature(moves.standing_at(state, state.creature(piece), pose))
