"""One turn in a sentence or two, with no dice in them."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, zip_longest
from typing import NamedTuple

from companion.games.answers import Tallied
from companion.games.wording import listed
from companion.match.history.replay import Replay, Told
from companion.report import phrases
from companion.report.attacks import Attack, AttackResult
from companion.report.blows import Blows
from companion.report.manoeuvres import Manoeuvres

MOST_CLAUSES = 3  # in one sentence
NEARLY_OUT = 0.25  # of full life


class Telling(NamedTuple):
    text: str
    lull: bool = False  # the piece only moved about, or not even that


class _Clause(NamedTuple):
    piece: str | None  # its subject; with none, it is a whole sentence
    words: str


class Narrator:
    """Give it the turns in order."""

    def __init__(self, replay: Replay, attacks: Sequence[Attack]) -> None:
        self._replay, self._any = replay, phrases.Variety()
        self._names = {entrant.id: entrant.name for entrant in replay.match.named_lineup.entrants}
        self._attacks = {id(attack.told): attack for attack in attacks}
        self._blows, self._moves = Blows(self._names), Manoeuvres(replay, self._names)

    def tell(self, story: Sequence[Told], *, over: bool) -> Telling:
        """One turn's events. A turn that is not over may have nothing to tell yet."""
        turn = story[0].turn
        if not turn.opening:
            self._blows.forget_grudges()
        if clauses := list(self._clauses(story)):
            return Telling(" ".join(self._sentences(clauses)))
        if not turn.piece:
            return Telling("")
        name = self._names[turn.piece]
        if moves := [told for told in story if told.event.kind == "move"]:
            return Telling(f"{name} {self._moves.aimless(turn.piece, moves)}.", lull=True)
        if not over:
            return Telling("")
        if any(told.event.succeeded is False for told in story):
            return Telling(f"{name} {self._any('struggles in vain', 'tries hard, but gets nowhere')}.")
        if any(self._tallied(told) for told in story):
            return Telling(f"{name} {self._any('has nothing to show for the turn', 'does no damage')}.")
        return Telling(f"{name} {self._any('watches and waits', 'holds still')}.", lull=True)

    def _sentences(self, clauses: Sequence[_Clause]) -> Iterator[str]:
        for piece, run in groupby(clauses, key=lambda clause: clause.piece):
            words = [clause.words for clause in run]
            if piece is None:
                yield from words
                continue
            for start in range(0, len(words), MOST_CLAUSES):
                *first, last = words[start : start + MOST_CLAUSES]
                plain = len(first) == 1 and not re.search(r",| and | but | without ", first[0] + last)
                joint = "" if not first else " and " if plain else ", then "
                yield f"{self._names[piece]} {', '.join(first)}{joint}{last}."

    def _clauses(self, story: Sequence[Told]) -> Iterator[_Clause]:
        runs = [list(run) for _, run in groupby(filter(self._matters, story), key=self._run)]
        moves = {id(run[0]): self._move(run, following) for run, following in zip_longest(runs, runs[1:])}
        # Without the moves that change nothing, the attacks on either side of one make one volley.
        runs = [run for run in runs if run[0].event.kind != "move" or moves[id(run[0])]]
        for _, group in groupby(chain(*runs), key=self._run):
            first, *_ = run = list(group)
            event = first.event
            if id(first) in self._attacks:
                yield from self._volley([self._attacks[id(told)] for told in run])
            elif event.kind == "move":
                yield _Clause(event.piece, moves[id(first)])
            elif event.kind == "out" and event.piece:
                name, fate = self._names[event.piece], self._predicate(first) or "is out"
                yield _Clause(None, self._any(f"{name} {fate}!", f"Down goes {name}!"))
            elif event.kind == "fumble" and event.chance is not None:
                yield _Clause(event.piece, "fumbles")
            elif self._bought(first):
                yield _Clause(event.piece, f"buys {listed([self._bought(told) for told in run])}")
            else:
                yield self._own_words(first)

    def _move(self, run: Sequence[Told], following: Sequence[Told] | None) -> str:
        if run[0].event.kind != "move" or not (piece := run[0].event.piece):
            return ""
        attack = self._attacks.get(id(following[0])) if following else None
        return self._moves.telling(piece, run, attack.target if attack else None)

    def _run(self, told: Told) -> object:
        """Neighbours with the same key are told together."""
        if attack := self._attacks.get(id(told)):
            return (
                attack.attacker,
                attack.target,
                self._blows.means(attack),
                attack.result is AttackResult.TALLIED,
            )
        event = told.event
        return (event.kind, event.piece) if event.kind == "move" or self._bought(told) else id(told)

    def _matters(self, told: Told) -> bool:
        event, said = told.event, self._predicate(told)
        if id(told) in self._attacks:
            return True
        if phrases.BOOKKEEPING.match(said) or phrases.STANDS_STILL.match(said):
            return False
        match event.kind:
            case "roll":  # one that worked, and says what it did
                telling = phrases.DIE.match(said) or phrases.NAMED_ACTION.match(said)
                return bool(event.succeeded and not event.target and telling)
            case "note" if event.target:
                return bool(phrases.PUSHED.match(phrases.predicate(event.text, self._names[event.target])))
            case "note":
                return not (phrases.ASIDE.search(event.text) or (event.piece and self._tallied(told)))
            case "overrule":
                return not event.target
        return event.kind in ("move", "fumble", "dodge", "repair", "out", "objective", "end")

    def _volley(self, attacks: Sequence[Attack]) -> Iterator[_Clause]:
        last = attacks[-1]
        was, now = (
            next(piece for piece in self._replay.view(action).pieces if piece.id == last.target)
            for action in (max(attacks[0].told.action - 1, 0), last.told.action)
        )
        yield _Clause(last.attacker, self._blows.volley(attacks, now.full_life))
        if 0 < now.life <= NEARLY_OUT * now.full_life < was.life:
            plight = self._any("is barely hanging on", "is in deep trouble", "cannot take much more")
            yield _Clause(now.id, plight)

    def _own_words(self, told: Told) -> _Clause:
        said = phrases.FINE_PRINT.sub(r"\1", self._predicate(told))
        if action := phrases.NAMED_ACTION.match(said):
            return _Clause(told.event.piece, f"uses {action[1]}{action[2] or ''}")
        if not said or told.event.kind == "end" or ". " in said or ": " in said:
            return _Clause(None, phrases.CHORE.sub("", told.event.text))
        return _Clause(told.event.piece, phrases.DIE.sub("", said))

    def _bought(self, told: Told) -> str:
        purchase = phrases.PURCHASE.match(self._predicate(told))
        return purchase[1] if purchase else ""

    def _predicate(self, told: Told) -> str:
        return phrases.predicate(told.event.text, self._names[told.event.piece]) if told.event.piece else ""

    def _tallied(self, told: Told) -> bool:
        return told.event.kind != "turn" and isinstance(
            self._replay.actions[told.action].entry.answer, Tallied
        )
