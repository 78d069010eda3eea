"""Teaching a die with a motion sensor which face is which."""

from functools import partial

from kivy.metrics import dp
from kivy.properties import BooleanProperty, ListProperty, NumericProperty
from kivy.uix.label import Label

from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Key, Note
from firmware_bridge import Replied
from firmware_bridge.die_protocol import FACES


class DieFace(Label):
    """One triangle of a d20, with its number."""

    reach = NumericProperty(0)  # from its centre to a corner
    corners = ListProperty([0] * 6)


class FacesScreen(Page):
    face = NumericProperty(1)
    waiting = BooleanProperty(False)  # for the die's reply

    def __init__(self, shell: Shell, first_face: int = 1) -> None:
        super().__init__(shell, face=first_face)
        self.dice = self.services.dice
        self._taught = set(range(1, first_face))

    def refresh(self) -> None:
        self.ids.progress.text = f"{len(self._taught)} of {FACES} taught. Tap a number to go to it."
        self.ids.pad.clear_widgets()
        for face in range(1, FACES + 1):
            key = Key(label=str(face), action=partial(self._turn_to, face), size_hint_y=1)
            key.font_size = dp(theme.HEADING)
            key.chosen, key.marked = face == self.face, face in self._taught and face != self.face
            self.ids.pad.add_widget(key)

    def tick(self, now_s: float) -> None:
        if self.dice.replies:
            self._hear(self.dice.replies.pop(0))

    def teach(self) -> None:
        if self.dice.die:
            self.waiting = True
            self.dice.die.teach_face(self.face)

    def _turn_to(self, face: int) -> None:
        if not self.waiting:
            self.face = face
            self.refresh()

    def _hear(self, reply: Replied) -> None:
        self.waiting = False
        self.ids.trouble.show([Note(text=reply.problem, icon="alert-outline")] if reply.problem else [])
        if reply.untaught_face:
            self._taught.discard(reply.untaught_face)
            self._turn_to(reply.untaught_face)
        elif reply.problem:
            return
        elif reply.command.startswith("MODE"):
            self.shell.back()
            self.shell.toast("The die now reads its upper face. Throw it to check.", "check")
        else:
            self._taught.add(self.face)
            self._move_on()

    def _move_on(self) -> None:
        if left := set(range(1, FACES + 1)) - self._taught:
            self._turn_to(min(left, key=lambda face: (face - self.face) % FACES))
        elif self.dice.die:
            self.waiting = True
            self.dice.die.set_mode("faces")


load_layout(__file__)
