"""The lines that describe this moment. Each is said once, and only for as long as it is true."""

from collections.abc import Iterator

from companion.core.presentation import Presentation
from companion.core.voice.asking import (
    active_in,
    ask_for_anything_else,
    ask_for_roll,
    offers_the_turn,
    waits_for_a_toy,
)
from companion.core.voice.carrying import CarriedToy
from companion.core.voice.line import SpokenLine
from companion.core.voice.results import is_apps, name_of
from companion.games.view import Piece
from companion.match.flow.finished_moves import PAUSE_S

UNCONFIRMED_S = PAUSE_S + 1.5  # a move that is still waiting by then will not count by itself
CAMERA_OFF = "webcam-off"  # the icon of that note


class Cues:
    """Each cue assumes only what the players have heard in full, so one that is cut off loses nothing."""

    def __init__(self) -> None:
        self.lines: list[SpokenLine] = []
        self._heard: dict[str, SpokenLine] = {}
        self._active: str | None = None
        self._introduced: bool | None = None  # once the turn is announced: whether with its allowance
        self._toy = CarriedToy()
        self._handling: tuple[int, tuple[bool, int] | None] = 0, None
        self._handled, self._handled_s = 0, 0.0  # how often a toy has been lifted or set down, and when last

    def due(self) -> SpokenLine | None:
        return next((line for line in self.lines if self._heard.get(line.topic) != line), None)

    def heard(self, line: SpokenLine) -> None:
        self._heard[line.topic] = line
        if line.topic == "turn":
            self._introduced = bool(line.fact)

    def cut_off(self, line: SpokenLine) -> None:
        """Forgets what was said on the line's topic, which the part that was heard may have contradicted."""
        self._unhear(line.topic)

    def forget(self) -> None:
        self._heard, self._introduced = {}, None

    def follow(self, shown: Presentation, now_s: float, *, auto_roll: bool, die_trouble: str) -> None:
        active, move, prompt = active_in(shown), shown.move, shown.prompt
        if (active and active.id) != self._active:
            self._active, self._introduced = active.id if active else None, None
            self._unhear("turn", "target")
        self._follow_the_toy(shown, now_s)
        lines = list(self._move())
        if not move or prompt.after_move:
            hands_off = prompt.rolling_on or (auto_roll and not prompt.actions)  # so nobody needs asking
            lines += self._question(shown, active, hands_off=hands_off)
        elif (
            move.settled
            and now_s - self._handled_s > UNCONFIRMED_S
            and not (move.refusal or move.preview.close_call)
        ):
            lines.append(SpokenLine("Confirm the move on the screen.", "ask", self._handled))
        camera_trouble = "No picture from the camera." * any(icon == CAMERA_OFF for icon, _ in shown.notes)
        for topic, trouble in (("die", die_trouble), ("camera", camera_trouble)):
            if trouble:
                lines.append(SpokenLine(trouble, topic, trouble))
            else:
                self._unhear(topic)
        self.lines = lines

    def _unhear(self, *topics: str) -> None:
        for topic in topics:
            self._heard.pop(topic, None)

    def _follow_the_toy(self, shown: Presentation, now_s: float) -> None:
        move, (story, stage) = shown.move, self._handling
        self._handling = shown.story.number, (move.settled, len(move.answer.legs)) if move else None
        counted = move is None and story != shown.story.number  # with the answer that followed it
        if stage != self._handling[1] and not counted:
            self._handled, self._handled_s = self._handled + 1, now_s
        if move:
            self._toy.follow(move, now_s)
        else:
            self._toy = CarriedToy()
            self._unhear("cost", "remark")

    def _move(self) -> Iterator[SpokenLine]:
        cost, remark, told = self._toy.cost.value, self._toy.remark.value, self._heard.get("remark")
        if cost:
            yield SpokenLine(cost, "cost", cost)
        if remark:
            yield SpokenLine(remark, "remark", remark)
        elif told and told.text.startswith("in "):
            yield SpokenLine(f"Out of {told.text.removeprefix('in ')}", "remark", "")

    def _question(
        self, shown: Presentation, active: Piece | None, *, hands_off: bool
    ) -> Iterator[SpokenLine]:
        prompt, roll = shown.prompt, shown.prompt.roll
        ask = ("" if hands_off else ask_for_roll(shown, roll)) if roll else ask_for_anything_else(shown)
        asked = not (is_apps(shown, prompt.side) or waits_for_a_toy(shown) or (roll and hands_off))
        if asked and active and prompt.side == active.side:
            yield from self._turn(shown, active, ask)
            if roll and prompt.target:
                yield SpokenLine(
                    f"At {name_of(shown, prompt.target)}", "target", (prompt.target, self._handled)
                )
            elif offers_the_turn(shown):
                self._unhear("target")
        if ask and ask.lower() != self._toy.remark.value:
            # The same roll is asked for again after every answer, and whenever the toy is set down.
            yield SpokenLine(
                ask, "ask", (ask, prompt.target, self._handled, shown.story.number if roll else None)
            )
        else:
            self._unhear("ask")

    def _turn(self, shown: Presentation, active: Piece, ask: str) -> Iterator[SpokenLine]:
        allowance = shown.view.allowance
        if not allowance:
            if self._introduced is None and active.name not in ask:
                yield SpokenLine(f"{active.name}’s turn", "turn", "")
        elif not self._introduced:
            yield SpokenLine(f"{active.name}, {allowance}", "turn", allowance)
        elif offers_the_turn(shown) and (shown.move or not shown.prompt.roll or allowance.startswith("1 ")):
            yield SpokenLine(f"{allowance} left", "turn", allowance)
