"""The sheets through which players have the last word."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.core.commands import Reply
from companion.core.session import Session
from companion.games.answers import Conceded, GapSet, HandedOver, LifeSet, SightSet
from companion.games.referee import MAX_LIFE
from companion.games.view import Line, View
from companion.geometry.likely_units import UsualRange
from companion.geometry.sight import Seen
from companion.ui import theme
from companion.ui.screens.play.cards import card_table
from companion.ui.screens.play.roll_correction import RollCorrection
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Key, PushButton, Row, Text
from companion.ui.widgets.fields import Stepper, Toggle
from companion.ui.widgets.typed_length import ask_length

PLAYED_BY = {True: "Played by the app", False: "Played by you"}
SIGHTS: dict[Seen, str] = {"clear": "Clear", "partly": "Partly hidden", "blocked": "Blocked"}


class Overrules:
    """An overrule answers no prompt in particular."""

    def __init__(self, shell: Shell, session: Session, reply: Callable[[Reply], None]) -> None:
        self._shell, self._session, self._reply = shell, session, reply
        self.rolls = RollCorrection(shell, session)

    @property
    def _view(self) -> View:
        return self._session.presentation.view

    def life(self, piece_id: str) -> None:
        piece = next(each for each in self._view.pieces if each.id == piece_id)
        stepper = Stepper(label="Life", detail=f"Of {piece.full_life}", value=piece.life, most=MAX_LIFE)
        overrule = self._shell.closing_sheet(lambda: self._reply(LifeSet(piece.id, int(stepper.value))))
        confirm = PushButton("Set this life", overrule, icon="gavel", style="primary", disabled=True)
        stepper.bind(value=lambda _, life: setattr(confirm, "disabled", life == piece.life))
        tags = Text(
            text=" · ".join((self._session.presentation.sides[piece.side].name, *piece.tags)), ink=theme.MUTED
        )
        own = [card_table(card) for card in self._view.cards if card.piece == piece.id]
        self._shell.open_sheet(piece.name, tags, stepper, confirm, *own)

    def any_life(self) -> None:
        buttons = (
            PushButton(
                p.name,
                partial(self.life, p.id),
                icon="heart",
                note=str(p.life),
                tint=theme.side_colour(self._session.match.palette, p.side),
            )
            for p in self._view.pieces
        )
        self._shell.open_sheet("Whose life?", *buttons)

    def gap(self, line: Line) -> None:
        if pair := line.between:
            hint = f"{self._names(line)}, edge to edge. Now {line.label}."

            def typed(inches: float) -> None:
                if refusal := self._session.match.refusal(GapSet(*pair, inches)):
                    raise ValueError(refusal)
                self._reply(GapSet(*pair, inches))

            usual = UsualRange.around(line.inches) if line.points else None  # or it was never measured
            ask_length(self._shell, "What does the tape say?", hint, typed, usual, self._sight(line, pair))

    def _sight(self, line: Line, pair: tuple[str, str]) -> list[Widget]:
        if not line.sight:
            return []
        closing = self._shell.closing_sheet
        keys = (
            Key(
                label=label,
                chosen=seen == line.sight,
                action=closing(partial(self._reply, SightSet(*pair, seen))),
            )
            for seen, label in SIGHTS.items()
        )
        return [Text(text="Or what can it see?", bold=True), Row(*keys)]

    def any_gap(self) -> None:
        lines = [line for line in self._view.lines if line.between]
        buttons = (
            PushButton(self._names(line), partial(self.gap, line), detail=line.label, icon="tape-measure")
            for line in lines
        )
        self._shell.open_sheet("Which distance?", *buttons)

    def hand_over(self) -> None:
        def switch(number: int, name: str) -> Toggle:
            def flipped(toggle: Toggle, to_app: bool) -> None:
                toggle.detail = PLAYED_BY[to_app]
                self._reply(HandedOver(number, to_app))

            by_app = self._session.play.board.by_app(number)
            toggle = Toggle(label=name, detail=PLAYED_BY[by_app], value=by_app)
            toggle.bind(value=flipped)
            return toggle

        sides = enumerate(self._session.presentation.sides)
        self._shell.open_sheet("Who plays each side?", *(switch(n, side.name) for n, side in sides))

    def concede(self) -> None:
        buttons = (
            PushButton(
                side.name,
                self._shell.closing_sheet(partial(self._reply, Conceded(number))),
                icon="flag",
                tint=theme.side_colour(self._session.match.palette, number),
            )
            for number, side in enumerate(self._session.presentation.sides)
            if not self._session.match.refusal(Conceded(number))
        )
        self._shell.open_sheet("Who gives up?", *buttons)

    def _names(self, line: Line) -> str:
        names = {piece.id: piece.name for piece in self._view.pieces}
        return " to ".join(names[piece] for piece in line.between or ())
