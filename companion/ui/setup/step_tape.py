"""Checking one distance with a tape."""

from functools import partial

from companion.geometry.pose import Inches
from companion.setup import tape_check
from companion.ui import theme
from companion.ui.screens.split import Readout
from companion.ui.setup.pictures import Light
from companion.ui.setup.step import Panel, Step, notes
from companion.ui.setup.step_toys import ToysStep
from companion.ui.widgets.basics import Note, PushButton
from companion.ui.widgets.typed_length import ask_length


class TapeStep(Step):
    label = "Tape"
    joined = True
    _ends: tuple[int, int] | None = None  # they stay the same while a hand with a tape covers them

    def done(self) -> bool:
        return self.workshop.table.print_scale is not None

    def lights(self) -> list[Light]:
        outlines = self.snapshot.outlines
        return [Light(m, outlines[m], str(m), theme.WARNING) for m in self._ends or () if m in outlines]

    def gist(self) -> object:
        return self._ends, self._span(), self.workshop.table.print_scale

    def panel(self) -> Panel:
        screen, scale, practice = self.screen, self.workshop.table.print_scale, self.workshop.practice
        onward = PushButton("Add toys" if scale else "Skip", partial(screen.go, ToysStep), icon="arrow-right")
        if self._ends is None:
            return Panel("Check with a tape", [*notes(screen.sight)], [onward])
        a, b = self._ends
        points = theme.HEADING if screen.compact else theme.DISPLAY
        body = [
            screen.explanation(
                f"Printers often shrink a page. Measure from the middle of anchor {a} to the middle of {b}."
            ),
            Readout(value=self._span(), label="by the camera", points=points),
        ]
        if scale:
            verdict = f"Your kit was printed at {scale:.1%}. Every distance now allows for that."
            body.insert(0, Note(text=verdict, icon="check-circle", ink=theme.GOOD))
        hint = f"From the middle of {a} to the middle of {b}."
        hint += (
            f" The virtual tape reads {self.units.say_finely(practice.tape(self._ends))}." if practice else ""
        )
        ask = partial(ask_length, self.shell, "What does the tape say?", hint, self._taped)
        enter = PushButton("Type what the tape says", ask, icon="tape-measure")
        (onward if scale else enter).style = "primary"
        return Panel("Check with a tape", body, [enter, onward])

    def tick(self, now_s: float) -> None:
        super().tick(now_s)
        if self._ends is None or not set(self._ends) <= self.snapshot.anchors.keys():
            self._ends = tape_check.longest_span(self.snapshot)

    def _span(self) -> str:
        return self.units.say(tape_check.span(self.snapshot, self._ends)) if self._ends else ""

    def _taped(self, inches: Inches) -> None:
        if self._ends is None:
            self.shell.tell("The anchors are out of sight", "Uncover them, and type the distance again.")
            return
        try:
            self.workshop.keep(
                tape_check.taped(self.workshop.table, self.snapshot, self._ends, inches, self.units)
            )
        except ValueError as mistake:
            self.shell.tell("That does not look right", str(mistake))
