"""The first step: which camera?"""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from kivy.properties import BooleanProperty, NumericProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion.core.tracking import camera_label
from companion.games.wording import counted
from companion.phones.names import phone_named
from companion.storage.settings import MAX_SOURCE_CHARACTERS
from companion.tracking.camera_limit import MOST_CAMERAS
from companion.tracking.frames import SourceError
from companion.tracking.sources.opening import list_cameras, webcam_of
from companion.tracking.sources.picture_sizes import (
    BEST,
    NAMED_SIZES,
    SizePx,
    falls_short,
    say_pixels,
    size_name,
)
from companion.tracking.sources.webcams import PI_MODULE_ADDRESS, PI_MODULE_COMMAND, on_a_pi
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens.phones.screen import PhoneScreen
from companion.ui.screens.planner.screen import PlannerScreen
from companion.ui.screens.setup.camera_controls import cameras_to_come
from companion.ui.screens.setup.pictures import CameraPicture
from companion.ui.screens.setup.previews import CameraPreview
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Note, PushButton, Row, Tappable, Text
from companion.ui.widgets.fields import Segments, TextField

MOST_PREVIEWS = 6  # further cameras are listed by name alone
LIST_AGAIN_S = 2.0
PHONE_ADDRESS = "192.168.1.20:8080"  # as an example


class CameraTile(Tappable, BoxLayout):
    detail = StringProperty()
    chosen = BooleanProperty(False)
    picture_dp = NumericProperty(200)

    def __init__(self, label: str, action: Callable[[], object], icon: str, **properties: object) -> None:
        super().__init__(label=label, action=action, **properties)
        self.picture = CameraPicture(icon)
        self.ids.picture.add_widget(self.picture)


