"""Finding a spreadsheet on this computer, by touch."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from os.path import isdir, isfile
from pathlib import Path

import platformdirs
from kivy.uix.widget import Widget

from companion.storage.disk import explain
from companion.ui.layouts import load_layout
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Key, Note, PushButton, flow

SUFFIXES = (".csv", ".tsv", ".txt")
MOST_READ = 20_000
PAGE = 40


def usual_places() -> dict[str, Path]:
    places = {
        "Downloads": platformdirs.user_downloads_path(),
        "Documents": platformdirs.user_documents_path(),
        "Desktop": platformdirs.user_desktop_path(),
        "Home": Path.home(),
    }
    return {name: path for name, path in places.items() if path.is_dir()}


def _shown(name: object) -> str:
    """A name on disk need not be valid text."""
    return str(name).encode(errors="replace").decode()


class FilePicker(Page):
    def __init__(self, shell: Shell, picked: Callable[[Path], object]) -> None:
        super().__init__(shell)
        self._picked, self._places = picked, usual_places()
        self.folder, self._most = next(iter(self._places.values()), Path.cwd()), PAGE

    def refresh(self) -> None:
        self.ids.places.show(
            Key(label=name, chosen=path == self.folder, action=partial(self.enter, path))
            for name, path in self._places.items()
        )
        self.ids.folder.text, self.ids.up.disabled = _shown(self.folder), self.folder == self.folder.parent
        try:
            self.ids.entries.show(self._entries())
        except OSError as error:
            self.ids.entries.show([Note(text=f"This folder will not open: {explain(error)}")])

    def enter(self, folder: Path, most: int = PAGE) -> None:
        if folder != self.folder:
            self.ids.scroll.scroll_y = 1
        self.folder, self._most = folder, most
        self.refresh()

    def _entries(self) -> list[Widget]:
        listed = islice(self.folder.iterdir(), MOST_READ)
        paths = sorted((p for p in listed if not p.name.startswith(".")), key=lambda p: p.name.casefold())
        # Unlike Path's, these answer False for an entry that is closed to us.
        sheets = [path for path in paths if path.suffix.lower() in SUFFIXES and isfile(path)]  # noqa: PTH113
        folders = [path for path in paths if isdir(path)]  # noqa: PTH112
        buttons = [
            PushButton(_shown(path.name), partial(self._picked, path), icon="file-table", style="chosen")
            if path in sheets
            else PushButton(_shown(path.name), partial(self.enter, path), icon="folder")
            for path in [*sheets, *folders][: self._most]
        ]
        if len(sheets) + len(folders) > self._most:
            more = partial(self.enter, self.folder, self._most + PAGE)
            buttons.append(PushButton("Show more", more, icon="chevron-down", style="quiet"))
        none = Note(text="No CSV file here. In your spreadsheet, choose Save As, then “CSV UTF-8”.")
        return [*([] if sheets else [none]), flow(buttons, 300)]


load_layout(__file__)
