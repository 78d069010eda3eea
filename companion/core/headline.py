"""The one thing that matters at this moment, to be read from across the room."""

from dataclasses import dataclass

from companion.core.presentation import Presentation
from companion.games.view import Tone


@dataclass(frozen=True)
class Headline:
    number: str
    words: str  # that follow it
    detail: str = ""
    tone: Tone = Tone.PLAIN


def headline_of(shown: Presentation) -> Headline | None:
    """The number to roll, or the cost of the move in hand. None where the title says it all."""
    prompt, move = shown.prompt, shown.move
    if roll := prompt.roll:
        if roll.needed is None:
            return Headline(f"{roll.count}d{roll.sides}" if roll.count > 1 else f"d{roll.sides}", "", "")
        number, side = roll.needed
        target = next((piece.name for piece in shown.pieces if piece.id == prompt.target), "")
        aim = f"to {roll.attempt.lower()} {target}".strip() if roll.attempt else ""
        return Headline(str(number), side or "only", aim, Tone.GOOD)
    if move and not prompt.after_move and not move.preview.close_call:
        number_text, _, unit = move.preview.cost.partition(" ")
        if number_text.isdigit() and prompt.title == move.preview.summary:
            tone = Tone.BAD if move.refusal else Tone.WARNING if move.preview.remark else Tone.REACH
            remark = "Not allowed" if move.refusal else move.preview.remark.capitalize()
            return Headline(number_text, unit, remark, tone)
    return None
