"""Checking one distance with a tape."""

from functools import partial

from companion.geometry.pose import Inches
from companion.setup import tape_check
from companion.ui import theme
from companion.ui.screens.setup.camera_wall import Outlines
from companion.ui.screens.setup.pictures import MarkerHighlight
from companion.ui.screens.setup.step import SetupStep, StepPanel, notes
from companion.ui.screens.setup.step_toys import ToysStep
from companion.ui.screens.split import Readout
from companion.ui.widgets.basics import Note, PushButton
from companion.ui.widgets.typed_length import ask_length

TYPE_IT = "Type what the tape says"


class TapeStep(SetupStep):
    label = "Tape"
    joined = True
    _ends: tuple[int, int] | None = None  # they stay the same while a hand with a tape covers them
    _second: tuple[int, int] | None = None  # the ends of another tape, while it is being taken

    def done(self) -> bool:
        return self.workspace.table.print_scale is not None

    def highlights(self, outlines: Outlines) -> list[MarkerHighlight]:
        return [
            MarkerHighlight(m, outlines[m], str(m), theme.WARNING)
            for m in self._second or self._ends or ()
            if m in outlines
        ]

    def redraw_key(self) -> object:
        return (
            self._ends,
            self._second,
            self._span(),
            self.workspace.table,
            self._gain(),
            self.snapshot.tapes,
        )

    def panel(self) -> StepPanel:
        screen, scale = self.screen, self.workspace.table.print_scale
        onward = PushButton("Add toys" if scale else "Skip", partial(screen.go, ToysStep), icon="arrow-right")
        if self._ends is None:
            return StepPanel("Check with a tape", [*notes(screen.tracked), *self._clear_button()], [onward])
        if self._second:
            return self._second_panel(self._second)
        a, b = self._ends
        body = [
            screen.explanation(
                f"Printers often shrink a page. Measure from the middle of anchor {a} to the middle of {b}."
            ),
            self._readout(),
        ]
        if scale:
            verdict = f"Your kit was printed at {scale:.1%}. Every distance now allows for that."
            body.insert(0, Note(text=verdict, icon="check-circle", ink=theme.GOOD))
        if len(self.snapshot.tapes) > 1:
            error = self.units.say_finely(self.snapshot.expected_error or 0)
            now = f"The widest error bar is now {error}, for as long as the anchors stay put."
            body[1:] = [Note(text=now, icon="check-circle", ink=theme.GOOD)]
        # Once another tape is in play, its reading must not be typed in the first one's place.
        another = self._gain() or len(self.snapshot.tapes) > 1
        enter = self._enter_button(f"Correct the tape from {a} to {b}" if another else TYPE_IT, self._ends)
        (onward if scale else enter).style = "primary"
        if (gain := self._gain()) and (offer := self.snapshot.tape_offer):
            body[1:] = [
                Note(text=gain, icon="lightbulb-on-outline"),
                PushButton("Take another tape", partial(self._take, offer.between), icon="plus"),
            ]
        return StepPanel("Check with a tape", [*body, *self._clear_button()], [enter, onward])

    def tick(self, now_s: float) -> None:
        super().tick(now_s)
        if self._ends is None or not set(self._ends) <= self.snapshot.anchors.keys():
            self._ends = tape_check.longest_span(self.snapshot)
        if not set(self._second or ()) <= self.snapshot.anchors.keys():
            self._second = None

    def _second_panel(self, ends: tuple[int, int]) -> StepPanel:
        how = f"Measure from the middle of anchor {ends[0]} to the middle of {ends[1]}. Move neither."
        enter = self._enter_button(TYPE_IT, ends)
        enter.style = "primary"
        body = [self.screen.explanation(how), self._readout()]
        return StepPanel("Another tape", body, [enter, PushButton("Never mind", partial(self._take, None))])

    def _clear_button(self) -> list[PushButton]:
        table, ask = self.workspace.table, self.screen.kit_changes.ask_to_forget_tape
        clear = PushButton("Clear the tape check", ask, icon="eraser", style="quiet")
        return [clear] if table.print_scale or table.tapes else []

    def _readout(self) -> Readout:
        points = theme.HEADING if self.screen.compact else theme.DISPLAY
        return Readout(value=self._span(), label="by the camera", points=points)

    def _enter_button(self, label: str, ends: tuple[int, int]) -> PushButton:
        hint = f"From the middle of {ends[0]} to the middle of {ends[1]}."
        if practice := self.workspace.practice:
            hint += f" The virtual tape reads {self.units.say_finely(practice.tape(ends))}."
        ask = partial(ask_length, self.shell, "What does the tape say?", hint, partial(self._taped, ends))
        return PushButton(label, ask, icon="tape-measure")

    def _gain(self) -> str:
        """Empty unless a first tape holds, and another is worth getting up for."""
        offer, now = self.snapshot.tape_offer, self.snapshot.expected_error
        if not (offer and now and self.snapshot.tapes):
            return ""
        (a, b), say = offer.between, self.units.say_finely
        return (
            f"Another tape, from {a} to {b}, would narrow the widest error bar "
            f"to {say(offer.expected_error)}. It is {say(now)} now."
        )

    def _span(self) -> str:
        ends = self._second or self._ends
        return self.units.say(tape_check.span(self.snapshot, ends)) if ends else ""

    def _take(self, ends: tuple[int, int] | None) -> None:
        self._second = ends
        self.screen.refresh()

    def _taped(self, ends: tuple[int, int], inches: Inches) -> None:
        if not set(ends) <= self.snapshot.anchors.keys():
            raise ValueError("The anchors are out of sight. Uncover them, and try again.")
        take = tape_check.taped_again if ends == self._second else tape_check.taped
        self.workspace.keep(take(self.workspace.table, self.snapshot, ends, inches, self.units))
        self._take(None)