class CameraScreen(Page):
    """`then` hears whether the virtual table was picked. Picking it leaves the chosen camera alone."""

    def __init__(self, shell: Shell, then: Callable[[bool], object], *, adding: bool = False) -> None:
        super().__init__(shell)
        self._then, self._adding = then, adding
        self.ids.bar.title = "Add which camera?" if adding else "Which camera?"
        self._names: list[str] = []
        self._previews: dict[str, CameraPreview] = {}
        self._tiles: dict[str, CameraTile] = {}
        self._listed_s = 0.0

    def refresh(self) -> None:
        self.services.tracking.release()  # most cameras serve one reader at a time
        self.services.cameras_lent = True
        self._names, self._listed_s = self._on_offer(), self.services.clock()
        for name in self._previews.keys() - self._names[:MOST_PREVIEWS]:
            self._previews.pop(name).close()
        for name in set(self._names[:MOST_PREVIEWS]) - self._previews.keys():
            self._previews[name] = CameraPreview(
                name, self.services.open_source, self.services.camera_size_px
            )
        tile = partial(CameraTile, picture_dp=180 if not self.compact else 100 if self._names else 48)
        chosen = () if self._adding else self.services.cameras
        self._tiles = {
            n: tile(n, partial(self._choose, n), "webcam", chosen=n in chosen) for n in self._names
        }
        phone = tile(
            "Use a phone", self._pair_phone, "cellphone-wireless", chosen=any(map(phone_named, chosen))
        )
        phone.detail = "Scan a code. Nothing to install."
        virtual = tile("Practise on the virtual table", partial(self._go, True), "table-furniture")
        virtual.detail = "Try every step. Nothing is saved."
        kit = tile("Plan and print the kit", self._plan, "printer")
        kit.detail = "No markers yet? Start here."
        module = tile("The Pi’s camera module", self._ask_for_module, "raspberry-pi")
        module.detail = "It takes one command"
        beginnings = [] if self._adding else [kit, virtual]
        self.ids.tiles.show([*self._tiles.values(), *[module] * on_a_pi(), phone, *beginnings])
        self.ids.advice.text = self._advice()
        without = PushButton("Play without a camera", self._ask_to_forget, icon="webcam-off", style="quiet")
        size = PushButton(
            "Picture size", self._ask_size, icon="aspect-ratio", note=self._size_name(), style="quiet"
        )
        stream = PushButton("A network camera", self._ask_for_stream, icon="cctv", style="quiet")
        self.ids.more.show([stream, *[size] * bool(self._names), *[without] * bool(chosen)])

    def tick(self, now_s: float) -> None:
        if now_s - self._listed_s > LIST_AGAIN_S and not self.shell.sheet:
            self._listed_s = now_s
            if self._on_offer() != self._names:
                self.refresh()
        for name, preview in self._previews.items():
            tile = self._tiles[name]
            tile.detail = preview.trouble or self._say_arriving(preview.size_px)
            tile.picture.show(preview.pixels)  # after the size, which the preview's thread sets last

    def leave(self) -> None:
        self.services.cameras_lent = False
        while self._previews:
            self._previews.popitem()[1].close()

    def _on_offer(self) -> list[str]:
        taken = self.services.cameras if self._adding else ()
        return [camera.name for camera in list_cameras() if camera.name not in taken]

    def _advice(self) -> str:
        if self._adding:
            return "It must see three anchors, and two of those must be in another camera’s view too."
        if self._names:
            return "Tap the one that looks at your table."
        return "Use a phone, or plug in a webcam and it will appear here."

    def _size_name(self) -> str:
        asked = self.services.camera_size_px
        return size_name(asked) if asked else BEST.title()

    def _say_arriving(self, size_px: SizePx) -> str:
        if not all(size_px):
            return "Opening…"
        asked = self.services.camera_size_px
        short = f", less than {self._size_name()}" if asked and falls_short(size_px, asked) else ""
        return say_pixels(size_px) + short

    def _ask_size(self) -> None:
        def choose(_: object, name: str) -> None:
            self.services.change_settings(camera_size=name)
            self.shell.close_sheet()
            self.leave()  # so that each preview opens afresh
            self.refresh()

        choices = [(BEST, BEST.title()), *((name, name) for name in NAMED_SIZES)]
        current = next((key for key, label in choices if label == self._size_name()), "")
        sizes = Segments("", choices, current)
        sizes.bind(value=choose)
        why = (
            "Best is the largest that a webcam gives at a good pace. It reads smaller markers from further "
            "away. Choose less if this computer lags."
        )
        self.shell.open_sheet("Picture size", Text(text=why, ink=theme.MUTED), sizes)

    def _choose(self, camera: str) -> None:
        in_use = self.services.cameras
        if self._adding and camera in in_use:
            label = camera_label(in_use.index(camera))
            self.shell.tell(f"That is {label} already", "Pick another camera, or use another phone.")
        elif self._adding or camera in in_use:
            self._use(*dict.fromkeys([*in_use, camera]))
        elif len(in_use) > 1 or (in_use and self._may_be_a_second(camera)):
            self._ask_how(camera, in_use)
        else:
            self._use(camera)

    def _may_be_a_second(self, camera: str) -> bool:
        """Otherwise it takes the place of the one in use."""
        first = self.services.phones.phones.get(self.services.camera)
        return bool(cameras_to_come(self.services) or (phone_named(camera) and first and first.is_sending))

    def _ask_how(self, camera: str, in_use: tuple[str, ...]) -> None:
        add = PushButton("Add this one too", partial(self._use, *in_use, camera), style="primary")
        if len(in_use) >= MOST_CAMERAS:
            add.disabled, add.detail = True, f"The limit is {MOST_CAMERAS}"
        alone = PushButton("Use only this one", partial(self._use, camera))
        self.shell.open_sheet(f"You already use {counted(len(in_use), 'camera')}", add, alone)

    def _use(self, *cameras: str) -> None:
        self.services.use_cameras(cameras)
        self._go(False)

    def _go(self, practice: bool) -> None:
        self.leave()
        self._then(practice)

    def _ask_to_forget(self) -> None:
        cameras = counted(len(self.services.cameras), "camera")
        words = Text(text=f"The app forgets your {cameras}, and any address that you typed. Your toys stay.")
        keep = PushButton("Cancel", self.shell.close_sheet, centred=True)
        forget = PushButton("Forget", self.shell.closing_sheet(self._forget), style="primary", centred=True)
        self.shell.open_sheet("Play without a camera?", words, footer=[keep, forget])

    def _forget(self) -> None:
        self.services.use_cameras(())
        self.shell.home()

    def _plan(self) -> None:
        chosen = self.services.camera
        seen = [(n, p.size_px) for n, p in self._previews.items() if all(p.size_px) and chosen in ("", n)]
        self.leave()
        self.shell.push(PlannerScreen(self.shell, max(seen, key=lambda each: max(each[1]), default=None)))

    def _pair_phone(self) -> None:
        self.leave()
        self.shell.push(PhoneScreen(self.shell, self._choose))

    def _ask_for_stream(self) -> None:
        current = "" if self._adding else self.services.camera
        try:
            self._check_address(current)
        except SourceError:  # a webcam, plugged in or not
            current = ""
        how = "Type the address that the camera, or a phone’s webcam app, shows."
        self._ask_address("The stream’s address", how, current)

    def _ask_for_module(self) -> None:
        how = "Leave this running in a terminal on the Pi, and tap Connect."
        self._ask_address("The Pi’s camera module", how, PI_MODULE_ADDRESS, PI_MODULE_COMMAND)

    def _ask_address(self, title: str, how: str, address: str, command: str = "") -> None:
        def connect(*_: object) -> None:
            try:
                self._check_address(field.text.strip())
            except SourceError as error:
                note.text, note.ink = str(error), theme.BAD
            else:
                self._choose(field.text.strip())

        field = TextField(
            text=address, hint_text=PHONE_ADDRESS, input_type="url", most_characters=MAX_SOURCE_CHARACTERS
        )
        field.bind(on_text_validate=connect)
        note = Text(text=how, ink=theme.MUTED)
        button = PushButton("Connect", connect, style="primary", centred=True, size_hint_x=0.5)
        commands = [Note(text=command, icon="console", ink=theme.ACCENT)] if command else []
        self.shell.open_sheet(title, note, *commands, Row(field, button))
        field.focus = not command  # the keyboard would cover it

    def _check_address(self, text: str) -> None:
        """Raises SourceError. It contacts nothing."""
        if not text:
            raise SourceError(f"Type the address first, such as {PHONE_ADDRESS}.")
        with closing(self.services.open_source(text)) as source:
            if webcam_of(source) or phone_named(text):  # any text could be a name, and those have tiles
                raise SourceError(f"That is not an address. One looks like {PHONE_ADDRESS}.")


load_layout(__file__)
