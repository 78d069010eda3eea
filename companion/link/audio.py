"""One tablet's voice and sounds. `audio.js` is the other end."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from companion.link.messages import Audible, packed
from companion.ui.sounds import tune_file

OUT_OF_TOUCH_S = 2.0  # four missed beats
# A browser does not always say when a line has ended.
START_S, SLOWEST_CHARACTERS_A_SECOND = 2.0, 8


class TabletAudio:
    """A `Speech`. It is made and fed on the server's thread, and used from the app's."""

    def __init__(self) -> None:
        self.audible = Audible()
        self.heard_s = time.monotonic()  # when the tablet last sent anything
        self.said = 0  # the last line that it has finished
        self._line, self._give_up_s = 0, 0.0
        self._loop = asyncio.get_running_loop()
        self._waiting: dict[str, bytes] = {}  # the newest line and the newest sound
        self._fresh = asyncio.Event()

    @property
    def can_speak(self) -> bool:
        return self.audible.speech and self._in_touch

    @property
    def can_play(self) -> bool:
        return self.audible.sounds and self._in_touch

    @property
    def speaking(self) -> bool:
        return self.said != self._line and time.monotonic() < self._give_up_s

    def say(self, text: str) -> None:
        self._line += 1
        self._give_up_s = time.monotonic() + START_S + len(text) / SLOWEST_CHARACTERS_A_SECOND
        self._post("speech", packed("say", line=self._line, text=text))

    def stop(self) -> None:
        self._give_up_s = 0.0
        self._post("speech", packed("hush"))

    def play(self, kind: str) -> None:
        self._post("sound", packed("sound", tune_file(kind)))

    async def deliver(self, send: Callable[[bytes], Awaitable[None]]) -> None:
        while await self._fresh.wait():
            self._fresh.clear()
            while self._waiting:
                await send(self._waiting.popitem()[1])

    @property
    def _in_touch(self) -> bool:
        return time.monotonic() - self.heard_s < OUT_OF_TOUCH_S

    def _post(self, channel: str, message: bytes) -> None:
        def post() -> None:
            self._waiting[channel] = message
            self._fresh.set()

        if not self._loop.is_closed():  # the link may be switched off in the middle of a line
            self._loop.call_soon_threadsafe(post)
