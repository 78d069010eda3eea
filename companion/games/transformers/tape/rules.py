"""The ordinary rules, with the players' word wherever those would measure."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.answers import Answer, Chose, GapSet, Measurement, Moved, Tallied
from companion.games.events import Event
from companion.games.questions import Choice, Question
from companion.games.roll_off import RollOff
from companion.games.rules import Candidate, Outcome, Preview
from companion.games.transformers import view
from companion.games.transformers.battle import Battle, Figure, Pair, Step
from companion.games.transformers.rules import TransformersRules
from companion.games.transformers.tape.asking import ASKS, attack
from companion.games.transformers.tape.bands import bands
from companion.games.transformers.tape.field import TapeField, doubts, held_by, told
from companion.games.view import Line, Tone, View
from companion.games.wording import counted
from companion.geometry.pose import Pose

NO_PLACES = "With tape only, the app does not know where the toys stand."
BEFORE_AN_ATTACK: tuple[Step, ...] = ("ask_range", "ask_far_range", "ask_engaged")


class TapeRules(TransformersRules):
    field: TapeField
    field_type = TapeField

    def start(self) -> Battle:
        return Battle(tuple(Figure(f.id, f.life, Pose(0, 0)) for f in self.field.fighters.values()))

    def question(self, state: Battle) -> Question:
        asks = state.step in ASKS and not self.field.is_over(state)
        return ASKS[state.step](self.field, state) if asks else super().question(state)

    def remeasured(self, state: Battle, measurement: Measurement) -> Battle:
        return state

    def preview(self, state: Battle, move: Moved) -> Preview:
        return Preview(NO_PLACES)

    def view(self, state: Battle) -> View:
        """Its lines lie nowhere. They keep each gap open to overruling."""
        shown = view.without_ranges(self.field, state)
        playing = any(piece.active for piece in shown.pieces)
        enemies = self.field.enemies(state, state.active) if playing else []
        return replace(
            shown,
            pieces=tuple(replace(piece, placed=None) for piece in shown.pieces),
            lines=tuple(self._line(state, enemy.id) for enemy in enemies),
        )

    def tactics(self, state: Battle, question: Question) -> Sequence[Candidate]:
        """It cannot see the table, so it has no opinion."""
        options = question.options if isinstance(question, Choice) else ()
        return [Candidate(Chose(option.key), 0) for option in options if not option.barred]

    def refusal(self, state: Battle, answer: Answer) -> str | None:
        return NO_PLACES if isinstance(answer, Moved) else super().refusal(state, answer)

    def _line(self, battle: Battle, enemy: str) -> Line:
        called = battle.pair(battle.active, enemy).called
        label = "not known" if called is None else self.field.say_gap(called)
        return Line((), Tone.PLAIN, label, (battle.active, enemy), called or 0.0)

    def _answered(self, battle: Battle, answer: Answer) -> Outcome[Battle]:
        if isinstance(answer, Tallied):  # a turn played without the app may have had moves in it
            battle = self.field.forgetting(battle, battle.active)
        outcome = super()._answered(battle, answer)
        # A band's gap was never measured, so it must not be told or drawn as if it had been.
        events = (e if isinstance(answer, GapSet) else replace(e, measured=None) for e in outcome.events)
        return Outcome(_reshaped(outcome.state), tuple(events))

    def _chose(self, battle: Battle, key: str) -> Outcome[Battle]:
        action, _, subject = key.partition(":")
        match action:
            case "start":
                initiative = RollOff.among(figure.id for figure in battle.figures)
                return Outcome(replace(battle, step="initiative", initiative=initiative))
            case "move":
                return self._moved(battle, int(subject))
            case "attack" | "shoot" | "punch":
                return Outcome(self._aiming(replace(battle, target=subject)))
            case "range":
                return self._ranged(battle, key)
            case "further":
                return Outcome(replace(battle, step="ask_far_range"))
            case "others":
                return Outcome(replace(battle, step="ask_engaged"))
            case "free":
                return Outcome(self._aiming(_unengaged(battle)))
            case "freed":
                return Outcome(self._aiming(told(battle, subject, engaged=False)))
            case "held":
                return Outcome(replace(told(battle, subject, engaged=True), step="act"))
            case "back":
                return Outcome(replace(battle, step="act"))
        return super()._chose(battle, key)

    def _moved(self, battle: Battle, actions: int) -> Outcome[Battle]:
        field, piece = self.field, battle.active
        how_far = field.units.say(actions * field.stride(battle.figure(piece)))
        text = f"{field.name(piece)} moves up to {how_far} for {counted(actions, 'action')}."
        battle = replace(field.forgetting(battle, piece), actions=battle.actions - actions, modifiers=())
        return Outcome(battle, (Event("move", text, field.side(piece), piece),))

    def _ranged(self, battle: Battle, key: str) -> Outcome[Battle]:
        field, pair = self.field, battle.pair(battle.active, battle.target)
        band = bands(field, battle)[key]
        # An enemy that is in the void now may have been in melee on its way there.
        in_doubt = pair.in_doubt and not pair.engaged and key == "range:void"
        battle = field.settled(battle, Pair(pair.ids, pair.engaged, called=band.gap, in_doubt=in_doubt))
        if field.is_ranged(battle, *pair.ids):  # they passed over "Engaged with another"
            battle = _unengaged(battle)
        text = f"{field.name(battle.active)} to {field.name(battle.target)}: {band.span}."
        note = Event("note", text, field.side(battle.active), battle.active, battle.target)
        return Outcome(self._aiming(battle), (note,))

    def _called(self, battle: Battle, pair: Pair, inches: float) -> Outcome[Battle]:
        return super()._called(battle, replace(pair, in_doubt=False), inches)

    def _aiming(self, battle: Battle) -> Battle:
        """On to whatever must still be asked about the attack on its target, or else to the roll."""
        if battle.pair(battle.active, battle.target).called is None:
            return replace(battle, step="ask_range")
        if attack(self.field, battle, battle.target).key.startswith("punch:"):
            return replace(battle, step="punch")
        in_doubt = doubts(battle, engaged=True) or doubts(battle, engaged=False)
        could_fire = self.field.is_ranged(battle, battle.active, battle.target) and not held_by(battle)
        return replace(battle, step="ask_engaged" if in_doubt and could_fire else "shoot")

    def _carried_on(self, battle: Battle) -> Outcome[Battle]:
        """An overrule may come in the middle of the asking, and answer it or end it."""
        if battle.step not in BEFORE_AN_ATTACK:
            return super()._carried_on(battle)
        idle = super()._carried_on(replace(battle, step="act"))
        if (
            idle.state.turn != battle.turn
            or idle.state.decided_by
            or not battle.figure(battle.target).standing
        ):
            return idle
        battle = replace(idle.state, step=battle.step, target=battle.target)
        if battle.step == "ask_engaged":
            still_open = bool(doubts(battle, engaged=True) or doubts(battle, engaged=False))
        else:
            still_open = battle.pair(battle.active, battle.target).called is None
        return Outcome(battle) if still_open else self._carried_on(self._aiming(battle))


def _unengaged(battle: Battle) -> Battle:
    """No enemy has newly come into melee with the active figure."""
    for enemy in doubts(battle, engaged=False):
        battle = told(battle, enemy, engaged=False)
    return battle


def _reshaped(battle: Battle) -> Battle:
    """A toy that is transformed has no outline to come back to."""
    if battle.step != "return":
        return battle
    figure = battle.figure(battle.active)
    return replace(battle.with_figure(replace(figure, toy_mode=figure.mode)), step="act")
