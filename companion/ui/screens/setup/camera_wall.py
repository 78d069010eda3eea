"""Every camera's picture, side by side."""

import math
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import TypeAlias

from kivy.metrics import dp
from kivy.uix.gridlayout import GridLayout

from companion.geometry.pose import Point
from companion.tracking.output import TrackerOutput
from companion.ui import theme
from companion.ui.screens.setup.pictures import CameraPicture, MarkerHighlight

Outlines: TypeAlias = Mapping[int, tuple[Point, ...]]
USUAL_SHAPE = 16, 9


class CameraWall(GridLayout):
    def __init__(self, tapped: Callable[[int], object]) -> None:
        super().__init__(cols=1, spacing=dp(theme.GAP))
        self.pictures: list[CameraPicture] = []
        self._tapped = tapped

    def show(
        self,
        tracked: TrackerOutput,
        highlights: Callable[[Outlines], Sequence[MarkerHighlight]],
        *,
        joined: bool,
    ) -> None:
        """With `joined`, a line runs between two highlights in one picture."""
        outputs = tracked.of_each_camera
        if len(outputs) != len(self.pictures):
            self.clear_widgets()
            self.pictures = [CameraPicture() for _ in outputs]
            for picture in self.pictures:
                picture.tapped = self._tapped
                self.add_widget(picture)
        names = [each.name for each in tracked.cameras] or [""]
        for picture, output, name in zip(self.pictures, outputs, names, strict=True):
            gone = bool(name and output.trouble)  # its last picture would pass for a live one
            lights = [] if gone else highlights(output.snapshot.outlines)
            picture.name_camera(name, "webcam-off" if gone else "webcam")
            picture.show(
                output.frame.pixels if output.frame and not gone else None,
                lights,
                joined=joined and len(lights) == 2,
            )
        self.cols = self._best_columns(
            [each.frame.size_px for each in outputs if each.frame] or [USUAL_SHAPE]
        )

    def _best_columns(self, sizes_px: Sequence[tuple[int, int]]) -> int:
        """As many as make the pictures largest."""
        count, aspect = len(self.pictures), fmean(width / height for width, height in sizes_px)
        return max(
            range(1, count + 1),
            key=lambda n: min(self.width / n, aspect * self.height / math.ceil(count / n)),
        )
