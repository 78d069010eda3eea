"""“Use a phone”: the code to scan, and what the phone will ask. Opening this screen starts the listening."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

from kivy.uix.widget import Widget

from companion.network.addresses import LOOPBACK
from companion.phones.names import phone_named
from companion.phones.pairing import Invitation
from companion.phones.phone import Phone
from companion.tracking.frames import SourceError
from companion.tracking.sources.picture_sizes import size_name
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.link_control import HELP_AFTER_S
from companion.ui.screens.phones.warning import STEPS, StepPicture
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Note, PushButton, Text
from companion.ui.widgets.fields import Segments
from companion.ui.widgets.qr_code import QrCode

USUAL_CAUSES = (
    "If the page does not load, put the phone on the same Wi-Fi as this computer, and not on a guest Wi-Fi. "
    "Let the app through this computer’s firewall, and switch off any VPN."
)
ONLY_HERE = "Only this computer can open that address. Join it to your home network, and come back here."
FULL = "All four phones are in use. Tap one below, and forget it."


class PhoneScreen(Page):
    """`then` hears a phone's name as a source, once it sends pictures or is picked."""

    def __init__(self, shell: Shell, then: Callable[[str], object]) -> None:
        super().__init__(shell)
        self._then, self._hub = then, self.services.phones
        self._code = QrCode()
        self.ids.code.add_widget(self._code)
        kinds = Segments("", [(kind, kind) for kind in STEPS], next(iter(STEPS)))
        kinds.bind(value=lambda _, kind: self._show_steps(kind))
        self.ids.kinds.add_widget(kinds)
        self._show_steps(kinds.value)
        self._addresses: list[str] = []
        self._problem, self._network = "", 0
        self._opened_s = self.services.clock()
        # One that is already sending, or is a camera that only drops out and comes back, is not the news.
        self._not_news = {name for name, phone in self._hub.phones.items() if phone.is_sending}
        self._not_news |= self._hub.in_use
        self._invitation: Invitation | None = None
        self._shown: object = None
        self._invite()

    def refresh(self) -> None:
        self._shown, invitation = self._key(), self._invitation
        address = self._address
        self.ids.url.text = f"{address}#{invitation.secret}" if invitation and address else ""
        if self.ids.url.text:
            self._code.show(self.ids.url.text)
        self.ids.heading.text = self._heading()
        self.ids.notes.show(self._notes())
        buttons = [self._button_for(self._hub.phones[name]) for name in self._hub.pairing.paired]
        if len(self._addresses) > 1:
            detail = "If this one does not load"
            buttons.append(PushButton("Other address", self._next_address, icon="lan", detail=detail))
        self.ids.buttons.show(buttons)

    def tick(self, now_s: float) -> None:
        sending = {name for name, phone in self._hub.phones.items() if phone.is_sending}
        taken_as = self._invitation and self._invitation.taken_as
        if news := sending & {taken_as} if taken_as else sending - self._not_news:
            self._use(min(news))
        elif self._key() != self._shown:
            self.refresh()

    def leave(self) -> None:
        self._hub.withdraw_invitation()

    @property
    def _address(self) -> str:
        return self._addresses[self._network % len(self._addresses)] if self._addresses else ""

    @property
    def _is_overdue(self) -> bool:
        return self.services.clock() > self._opened_s + HELP_AFTER_S

    def _key(self) -> object:
        states = [_state_of(self._hub.phones[name]) for name in self._hub.pairing.paired]
        return states, self._is_overdue, self._invitation and self._invitation.taken_as

    def _invite(self, again: str = "") -> None:
        name = again or self._hub.spare_name()
        self._invitation = self._hub.invite(name, same_phone=bool(again)) if name else None
        try:
            self._addresses, self._problem = self._hub.listen(), "" if name else FULL
        except SourceError as error:
            self._addresses, self._problem = [], str(error)

    def _heading(self) -> str:
        if not (self._invitation and self._address):
            return "There is no code to scan yet"
        if self._invitation.same_phone:
            return f"Scan this with {self._invitation.name}"
        return "Scan this with the phone’s camera"

    def _notes(self) -> list[Widget]:
        invitation = self._invitation
        if self._problem or not invitation:
            return [Note(text=self._problem, icon="wifi-alert")]
        if invitation.taken_as:
            joined = f"{invitation.taken_as} has joined. Allow its page to use the camera."
            return [Note(text=joined, icon="cellphone-check", ink=theme.GOOD)]
        notes = []
        if invitation.name in self._hub.pairing.paired and not invitation.same_phone:
            notes.append(
                Note(text=f"Four phones are paired. A new one takes the place of {invitation.name}.")
            )
        if urlsplit(self._address).hostname == LOOPBACK:
            notes.append(Note(text=ONLY_HERE, icon="wifi-alert"))
        elif self._is_overdue:
            notes.append(Note(text=USUAL_CAUSES, icon="wifi-alert"))
        return notes

    def _show_steps(self, kind: str) -> None:
        self.ids.steps.show(StepPicture(number, step) for number, step in enumerate(STEPS[kind], start=1))
        self.ids.taps.text = "Tap " + ", then ".join(f"“{step.tap}”" for step in STEPS[kind]) + "."

    def _button_for(self, phone: Phone) -> PushButton:
        icon, tint = ("cellphone-check", theme.GOOD) if phone.is_sending else ("cellphone-off", theme.MUTED)
        return PushButton(
            phone.name, partial(self._offer, phone), icon=icon, tint=tint, detail=_state_of(phone)
        )

    def _offer(self, phone: Phone) -> None:
        name, closing = phone.name, self.shell.closing_sheet
        words = (
            "It is sending pictures." if phone.is_sending else "Open its page again, and it needs no code."
        )
        loses = "stops being one of your cameras" if name in self.services.cameras else "can send nothing"
        self.shell.open_sheet(
            name,
            Text(text=words, ink=theme.MUTED),
            PushButton("Use it", closing(partial(self._use, name)), icon="check", style="primary"),
            PushButton(
                "Show its code",
                closing(partial(self._invite_afresh, name)),
                icon="qrcode",
                detail="If its page is lost, or this computer’s address has changed",
            ),
            PushButton(
                "Forget it",
                closing(partial(self._forget, name)),
                icon="delete",
                tint=theme.BAD,
                detail=f"It {loses} until it scans a new code",
            ),
        )

    def _invite_afresh(self, again: str = "") -> None:
        self._invite(again)
        self.refresh()

    def _forget(self, name: str) -> None:
        self._hub.forget(name)
        if name in self.services.cameras:
            saved = self.services.settings.cameras  # not those that --camera names for this run only
            self.services.use_cameras([each for each in saved if (phone_named(each) or each) != name])
        self._not_news.discard(name)
        self._invite_afresh()

    def _next_address(self) -> None:
        self._network += 1
        self.refresh()

    def _use(self, name: str) -> None:
        self.shell.back()
        self._then(name)


def _state_of(phone: Phone) -> str:
    if not (phone.is_sending and (size_px := phone.size_px)):
        return "Not sending"
    return f"Sending {size_name(size_px)}" + (f", battery {b.level:.0%}" if (b := phone.battery) else "")


load_layout(__file__)
