"""The sheets through which players have the last word."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.games.answers import Answer, Conceded, GapSet, LifeSet
from companion.games.referee import MAX_LIFE
from companion.games.view import Line, Piece
from companion.geometry.likely_units import UsualRange
from companion.geometry.pose import path_length
from companion.match.board import Move
from companion.match.match import Match
from companion.ui import theme
from companion.ui.play.cards import card_table
from companion.ui.shell import Shell
from companion.ui.widgets.basics import PushButton, Text
from companion.ui.widgets.fields import Stepper
from companion.ui.widgets.typed_length import ask_length


class Overrules:
    def __init__(self, shell: Shell, match: Match, answer: Callable[[Answer], object]) -> None:
        self._shell, self._match, self._answer = shell, match, answer

    def life(self, piece: Piece) -> None:
        stepper = Stepper(label="Life", detail=f"Of {piece.full_life}", value=piece.life, most=MAX_LIFE)
        overrule = self._shell.closing_sheet(lambda: self._answer(LifeSet(piece.id, int(stepper.value))))
        confirm = PushButton("Set this life", overrule, icon="gavel", style="primary", disabled=True)
        stepper.bind(value=lambda _, life: setattr(confirm, "disabled", life == piece.life))
        tags = Text(
            text=" · ".join((self._match.lineup.sides[piece.side].name, *piece.tags)), ink=theme.MUTED
        )
        own = [card_table(card) for card in self._match.view.cards if card.piece == piece.id]
        self._shell.open_sheet(piece.name, tags, stepper, confirm, *own)

    def any_life(self) -> None:
        buttons = (
            PushButton(
                p.name, partial(self.life, p), icon="heart", note=str(p.life), tint=theme.side_colour(p.side)
            )
            for p in self._match.view.pieces
        )
        self._shell.open_sheet("Whose life?", *buttons)

    def gap(self, line: Line) -> None:
        if pair := line.between:
            hint = f"{self._names(line)}, edge to edge. Now {line.label}."
            ask_length(
                self._shell,
                "What does the tape say?",
                hint,
                lambda inches: self._answer(GapSet(*pair, inches)),
                UsualRange.around(line.inches),
            )

    def any_gap(self) -> None:
        lines = [line for line in self._match.view.lines if line.between]
        buttons = (
            PushButton(self._names(line), partial(self.gap, line), detail=line.label, icon="tape-measure")
            for line in lines
        )
        self._shell.open_sheet("Which distance?", *buttons)

    def length(self, move: Move) -> None:
        def typed(inches: float) -> None:
            self._answer(replace(move.answer, length=inches, overruled=not inches))

        hint = f"Measured: {move.preview.summary}. Type 0 if it was only knocked."
        start = next(piece.pose for piece in self._match.view.pieces if piece.id == move.answer.piece)
        usual = UsualRange.around(path_length([start, *move.answer.legs])) if start else None
        ask_length(self._shell, "How far did it move?", hint, typed, usual)

    def concede(self) -> None:
        buttons = (
            PushButton(
                f"{side.name} concedes",
                self._shell.closing_sheet(partial(self._answer, Conceded(number))),
                icon="flag",
                tint=theme.side_colour(number),
            )
            for number, side in enumerate(self._match.lineup.sides)
            if not self._match.refusal(Conceded(number))
        )
        self._shell.open_sheet("Who gives up?", *buttons)

    def _names(self, line: Line) -> str:
        names = {piece.id: piece.name for piece in self._match.view.pieces}
        return " to ".join(names[piece] for piece in line.between or ())
