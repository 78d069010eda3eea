"""Finding a spreadsheet on this computer or on a tablet, by touch."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from os.path import isdir, isfile
from pathlib import Path

import platformdirs
from kivy.uix.widget import Widget

from companion.storage.disk import MAX_FILE_BYTES, explain, read_bytes, too_large
from companion.storage.errors import FileProblem
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Column, Key, Note, PushButton, Text, flow
from companion.ui.widgets.upload import UploadButton

# The last two cannot be read, but are listed so that they can be told how to save it again.
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".toml", ".rtf", ".numbers")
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


def shown_name(name: object) -> str:
    """A name on disk need not be valid text."""
    return str(name).encode(errors="replace").decode()


class FilePicker(Page):
    def __init__(self, shell: Shell, picked: Callable[[Path, bytes], object]) -> None:
        """`picked` refuses a file by raising FileProblem."""
        super().__init__(shell)
        self._picked, self._places = picked, usual_places()
        self.folder, self._most = next(iter(self._places.values()), Path.cwd()), PAGE
        self._upload = UploadButton(
            "Choose a file on the tablet",
            SUFFIXES,
            self._uploaded,
            detail=f"Up to {MAX_FILE_BYTES // 10**6} MB",
            icon="tablet",
            style="primary",
        )

    def tick(self, now_s: float) -> None:
        # It stays if the tablet goes, as one does while its own picker is open.
        if self.services.link and self.services.link.status.tablets and not self._upload.parent:
            below = Text(text="Or pick one on the computer:", ink=theme.MUTED)
            self.add_widget(Column(self._upload, below, spacing=self.spacing), index=len(self.children) - 1)

    def refresh(self) -> None:
        self.ids.places.show(
            Key(label=name, chosen=path == self.folder, action=partial(self.enter, path))
            for name, path in self._places.items()
        )
        self.ids.folder.text, self.ids.up.disabled = (
            shown_name(self.folder),
            self.folder == self.folder.parent,
        )
        try:
            self.ids.entries.show(self._entries())
        except OSError as error:
            self.ids.entries.show([Note(text=f"This folder will not open: {explain(error)}")])

    def enter(self, folder: Path, most: int = PAGE) -> None:
        if folder != self.folder:
            self.ids.scroll.scroll_y = 1
        self.folder, self._most = folder, most
        self.refresh()

    def _open(self, path: Path, read: Callable[[Path], bytes] = read_bytes) -> None:
        try:
            self._picked(path, read(path))
        except FileProblem as problem:
            self.shell.tell("Nothing was imported", shown_name(problem))

    def _uploaded(self, name: str, data: bytes | None) -> None:
        """Its name is only shown, and never opened."""
        if data is None:
            self.shell.tell("Nothing was imported", str(too_large(Path(name))))
        else:
            self._open(Path(name), lambda _: data)

    def _entries(self) -> list[Widget]:
        listed = islice(self.folder.iterdir(), MOST_READ)
        paths = sorted(
            (p for p in listed if not p.name.startswith((".", "~$"))), key=lambda p: p.name.casefold()
        )
        # Unlike Path's, these answer False for an entry that is closed to us.
        sheets = [path for path in paths if path.suffix.lower() in SUFFIXES and isfile(path)]  # noqa: PTH113
        folders = [path for path in paths if isdir(path)]  # noqa: PTH112
        buttons = [
            PushButton(shown_name(path.name), partial(self._open, path), icon="file-table", style="chosen")
            if path in sheets
            else PushButton(shown_name(path.name), partial(self.enter, path), icon="folder")
            for path in [*sheets, *folders][: self._most]
        ]
        if len(sheets) + len(folders) > self._most:
            more = partial(self.enter, self.folder, self._most + PAGE)
            buttons.append(PushButton("Show more", more, icon="chevron-down", style="quiet"))
        none = Note(text="No spreadsheet here. The app reads CSV, .xlsx, .xls and .ods files.")
        return [*([] if sheets else [none]), flow(buttons, 300)]


load_layout(__file__)
