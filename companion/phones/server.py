"""The HTTPS server, on a thread of its own. It serves one page, and takes paired phones' pictures."""

import asyncio
import logging
import socket
import ssl
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import asdict
from http import HTTPStatus
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from companion.network.page import WebPage
from companion.network.web_thread import WebThread
from companion.phones.door import TlsDoor
from companion.phones.pairing import Pairing
from companion.phones.phone import Phone
from companion.phones.rate_limit import BYTES_A_SECOND, PIXELS_A_SECOND, UPDATES_A_SECOND, RateLimit
from companion.phones.updates import (
    MOST_HEADER_BYTES,
    MOST_UPDATE_BYTES,
    TILE_PX,
    Refusal,
    Update,
    decode_sheet,
    parse_update,
)

SCRIPTS = ("changes.js", "sender.js", "camera.js", "view.js", "page.js")
LONGEST_UPLOAD_S = 30.0
MOST_PAGES = 16  # that are remembered as having been replaced


def _page() -> WebPage:
    html, *scripts = (Path(__file__).with_name(name).read_text("utf-8") for name in ("page.html", *SCRIPTS))
    return WebPage(html, "\n".join(['"use strict";', *scripts]))


class _Line:
    """One phone's share of the server: one page, one connection and one update at a time."""

    def __init__(self, phone: Phone, clock: Callable[[], float]) -> None:
        self.phone, self.turn = phone, asyncio.Lock()
        self.updates, self.bytes, self.pixels = (
            RateLimit(rate, clock) for rate in (UPDATES_A_SECOND, BYTES_A_SECOND, PIXELS_A_SECOND)
        )
        self._pages: deque[str] = deque(maxlen=MOST_PAGES)
        self._transport: asyncio.Transport | None = None

    def connect(self, page: str, transport: asyncio.Transport) -> bool:
        """True for a new page, which replaces the one before. Raises Refusal for one that was replaced."""
        is_new = page not in self._pages
        if is_new:
            self._pages.append(page)
        elif page != self._pages[-1]:
            raise Refusal(HTTPStatus.CONFLICT, "This phone’s page has been opened somewhere else.")
        if self._transport and self._transport is not transport:
            self._transport.abort()  # it may be stuck in an upload that lost its Wi-Fi
        self._transport = transport
        return is_new


class PhoneServer:
    def __init__(
        self,
        listener: socket.socket,
        context: ssl.SSLContext,
        pairing: Pairing,
        phones: Mapping[str, Phone],
        clock: Callable[[], float],
    ) -> None:
        self.host, self.port = listener.getsockname()[:2]
        self._pairing, self._door = pairing, TlsDoor(context)
        self._lines = {name: _Line(phone, clock) for name, phone in phones.items()}
        app = web.Application()
        app.add_routes([web.get("/", _page().send), web.post("/picture", self._answer)])
        self._web = WebThread("phones", listener, app, self._door, self._part)
        self._web.start()

    def close(self) -> None:
        self._web.close()

    async def _part(self) -> None:
        self._door.shut()

    async def _answer(self, request: web.Request) -> web.Response:
        try:
            return web.json_response(await self._take(request))
        except Refusal as refusal:
            return web.Response(status=refusal.status, text=str(refusal))
        except (TimeoutError, ConnectionError, HttpProcessingError, web.RequestPayloadError):
            return web.Response(status=HTTPStatus.REQUEST_TIMEOUT)
        except Exception:
            logging.getLogger(__name__).exception("Unexpected error in taking a phone's picture")
            return web.Response(status=HTTPStatus.INTERNAL_SERVER_ERROR)

    async def _take(self, request: web.Request) -> dict[str, object]:
        # In headers, the secret is in no address for anything to log, and no other site's page can send it.
        headers, transport = request.headers, request.transport
        name = self._pairing.admit(headers.get("X-Secret", ""), headers.get("X-Earlier-Secret", ""))
        if name is None or transport is None:
            raise Refusal(HTTPStatus.FORBIDDEN, "This table does not know that code.")
        line = self._lines[name]
        line.updates.spend(1)
        is_new = line.connect(headers.get("X-Page", ""), transport)
        self._door.let_in(transport)
        async with line.turn:
            if is_new:
                line.phone.start_over()
            update, jpeg = parse_update(await _body(request, line))
            line.pixels.spend(update.tile_count * TILE_PX**2)
            has_picture = await asyncio.to_thread(_apply, line.phone, update, jpeg)
        return {"name": name, "send_whole": not has_picture, **asdict(line.phone.feedback)}


async def _body(request: web.Request, line: _Line) -> bytes:
    if request.content_length is None:
        raise Refusal(HTTPStatus.LENGTH_REQUIRED, "An update must state its length.")
    if request.content_length > MOST_UPDATE_BYTES:
        raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"The limit is {MOST_UPDATE_BYTES // 10**6} MB.")
    line.bytes.spend(request.content_length)
    parts: list[bytes] = []
    async with asyncio.timeout(LONGEST_UPLOAD_S):
        async for part in request.content.iter_any():
            if parts and request.content_length > MOST_HEADER_BYTES:
                line.phone.hear()
            parts.append(part)
    return b"".join(parts)


def _apply(phone: Phone, update: Update, jpeg: bytes) -> bool:
    return phone.take(update, decode_sheet(update, jpeg) if jpeg else None)
