"""Read-only readers of one changing value, behind a secret of their own, by server-sent events."""

import asyncio
import logging
import socket
import sys
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from aiohttp import web

from companion.network.secret import is_secret
from companion.network.waiting_room import WaitingRoom
from companion.network.web_thread import PRIVATE

MOST_READERS = 16
LOOK_EVERY_S = 0.05
RENDER_SHARE = 0.2  # of the time, at most, since rendering takes turns with the app at the interpreter
BEAT_S = 2.0
STUCK_S = 10.0
BUFFER_BYTES = 16_000  # the system would otherwise queue megabytes of old news for a slow reader

# What is sent while nothing changes. A script hears an event, and so can tell when the beats stop.
COMMENT, EVENT = b":\n\n", b"event: beat\ndata: .\n\n"

# Any page may read it, given the secret. No cookie is involved.
HEADERS = PRIVATE | {"Access-Control-Allow-Origin": "*"}

Value = TypeVar("Value")


class Audience(Generic[Value]):
    """Each reader gets the newest value when it is ready for one, and skips the rest.

    The app's thread only leaves a value here. `render` turns it into one line of text on another thread,
    once for all readers and never for none, so a value must not change once it is published.
    """

    def __init__(self, path: str, render: Callable[[Value], str], beat: bytes = COMMENT) -> None:
        self.path, self._beat = path, beat
        self.secret = ""  # while it is closed
        self.readers = 0
        self._render = render
        self._latest: Value | None = None
        self._rendered: Value | None = None
        self._event, self._rest_until_s = b"", 0.0
        self._rendering = asyncio.Lock()

    def open(self, secret: str) -> None:
        """Readers who came with another are sent away."""
        self.secret = secret

    def close(self) -> None:
        self.secret = ""

    def publish(self, value: Value) -> None:
        self._latest = value

    def route(self, waiting: WaitingRoom) -> web.RouteDef:
        async def admit(request: web.Request) -> web.StreamResponse:
            secret = self.secret
            if not is_secret(request.query.get("secret", ""), secret):
                raise web.HTTPForbidden(headers=HEADERS, text="That address is incomplete or out of date.")
            if self.readers >= MOST_READERS:
                raise web.HTTPServiceUnavailable(headers=HEADERS, text=f"{MOST_READERS} are reading already.")
            waiting.let_in(request.transport)
            self.readers += 1
            try:
                return await self._stream(request, secret)
            finally:
                self.readers -= 1

        return web.get(self.path, admit, allow_head=False)

    async def _stream(self, request: web.Request, secret: str) -> web.StreamResponse:
        response = web.StreamResponse(headers=HEADERS | {"Content-Type": "text/event-stream"})
        response.force_close()
        if (transport := request.transport) is None:
            return response
        sent, sent_s = b"", time.monotonic()
        try:
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, BUFFER_BYTES)
            transport.set_write_buffer_limits(sys.maxsize)  # no write waits: the loop looks for itself
            await response.prepare(request)
            while self.secret == secret and not transport.is_closing():
                event, quiet_s = await self._newest(), time.monotonic() - sent_s
                if transport.get_write_buffer_size():
                    if quiet_s > STUCK_S:
                        transport.abort()
                elif event != sent or quiet_s > BEAT_S:
                    await response.write(event if event != sent else self._beat)
                    sent, sent_s = event, time.monotonic()
                await asyncio.sleep(LOOK_EVERY_S)
        except OSError:
            transport.abort()
        return response

    async def _newest(self) -> bytes:
        async with self._rendering:
            value, began_s = self._latest, time.monotonic()
            if value is not None and value != self._rendered and began_s >= self._rest_until_s:
                self._rendered = value
                try:
                    self._event = f"data: {await asyncio.to_thread(self._render, value)}\n\n".encode()
                except Exception:
                    logging.getLogger(__name__).exception("Unexpected error in %s", self.path)
                self._rest_until_s = began_s + (time.monotonic() - began_s) / RENDER_SHARE
            return self._event
