"""Small questions that the ruler's screens share."""

from collections.abc import Callable
from functools import partial

from companion.core.ruler.ruler import Ruler
from companion.games.forms import Number
from companion.games.wording import counted, listed
from companion.geometry.pose import Inches
from companion.storage.preset_file import NAME
from companion.storage.typed_values import DECIMALS, read_value
from companion.ui import theme
from companion.ui.shell import Shell
from companion.ui.widgets.basics import PushButton, Row, Text
from companion.ui.widgets.fields import TextField
from companion.ui.widgets.typed_length import ask_length


def ask_distance(
    shell: Shell, ruler: Ruler, title: str, limits: Number, then: Callable[[Inches], object]
) -> None:
    lengths = ruler.preset.lengths

    def take(inches: Inches) -> None:
        if not limits.allows(inches):
            raise ValueError(
                f"It must be from {lengths.say_exactly(limits.least)} to {lengths.say(limits.most)}."
            )
        then(round(inches, DECIMALS))

    hint = f"A number with no unit is in {lengths.units}." + " 0 is for none." * (limits.least == 0)
    ask_length(shell, title, hint, take, units=lengths.units)


def ask_millimetres(
    shell: Shell, title: str, example: str, then: Callable[[str], object], *, two_sides: bool = False
) -> None:
    _ask(shell, f"{title}, in mm", TextField(hint_text=example, numeric=True, two_sides=two_sides), then)


def ask_name(shell: Shell, title: str, name: str, then: Callable[[str], object]) -> None:
    field = TextField(text=name, hint_text="Name")
    _ask(shell, title, field, lambda typed: then(str(read_value(NAME, typed))))


def _ask(shell: Shell, title: str, field: TextField, then: Callable[[str], object]) -> None:
    """`then` refuses it by raising ValueError, whose words are shown over what was typed."""
    field.unfocus_on_touch = field.text_validate_unfocus = False
    refusal = Text(ink=theme.BAD)

    def done(*_: object) -> None:
        sheet = shell.sheet
        try:
            then(field.text)
        except ValueError as mistake:
            refusal.text = str(mistake)[0].upper() + str(mistake)[1:]
            return
        if shell.sheet is sheet:
            shell.close_sheet()

    field.bind(on_text_validate=done)
    shell.open_sheet(
        title, refusal, Row(field, PushButton("Use it", done, style="primary", centred=True, size_hint_x=0.4))
    )
    field.focus = True
    field.select_all()


def ask_to_clear(shell: Shell, ruler: Ruler) -> None:
    table = ruler.table
    armies = [
        counted(len(things), word)
        for things, word in ((table.models, "model"), (table.pins, "pin"))
        if things
    ]
    rest = [counted(len(table.objectives), "objective")] * bool(table.objectives)
    rest += ["the scenery"] * bool(table.scenery) + ["the edges"] * bool(
        table.edges and not ruler.now.gauge.exact
    )

    def choice(label: str, what: list[str], all_of_it: bool) -> PushButton:
        clear = shell.closing_sheet(partial(ruler.clear, all_of_it=all_of_it))
        return PushButton(label, clear, detail=listed(what), icon="broom", tint=theme.BAD)

    shell.open_sheet(
        "Clear the table?",
        Text(text="Undo brings it back, for as long as the ruler is open.", ink=theme.MUTED),
        *([] if ruler.ground.adrift else [choice("Only the models", armies, False)]),
        choice("Everything", [*armies, *rest], True),
        footer=[PushButton("Keep it", shell.close_sheet, style="primary", centred=True)],
    )
