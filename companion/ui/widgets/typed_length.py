"""Asks for a length, typed as people type them."""

from collections.abc import Callable
from functools import partial

from kivy.clock import Clock

from companion.geometry.likely_units import ASSUMED, Unit, UsualRange
from companion.geometry.pose import Inches
from companion.geometry.typed_lengths import bare_number, parse_length
from companion.ui import theme
from companion.ui.shell import Shell
from companion.ui.widgets.basics import PushButton, Row, Text
from companion.ui.widgets.fields import TextField


def ask_length(
    shell: Shell, title: str, hint: str, then: Callable[[Inches], object], usual: UsualRange | None = None
) -> None:
    """A bare number that is `usual` only in another unit is asked about first."""

    def done(*_: object) -> None:
        try:
            inches = parse_length(field.text, shell.services.settings.units)
        except ValueError as mistake:
            note.text, note.ink = str(mistake), theme.BAD
            Clock.schedule_once(lambda _: setattr(field, "focus", True))  # the tap on the button took it
            return
        number, assumed = bare_number(field.text), ASSUMED[shell.services.settings.units]
        if usual and number and (likelier := usual.likelier_units(number, assumed)):
            ask_unit(number, usual, assumed, likelier)
        else:
            shell.close_sheet()
            then(inches)

    def ask_unit(number: float, usual: UsualRange, assumed: Unit, likelier: list[Unit]) -> None:
        def choice(unit: Unit, style: str, note: str) -> PushButton:
            use = shell.closing_sheet(partial(then, number * unit.inches))
            return PushButton(unit.write(number), use, style=style, note=note)

        units = shell.services.settings.units
        extreme = "large" if abs(number) * assumed.inches > usual.most else "small"
        shell.open_sheet(
            f"Is that {number:.12g} {likelier[0].name}?",
            Text(text=f"{assumed.write(number)} would be very {extreme} for {usual.what}.", ink=theme.MUTED),
            *(
                choice(unit, "primary" if unit is likelier[0] else "plain", units.say(number * unit.inches))
                for unit in likelier
            ),
            choice(assumed, "plain", "As typed"),
            PushButton(
                "Type it again",
                partial(ask_length, shell, title, hint, then, usual),
                style="quiet",
                centred=True,
            ),
        )

    field = TextField(numeric=True, hint_text="6 1/2, 2 ft 3 in, 40 cm")
    field.bind(on_text_validate=done)
    note = Text(text=hint, ink=theme.MUTED)
    shell.open_sheet(
        title, note, Row(field, PushButton("Use it", done, style="primary", centred=True, size_hint_x=0.4))
    )
    field.focus = True
