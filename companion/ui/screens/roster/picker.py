"""Finding a spreadsheet or a photo on this computer or on a tablet, by touch."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from os.path import isdir, isfile
from pathlib import Path
from typing import TypeAlias

import platformdirs
from kivy.uix.widget import Widget

from companion.setup.portrait_crop import MOST_PHOTO_BYTES, PHOTO_SUFFIXES
from companion.storage.disk import MAX_FILE_BYTES, explain, read_bytes, too_large
from companion.storage.errors import FileProblem
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Column, Key, Note, PushButton, Text, flow
from companion.ui.widgets.upload import UploadButton, Wanted

MOST_READ = 20_000
PAGE = 40

Picked: TypeAlias = Callable[[Path, bytes], object]  # refuses a file by raising FileProblem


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


@dataclass(frozen=True)
class FileKind:
    title: str
    suffixes: tuple[str, ...]
    icon: str
    none_here: str
    refused: str  # the title over the reason
    most_bytes: int = MAX_FILE_BYTES
    is_photo: bool = False
    sent_whole: bool = False  # a tablet would otherwise shrink a photo, which loses its detail and its EXIF

    def upload_button(
        self, shell: Shell, label: str, picked: Picked, *, capture: bool = False
    ) -> UploadButton:
        most_bytes = self.most_bytes if self.sent_whole else MAX_FILE_BYTES

        def received(name: str, data: bytes | None) -> None:
            """Its name is only shown, and never opened."""
            try:
                if data is None or len(data) > most_bytes:
                    raise too_large(Path(name), most_bytes)
                picked(Path(name), data)
            except FileProblem as problem:
                shell.tell(self.refused, shown_name(problem))

        limit = "" if self.is_photo else f"Up to {MAX_FILE_BYTES // 10**6} MB"
        # Given a list of suffixes, iOS greys out the files of any that it does not know, such as .toml.
        accept = "image/*" if self.is_photo else ""
        wanted = Wanted(accept, most_bytes, self.is_photo and not self.sent_whole, capture)
        icon = "camera" if capture else "tablet"
        return UploadButton(label, wanted, received, detail=limit, icon=icon, style="primary")


SPREADSHEET = FileKind(
    title="Pick a spreadsheet",
    # The last two cannot be read, but are listed so that they can be told how to save it again.
    suffixes=(".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".toml", ".rtf", ".numbers"),
    icon="file-table",
    none_here="No spreadsheet here. The app reads CSV, .xlsx, .xls and .ods files.",
    refused="Nothing was imported",
)
PHOTO = FileKind(
    title="Pick a photo",
    suffixes=PHOTO_SUFFIXES,
    icon="file-image",
    none_here="No photo here. The app reads JPEG, PNG, HEIC and WebP files, among others.",
    refused="That photo cannot be used",
    most_bytes=MOST_PHOTO_BYTES,
    is_photo=True,
)


class FilePicker(Page):
    def __init__(self, shell: Shell, picked: Picked, kind: FileKind = SPREADSHEET) -> None:
        self.kind = kind
        super().__init__(shell)
        self._picked, self._places = picked, usual_places()
        if kind.is_photo and (pictures := platformdirs.user_pictures_path()).is_dir():
            self._places = {"Pictures": pictures} | self._places
        self.folder, self._most = next(iter(self._places.values()), Path.cwd()), PAGE
        self._upload = kind.upload_button(shell, "Choose a file on the tablet", picked)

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

    def _open(self, path: Path) -> None:
        try:
            self._picked(path, read_bytes(path, self.kind.most_bytes))
        except FileProblem as problem:
            self.shell.tell(self.kind.refused, shown_name(problem))

    def _entries(self) -> list[Widget]:
        listed = islice(self.folder.iterdir(), MOST_READ)
        paths = sorted(
            (p for p in listed if not p.name.startswith((".", "~$"))), key=lambda p: p.name.casefold()
        )
        # Unlike Path's, these answer False for an entry that is closed to us.
        files = [path for path in paths if path.suffix.lower() in self.kind.suffixes and isfile(path)]  # noqa: PTH113
        folders = [path for path in paths if isdir(path)]  # noqa: PTH112
        buttons = [
            PushButton(shown_name(path.name), partial(self._open, path), icon=self.kind.icon, style="chosen")
            if path in files
            else PushButton(shown_name(path.name), partial(self.enter, path), icon="folder")
            for path in [*files, *folders][: self._most]
        ]
        if len(files) + len(folders) > self._most:
            more = partial(self.enter, self.folder, self._most + PAGE)
            buttons.append(PushButton("Show more", more, icon="chevron-down", style="quiet"))
        none = Note(text=self.kind.none_here)
        return [*([] if files else [none]), flow(buttons, 300)]


load_layout(__file__)
