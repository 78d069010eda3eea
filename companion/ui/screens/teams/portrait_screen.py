"""Giving a toy a portrait: from the camera, a tablet or a file, shown beside the one that it replaces."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.metrics import dp
from kivy.uix.widget import Widget
from PIL import Image

from companion.geometry.table import Shape
from companion.setup.portrait_crop import Crop, crop_of_photo, crop_of_toy
from companion.storage.portraits import decoded
from companion.tracking.output import TrackerOutput
from companion.ui import theme
from companion.ui.screens.roster.picker import PHOTO, FilePicker
from companion.ui.screens.split import SplitScreen
from companion.ui.screens.teams.crop_view import CropView
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Column, Icon, IconButton, PushButton, Row, Text, flow
from companion.ui.widgets.portrait import Portrait

ZOOM_STEP = 1.3


class PortraitScreen(SplitScreen):
    """Changes nothing itself: `chosen` gets the new portrait, or None for the figurine."""

    def __init__(
        self,
        shell: Shell,
        name: str,
        *,
        present: bytes | None,
        figurine: Callable[[], Image.Image | None],
        shape: Shape | None,
        camera: Callable[[], TrackerOutput] | None,
        chosen: Callable[[bytes | None], object],
    ) -> None:
        super().__init__(shell, title=name, picture_share=0.46)
        self._present, self._figurine, self._chosen = present, figurine, chosen
        self._shape, self._camera = shape, camera
        self.crop: Crop | None = None
        self._aiming = self._removing = self._tablet_seen = False
        self.view = CropView(self._reframe)
        self._new = Portrait(source=self._new_likeness, ink=theme.ACCENT)
        self._hint = Text(ink=theme.MUTED, points=theme.SMALL + 1, pos_hint={"center_y": 0.5})
        self._framing = Row(
            self._hint,
            IconButton(
                icon="magnify-minus-outline", label="Zoom out", action=partial(self._zoom, 1 / ZOOM_STEP)
            ),
            IconButton(icon="magnify-plus-outline", label="Zoom in", action=partial(self._zoom, ZOOM_STEP)),
            IconButton(icon="rotate-right", label="Turn", action=self._turn),
        )
        self._use = PushButton(
            "Use it", self._finish, icon="check", style="primary", size_hint_x=None, width=dp(132)
        )
        self.ids.bar.add_widget(self._use)
        self.ids.picture.show([self.view, self._framing])
        self._pair = self._side_by_side()
        self.ids.head.show([self._pair])

    def refresh(self) -> None:
        for portrait in self._pair.walk(restrict=True):
            if isinstance(portrait, Portrait):
                portrait.size_hint_y, portrait.height = None, dp(84 if self.compact else 150)
        self.ids.body.show([flow(self._sources(), 260)])
        self._use.disabled = not (self.crop or self._removing)
        self._framing.disabled = self.crop is None
        if self.crop:
            self._hint.text = "Drag the square over the toy."
        elif self._aiming:
            self._hint.text = "Stand it in view, or hold it up."
        else:
            self._hint.text = "It goes back to a figurine." if self._removing else "Choose a picture."
        self._reframe(self.crop)

    def tick(self, now_s: float) -> None:
        # The button stays if the tablet goes, as one does while its own camera is open.
        if not self._tablet_seen and self.services.link and self.services.link.status.tablets:
            self._tablet_seen = True
            self.refresh()
        if self._aiming and (tracked := self._best_view()):
            self.view.show(tracked.frame.pixels if tracked.frame else None)
            self._hint.text = tracked.trouble or "Stand it in view, or hold it up."

    def unsaved(self) -> str:
        return "The new portrait is not kept." if self.crop else ""

    def _side_by_side(self) -> Row:
        now = Portrait(source=lambda: decoded(self._present) if self._present else self._figurine())
        now_column, new_column = (
            Column(
                portrait,
                Text(text=label, halign="center", points=theme.SMALL, ink=theme.MUTED),
                spacing=dp(2),
            )
            for portrait, label in ((now, "Now"), (self._new, "New"))
        )
        return Row(now_column, Icon(icon="arrow-right", ink=theme.MUTED), new_column)

    def _new_likeness(self) -> Image.Image | None:
        return self.crop.image() if self.crop else self._figurine() if self._removing else None

    def _sources(self) -> list[Widget]:
        sources: list[Widget] = []
        if self._tablet_seen:
            sources.append(PHOTO.upload_button(self.shell, "Take a photo with the tablet", self._open_photo))
        if self._aiming:
            sources.append(PushButton("Take the picture", self._snap, icon="camera-iris", style="primary"))
        elif self._camera:
            sources.append(PushButton("From the camera", self._aim, icon="webcam"))
        sources.append(PushButton("From a file", self._pick_file, icon="folder-image"))
        if self._present:
            remove = partial(self._begin, None, removing=True)
            sources.append(PushButton("No portrait", remove, icon="image-off-outline", style="quiet"))
        if not self._tablet_seen:
            sources.append(self.explanation("A tablet that has joined can take a photo too."))
        return sources

    def _begin(self, crop: Crop | None, *, aiming: bool = False, removing: bool = False) -> None:
        self.crop, self._aiming, self._removing = crop, aiming, removing
        self.refresh()

    def _aim(self) -> None:
        self._begin(None, aiming=True)

    def _best_view(self) -> TrackerOutput | None:
        tracked = self._camera() if self._camera else None
        return tracked.showing(self._shape.marker) if tracked and self._shape else tracked

    def _snap(self) -> None:
        if (tracked := self._best_view()) and (frame := tracked.frame):
            self._begin((self._shape and crop_of_toy(tracked, self._shape)) or Crop.largest(frame.pixels))

    def _pick_file(self) -> None:
        def picked(path: Path, data: bytes) -> None:
            self._open_photo(path, data)
            self.shell.back()

        self.shell.push(FilePicker(self.shell, picked, PHOTO))

    def _open_photo(self, path: Path, data: bytes) -> None:
        self._begin(crop_of_photo(path, data))

    def _zoom(self, factor: float) -> None:
        self._reframe(self.crop and self.crop.zoomed(factor))

    def _turn(self) -> None:
        self._reframe(self.crop and self.crop.turned())

    def _reframe(self, crop: Crop | None) -> None:
        self.crop = crop
        self.view.show_crop(crop)
        self._new.look_again()

    def _finish(self) -> None:
        self.shell.back()
        self._chosen(self.crop.jpeg() if self.crop else None)
