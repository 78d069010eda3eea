"""The link by long polling, for a browser whose WebSocket will not open. `polling.js` is the other end.

The hello buys a ticket. With it the page keeps one request waiting for messages, and posts its own in
batches. Requests are numbered, since a browser may repeat one by itself and no tap may count twice.
"""

import asyncio
import struct
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress

from aiohttp import web

from companion.link.connection import Connection, check_origin
from companion.link.messages import MOST_MESSAGE_BYTES, CloseCode, TabletHello
from companion.link.pages import Script
from companion.network.secret import new_secret
from companion.network.waiting_room import WaitingRoom
from companion.network.web_thread import PRIVATE

FRAME = struct.Struct(">?I")  # before each message: whether it is text, and its length
MOST_BATCH_BYTES = 256_000
GOODBYE_S = 2.0  # at most, for the page to come and hear why it was sent away


class PolledConnection:
    def __init__(self) -> None:
        self._incoming: asyncio.Queue[str | bytes | None] = asyncio.Queue()
        self._outgoing = bytearray()
        self._requests = {"send": 0, "receive": 0}
        self._why: CloseCode | None = None
        self._news, self._collected = asyncio.Event(), asyncio.Event()

    async def receive(self, patience_s: float) -> str | bytes | None:
        async with asyncio.timeout(patience_s):
            return await self._incoming.get()

    async def send(self, data: bytes) -> None:
        while len(self._outgoing) > MOST_BATCH_BYTES:
            self._collected.clear()
            await self._collected.wait()
        self._outgoing += FRAME.pack(False, len(data)) + data
        self._news.set()

    async def close(self, why: CloseCode) -> None:
        if self._why:  # it has hung up, or has been told
            return
        self._why = why
        self._collected.clear()
        self._news.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_S):
                await self._collected.wait()

    async def answer(self, verb: str, request: web.Request) -> web.Response:
        if verb == "close" or request.headers.get("X-Number") != str(self._requests[verb]):
            return self._hang_up()
        self._requests[verb] += 1
        return await (self._take(request) if verb == "send" else self._give())

    async def _take(self, request: web.Request) -> web.Response:
        if not 0 < (size := request.content_length or 0) <= MOST_BATCH_BYTES:
            return self._hang_up()
        try:
            for message in _messages(await request.content.readexactly(size)):
                self._incoming.put_nowait(message)
        except (ValueError, struct.error, EOFError, ConnectionError):
            return self._hang_up()
        return web.Response(status=204, headers=PRIVATE)

    async def _give(self) -> web.Response:
        await self._news.wait()
        self._collected.set()
        if self._why:
            return _gone(self._why)
        self._news.clear()
        batch, self._outgoing = bytes(self._outgoing), bytearray()
        return web.Response(body=batch, headers=PRIVATE)

    def _hang_up(self) -> web.Response:
        self._why = self._why or CloseCode.MISBEHAVED
        self._incoming.put_nowait(None)
        self._news.set()
        return _gone(self._why)


class LongPolling:
    """It holds nothing for a browser until that has given the secret."""

    def __init__(
        self,
        waiting: WaitingRoom,
        paired: Callable[[str | bytes], TabletHello | None],
        seat: Callable[[Connection, TabletHello], Awaitable[CloseCode]],
    ) -> None:
        self._waiting, self._paired, self._seat = waiting, paired, seat
        self._connections: dict[str, PolledConnection] = {}  # by ticket
        self._jobs: set[asyncio.Task[None]] = set()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/polling.js", Script("polling.js").send),
            web.post("/link/open", self._open),
            web.post("/link/{verb:send|receive|close}", self._answer),
        ]

    async def finish(self) -> None:
        """Once every tablet has been dismissed."""
        if self._jobs:
            await asyncio.wait(self._jobs, timeout=GOODBYE_S)

    async def _open(self, request: web.Request) -> web.Response:
        check_origin(request)
        if (hello := self._paired(await request.read())) is None:
            return _gone(CloseCode.NOT_PAIRED)
        self._waiting.let_in(request.transport)
        ticket = new_secret()
        self._connections[ticket] = PolledConnection()
        self._jobs.add(job := asyncio.create_task(self._attend(ticket, hello)))
        job.add_done_callback(self._jobs.discard)
        return web.Response(text=ticket, headers=PRIVATE)

    async def _attend(self, ticket: str, hello: TabletHello) -> None:
        connection = self._connections[ticket]
        try:
            await connection.close(await self._seat(connection, hello))
        finally:
            del self._connections[ticket]

    async def _answer(self, request: web.Request) -> web.Response:
        check_origin(request)
        if (connection := self._connections.get(request.headers.get("X-Ticket", ""))) is None:
            return _gone(CloseCode.SILENT)
        self._waiting.let_in(request.transport)
        return await connection.answer(request.match_info["verb"], request)


def _gone(why: CloseCode) -> web.Response:
    return web.Response(status=410, text=str(why.value), headers=PRIVATE)


def _messages(batch: bytes) -> Iterator[str | bytes]:
    at = 0
    while at < len(batch):
        is_text, length = FRAME.unpack_from(batch, at)
        start, at = at + FRAME.size, at + FRAME.size + length
        if length > MOST_MESSAGE_BYTES or at > len(batch):
            raise ValueError("a message is too long, or cut short")
        yield batch[start:at].decode() if is_text else batch[start:at]
