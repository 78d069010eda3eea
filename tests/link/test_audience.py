"""Readers of every speed, on loopback."""

import socket
import threading
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from companion.link import audience as module
from companion.link.audience import MOST_READERS, Audience
from companion.link.server import Server
from companion.network.secret import new_secret


def until(condition):
    give_up_s = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < give_up_s
        time.sleep(0.005)


def next_data(response):
    return next((line[6:].decode().strip() for line in response if line.startswith(b"data: ")), None)


class Venue:
    def __init__(self, held):
        self.rendered, self.may_render, self._held = [], threading.Event(), held
        self.may_render.set()
        self.audience, self.other = Audience("/a", self._render), Audience("/b", str)
        self.server = Server(socket.create_server(("127.0.0.1", 0)), [self.audience, self.other])
        held.callback(self.server.close)
        self.audience.open(new_secret())

    def get(self, secret=None, path="/a"):
        connection = self._held.enter_context(
            closing(HTTPConnection("127.0.0.1", self.server.port, timeout=30))
        )
        connection.connect()
        connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32_000)
        connection.request("GET", f"{path}?secret={self.audience.secret if secret is None else secret}")
        return self._held.enter_context(connection.getresponse())

    def _render(self, value):
        self.may_render.wait()
        self.rendered.append(value)
        return value


@pytest.fixture
def venue():
    with ExitStack() as held:
        yield Venue(held)


def test_each_audience_has_its_own_secret_and_a_closed_one_has_none(venue):
    old = venue.audience.secret
    assert {venue.get(each, "/b").status for each in ("", old)} == {403}
    venue.other.open(new_secret())
    assert {
        venue.get(each).status for each in ("", "%C3%A9", old[:-1], venue.other.secret, venue.server.secret)
    } == {403}
    venue.audience.publish("hello")
    reader = venue.get()
    assert next_data(reader) == "hello" and reader.getheader("Content-Type") == "text/event-stream"
    venue.audience.open(new_secret())
    assert next_data(reader) is None and venue.get(old).status == 403


def test_a_value_is_rendered_once_for_all_and_never_for_nobody(venue):
    for value in ("unheard", "heard"):
        venue.audience.publish(value)
    readers = [venue.get() for _ in range(MOST_READERS)]
    assert {next_data(reader) for reader in readers} == {"heard"} and venue.rendered == ["heard"]
    assert venue.get().status == 503
    readers[0].close()
    until(lambda: venue.audience.readers < MOST_READERS)
    assert next_data(venue.get()) == "heard"


def test_publishing_does_not_wait_for_rendering(venue):
    venue.may_render.clear()
    reader = venue.get()
    for number in range(100):
        venue.audience.publish(str(number))
    venue.may_render.set()
    until(lambda: next_data(reader) == "99")
    assert len(venue.rendered) <= 2


@pytest.mark.slow
def test_a_slow_reader_skips_to_the_newest_and_a_dead_one_is_cut_off(venue, monkeypatch):
    def publish(number):
        venue.audience.publish(f"{number} {'x' * 100_000}")
        assert next_data(quick).startswith(f"{number} ")

    quick, slow, _dead = venue.get(), venue.get(), venue.get()
    for number in range(12):
        publish(number)
    heard = [next_data(slow)]
    while not heard[-1].startswith("11 "):
        heard.append(next_data(slow))
    assert len(heard) <= 4
    slow.close()
    monkeypatch.setattr(module, "STUCK_S", 0.5)
    until(lambda: venue.audience.readers == 1)
    monkeypatch.undo()
    publish(12)
