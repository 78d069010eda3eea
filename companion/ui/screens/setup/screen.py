"""The set-up screen: the camera's picture, beside one step at a time."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.printing.known_kits import first_kit
from companion.ui import theme
from companion.ui.screens.planner.screen import PlannerScreen
from companion.ui.screens.setup.camera import CameraScreen
from companion.ui.screens.setup.camera_controls import cameras_to_come, refocus_buttons, size_warning
from companion.ui.screens.setup.camera_list import add_button, camera_rows, what_each_sees
from companion.ui.screens.setup.camera_wall import CameraWall
from companion.ui.screens.setup.kit_changes import KitChanges
from companion.ui.screens.setup.kit_offers import kit_banners, likely_kit
from companion.ui.screens.setup.step import SetupStep, StepScreen, advice_in
from companion.ui.screens.setup.step_anchors import AnchorsStep
from companion.ui.screens.setup.step_tape import TapeStep
from companion.ui.screens.setup.step_toys import ToysStep
from companion.ui.screens.setup.workspace import PracticeWorkspace, Workspace
from companion.ui.shell import Screen, Shell
from companion.ui.widgets.basics import IconButton, Note, PushButton, Row, flow


def set_up(shell: Shell) -> Screen:
    """With a camera already chosen, there is no need to ask again."""
    return SetupScreen(shell) if shell.services.camera else _camera_screen(shell)


def _camera_screen(shell: Shell) -> Screen:
    return CameraScreen(shell, lambda practice: shell.home(then=lambda: SetupScreen(shell, practice)))


class SetupScreen(StepScreen):
    def __init__(self, shell: Shell, practice: bool = False) -> None:
        super().__init__(shell, title="Practice" if practice else "Set up", picture_share=0.5)
        self.workspace = (PracticeWorkspace if practice else Workspace)(self.services)
        self.tracked = self.workspace.tracked()
        self.kit_changes = KitChanges(shell, self.workspace)
        self.steps = [step(self) for step in (AnchorsStep, TapeStep, ToysStep)]
        self.step = self.steps[0]
        self.wall = CameraWall(lambda marker: self.step.tapped(marker))
        self.ids.picture.add_widget(self.wall)
        self._tabs = Row(size_hint_x=5, spacing=dp(4), pos_hint={"center_y": 0.5})
        self._shown: object = None
        self._offers: object = None
        self._asked_about_kit = practice
        self.bind(width=self._lay_out)

    def go(self, kind: type[SetupStep]) -> None:
        self.step = next(step for step in self.steps if isinstance(step, kind))
        self.ids.scroll.scroll_y = 1
        self.tick(self.services.clock())

    def refresh(self) -> None:
        self._lay_out()

    def tick(self, now_s: float) -> None:
        self.tracked = self.workspace.tracked()
        self._ask_about_first_kit()
        self.step.tick(now_s)
        self._draw()

    def leave(self) -> None:
        self.workspace.close()

    def _ask_about_first_kit(self) -> None:
        """Newcomers have no reason to heed a banner, and every toy would be measured by the wrong kit."""
        if self._asked_about_kit or self.shell.sheet or not self.tracked.snapshot.anchors:
            return
        if kit := first_kit(self.workspace.table):
            self._asked_about_kit = True
            self.kit_changes.ask_to_switch(kit)

    @property
    def _roomy(self) -> bool:
        """Whether the tabs have room for icons."""
        return bool(self.width > dp(660 if self.portrait else 780))

    def _lay_out(self, *_: object) -> None:
        if self._tabs.parent:
            self._tabs.parent.remove_widget(self._tabs)
        (self.ids.top if self.portrait else self.ids.bar).add_widget(self._tabs)
        self._tabs.size_hint_x = 1 if self.portrait else 2 if not self.compact else 6 if self._roomy else 4
        self._shown = None
        self._draw()

    def _draw(self) -> None:
        step, anchors = self.step, self.workspace.table.anchors
        self.wall.show(self.tracked, step.highlights, joined=step.joined)
        aiming = isinstance(step, AnchorsStep) and not self.workspace.practice
        warning = size_warning(self.services) if aiming else ""
        offers = likely_kit(self.workspace.table, self.tracked.snapshot), self.kit_changes.undoable
        shown = (
            step,
            step.redraw_key(),
            advice_in(self.tracked),
            warning,
            what_each_sees(self.tracked, anchors) if aiming else (),
            offers,
            [each.done() for each in self.steps],
        )
        if shown == self._shown:
            return
        self._shown, panel = shown, step.panel()
        banners = kit_banners(self.kit_changes, offers[0])
        if offers != self._offers:
            self._offers, self.ids.scroll.scroll_y = offers, 1
        self.ids.head.show([self.heading(panel.heading)])
        notes = [Note(icon="aspect-ratio", text=warning)] if warning else []
        body = self._with_cameras(panel.body) if aiming else panel.body
        self.ids.body.show([*banners, *notes, *body])
        self.ids.foot.show([flow(panel.foot, 280)])
        self._show_tabs()

    def _with_cameras(self, body: Sequence[Widget]) -> list[Widget]:
        shell, add = self.shell, add_button(self.shell)
        above, below = (add, []) if cameras_to_come(self.services) else ([], add)
        rows = camera_rows(shell, self.tracked, self.workspace.table.anchors)
        return [*above, *body, *rows, *below, *refocus_buttons(shell, "quiet")]

    def _show_tabs(self) -> None:
        def tab(
            label: str, number: int, done: bool, action: Callable[[], object], here: bool = False
        ) -> PushButton:
            icon = "check-circle" if done else f"numeric-{number}-circle-outline"
            tint = theme.GOOD if done and not here else theme.ACCENT
            style = "chosen" if here else "plain"
            share = len(label) + (8 if self._roomy else 3)
            look = {"icon": icon} if self._roomy else {"small": True, "centred": True}
            return PushButton(label, action, tint=tint, style=style, size_hint_x=share, **look)

        tabs = [tab("Camera", 1, bool(self.tracked.frame) and not self.tracked.trouble, self._change_camera)]
        for number, step in enumerate(self.steps, start=2):
            tabs.append(tab(step.label, number, step.done(), partial(self.go, type(step)), step is self.step))
        self._tabs.show(
            [*tabs, IconButton(icon="printer", label="Plan and print the kit", action=self._plan)]
        )

    def _change_camera(self) -> None:
        shell = self.shell
        shell.home(then=lambda: _camera_screen(shell))

    def _plan(self) -> None:
        self.shell.push(PlannerScreen(self.shell))
