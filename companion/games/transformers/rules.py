"""Transformers D20 on the game interface: which answer does what."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.answers import (
    Answer,
    Arranged,
    Chose,
    Conceded,
    GapSet,
    LifeSet,
    Measurement,
    Modified,
    Moved,
    PropPlaced,
    Rolled,
    SceneryLaid,
    SightSet,
    Tallied,
    TimeUp,
)
from companion.games.events import Event
from companion.games.lineup import Lineup
from companion.games.questions import Finished, Question
from companion.games.roll_off import RollOff
from companion.games.rules import Candidate, Outcome, Preview, Standing
from companion.games.transformers import (
    asking,
    deployment,
    moving,
    nudges,
    overrules,
    rolling,
    tactics,
    turns,
    view,
)
from companion.games.transformers.battle import OTHER_MODE, Battle, Figure, Pair
from companion.games.transformers.close_calls import readings
from companion.games.transformers.crowding import on_top
from companion.games.transformers.field import Field
from companion.games.transformers.house import House
from companion.games.transformers.injuries import fallen
from companion.games.transformers.named_actions import use_in
from companion.games.transformers.scenarios.choice import scenario_of
from companion.games.transformers.sightlines import SEEN
from companion.games.transformers.terrain import starting_on_scenery
from companion.games.view import View
from companion.geometry.lengths import Units


class TransformersRules:
    field_type = Field

    def __init__(self, lineup: Lineup, house: House, units: Units) -> None:
        self.field = self.field_type(lineup, units)
        self.scenario = scenario_of(self.field)

    def start(self) -> Battle:
        poses = deployment.starting_poses(self.field)
        return Battle(
            tuple(Figure(piece, fighter.life, poses[piece]) for piece, fighter in self.field.fighters.items())
        )

    def question(self, state: Battle) -> Question:
        return asking.question(self.field, state)

    def remeasured(self, state: Battle, measurement: Measurement) -> Battle:
        return nudges.remeasured(self.field, state, measurement)

    def preview(self, state: Battle, move: Moved) -> Preview:
        return view.preview(self.field, state, move)

    def view(self, state: Battle) -> View:
        return view.view(self.field, state)

    def tactics(self, state: Battle, question: Question) -> Sequence[Candidate]:
        return tactics.candidates(self.field, state, question)

    def standing(self, state: Battle) -> Standing:
        lives = {figure.id: figure.life for figure in state.figures}
        return Standing(state.round, state.turn, {**lives, **self.scenario.progress(state)})

    def refusal(self, state: Battle, answer: Answer) -> str | None:
        field = self.field
        match answer:
            case Moved():
                return moving.refusal(field, state, answer)
            case Arranged(poses, error_bars, overruled=False):
                returning = state.step == "return"
                if returning and not deployment.is_back(field, state, poses[state.active]):
                    return f"{field.name(state.active)} is not back on its outline yet."
                there = deployment.set_out(deployment.reshaped(state) if returning else state, poses)
                crowded = on_top(field, there, poses, error_bars)
                return crowded if returning else crowded or starting_on_scenery(field, there)
            case GapSet(a, b) if not state.figure(a).standing or state.figure(b) not in field.enemies(
                state, a
            ):
                return "Only the gap between two standing enemies counts."
            case Conceded(side) if side not in field.sides_standing(state):
                return f"{field.lineup.sides[side].doing('is', 'are')} already out."
            case Modified():
                return overrules.modifier_refusal(field, state, answer)
            case TimeUp() if state.last_round:
                return "This is the last round already."
        return None

    def apply(self, state: Battle, answer: Answer) -> Outcome[Battle]:
        answered = self._answered(state, answer)
        sequel = self.scenario.after(state, answered)
        outcome = self._carried_on(sequel.state)
        events = [*answered.events, *self._engagements(state, outcome.state), *sequel.events, *outcome.events]
        if self.field.is_over(outcome.state):
            end = self.question(outcome.state)
            events.append(Event("end", f"{end.prompt}.", end.winner if isinstance(end, Finished) else None))
        return Outcome(outcome.state, tuple(events))

    def _carried_on(self, battle: Battle) -> Outcome[Battle]:
        return turns.carried_on(self.field, battle)

    def _answered(self, battle: Battle, answer: Answer) -> Outcome[Battle]:
        field = self.field
        match answer:
            case Chose(key):
                return self._chose(battle, key)
            case Rolled(values):
                return rolling.rolled(field, battle, values[0])
            case Tallied():
                return rolling.tallied(field, battle, answer)
            case Moved():
                return moving.moved(field, battle, answer)
            case Arranged() if battle.step == "deploy":
                return Outcome(self._deployed(battle, answer))
            case Arranged():
                return Outcome(deployment.returned(field, battle, answer))
            case Modified():
                return overrules.modified(field, battle, answer)
        return self._interrupted(battle, answer)

    def _interrupted(self, battle: Battle, answer: Answer) -> Outcome[Battle]:
        field = self.field
        match answer:
            case SceneryLaid():
                return overrules.scenery_laid(battle, answer)
            case PropPlaced():
                return overrules.prop_placed(battle, answer)
            case TimeUp():
                return overrules.time_up(battle)
            case SightSet():
                return overrules.sight_set(field, battle, answer)
            case GapSet(a, b, inches):
                # It takes the place of whatever was measured or typed before, and of what came of that.
                pair = battle.pair(a, b)
                return self._called(battle, pair.with_engaged(pair.was_engaged), inches)
            case LifeSet(piece, life):
                return self._life_set(battle, battle.figure(piece), life)
            case Conceded(side):
                figures = tuple(
                    replace(f, conceded=True) if field.side(f.id) == side else f for f in battle.figures
                )
                event = Event("note", f"{field.lineup.sides[side].doing('concedes', 'concede')}.", side)
                return Outcome(replace(battle, figures=figures), (event,))
        raise ValueError(f"Transformers never asks for {answer}")

    def _chose(self, battle: Battle, key: str) -> Outcome[Battle]:
        action, _, piece = key.partition(":")
        match action:
            case "mode":
                figure = battle.figure(piece)
                mode = OTHER_MODE[figure.mode]
                return Outcome(battle.with_figure(replace(figure, mode=mode, toy_mode=mode)))
            case "call" | "sight" | "yes" | "no":
                return self._agreed(battle, key)
            case "shoot" | "punch" | "transform":
                return Outcome(replace(battle, step=action, target=piece))
            case "named" if use := use_in(key):
                return Outcome(replace(battle, step="named_action", using=use[0], target=use[1]))
            case "objective":
                return self.scenario.chose(battle)
            case "dodge":
                return Outcome(replace(battle, step="dodge"))
            case "take":
                return rolling.landed(self.field, battle)
            case "screen_only":
                return Outcome(replace(battle, step="act"))
        return Outcome(replace(battle, actions=0))

    def _agreed(self, battle: Battle, key: str) -> Outcome[Battle]:
        """On a close call."""
        field = self.field
        if key.startswith("call:"):
            pair = field.disputed(battle) or battle.pair(battle.active, battle.target)
            return self._called(battle, pair, readings(field, battle, pair)[key])
        if seen := next((each for each in SEEN if key == f"sight:{each}"), None):
            return overrules.sight_set(field, battle, SightSet(battle.active, battle.target, seen))
        pair, agreed = battle.pair(battle.active, battle.target), key == "yes"
        return Outcome(
            battle.with_pair(replace(pair.with_engaged(pair.engaged or agreed), close_enough=agreed))
        )

    def _deployed(self, battle: Battle, answer: Arranged) -> Battle:
        figures = deployment.set_out(battle, answer.poses).figures
        battle = replace(battle, figures=figures, pairs=(), starts=tuple(f.pose for f in figures))
        for piece, pose in answer.poses.items():
            battle = self.field.moved(battle, piece, pose, answer.error_bars)
        pairs = tuple(replace(pair, newly=pair.engaged) for pair in battle.pairs)  # nobody was engaged before
        battle = replace(
            battle, pairs=pairs, error_bar=max((bar.inches for bar in answer.error_bars), default=0.0)
        )
        return self.scenario.begun(
            replace(battle, step="initiative", initiative=RollOff.among(f.id for f in figures))
        )

    def _called(self, battle: Battle, pair: Pair, inches: float) -> Outcome[Battle]:
        (a, b), field = pair.ids, self.field
        text = f"The players call it {field.say_exactly(inches)} from {field.name(a)} to {field.name(b)}."
        event = Event("overrule", text, piece=a, target=b, measured=inches)
        return Outcome(field.settled(battle, replace(pair, called=inches, close_enough=None)), (event,))

    def _life_set(self, battle: Battle, figure: Figure, life: int) -> Outcome[Battle]:
        battle = battle.with_figure(replace(figure, life=life))
        if not figure.standing:
            battle = self.field.moved(battle, figure.id, figure.pose)  # it may rise within reach of an enemy
        name, side = self.field.name(figure.id), self.field.side(figure.id)
        events = [Event("overrule", f"The players set {name}’s life to {life}.", side, figure.id)]
        events += [fallen(name, side, figure.id)] * (figure.standing and not life)
        return Outcome(battle, tuple(events))

    def _engagements(self, before: Battle, after: Battle) -> list[Event]:
        was, now = ({pair.ids for pair in battle.pairs if pair.engaged} for battle in (before, after))
        name = self.field.name
        return [
            Event("note", f"{name(a)} and {name(b)} {'are engaged' if (a, b) in now else 'break apart'}.")
            for a, b in sorted(was ^ now)
            if after.figure(a).standing and after.figure(b).standing
        ]
