"""What the steps under the camera share. Each says what to show of the tracker's output."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from kivy.uix.widget import Widget

from companion.geometry.likely_units import UsualRange
from companion.geometry.pose import Inches
from companion.geometry.snapshot import TableSnapshot
from companion.tracking.output import TrackerOutput
from companion.ui.screens.setup.camera_wall import Outlines
from companion.ui.screens.setup.kit_changes import KitChanges
from companion.ui.screens.setup.pictures import MarkerHighlight
from companion.ui.screens.setup.workspace import Workspace, check_marker_size
from companion.ui.screens.split import SplitScreen
from companion.ui.widgets.basics import Note, PushButton
from companion.ui.widgets.typed_length import ask_length

MOST_ADVICE = 3


@dataclass
class StepPanel:
    heading: str
    body: list[Widget]
    foot: list[Widget] = field(default_factory=list)


class StepScreen(SplitScreen):
    """What a step needs of the screen that shows it."""

    workspace: Workspace
    tracked: TrackerOutput
    kit_changes: KitChanges

    def go(self, kind: "type[SetupStep]") -> None:
        raise NotImplementedError


class SetupStep:
    label = ""
    joined = False  # a line runs between its highlights

    def __init__(self, screen: StepScreen) -> None:
        self.screen, self.shell, self.workspace = screen, screen.shell, screen.workspace
        self.units = screen.services.settings.units

    @property
    def snapshot(self) -> TableSnapshot:
        return self.screen.tracked.snapshot

    def done(self) -> bool:
        raise NotImplementedError

    def highlights(self, outlines: Outlines) -> list[MarkerHighlight]:
        """For one camera's picture."""
        raise NotImplementedError

    def redraw_key(self) -> object:
        """What the panel is made from. It is rebuilt only when this changes, or taps would be lost."""

    def panel(self) -> StepPanel:
        raise NotImplementedError

    def tick(self, now_s: float) -> None:
        if self.workspace.practice and self.workspace.practice.anchors_left:
            self.workspace.practice.lay_anchors()

    def tapped(self, marker: int) -> None:
        """In the picture."""

    def size_button(
        self, what: str, size: Inches, usual: UsualRange, resize: Callable[[Inches], None]
    ) -> list[Widget]:
        def check(inches: Inches) -> None:
            check_marker_size(inches, self.units)
            resize(inches)

        hint = "The side of the black square, as it was meant to be printed."
        ask = partial(ask_length, self.shell, what, hint, check, usual)
        note = self.units.say_finely(size)
        return [] if self.workspace.practice else [PushButton(what, ask, note=note, style="quiet")]


def advice_in(tracked: TrackerOutput) -> list[tuple[str, str]]:
    """An icon and a message for each thing to put right, the worst first."""
    if tracked.trouble:
        troubles = [each.trouble for each in tracked.cameras if each.own.trouble] or [tracked.trouble]
        return [("webcam-off", each) for each in troubles]
    if tracked.frame is None:
        return [("timer-sand", "Waiting for the first picture…")]
    advice = sorted(tracked.snapshot.advice, key=lambda each: not each.blocking)
    return [("lightbulb-on-outline", each.message) for each in advice[:MOST_ADVICE]]


def notes(tracked: TrackerOutput) -> Iterator[Widget]:
    return (Note(icon=icon, text=message) for icon, message in advice_in(tracked))
