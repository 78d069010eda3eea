"""One photo of the table, and the ranges in it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.core.photo_ranges import PhotoRange, PhotoRanges
from companion.ui import theme
from companion.ui.screens.roster.picker import PHOTO, FilePicker, shown_name
from companion.ui.screens.setup.pictures import CameraPicture
from companion.ui.screens.split import SplitScreen
from companion.ui.screens.tablet import TabletScreen
from companion.ui.shell import Shell
from companion.ui.table.view import TableView
from companion.ui.widgets.basics import Column, Note, PushButton, Row, Text, flow

TABLE_PHOTO = replace(PHOTO, title="Pick a photo of the table", sent_whole=True)
HOW = (
    "Lay the kit’s anchors round the toys, and a marker on each toy. Set up prints them.",
    "Take one photo from above, with all of them in it. It is measured on this computer, and not kept.",
)
LEAST_BAR = 0.01  # inches; none is shown as nothing


class PhotoScreen(SplitScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, title="Ranges from a photo", picture_share=0.5)
        self.photo: PhotoRanges | None = None
        self.table, self._as_taken = TableView(), CameraPicture("camera")
        self.table.tapped_piece, self.table.tapped_point = self._pick, lambda _: self._pick(None)
        self._picked: str | None = None
        self._tablet_seen = False

    def refresh(self) -> None:
        photo, units = self.photo, self.services.settings.units
        if photo and photo.surveyed:
            self.table.show(photo.scene(self._picked, units), photo.extent)
            assumed = Text(text=photo.assumed(units), points=theme.SMALL, ink=theme.MUTED)
            self.ids.picture.show([self.table, assumed])
        else:
            self._as_taken.show(photo.tracked.frame.pixels if photo and photo.tracked.frame else None)
            self.ids.picture.show([self._as_taken])
        self.ids.body.show(self._findings(photo) if photo else map(self.explanation, HOW))
        self.ids.foot.show([flow(self._sources(), 140)])
        self.ids.scroll.scroll_y = 1

    def tick(self, now_s: float) -> None:
        # The button stays if the tablet goes, as one does while its own camera is open.
        if not self._tablet_seen and self.services.link and self.services.link.status.tablets:
            self._tablet_seen = True
            self.refresh()
        if self.photo and self.photo.poll():
            self.refresh()

    def leave(self) -> None:
        if self.photo:
            self.photo.close()

    def _sources(self) -> list[Widget]:
        take: Widget
        if self._tablet_seen:
            take = TABLE_PHOTO.upload_button(self.shell, "Take a photo", self._measure, capture=True)
        else:
            join = partial(TabletScreen, self.shell)
            take = PushButton(
                "With a phone", lambda: self.shell.push(join()), icon="cellphone", style="primary"
            )
        return [take, PushButton("From a file", self._pick_file, icon="folder-image")]

    def _findings(self, photo: PhotoRanges) -> list[Widget]:
        if not photo.done:
            return [Note(text="Measuring the photo…", icon="timer-sand", ink=theme.ACCENT)]
        notes = [Note(text=shown_name(advice), icon="alert-outline") for advice in photo.advice]
        if not (ranges := photo.ranges(self._picked)):
            return [self.heading("No ranges in that one"), *notes]
        hint = "Tap the table for all the toys." if self._picked else "Tap a toy for its own ranges."
        return [*notes, self.explanation(hint), *map(self._row, ranges)]

    def _row(self, each: PhotoRange) -> Widget:
        units = self.services.settings.units
        gap = Text(text=units.say(each.gap.inches), points=theme.HEADING, bold=True, ink=theme.ACCENT)
        bar = f"± {units.say_finely(max(each.gap.uncertainty, LEAST_BAR))}"
        figures = [gap, Text(text=bar, points=theme.SMALL, ink=theme.MUTED)]
        for text in figures:
            text.halign = "right"
        names = Text(text=f"{each.a.name} to {each.b.name}", pos_hint={"center_y": 0.5})
        return Row(
            names, Column(*figures, spacing=0, size_hint_x=None, width=dp(136), pos_hint={"center_y": 0.5})
        )

    def _pick(self, toy: str | None) -> None:
        self._picked = None if toy == self._picked else toy
        self.refresh()

    def _pick_file(self) -> None:
        def picked(path: Path, data: bytes) -> None:
            self._measure(path, data)
            self.shell.back()

        self.shell.push(FilePicker(self.shell, picked, TABLE_PHOTO))

    def _measure(self, path: Path, data: bytes) -> None:
        self.leave()
        self.photo, self._picked = PhotoRanges(self.services, path, data), None
        self.table.viewport = self.table.viewport.whole
        self.refresh()
