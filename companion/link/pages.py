"""The tablet's page and scripts, made small."""

import re
from pathlib import Path

from aiohttp import web

from companion.network.page import WebPage
from companion.network.web_thread import PRIVATE

# Enough for our own scripts, whose statements end in semicolons and whose patterns hold no space or quote.
_STRING = r"""("[^"\n]*"|`[^`]*`)"""
_COMMENT = re.compile(rf"{_STRING}|//.*")
_SPACING = re.compile(rf"{_STRING}|\s*([{{}}()\[\],;:=?&|<>*])\s*")


def tablet_page() -> WebPage:
    script = _compact("\n".join((_read("page.js"), _read("audio.js"), "startOver();")))
    return WebPage(re.sub(r"(?m)^ +", "", _read("page.html")), script, imports=True, web_socket=True)


class Script:
    """A module that a page imports only if it turns out to need it."""

    def __init__(self, name: str) -> None:
        self._text = _compact(_read(name))

    async def send(self, _: web.Request) -> web.Response:
        return web.Response(text=self._text, content_type="text/javascript", headers=PRIVATE)


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _compact(script: str) -> str:
    return _SPACING.sub(r"\1\2", _COMMENT.sub(r"\1", script)).strip()
