"""Joins the shell to the server. Everything here runs on the app's thread."""

import errno
from collections.abc import Callable
from dataclasses import asdict
from ipaddress import ip_address

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.input import MotionEvent

from companion.link.audio import TabletAudio
from companion.link.feed import Feed
from companion.link.messages import Touched
from companion.link.offscreen import TABLET_DEVICE, OffscreenShell
from companion.link.remote_input import RemoteInput
from companion.link.server import Server
from companion.link.tablet import ScreenState, Tablet
from companion.link.uploads import Upload
from companion.network.addresses import Address, hosts_for, local_name
from companion.ui.error_handler import catch_errors
from companion.ui.link_control import HELP_AFTER_S, ONLY_HERE, USUAL_CAUSES, LinkProblem, LinkStatus
from companion.ui.shell import Shell
from companion.ui.widgets.fields import TextField
from companion.ui.widgets.upload import UploadButton

GIVE_BACK_AFTER_S = 20.0  # with no tablet for this long, the app fits the native window again


class TabletLink:
    """The `Link` that the screens see, and the `Files` that sends each file to whoever asked for it."""

    def __init__(
        self,
        shell: Shell,
        address: Address,
        *,
        seen: bool,
        announce: Callable[[str], object],
        advise: Callable[[str], object],
    ) -> None:
        self.can_stop = seen
        self._shell, self._address, self._seen = shell, address, seen
        self._announce, self._advise = announce, advise
        self._files_here, self._clock = shell.services.files, shell.services.clock
        self._server: Server | None = None
        self._feed = Feed(shell.services)
        self._offscreen: OffscreenShell | None = None
        self._input: RemoteInput | None = None
        self._tablets: tuple[Tablet, ...] = ()
        self._last_used: Tablet | None = None
        self._hosts: list[str] = []
        self._name = self._advice = ""
        self._help_at_s: float | None = None
        self._attended_s = 0.0
        self._poll = Clock.create_trigger(catch_errors(self._tick), 0, interval=True)

    @property
    def secret(self) -> str:
        return self._server.secret if self._server else ""

    @property
    def secrets(self) -> tuple[str, ...]:
        return self.secret, self._feed.audience.secret

    @property
    def status(self) -> LinkStatus:
        if self._server is None:
            return LinkStatus()
        # A browser keeps what follows the # to itself.
        port, feed = self._server.port, self._feed.audience
        return LinkStatus(
            tuple(f"http://{host}:{port}/#{self.secret}" for host in self._hosts),
            len(self._server.tablets),
            self._advice,
            self._name and f"http://{self._name}:{port}/#{self.secret}",
            feed.secret and f"http://{self._hosts[0]}:{port}{feed.path}?secret={feed.secret}",
        )

    @property
    def speech(self) -> TabletAudio | None:
        return next((tablet.audio for tablet in self._tablets if tablet.audio.can_speak), None)

    @property
    def speaker(self) -> Callable[[str], None] | None:
        """The tablet that speaks, if it can."""
        audios = (self.speech, *(tablet.audio for tablet in self._tablets))
        return next((audio.play for audio in audios if audio and audio.can_play), None)

    def start(self) -> None:
        if self._server:
            return
        try:
            self._feed = Feed(self._shell.services)
            self._server = Server(self._address.listen(), [self._feed.audience])
        except (OSError, TypeError) as error:  # TypeError is how sockets refuse a host that is no name at all
            raise LinkProblem(_cure(self._address, error)) from error
        EventLoop.window.bind(on_draw=self._send_picture, on_touch_down=self._note_touch)
        self._poll()
        self._invite(self._server)

    def start_feed(self) -> None:
        if self._server is None:
            self.start()
            self._help_at_s = None  # no tablet is expected
        if not self.status.feed_url:
            self._feed.start()
            self._advise(f"Live feed: {self.status.feed_url}")

    def stop_feed(self) -> None:
        self._feed.revoke()

    def revoke(self) -> None:
        if self._server:
            self._server.revoke()
            self._invite(self._server)

    def stop(self) -> None:
        """The window is given back by the next tick, as this may be the middle of a touch."""
        if server := self._server:
            self._server, self._tablets = None, ()
            self._feed.stop()
            server.close()
            EventLoop.window.unbind(on_draw=self._send_picture, on_touch_down=self._note_touch)

    def close(self) -> None:
        self.stop()
        self._poll.cancel()

    def offer(self, name: str, data: bytes) -> str:
        if self._server is None or self._last_used not in self._server.tablets:
            return self._files_here.offer(name, data)
        self._server.give(self._last_used, name, data)
        return f"Sent {name} to the tablet"

    def _invite(self, server: Server) -> None:
        self._hosts = hosts_for(server.host)
        self._advice = ONLY_HERE if ip_address(self._hosts[0].strip("[]")).is_loopback else ""
        self._name = "" if self._advice else local_name(server.host)
        self._help_at_s = self._clock() + HELP_AFTER_S
        self._announce(self.status.urls[0])
        if self._advice:
            self._advise(self._advice)

    def _tick(self) -> None:
        server, now_s = self._server, self._clock()
        if server is None:
            self._poll.cancel()
            self._give_back()
            return
        before, self._tablets = self._tablets, server.tablets
        if self._tablets:
            self._attended_s, self._help_at_s, self._advice = now_s, None, ""
            self._project(newcomers=before != self._tablets)
        elif self._seen and now_s - self._attended_s > GIVE_BACK_AFTER_S:
            self._give_back()
        if self._help_at_s is not None and now_s >= self._help_at_s:
            self._help_at_s = None
            self._advice = self._advice or USUAL_CAUSES
            others = filter(None, (*self.status.urls[1:], self.status.url_by_name))
            self._advise(" Or try ".join((USUAL_CAUSES, *others)))
        if self._input:
            self._play_input(server, self._input)

    def _project(self, *, newcomers: bool) -> None:
        screen_size = self._tablets[0].screen_size
        if self._offscreen is None:
            self._offscreen = OffscreenShell(self._shell, screen_size)
            self._input = RemoteInput(self._offscreen)
        elif self._offscreen.screen_size != screen_size:
            self._offscreen.fit(screen_size)
        self._offscreen.unread |= newcomers
        if self._offscreen.unread and any(tablet.hungry for tablet in self._tablets):
            EventLoop.window.canvas.ask_update()

    def _give_back(self) -> None:
        if self._offscreen and self._input:
            self._input.keep_only(())
            self._offscreen.give_back()
        self._offscreen = self._input = None

    def _play_input(self, server: Server, remote: RemoteInput) -> None:
        for _ in range(len(server.heard)):
            tablet, said = server.heard.popleft()
            if tablet not in server.tablets:
                continue
            self._last_used = tablet
            if isinstance(said, Touched):
                remote.touch(tablet, said)
            elif isinstance(said, Upload):
                remote.upload(said)
            else:
                remote.type(said)
        remote.keep_only(server.tablets)

    def _note_touch(self, _: object, touch: MotionEvent) -> None:
        if touch.device != TABLET_DEVICE:
            self._last_used = None

    def _send_picture(self, *_: object) -> None:
        """Before the native window is drawn, which may wait for the display."""
        if not (self._server and (offscreen := self._offscreen)):
            return
        offscreen.draw()
        if offscreen.unread and any(tablet.hungry for tablet in self._tablets):
            state = ScreenState(offscreen.picture(), _fields(offscreen), _pickers(offscreen))
            self._server.show(state, self._tablets)


def _fields(offscreen: OffscreenShell) -> list[dict[str, object]]:
    return [
        {
            "id": field.uid,
            "box": box,
            "text": field.text,
            "hint": field.hint_text,
            "most": field.most_characters,
            "words": not field.numeric and field.input_type != "url",
            "focus": field.focus,
            "stays": not field.text_validate_unfocus,
        }
        for field in offscreen.reachable(TextField)
        if (box := offscreen.visible_box(field))
    ]


def _pickers(offscreen: OffscreenShell) -> list[dict[str, object]]:
    return [
        {"box": box, **asdict(button.wanted)}
        for button in offscreen.reachable(UploadButton)
        if (box := offscreen.visible_box(button))
    ]


def _cure(address: Address, error: Exception) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return f"Another program is using port {address.port}. Choose another with --port, or leave that out."
    if number == errno.EACCES:
        return f"You are not allowed to use port {address.port}. Choose one above 1023 with --port."
    return f"This computer cannot listen on “{address.host}”. Give --host one of its own addresses, or none."
