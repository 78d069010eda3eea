"""The live feed, from the whole app."""

import json
import logging
import os
import re
import subprocess
import sys
import threading
from functools import partial
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from companion.link.messages import CloseCode
from tests.feed.test_document import PAGE
from tests.link.test_audience import next_data
from tests.link.test_polling import Poller, gone
from tests.link.test_server import Client, hello
from tests.tools import running

# isort: split
from companion.ui.screens.setup.camera import CameraScreen

urlopen = build_opener(ProxyHandler({})).open


def test_it_is_off_until_asked_for_and_its_secret_opens_nothing_else(rig, caplog):
    caplog.set_level(logging.DEBUG)
    app = rig.app
    app.tap("Play on a tablet")
    with pytest.raises(HTTPError, match="403"):
        urlopen(rig.url.replace("#", "feed?secret="))
    assert not app.services.readers
    for label in ("Live feed", "Start the feed", "Save address"):
        app.tap(label)
    url = rig.files_here.offered["feed-address.txt"].decode().strip()
    secret = url.partition("=")[2]
    assert Poller(rig, secret=secret).opened == gone(CloseCode.NOT_PAIRED)
    stranger = Client(rig, hello(rig, secret=secret))
    assert rig.until(lambda: stranger.ended) == CloseCode.NOT_PAIRED
    with urlopen(url, timeout=30) as reader:
        assert json.loads(next_data(reader))["version"] == 1 and secret in rig.link.secrets
        for label in ("Live feed", "Stop the feed"):
            app.tap(label)
        assert next_data(reader) is None
    assert not app.services.readers and secret not in caplog.text


def test_its_secret_outlasts_the_link_until_the_feed_is_stopped_or_its_file_is_damaged(rig):
    link, path = rig.link, rig.app.services.folder.feed

    def secret_after(action):
        action()
        link.start_feed()
        return link.status.feed_url.partition("=")[2]

    first = secret_after(link.stop)
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0
    assert secret_after(link.stop) == secret_after(link.revoke) == first
    with urlopen(link.status.feed_url, timeout=30) as reader:
        assert next_data(reader)
    second = secret_after(link.stop_feed)
    with pytest.raises(HTTPError, match="403"):
        urlopen(link.status.feed_url.replace(second, first))
    path.write_text('{"secret": "short"}')
    assert secret_after(link.stop) not in (first, second, "short")


def test_it_leaves_the_camera_to_the_screen_that_previews_cameras(rig, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.setup.camera.list_cameras", list)
    app, silent = rig.app, SimpleNamespace(live=True, read=lambda: None, close=lambda: None)
    app.services.camera_flag, app.services.open_source = "Webcam", lambda _: silent
    rig.link.start_feed()
    for step, is_open in (
        (partial(app.shell.push, CameraScreen(app.shell, bool)), False),
        (app.shell.back, True),
    ):
        step()
        rig.step()
        assert app.services.tracking.is_open == is_open


@pytest.mark.slow
def test_the_manuals_example_follows_a_battle_beside_a_reader_that_has_hung(rig, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    rig.link.start_feed()
    app, url, printed = rig.app, rig.link.status.feed_url, []
    example = re.search("```python(.*?)```", PAGE, re.DOTALL)[1]
    command = [sys.executable, "-X", "utf8", "-c", example, url]
    with urlopen(url), running(command, stdout=subprocess.PIPE, encoding="utf-8") as program:
        threading.Thread(target=lambda: printed.extend(map(str.strip, program.stdout)), daemon=True).start()
        for label in ("Transformers D20", "Start", "Start the battle", "1", "5", "7", "9", "End turn"):
            app.tap(label)
        told = [event.text for event in app.screen.match.recent_events(99)][::-1]
        rig.until(lambda: [line for line in printed if not line.endswith(" inches")] == told)
        assert len(told) > 4 and re.fullmatch(r"\S+ to \S+ [\d.]+ inches", printed[0])
        rig.link.stop()
        assert program.wait(30) == 0
