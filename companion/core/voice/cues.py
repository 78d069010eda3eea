"""The lines that describe this moment. Each is said once, and only for as long as it is true."""

from collections.abc import Iterator

from companion.core.presentation import Presentation
from companion.core.voice.asking import active_in, ask_for_anything_else, ask_for_roll, waits_for_a_toy
from companion.core.voice.carrying import CarriedToy
from companion.core.voice.line import Line
from companion.core.voice.results import is_apps, name_of
from companion.games.view import Piece
from companion.match.going_on import PAUSE_S

UNCONFIRMED_S = PAUSE_S + 1.5  # a move that is still waiting by then will not count by itself


class Cues:
    """They build on what the players have heard to the end, so a line that is cut off loses nothing."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._heard: dict[str, Line] = {}
        self._active: str | None = None
        self._introduced: bool | None = None  # once the turn is announced: whether with its allowance
        self._toy = CarriedToy()
        self._in_hand = False
        self._landings, self._landed_s = 0, 0.0

    def due(self) -> Line | None:
        return next((line for line in self.lines if self._heard.get(line.topic) != line), None)

    def heard(self, line: Line) -> None:
        self._heard[line.topic] = line
        if line.topic == "turn":
            self._introduced = bool(line.fact)

    def cut_off(self, line: Line) -> None:
        """What was said on its topic before has been half contradicted."""
        self._heard.pop(line.topic, None)

    def forget(self) -> None:
        self._heard, self._introduced = {}, None

    def follow(self, shown: Presentation, now_s: float, *, auto_roll: bool, die_trouble: str) -> None:
        active, move, prompt = active_in(shown), shown.move, shown.prompt
        if (active and active.id) != self._active:
            self._active, self._introduced, self.lines = active.id if active else None, None, []
            self._heard.pop("turn", None)
            self._heard.pop("target", None)
        in_hand = bool(move and not move.settled)
        self._landings += self._in_hand and not in_hand
        self._in_hand = in_hand
        if in_hand or not move:
            self._landed_s = now_s
        if move:
            self._toy.follow(move, now_s)
        else:
            self._toy = CarriedToy()
            self._heard.pop("cost", None)
            self._heard.pop("remark", None)
        lines = list(self._move())
        if not move or prompt.after_move:
            hands_off = prompt.rolling_on or (auto_roll and not prompt.actions)  # so nobody needs asking
            lines += self._question(shown, active, hands_off=hands_off)
        elif now_s - self._landed_s > UNCONFIRMED_S and not (move.refusal or move.preview.close_call):
            lines.append(Line("Confirm the move on the screen.", "ask", self._landings))
        if die_trouble and prompt.roll:
            lines.append(Line(die_trouble, "die", die_trouble))
        elif not die_trouble:
            self._heard.pop("die", None)
        self.lines = lines

    def _move(self) -> Iterator[Line]:
        cost, remark, told = self._toy.cost.value, self._toy.remark.value, self._heard.get("remark")
        if cost:
            yield Line(cost, "cost", cost)
        if remark:
            yield Line(remark, "remark", remark)
        elif told and told.text.startswith("in "):
            yield Line(f"Out of {told.text.removeprefix('in ')}", "remark", "")

    def _question(self, shown: Presentation, active: Piece | None, *, hands_off: bool) -> Iterator[Line]:
        prompt, roll = shown.prompt, shown.prompt.roll
        ask = ("" if hands_off else ask_for_roll(shown, roll)) if roll else ask_for_anything_else(shown)
        if active and prompt.side == active.side and not (waits_for_a_toy(shown) or shown.finished):
            quiet = is_apps(shown, active.side) or bool(roll and hands_off)
            yield from self._turn(shown, active, ask, "" if quiet else shown.view.allowance)
            if roll and prompt.target and not quiet:
                yield Line(f"At {name_of(shown, prompt.target)}", "target", (prompt.target, self._landings))
        if ask and ask.lower() != self._toy.remark.value:
            # The same roll is asked for again after every answer, and whenever the toy is set down.
            yield Line(ask, "ask", (ask, self._landings, shown.story.number if roll else None))
        else:
            self._heard.pop("ask", None)

    def _turn(self, shown: Presentation, active: Piece, ask: str, allowance: str) -> Iterator[Line]:
        if not allowance:
            if self._introduced is None and active.name not in ask:
                yield Line(f"{active.name}’s turn", "turn", "")
        elif not self._introduced:
            yield Line(f"{active.name}, {allowance}", "turn", allowance)
        elif shown.move or not shown.prompt.roll or allowance.startswith("1 "):
            yield Line(f"{allowance} left", "turn", allowance)
