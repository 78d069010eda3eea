"""Laying the anchors."""

from functools import partial

from kivy.uix.widget import Widget

from companion.geometry.likely_units import ANCHOR_SIZE
from companion.tracking.advice import SCALE_IN_DOUBT
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens.setup.camera_wall import Outlines
from companion.ui.screens.setup.kit_offers import kit_button
from companion.ui.screens.setup.pictures import MarkerHighlight
from companion.ui.screens.setup.step import SetupStep, StepPanel, notes
from companion.ui.screens.setup.step_tape import TapeStep
from companion.ui.screens.setup.step_toys import ToysStep
from companion.ui.screens.split import Readout
from companion.ui.widgets.basics import PushButton, Row, flow

ANCHOR_EVERY_S = 0.35  # on the virtual table


class AnchorLamp(Row):
    def __init__(self, marker: int, *, lit: bool) -> None:
        self.marker, self.lit = marker, lit
        super().__init__()


class AnchorsStep(SetupStep):
    label = "Anchors"
    _laid_s = 0.0

    def done(self) -> bool:
        doubted = any(each.kind in SCALE_IN_DOUBT for each in self.snapshot.advice)
        return self.snapshot.expected_error is not None and not doubted

    def highlights(self, outlines: Outlines) -> list[MarkerHighlight]:
        troubled = {m for each in self.snapshot.advice if not each.blocking for m in each.markers}
        return [
            MarkerHighlight(m, outlines[m], f"{m} !" if m in troubled else str(m), colour)
            for m in self.workspace.table.anchors
            if m in outlines
            for colour in [theme.WARNING if m in troubled else theme.GOOD]
        ]

    def redraw_key(self) -> object:
        return self._found(), self._accuracy(), self.workspace.table

    def panel(self) -> StepPanel:
        screen, table, found = self.screen, self.workspace.table, self._found()
        body: list[Widget] = [flow([AnchorLamp(m, lit=m in found) for m in table.anchors], 42)]
        if accuracy := self._accuracy():
            points = theme.HEADING if screen.compact else theme.DISPLAY
            label = "Expected accuracy" + ("" if table.print_scale else ", if printed at true size")
            body.append(Readout(value=f"± {accuracy}", label=label, points=points))
        body += notes(screen.tracked)
        shared = " Put two or three where the views overlap." * bool(screen.tracked.cameras)
        body.append(screen.explanation(f"Lay them flat round the edge of the play area, any way up.{shared}"))
        body += kit_button(screen.kit_changes)
        body += self.size_button(
            "Anchor size", table.anchor_size, ANCHOR_SIZE, screen.kit_changes.ask_to_resize_anchors
        )
        tape = PushButton("Check with a tape", partial(screen.go, TapeStep), icon="tape-measure")
        toys = PushButton("Add toys", partial(screen.go, ToysStep), icon="arrow-right", style="primary")
        tape.disabled = toys.disabled = self.snapshot.expected_error is None
        heading = f"{len(found)} of {len(table.anchors)} anchors found" if found else "Lay the anchors"
        return StepPanel(heading, body, [tape, toys])

    def tick(self, now_s: float) -> None:
        practice = self.workspace.practice
        if practice and practice.anchors_left and self.screen.tracked.frame and now_s > self._laid_s:
            practice.lay_anchors(1)
            self._laid_s = now_s + ANCHOR_EVERY_S

    def _found(self) -> list[int]:
        views = [each.snapshot.outlines for each in self.screen.tracked.of_each_camera]
        return [marker for marker in self.workspace.table.anchors if any(marker in each for each in views)]

    def _accuracy(self) -> str:
        error = self.snapshot.expected_error
        return "" if error is None or not self.done() else self.units.say_finely(max(error, 0.01))


load_layout(__file__)
