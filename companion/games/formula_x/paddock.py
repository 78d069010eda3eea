"""Before the first race: pilots are named and rolled, and Sabers picked."""

from dataclasses import replace
from typing import get_args

from companion.games.answers import Answer, Chose, Filled, Rolled
from companion.games.events import Event
from companion.games.forms import Name, Pick
from companion.games.formula_x.garage import PILOT_STATS
from companion.games.formula_x.house import Gender
from companion.games.formula_x.stage import Log, Stage
from companion.games.formula_x.state import Phase, Racer, Season
from companion.games.questions import Choice, Form, Option, Question, Roll
from companion.games.roll_off import RollOff

GENDERS = tuple((gender, gender.title()) for gender in get_args(Gender))
STOCK_ROLLS = (7,) * len(PILOT_STATS)


class Paddock(Stage):
    phases = (Phase.PILOTS, Phase.PICK)

    def question(self, state: Season) -> Question:
        racer = self._waiting(state)[0]
        if state.phase is Phase.PICK:
            taken = {other.saber for other in state.racers}
            sabers = (self._offer(racer, name) for name in self.garage.sabers if name not in taken)
            return Choice(racer.side, f"{racer.name}, pick a Saber", tuple(sabers), "Your pilot is added in.")
        if racer.gender is None:
            fields = (
                Name("name", "Name", racer.name),
                Pick("gender", "Gender", self._gender(racer), GENDERS),
            )
            return Form(racer.side, f"Who flies for {racer.name}?", fields)
        if self.options.pilots == "quick":
            why = f"Two dice each for {', '.join(PILOT_STATS)}. High is good."
            return Roll(racer.side, f"Roll up {racer.name}", 6, 2 * len(PILOT_STATS), why)
        stat, changes = list(PILOT_STATS.items())[len(racer.stat_rolls)]
        return Roll(racer.side, f"{racer.name}’s {stat}", 6, 2, f"Changes {changes.title()}. High is good.")

    def refusal(self, state: Season, answer: Answer) -> str | None:
        if isinstance(answer, Filled):
            name, racer = _name_in(answer), self._waiting(state)[0]
            others = {other.name.casefold() for other in state.racers if other is not racer}
            if name != racer.name and name.casefold() in others:
                return f"There is already a pilot called {name}."
        return None

    def apply(self, state: Season, answer: Answer, log: Log) -> Season:
        racer = self._waiting(state)[0]
        match answer:
            case Filled(values):
                racer = replace(racer, name=_name_in(answer), gender=str(values["gender"]))
            case Rolled(dice):
                for total in map(sum, zip(dice[::2], dice[1::2], strict=True)):
                    racer = self._with_stat(racer, total, log)
            case Chose(saber):
                racer = self.garage.repaired(replace(racer, saber=saber))
                log.append(Event("note", f"{racer.name} picks the {saber} Saber.", racer.side, racer.id))
        return state.with_racer(racer)

    def advance(self, state: Season, log: Log) -> Season | None:
        if state.roll_off:
            return replace(state.in_rolled_order(), roll_off=None, phase=Phase.PICK)
        waiting = self._waiting(state)
        if not waiting and state.phase is Phase.PILOTS:
            return replace(state, roll_off=RollOff.among(racer.id for racer in state.contenders))
        if not waiting:
            return replace(state, phase=Phase.BRIEFING)
        if waiting[0].gender is None and self.options.pilots != "full":
            rolls = STOCK_ROLLS if self.options.pilots == "stock" else ()
            return state.with_racer(replace(waiting[0], gender=self._gender(waiting[0]), stat_rolls=rolls))
        return None

    def _waiting(self, state: Season) -> list[Racer]:
        if state.phase is Phase.PICK:
            return [racer for racer in state.contenders if racer.saber is None]
        return [racer for racer in state.contenders if len(racer.stat_rolls) < len(PILOT_STATS)]

    def _gender(self, racer: Racer) -> str:
        kind = next(entrant.kind for entrant in self.lineup.entrants if entrant.id == racer.id)
        return kind if kind in get_args(Gender) else "other"

    def _with_stat(self, racer: Racer, total: int, log: Log) -> Racer:
        stat, changes = list(PILOT_STATS.items())[len(racer.stat_rolls)]
        effect = f"{changes.title()} {bonus:+}" if (bonus := self.garage.bonus(total)) else "no change"
        text = f"{racer.name} rolls {total} for {stat}: {effect}."
        log.append(Event("roll", text, racer.side, racer.id))
        return replace(racer, stat_rolls=(*racer.stat_rolls, total))

    def _offer(self, racer: Racer, name: str) -> Option:
        saber, specs = self.garage.sabers[name], self.garage.specs(replace(racer, saber=name))
        facts = [
            f"Speed {specs.speed}, Damage {specs.damage}, Range {specs.range}, "
            f"Armor {specs.armor}, Endurance {specs.endurance}",
            saber.gadget,
            *([f"Fast on {', '.join(saber.fast_on).lower()}"] if saber.fast_on else []),
            *([f"Hurt by {', '.join(saber.hurt_by).lower()}"] if saber.hurt_by else []),
        ]
        return Option(name, name, ". ".join(facts) + ".", icon="rocket")


def _name_in(answer: Filled) -> str:
    return " ".join(str(answer.values["name"]).split())
