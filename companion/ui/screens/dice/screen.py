"""The USB die's state and set-up, beside the dice tray."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens.dice import tray  # noqa: F401  (the layout uses it)
from companion.ui.screens.dice.faces import FacesScreen
from companion.ui.screens.dice.lesson import LessonScreen
from companion.ui.screens.dice.pairing import PairingScreen, port_button
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Note, PushButton, Text
from firmware_bridge import ConnectionState, Die, PairedDie, Port, Status


class DiceScreen(Page):
    def __init__(self, shell: Shell) -> None:
        self.dice = shell.services.dice
        self.dice.lent = True
        self._shown: Status | None = None
        super().__init__(shell)

    def refresh(self) -> None:
        self.dice.use(self.services.settings.die)
        self.ids.tray.follow()
        self.ids.tray.redraw()
        self._show_die()

    def leave(self) -> None:
        self.dice.lent = False

    def tick(self, now_s: float) -> None:
        self.ids.tray.follow()
        if self._shown != self._status():
            self._show_die()
        while self.dice.replies:
            reply = self.dice.replies.pop(0)
            if not reply.command.startswith("MODE"):
                continue
            if reply.untaught_face:
                self.shell.push(FacesScreen(self.shell, reply.untaught_face))
            elif reply.problem:
                self.shell.tell("The die has not changed", reply.problem)
            else:
                how = (
                    "reads its upper face"
                    if reply.command.endswith("faces")
                    else "rolls on a press or a shake"
                )
                self.shell.toast(f"The die now {how}.", "check")

    def _status(self) -> Status | None:
        return self.dice.die.status if self.dice.die else None

    def _show_die(self) -> None:
        status = self._shown = self._status()
        self.ids.icon.icon = self.dice.icon
        ready = status is not None and status.state is ConnectionState.READY
        self.ids.icon.ink = theme.GOOD if ready else theme.WARNING if status else theme.MUTED
        self.ids.state.text = self.dice.condition or "No USB die"
        self.ids.controls.show(self._controls(status))

    def _controls(self, status: Status | None) -> Iterator[Widget]:
        paired, die = self.services.settings.die, self.dice.die
        if paired is None or die is None or status is None:
            yield Text(text="With one, rolls land on screen with no tap. It is optional.", ink=theme.MUTED)
            yield self._pair_button()
            yield self._hobby_button()
            return
        if status.state is ConnectionState.READY:
            yield Text(text="Roll it, and the result lands in the tray.", ink=theme.MUTED)
        else:
            yield Note(text=f"{status.cause} {status.cure}".strip(), icon="information-outline")
        for port in status.candidates:
            yield port_button(port, partial(self._pair, replace(paired, port=port)))
        if status.state is ConnectionState.READY and paired.pattern is None:
            yield PushButton("How it rolls", partial(self._choose_mode, die), icon="gesture-tap-button")
        if status.state is ConnectionState.SILENT:
            yield self._hobby_button()
        yield PushButton("Forget this die", self._ask_to_forget, icon="link-off", style="quiet")

    def _ask_to_forget(self) -> None:
        why = "To use it again, you would pair it or teach it afresh."
        forget, keep = ("Forget it", partial(self._pair, None)), ("Keep it", self.shell.close_sheet)
        self.shell.confirm("Forget this die?", why, forget, keep, "link-off")

    def _pair_button(self) -> Widget:
        def chosen(port: Port) -> None:
            self.services.change_settings(die=PairedDie(port))
            self.shell.back()

        def begin() -> None:
            self.shell.push(PairingScreen(self.shell, "Pair a die", chosen))

        return PushButton("Pair a die", begin, icon="usb-port", detail="One that runs the d20 sketch")

    def _hobby_button(self) -> Widget:
        def chosen(port: Port) -> None:
            self.shell.back()
            self.shell.push(LessonScreen(self.shell, port))

        def begin() -> None:
            if paired := self.services.settings.die:
                self.shell.push(LessonScreen(self.shell, paired.port))
            else:
                self.shell.push(PairingScreen(self.shell, "Teach a hobby die", chosen))

        return PushButton(
            "Teach a hobby die", begin, icon="school-outline", detail="One that prints plain text"
        )

    def _pair(self, paired: PairedDie | None) -> None:
        self.services.change_settings(die=paired)
        self.refresh()

    def _choose_mode(self, die: Die) -> None:
        choices = (
            (
                "Press or shake",
                "The fairest way for a die on a cable.",
                "vibrate",
                partial(die.set_mode, "shake"),
            ),
            ("Read the upper face", "Throw it like any die.", "dice-d20", partial(die.set_mode, "faces")),
            (
                "Teach its faces again",
                "After the sensor has been moved.",
                "school-outline",
                lambda: self.shell.push(FacesScreen(self.shell)),
            ),
        )
        buttons = (
            PushButton(label, self.shell.closing_sheet(action), detail=detail, icon=icon)
            for label, detail, icon, action in choices
        )
        self.shell.open_sheet("How it rolls", *buttons)


load_layout(__file__)
