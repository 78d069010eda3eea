"""The web server, on a thread of its own. It serves tablets and audiences, and no files."""

import asyncio
import logging
import socket
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from aiohttp import web
from pydantic import ValidationError

from companion.link.audience import Audience
from companion.link.connection import Connection, SocketConnection, check_origin
from companion.link.messages import MOST_MESSAGE_BYTES, CloseCode, TabletHello
from companion.link.pages import tablet_page
from companion.link.polling import LongPolling
from companion.link.tablet import ScreenState, Tablet, TabletInput
from companion.network.secret import is_secret, new_secret
from companion.network.waiting_room import WaitingRoom
from companion.network.web_thread import PARTING_S, WebThread
from companion.ui.link_control import MOST_TABLETS

HELLO_S = 5.0
MOST_NAMES = 64
MOST_WAITING_INPUT = 10_000


class Server:
    """Its public side is for the app's thread."""

    def __init__(self, listener: socket.socket, audiences: Sequence[Audience[Any]] = ()) -> None:
        self._audiences = audiences
        self.host, self.port = listener.getsockname()[:2]
        self.secret = new_secret()
        self.tablets: tuple[Tablet, ...] = ()  # in the order in which they first came
        self.heard: deque[tuple[Tablet, TabletInput]] = deque(maxlen=MOST_WAITING_INPUT)
        self._names: list[str] = []
        self._waiting = WaitingRoom()
        self._polling = LongPolling(self._waiting, self._paired, self._seat)
        app = web.Application(client_max_size=MOST_MESSAGE_BYTES)
        app.add_routes(
            [web.get("/", tablet_page().send), web.get("/link", self._connect), *self._polling.routes()]
        )
        app.add_routes(audience.route(self._waiting) for audience in audiences)
        self._web = WebThread("link", listener, app, self._waiting, self._part)
        self._web.start()

    def show(self, showing: ScreenState, tablets: tuple[Tablet, ...]) -> None:
        for tablet in tablets:
            self._web.call(partial(tablet.show, showing))

    def give(self, tablet: Tablet, name: str, data: bytes) -> None:
        self._web.call(partial(tablet.give, name, data))

    def revoke(self) -> None:
        self.secret = new_secret()
        self._web.call(partial(self._dismiss_all, CloseCode.NOT_PAIRED))

    def close(self) -> None:
        for audience in self._audiences:
            audience.close()
        self._web.close()

    async def _part(self) -> None:
        self._dismiss_all(CloseCode.STOPPED)
        await self._polling.finish()

    def _dismiss_all(self, why: CloseCode) -> None:
        for tablet in self.tablets:
            tablet.dismiss(why)
        self.tablets, self._names = (), []

    async def _connect(self, request: web.Request) -> web.StreamResponse:
        check_origin(request)
        socket = web.WebSocketResponse(max_msg_size=MOST_MESSAGE_BYTES, compress=False, timeout=PARTING_S)
        await socket.prepare(request)
        connection, why = SocketConnection(socket), CloseCode.SILENT
        with suppress(TimeoutError, ConnectionError):
            async with asyncio.timeout(HELLO_S):  # in all, however many pings come meanwhile
                first = await connection.receive(HELLO_S)
            if hello := self._paired(first or ""):
                self._waiting.let_in(request.transport)
            why = await self._seat(connection, hello) if hello else CloseCode.NOT_PAIRED
        with suppress(TimeoutError):
            async with asyncio.timeout(PARTING_S):
                await socket.close(code=why)
        return socket

    def _paired(self, first_message: str | bytes) -> TabletHello | None:
        """The secret comes in the first message, so it is in no request line for anything to log."""
        with suppress(ValidationError):
            hello = TabletHello.model_validate_json(first_message)
            if is_secret(hello.secret, self.secret):
                return hello
        return None

    async def _seat(self, connection: Connection, hello: TabletHello) -> CloseCode:
        if self._web.closing.is_set():
            return CloseCode.STOPPED
        others = [tablet for tablet in self.tablets if tablet.name != hello.name]
        if len(others) >= MOST_TABLETS:
            return CloseCode.FULL
        for before_it_slept in set(self.tablets) - set(others):
            before_it_slept.dismiss(CloseCode.REPLACED)
        if hello.name not in self._names:
            kept = self._names if len(self._names) < MOST_NAMES else [tablet.name for tablet in others]
            self._names = [*kept, hello.name]
        tablet = Tablet(connection, hello, lambda *heard: self.heard.append(heard))
        self.tablets = tuple(sorted([*others, tablet], key=lambda each: self._names.index(each.name)))
        try:
            return await tablet.attend()
        except Exception:
            logging.getLogger(__name__).exception("Unexpected error in the link")
            return CloseCode.SILENT
        finally:
            self.tablets = tuple(each for each in self.tablets if each is not tablet)
