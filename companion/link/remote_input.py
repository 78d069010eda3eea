"""Plays the tablets' touches, typing and files into the app."""

from collections.abc import Collection
from itertools import count

from kivy.base import EventLoop
from kivy.input import MotionEvent

from companion.link.messages import Touched, Typed
from companion.link.offscreen import TABLET_DEVICE, OffscreenShell
from companion.link.tablet import Tablet
from companion.link.uploads import Upload
from companion.ui.double_tap import BOUNCE_S
from companion.ui.shell import PICTURE_AGE_S, Shell
from companion.ui.widgets.fields import TextField
from companion.ui.widgets.upload import UploadButton

MOST_FINGERS = 10  # of one tablet
NOWHERE = -10.0, -10.0


class RemoteTouch(MotionEvent):
    """Placed by shares of the shell, from its top left."""

    _numbers = count()

    def __init__(self, shell: Shell, at: tuple[float, float]) -> None:
        self._shell = shell
        super().__init__(TABLET_DEVICE, next(self._numbers), at, is_touch=True, type_id="touch")

    def depack(self, at: tuple[float, float]) -> None:
        self.sx, self.sy = at[0], 1 - at[1]
        self.profile = ["pos"]
        super().depack(at)

    def to_absolute_pos(self, x: float, y: float, *_: object) -> tuple[float, float]:
        return x * self._shell.width, y * self._shell.height


class RemoteInput:
    """Dispatches at once: Kivy's queue would start a quick drag wherever it had got to by the next frame."""

    def __init__(self, offscreen: OffscreenShell) -> None:
        self._offscreen = offscreen
        self._down: dict[tuple[Tablet, int], RemoteTouch] = {}
        self._last_opened: tuple[Tablet, float] | None = None  # who changed the screen or the sheet, and when

    def touch(self, tablet: Tablet, touched: Touched) -> None:
        key, at = (tablet, touched.finger), (touched.x, touched.y)
        if touched.kind in ("down", "cancel"):
            self._cancel(key)
        if touched.kind == "down" and self._is_behind_another(tablet):
            return
        shell = self._offscreen.shell
        layer = shell.sheet or shell.screen
        if touched.kind == "down" and sum(owner is tablet for owner, _ in self._down) < MOST_FINGERS:
            self._down[key] = RemoteTouch(shell, at)
            self._down[key].ud[PICTURE_AGE_S] = tablet.picture_age_s
            EventLoop.post_dispatch_input("begin", self._down[key])
        elif touched.kind == "move" and key in self._down:
            self._down[key].move(at)
            EventLoop.post_dispatch_input("update", self._down[key])
        elif touched.kind == "up" and key in self._down:
            _lift(self._down.pop(key), at)
        if (shell.sheet or shell.screen) is not layer:
            self._last_opened = tablet, shell.services.clock()

    def type(self, typed: Typed) -> None:
        field = next((each for each in self._offscreen.reachable(TextField) if each.uid == typed.field), None)
        if field is None:
            return
        if typed.kind == "text":
            field.focus = True
            field.text = "".join(filter(str.isprintable, typed.text))[: field.most_characters]
        elif typed.kind == "enter":
            field.enter()
        else:
            field.focus = False

    def upload(self, upload: Upload) -> None:
        shell = self._offscreen.shell
        name = "".join(filter(str.isprintable, upload.name))
        if button := next((w for w in shell.screen.walk(restrict=True) if isinstance(w, UploadButton)), None):
            button.received(name, upload.data)
        else:
            shell.toast(f"{name} was not read, as this screen takes no file.")

    def keep_only(self, tablets: Collection[Tablet]) -> None:
        for key in [key for key in self._down if key[0] not in tablets]:
            self._cancel(key)

    def _is_behind_another(self, tablet: Tablet) -> bool:
        """Whether its player is still looking at what another tablet has just put away."""
        if self._last_opened is None or self._last_opened[0] is tablet:
            return False
        looked_s = self._offscreen.shell.services.clock() - BOUNCE_S - tablet.picture_age_s
        return looked_s < self._last_opened[1]

    def _cancel(self, key: tuple[Tablet, int]) -> None:
        """Kivy cannot cancel a touch, but a finger that lifts far from its button does not press it."""
        if finger := self._down.pop(key, None):
            _lift(finger, NOWHERE)


def _lift(finger: RemoteTouch, at: tuple[float, float]) -> None:
    finger.move(at)
    finger.update_time_end()
    EventLoop.post_dispatch_input("end", finger)
