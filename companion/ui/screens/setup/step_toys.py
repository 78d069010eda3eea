"""Putting the toys down."""

from functools import partial

from companion.games.wording import counted
from companion.geometry.likely_units import MARKER_SIZE
from companion.geometry.table import Toy
from companion.setup import enrolment
from companion.ui import theme
from companion.ui.file_trouble import trouble_buttons
from companion.ui.screens.setup.camera_wall import Outlines
from companion.ui.screens.setup.pictures import MarkerHighlight
from companion.ui.screens.setup.safeguards import files_are_sound, undo_row
from companion.ui.screens.setup.stats import game_picker
from companion.ui.screens.setup.step import SetupStep, StepPanel, StepScreen, notes
from companion.ui.screens.setup.toy import ToyScreen
from companion.ui.screens.teams.screen import SidesScreen
from companion.ui.widgets.basics import PushButton, flow


class ToysStep(SetupStep):
    label = "Toys"

    def __init__(self, screen: StepScreen) -> None:
        super().__init__(screen)
        self._offered: set[int] = set()

    def done(self) -> bool:
        return bool(self.workspace.table.toys)

    def highlights(self, outlines: Outlines) -> list[MarkerHighlight]:
        table = self.workspace.table
        toys = enrolment.markers_of(table)
        return [
            MarkerHighlight(m, outline, toys[m].name, theme.GOOD)
            if m in toys
            else MarkerHighlight(m, outline, "New", theme.ACCENT)
            for m, outline in outlines.items()
            if m not in table.anchors
        ]

    def redraw_key(self) -> object:
        practice = self.workspace.practice
        return self._newcomers(), self._present(), practice and practice.toys_left, self.workspace.marker_size

    def panel(self) -> StepPanel:
        screen, practice, present = self.screen, self.workspace.practice, self._present()
        new = [
            PushButton(f"New toy on marker {m}", partial(self.tapped, m), icon="plus-circle", style="chosen")
            for m in self._newcomers()
        ]
        known = [
            PushButton(
                toy.name,
                partial(self.tapped, m),
                detail=self.workspace.guess_about(toy),
                icon="check-circle",
                tint=theme.GOOD,
                note="Edit",
            )
            for m, toy in present
        ]
        words = "Stand it on a base card or a sled, or stick a topper on it, with the arrow to the front."
        body = [*game_picker(self.workspace, screen.refresh), screen.explanation(words)]
        body[:0] = trouble_buttons(self.shell, self.workspace.files)
        body += [*notes(screen.tracked), flow([*new, *known], 280), *undo_row(self.shell, self.workspace)]
        body += self.size_button(
            "Marker size", self.workspace.marker_size, MARKER_SIZE, screen.kit_changes.ask_to_resize_markers
        )
        heading = f"{counted(len(present), 'toy')} ready. Any more?" if present else "Put a toy down"
        if practice:
            put = PushButton("Put a toy down", partial(practice.put_toys_down, 1), icon="hand-back-right")
            put.disabled, put.style = not practice.toys_left, "primary"
            return StepPanel(heading, body, [put, PushButton("Finish", self.shell.home, icon="check")])
        play = PushButton("Play", self._play, icon="play", style="primary")
        if len(self.workspace.table.toys) < 2:
            play.disabled, play.detail = True, "A battle takes two toys"
        return StepPanel(heading, body, [play])

    def tick(self, now_s: float) -> None:
        super().tick(now_s)
        fresh = [marker for marker in self._newcomers() if marker not in self._offered]
        if fresh and not self.shell.sheet:
            self.tapped(fresh[0])

    def tapped(self, marker: int) -> None:
        self._offered.add(marker)
        if not files_are_sound(self.shell, self.workspace):
            self._offered.update(self._newcomers())
            return
        if toy := enrolment.markers_of(self.workspace.table).get(marker):
            self.shell.push(ToyScreen.editing(self.shell, self.workspace, toy.id))
        elif reading := self.snapshot.readings.get(marker):
            screen = ToyScreen.meeting(self.shell, self.workspace, marker, reading.height)
            # Spare cards may be lying about, so one refusal stands for all that are in view.
            screen.declined = lambda: self._offered.update(self._newcomers())
            self.shell.push(screen)

    def _newcomers(self) -> list[int]:
        return enrolment.newcomers(self.workspace.table, self.snapshot)

    def _present(self) -> list[tuple[int, Toy]]:
        toys = enrolment.markers_of(self.workspace.table)
        in_view = {toy.id: (marker, toy) for marker, toy in toys.items() if marker in self.snapshot.readings}
        return list(in_view.values())

    def _play(self) -> None:
        shell, game = self.shell, self.workspace.game
        shell.home(then=(lambda: SidesScreen(shell, game)) if game else None)
