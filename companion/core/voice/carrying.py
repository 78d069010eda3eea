"""What a move would cost, told while the toy is in the player's hand."""

from dataclasses import dataclass

from companion.core.voice.wording import first_sentence
from companion.match.toys.situation import MoveInHand

STEADY_S = 0.3  # so a sweep across the table tells only where it slows
GOING_BACK_S = 1.0  # and a hand that trembles on a boundary tells only one side of it
TOO_FAR = "too far"


@dataclass
class Steady:
    """A value that follows another, once that has stopped changing."""

    value: str = ""
    _earlier: str | None = None
    _latest: str = ""
    _since_s: float = 0.0

    def follow(self, latest: str, now_s: float, *, at_once: bool) -> None:
        if latest != self._latest:
            self._latest, self._since_s = latest, now_s
        wait_s = 0 if at_once else GOING_BACK_S if latest == self._earlier else STEADY_S
        if latest != self.value and now_s - self._since_s >= wait_s:
            self._earlier, self.value = self.value, latest


class CarriedToy:
    """Make one for each move."""

    def __init__(self) -> None:
        self.cost, self.remark = Steady(), Steady()

    def follow(self, move: MoveInHand, now_s: float) -> None:
        preview = move.preview
        too_far = TOO_FAR in f"{move.refusal} {preview.remark}"
        # On its way a toy passes over walls, other toys and the lines of a mat, which is not worth a word.
        if too_far or move.settled or (preview.cost and not move.refusal):
            self.cost.follow(TOO_FAR if too_far else _price(move), now_s, at_once=move.settled)
            remark = self.remark.value if move.refusal else preview.remark
            self.remark.follow(remark, now_s, at_once=move.settled)


def _price(move: MoveInHand) -> str:
    if move.preview.close_call:
        return f"{move.preview.summary}. Choose on the screen."
    return first_sentence(move.refusal) if move.refusal else move.preview.cost
