"""The sheets that save a layout, lay one again, and delete one."""

from collections.abc import Callable
from functools import partial
from itertools import count

from kivy.uix.widget import Widget

from companion.games.names import name_key
from companion.geometry.scenery import Scenery
from companion.storage.errors import FileProblem, quoted
from companion.storage.layout_file import MAX_LAYOUTS, Layouts, load_layouts, save_layouts
from companion.ui import theme
from companion.ui.shell import Shell
from companion.ui.widgets.basics import IconButton, PushButton, Row, Text
from companion.ui.widgets.fields import TextField

Layout = tuple[Scenery, ...]


class LayoutSheets:
    """The file is read afresh for each step, so nothing that was typed in it meanwhile is saved over."""

    def __init__(self, shell: Shell, current: Callable[[], Layout], lay: Callable[[Layout], object]) -> None:
        self._shell, self._current, self._lay = shell, current, lay
        self._path = shell.services.folder.layouts
        self._lost: dict[str, Layout] = {}  # deleted or replaced in this sitting

    def pick(self) -> None:
        if (layouts := self._read()) is None:
            return
        rows: list[Widget] = [
            Row(
                PushButton(
                    name, self._shell.closing_sheet(partial(self._lay, layout)), detail=_contents(layout)
                ),
                IconButton(
                    icon="delete", label=f"Delete {name}", action=partial(self._ask_delete, name, layout)
                ),
            )
            for name, layout in layouts.items()
        ]
        rows += [
            PushButton(
                f"Bring back {quoted(name)}",
                partial(self._change_and_list, name, layout),
                icon="undo",
                style="quiet",
            )
            for name, layout in self._lost.items()
        ]
        note = "The one you pick replaces the scenery on the table." if self._current() else ""
        note = note if layouts else "None yet. Outline some scenery, then tap Save layout."
        self._shell.open_sheet("Layouts", *([Text(text=note, ink=theme.MUTED)] if note else []), *rows)

    def save(self) -> None:
        if (layouts := self._read()) is None:
            return
        spare = next(name for n in count(1) if not _namesake(layouts, name := f"Layout {n}"))
        field = TextField(hint_text=spare, unfocus_on_touch=False)

        def named(*_: object) -> None:
            self._save_as(" ".join(field.text.split()) or spare)

        field.bind(on_text_validate=named)
        save = PushButton("Save", named, style="primary", centred=True, size_hint_x=0.4)
        self._shell.open_sheet("Name this layout", Row(field, save))
        field.focus = True

    def _save_as(self, name: str) -> None:
        if (layouts := self._read()) is None:
            return
        layout = self._current()

        def keep(name: str) -> None:
            if self._change(name, layout):
                self._shell.close_sheet()
                self._shell.toast(f"Saved as {quoted(name)}.", "content-save")

        if old := _namesake(layouts, name):
            what = f"It has {_contents(layouts[old])}. It would have {_contents(layout)}."
            replace, another = ("Replace it", partial(keep, old)), ("Another name", self.save)
            self._shell.confirm(f"Replace {quoted(old)}?", what, replace, another, icon="swap-horizontal")
        elif len(layouts) >= MAX_LAYOUTS:
            self._shell.tell("Not saved", f"There is room for {MAX_LAYOUTS} layouts. Delete one first.")
        else:
            keep(name)

    def _ask_delete(self, name: str, layout: Layout) -> None:
        delete = partial(self._change_and_list, name, None)
        what = f"It has {_contents(layout)}. The scenery on the table stays."
        self._shell.confirm(f"Delete {quoted(name)}?", what, ("Delete", delete), ("Keep it", self.pick))

    def _change_and_list(self, name: str, layout: Layout | None) -> None:
        if self._change(name, layout):
            self.pick()

    def _change(self, name: str, layout: Layout | None) -> bool:
        """Whether it was saved. Whatever had that name can be brought back."""
        if (layouts := self._read()) is None:
            return False
        try:
            copy = save_layouts(self._path, {k: v for k, v in {**layouts, name: layout}.items() if v})
        except FileProblem as problem:
            self._shell.tell("Not saved", str(problem))
            return False
        if copy:
            self._shell.services.problems.append(f"{self._path.name} as it was is kept as {copy}.")
        self._lost.pop(name, None)
        self._lost |= {name: layouts[name]} if name in layouts else {}
        return True

    def _read(self) -> Layouts | None:
        try:
            return load_layouts(self._path)
        except FileProblem as problem:
            self._shell.tell("The layouts cannot be read", str(problem))
            return None


def _namesake(layouts: Layouts, name: str) -> str | None:
    return next((each for each in layouts if name_key(each) == name_key(name)), None)


def _contents(layout: Layout) -> str:
    return ", ".join(each.name for each in layout)
