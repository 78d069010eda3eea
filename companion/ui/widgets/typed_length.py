"""Asks for a length, typed as people type them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from kivy.uix.widget import Widget

from companion.geometry.lengths import Units
from companion.geometry.likely_units import ASSUMED, LengthUnit, UsualRange
from companion.geometry.pose import Inches
from companion.geometry.typed_lengths import bare_number, parse_length
from companion.ui import theme
from companion.ui.shell import Shell
from companion.ui.widgets.basics import PushButton, Row, Text
from companion.ui.widgets.fields import TextField


def ask_length(
    shell: Shell,
    title: str,
    hint: str,
    then: Callable[[Inches], object],
    usual: UsualRange | None = None,
    also: Sequence[Widget] = (),
    units: Units | None = None,
) -> None:
    """A bare number that is `usual` only in another unit is asked about first.

    `then` refuses a length by raising ValueError, whose words are shown over what was typed.
    `units` take the place of those in the settings.
    """
    _LengthQuestion(shell, title, hint, then, usual, units or shell.services.settings.units).ask(also=also)


@dataclass(frozen=True)
class _LengthQuestion:
    shell: Shell
    title: str
    hint: str
    then: Callable[[Inches], object]
    usual: UsualRange | None
    units: Units

    def ask(self, typed: str = "", refusal: str = "", also: Sequence[Widget] = ()) -> None:
        # It keeps the focus throughout, so that a refused length can be corrected at once.
        field = TextField(text=typed, numeric=True, unfocus_on_touch=False, text_validate_unfocus=False)
        field.hint_text = "6 1/2, 2 ft 3 in, 40 cm"
        note = Text(text=refusal or self.hint, ink=theme.BAD if refusal else theme.MUTED)

        def done(*_: object) -> None:
            try:
                self._read(field.text)
            except ValueError as mistake:
                note.text, note.ink = str(mistake), theme.BAD

        field.bind(on_text_validate=done)
        use = PushButton("Use it", done, style="primary", centred=True, size_hint_x=0.4)
        self.shell.open_sheet(self.title, note, Row(field, use), *also)
        field.focus = not also  # or the keyboard would hide those

    def _read(self, typed: str) -> None:
        units, usual = self.units, self.usual
        inches, number = parse_length(typed, units), bare_number(typed)
        if usual and number and (likelier := usual.likelier_units(number, ASSUMED[units])):
            self._ask_unit(number, usual, likelier)
        else:
            self._use(inches)

    def _use(self, inches: Inches) -> None:
        sheet = self.shell.sheet
        self.then(inches)
        if self.shell.sheet is sheet:
            self.shell.close_sheet()

    def _ask_unit(self, number: float, usual: UsualRange, likelier: list[LengthUnit]) -> None:
        def chosen(unit: LengthUnit) -> None:
            try:
                self._use(number * unit.inches)
            except ValueError as refusal:
                self.ask(unit.write(number), str(refusal))

        def choice(unit: LengthUnit, style: str, note: str) -> PushButton:
            return PushButton(unit.write(number), partial(chosen, unit), style=style, note=note)

        units = self.units
        assumed = ASSUMED[units]
        extreme = "large" if abs(number) * assumed.inches > usual.most else "small"
        self.shell.open_sheet(
            f"Is that {number:.12g} {likelier[0].name}?",
            Text(text=f"{assumed.write(number)} would be very {extreme} for {usual.what}.", ink=theme.MUTED),
            *(
                choice(unit, "primary" if unit is likelier[0] else "plain", units.say(number * unit.inches))
                for unit in likelier
            ),
            choice(assumed, "plain", "As typed"),
            PushButton("Type it again", self.ask, style="quiet", centred=True),
        )
