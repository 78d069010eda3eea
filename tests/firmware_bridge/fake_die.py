"""A die written from the protocol's description alone, and a pty to put it or any other bytes on."""

import binascii
import os
import random
import select
import threading
import time
from collections import defaultdict
from contextlib import suppress

import pytest


def line(body):
    return f"${body}*{binascii.crc_hqx(body.encode(), 0xFFFF):04X}\n".encode()


class FakeDie:
    def __init__(self, faces=(), *, twenty_only=False, version=1, presses_itself=True):
        self._faces, self._rng = iter(faces), random.Random(0)
        self.twenty_only, self.version, self.presses_itself = twenty_only, version, presses_itself
        self.heard = []
        self.sent = defaultdict(list)  # values, by token
        self.reset()

    def reset(self):
        self._input, self.token, self._roll, self.sides = b"", None, None, 20
        return [line(f"HELLO {self.version} fake")]

    def hear(self, data):
        *lines, self._input = (self._input + data).split(b"\n")
        replies = []
        for text in lines:
            body = text.rpartition(b"$")[2][:-5].decode("ascii", "ignore")
            if (text + b"\n").endswith(line(body)):
                self.heard.append(body)
                replies += self._obey(*body.split())
        return replies

    def press(self):
        asked = self.token and not self._roll
        sides = self.sides if asked and not self.twenty_only else 20
        token, value = (
            self.token if asked else "00000000",
            next(self._faces, 0) or self._rng.randint(1, sides),
        )
        self.sent[token].append(value)
        roll = line(f"ROLL {token} {sides} {value}")
        if asked:
            self._roll = roll
        return [roll]

    def is_armed_by(self, host):
        """For its latest request. A test's clock outruns the wire, where an earlier one may still be open."""
        with host._link.lock:
            asked = host._protocol._throw == host._requests.throw and host._protocol._token
        return asked and asked == self.token

    def _obey(self, word, token=None, sides=None):
        if word == "HI":
            return [line(f"HELLO {self.version} fake")]
        if word == "CANCEL" and token == self.token:
            self.token = None
        if word != "ASK":
            return []
        if token != self.token:
            self.token, self.sides, self._roll = token, int(sides), None
        if self._roll:
            return [self._roll]
        return self.press() if self.presses_itself else []


class Pty:
    """Reached through a link, which outlasts an unplug as a udev name does."""

    def __init__(self, folder, die=None):
        if not hasattr(os, "openpty"):
            pytest.skip("This system has no pseudo-terminals.")
        self._link, self.die = folder / "ttyDIE", die
        self.device = str(self._link)
        self.received = b""
        self.plug()

    def plug(self):
        import tty

        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        self._link.symlink_to(os.ttyname(self._far))
        self._plugged = True
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()

    def unplug(self):
        self._plugged = False
        self._thread.join()
        self._link.unlink()
        os.close(self._near)
        os.close(self._far)

    def write(self, *chunks):
        os.write(self._near, b"".join(chunks))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if self._plugged:
            self.unplug()

    def _serve(self):
        with suppress(OSError):
            while self._plugged:
                if select.select([self._near], [], [], 0.02)[0]:
                    data = os.read(self._near, 4096)
                    self.received += data
                    if self.die:
                        self.write(*self.die.hear(data))


def until(condition, limit_s=20):
    """Waits for another thread; the limit only keeps a failure from hanging."""
    deadline = time.monotonic() + limit_s
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result
