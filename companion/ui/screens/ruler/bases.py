"""The sheet that asks which base a model stands on."""

from collections.abc import Callable
from functools import partial

from companion.geometry.bases import USUAL_BASES, Base, BaseShape
from companion.geometry.typed_bases import parse_base
from companion.ui.screens.ruler.sheets import ask_millimetres
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Key, PushButton, flow
from companion.ui.widgets.fields import Segments


def ask_base(shell: Shell, now: Base, then: Callable[[Base], object], shape: BaseShape | None = None) -> None:
    shown = shape or now.shape
    shapes = Segments("", [(each, each.title()) for each in BaseShape], shown)
    shapes.bind(value=lambda _, each: ask_base(shell, now, then, each))
    sizes = [
        Key(
            label=base.name.partition(" mm")[0],
            chosen=base == now,
            action=shell.closing_sheet(partial(then, base)),
        )
        for base in dict.fromkeys((*USUAL_BASES, now))
        if base.shape is shown
    ]
    is_round = shown is BaseShape.ROUND
    title, example = ("Across", "32") if is_round else ("Front to back, then across", "50 x 100")
    another = partial(
        ask_millimetres,
        shell,
        title,
        example,
        lambda text: then(parse_base(text, shown)),
        two_sides=not is_round,
    )
    shell.open_sheet(
        "Base, in millimetres",
        shapes,
        flow(sizes, 56 if is_round else 96),
        PushButton("Another size", another, icon="keyboard-outline", style="quiet"),
    )
