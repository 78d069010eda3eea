"""Every saved match, a page at a time, so that only the files on show are opened."""

import math
from pathlib import Path

from kivy.properties import BooleanProperty, NumericProperty

from companion.storage import match_folder
from companion.storage.errors import FileProblem
from companion.storage.match_folder import FileEntry
from companion.ui.layouts import load_layout
from companion.ui.screens.matches.cards import MatchCards
from companion.ui.screens.matches.records import RecordsScreen
from companion.ui.shell import Page, Shell

PAGE = 10
LOOK_EVERY_S = 2.0


class Listing:
    """The matches in a folder, looked at again now and then for files that have been copied in."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: list[FileEntry] = []
        self.problem = ""
        self._next_look_s = 0.0

    def look(self, *, deleted: bool = False) -> None:
        try:
            self.files = (match_folder.deleted_matches if deleted else match_folder.saved_matches)(
                self.folder
            )
            self.problem = ""
        except FileProblem as problem:
            self.files, self.problem = [], str(problem)

    def changed(self, now_s: float) -> bool:
        if now_s < self._next_look_s:
            return False
        self._next_look_s, before = now_s + LOOK_EVERY_S, self.files
        self.look()
        return self.files != before


class SavedScreen(Page):
    deleted = BooleanProperty(False)  # showing those instead
    page = NumericProperty(0)
    pages = NumericProperty(1)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._listing, self._cards = Listing(self.services.folder.matches), MatchCards(shell)

    def refresh(self) -> None:
        self._listing.look(deleted=self.deleted)
        files = self._listing.files
        self.pages = max(math.ceil(len(files) / PAGE), 1)
        self.page = min(self.page, self.pages - 1)
        first = self.page * PAGE
        shown = files[first : first + PAGE]
        self.ids.cards.clear_widgets()
        for file in shown:
            self.ids.cards.add_widget(self._cards.card(file, compact=self.compact, deleted=self.deleted))
        self.ids.count.text = f"{first + 1}–{first + len(shown)} of {len(files)}" if self.pages > 1 else ""
        nothing = (
            "Nothing has been deleted." if self.deleted else "No matches yet. Start one, and it is kept here."
        )
        self.ids.empty.text = "" if files else self._listing.problem or nothing
        self.ids.hint.text = self._hint()

    def tick(self, now_s: float) -> None:
        if not self.deleted and self._listing.changed(now_s):
            self.refresh()

    def turn_page(self, step: int) -> None:
        self.page += step
        self.ids.scroll.scroll_y = 1
        self.refresh()

    def open_records(self) -> None:
        self.shell.push(RecordsScreen(self.shell))

    def swap_list(self) -> None:
        self.deleted = not self.deleted
        self.turn_page(-self.page)

    def _hint(self) -> str:
        if self.deleted:
            return f"A deleted match can be restored for {match_folder.KEEP_DELETED_DAYS} days."
        return f"Each match is one file, saved as you play. Copy one in or out of {self._listing.folder}"


load_layout(__file__)
