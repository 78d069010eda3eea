"""Teaching the app a hobby die: roll it, and tap what it showed."""

from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Key, Note
from companion.ui.widgets.fields import Segments
from firmware_bridge import Lesson, Port, Status
from firmware_bridge.lesson import HOBBY_BAUD

SIDES = (4, 6, 8, 10, 12, 20)
BAUDS = (9600, 19200, 38400, 57600, 115200)
LINES_SHOWN = 12


class LessonScreen(Page):
    def __init__(self, shell: Shell, port: Port) -> None:
        super().__init__(shell)
        self.services.dice.use(None)  # it may hold this very port
        self._port, self._baud, self._sides = port, HOBBY_BAUD, 20
        self._lesson = Lesson(port)
        self._slip = ""
        self._shown: tuple[Status, tuple[str, ...]] | None = None

    def refresh(self) -> None:
        self.ids.pad.cols = {4: 2, 6: 3, 8: 4, 12: 4}.get(self._sides, 5)
        self.ids.pad.clear_widgets()
        for face in range(1, self._sides + 1):
            key = Key(label=str(face), action=partial(self._confirm, face), size_hint_y=1)
            key.font_size = dp(theme.HEADING)
            self.ids.pad.add_widget(key)
        self.ids.options.label = f"d{self._sides}, {self._baud} baud"
        self._draw()

    def tick(self, now_s: float) -> None:
        if self._shown != (self._lesson.status, self._lesson.heard):
            self._draw()

    def unsaved(self) -> str:
        return (
            "The die is not learned yet, and your rolls so far are not kept."
            if self._lesson.confirmed
            else ""
        )

    def leave(self) -> None:
        self._lesson.close()
        self.services.dice.use(self.services.settings.die)

    def open_options(self) -> None:
        sides = Segments("Faces", [(n, f"d{n}") for n in SIDES], self._sides)
        baud = Segments(
            "Speed", [(n, str(n)) for n in BAUDS], self._baud, "The number in its Serial.begin()."
        )

        def changed(*_: Widget) -> None:
            self._lesson.close()
            self._baud, self._sides, self._slip = baud.value, sides.value, ""
            self._lesson = Lesson(self._port, self._baud, self._sides)
            self.refresh()

        sides.bind(value=changed)
        baud.bind(value=changed)
        warning = Note(text="A change here starts the lesson again.", icon="restart")
        self.shell.open_sheet("Your die", sides, baud, *([warning] if self._lesson.confirmed else []))

    def _confirm(self, face: int) -> None:
        try:
            paired, self._slip = self._lesson.confirm(face), ""
        except ValueError as slip:
            paired, self._slip = None, str(slip)
        if paired is None:
            self._draw()
            return
        self.services.change_settings(die=paired)
        self.shell.back()
        self.shell.toast("The die is learned. Try a few rolls to check it.", "check")

    def _draw(self) -> None:
        status, heard = self._shown = self._lesson.status, self._lesson.heard
        confirmed = self._lesson.confirmed
        self.ids.prompt.text = "Roll it again" if confirmed else "Roll the die"
        self.ids.progress.text = (
            f"So far: {', '.join(map(str, confirmed))}. Three different numbers are usually enough."
            if confirmed
            else "The app learns to read it from a few rolls. It only listens, and sends the die nothing."
        )
        self.ids.heard.text = "\n".join(heard[-LINES_SHOWN:]) or "Nothing yet."
        trouble = f"{status.cause} {status.cure}" if status.cure else self._slip
        self.ids.trouble.show([Note(text=trouble, icon="alert-outline")] if trouble else [])


load_layout(__file__)
