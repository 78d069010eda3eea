"""Serves TVs and projectors, once it is asked to. Its public side is for the core's thread."""

import asyncio
import socket
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from aiohttp import web

from companion.core.core import Core
from companion.core.voice.engines import SYSTEM_ENGINE, NoVoice
from companion.displays.admissions import Admissions
from companion.displays.document import as_json
from companion.displays.reader import ShowingReader
from companion.displays.showing import Showing
from companion.displays.voice import TvVoice
from companion.link.audience import EVENT, Audience
from companion.link.display_server import DisplayServer
from companion.network.addresses import EVERY_INTERFACE, hosts_for, listen_on_first_free
from companion.network.secret import is_secret, new_secret
from companion.network.waiting_room import WaitingRoom
from companion.network.web_thread import PRIVATE
from companion.projector import light
from companion.storage.displays_file import load_displays, save_displays
from companion.storage.errors import FileProblem
from companion.ui.display_control import DisplayStatus
from companion.ui.link_control import LinkProblem

USUAL_PORTS = range(8600, 8610)


class Displays:
    """The `DisplayControl` that the screens see. Its secret outlasts the app, so that pages rejoin."""

    def __init__(self, core: Core, host: str = EVERY_INTERFACE, ports: Sequence[int] = USUAL_PORTS) -> None:
        self._core, self._host, self._ports = core, host, ports
        self._saved = load_displays(core.folder.displays)
        self._reader, self._admissions = ShowingReader(core), Admissions(lambda: core.clock())
        self._voice = TvVoice(SYSTEM_ENGINE, lambda: core.clock())
        self._read = self._showing = Showing()  # without the voice, and with it
        self._server: DisplayServer | None = None
        self._hosts: list[str] = []
        self._prepare()

    @property
    def secret(self) -> str:
        return self._saved.secret

    @property
    def status(self) -> DisplayStatus:
        if self._server is None:
            return DisplayStatus()
        addresses = tuple(f"{host}:{self._server.port}" for host in self._hosts)
        watching, waiting = self._audience.readers, self._admissions.waiting
        return DisplayStatus(addresses, self.secret, watching, waiting, self._saved.voice, bool(self.speech))

    @property
    def speech(self) -> TvVoice | None:
        return self._voice if self._server and self._saved.voice and self._voice.page else None

    def resume(self) -> None:
        """If it was on when the app closed."""
        with suppress(LinkProblem):  # its screen says why, when it is next opened
            if self._saved.on:
                self.start()

    def start(self) -> None:
        if self._server:  # the network may have come up since
            self._hosts = hosts_for(self._server.host)
            return
        listener = self._listen()
        self._keep(on=True, secret=self.secret or new_secret(), port=listener.getsockname()[1])
        self._prepare()
        self._admit_with(self.secret)
        self._publish()
        self._core.readers.append(self._publish)
        self._server = DisplayServer(listener, self._routes)
        self._hosts = hosts_for(self._server.host)

    def allow(self, number: str) -> None:
        self._admissions.allow(number)

    def carry_voice(self, wanted: bool) -> None:
        self._keep(voice=wanted)

    def revoke(self) -> None:
        self._keep(secret=new_secret())
        self._admissions.clear()
        self._admit_with(self.secret)

    def stop(self) -> None:
        self.close()
        self._keep(on=False)

    def close(self) -> None:
        if server := self._server:
            self._server = None
            self._core.readers.remove(self._publish)
            self._admissions.clear()
            self._admit_with("")
            self._core.projector.pages = 0
            server.close()

    def _prepare(self) -> None:
        """An audience serves one event loop. All of them share the one secret."""
        self._audience = Audience("/showing", as_json, EVENT)
        self._light = Audience("/light", light.as_json, EVENT)
        self._audiences: list[Audience[Any]] = [self._audience, self._light]
        self._working = asyncio.Lock()  # one portrait at a time, so that the app keeps its pace
        self._recording = asyncio.Lock()

    def _admit_with(self, secret: str) -> None:
        for audience in self._audiences:
            audience.open(secret)

    def _publish(self) -> None:
        read, cue = self._reader.read(), self._voice.cue if self._saved.voice else None
        if read is not self._read or cue != self._showing.voice:
            self._read, self._showing = read, replace(read, voice=cue)
        self._audience.publish(self._showing)
        self._light.publish(self._core.projector.light)
        self._core.projector.pages = self._light.readers

    def _listen(self) -> socket.socket:
        with suppress(OSError, TypeError):  # TypeError is how sockets refuse a host that is no name
            return listen_on_first_free(self._host, [*filter(None, [self._saved.port]), *self._ports])
        ports = f"{self._ports[0]} to {self._ports[-1]}"
        raise LinkProblem(f"This computer cannot listen on any port from {ports}. Close whatever uses them.")

    def _keep(self, **changes: object) -> None:
        before, self._saved = self._saved, self._saved.model_copy(update=changes)
        try:
            if self._saved != before:
                save_displays(self._core.folder.displays, self._saved)
        except FileProblem as problem:
            self._core.problems.append(f"{problem}\n\nThis change lasts only until the app closes.")

    def _routes(self, waiting: WaitingRoom) -> Iterator[web.RouteDef]:
        yield web.post("/join", self._join)
        yield web.get("/portrait", partial(self._send_portrait, waiting))
        yield web.post("/voice", partial(self._hear, waiting))
        yield web.get("/line", partial(self._send_line, waiting))
        yield from (audience.route(waiting) for audience in self._audiences)

    async def _join(self, request: web.Request) -> web.Response:
        secret = self.secret
        if is_secret(request.query.get("secret", ""), secret):
            return web.json_response({"secret": secret}, headers=PRIVATE)
        if (reply := self._admissions.ask(request.remote or "", request.query.get("ticket", ""))) is None:
            raise web.HTTPTooManyRequests
        answer = {"secret": secret} if reply.allowed else {"ticket": reply.ticket, "number": reply.number}
        return web.json_response(answer, headers=PRIVATE)

    def _admit(self, waiting: WaitingRoom, request: web.Request) -> None:
        if not is_secret(request.query.get("secret", ""), self.secret):
            raise web.HTTPForbidden
        waiting.let_in(request.transport)

    async def _send_portrait(self, waiting: WaitingRoom, request: web.Request) -> web.Response:
        self._admit(waiting, request)
        portraits = match.portraits.values() if (match := self._showing.match) else ()
        portrait = next((each for each in portraits if each.name == request.query.get("name")), None)
        if portrait is None:
            raise web.HTTPNotFound
        async with self._working:
            picture, kind = await asyncio.to_thread(portrait.file)
        headers = PRIVATE | {"Cache-Control": "private, max-age=86400"}
        return web.Response(body=picture, content_type=kind, headers=headers)

    async def _hear(self, waiting: WaitingRoom, request: web.Request) -> web.Response:
        self._admit(waiting, request)
        query = request.query
        self._voice.hear(query.get("page", ""), able=query.get("able") == "true", said=query.get("said", ""))
        return web.json_response({}, headers=PRIVATE)

    async def _send_line(self, waiting: WaitingRoom, request: web.Request) -> web.Response:
        """As text, since some browsers play a file only from a server that sends parts of it."""
        self._admit(waiting, request)
        try:
            async with self._recording:
                wav = await asyncio.to_thread(self._voice.recording, request.query.get("line", ""))
        except NoVoice as problem:
            raise web.HTTPServiceUnavailable from problem
        return web.json_response({"wav": b64encode(wav).decode()}, headers=PRIVATE)
