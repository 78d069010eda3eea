"""Serves a page of ours: one file with its script inside it, under a policy that lets no other run."""

import hashlib
from base64 import b64encode

from aiohttp import web

from companion.network.web_thread import PRIVATE


class WebPage:
    """The script goes in the HTML's empty script tag. It may fetch from this server."""

    def __init__(self, html: str, script: str, *, imports: bool = False, web_socket: bool = False) -> None:
        digest = b64encode(hashlib.sha256(script.encode()).digest()).decode()
        policy = (
            "default-src 'none'",
            f"script-src 'sha256-{digest}'" + (" 'self'" if imports else ""),
            "style-src 'unsafe-inline'",
            "img-src data:",
            "connect-src 'self'" + (" ws:" if web_socket else ""),
            "frame-ancestors 'none'",
        )
        self._text = html.replace("<script></script>", f"<script>{script}</script>")
        self._headers = PRIVATE | {"Content-Security-Policy": "; ".join(policy)}

    async def send(self, _: web.Request) -> web.Response:
        return web.Response(text=self._text, content_type="text/html", headers=self._headers)
