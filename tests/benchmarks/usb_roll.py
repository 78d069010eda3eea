"""From a ROLL line on the port to the game's new, saved state, against a bare read and one commit.

    python -m tests.benchmarks.usb_roll [FOLDER]

FOLDER is where the files go, and so which disk is timed. The two are measured turn about.
"""

import os
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from threading import Event

import serial

from companion.games.catalogue import GAMES
from companion.match.dice.usb_die import UsbDie
from firmware_bridge import Die, PairedDie, Port
from tests.firmware_bridge.fake_die import FakeDie, Pty, line, until
from tests.match.rolling import play_to_a_roll, sample_match

ROLLS = 200
BAR = 5


def bare_roll_s(near, port, database):
    time.sleep(0.005)  # as idle as the other is while it waits to be armed
    start = time.perf_counter()
    os.write(near, line("ROLL 1234ABCD 20 17"))
    data = port.read(1)
    data += port.read(port.in_waiting)
    with database:
        database.execute("INSERT INTO rolls VALUES (?)", (data,))
    return time.perf_counter() - start


def our_roll_s(pty, usb, news, match):
    """Of a pool, the last die is timed."""
    answer = usb.poll(match, match.question).answer
    while answer is None:
        until(lambda: pty.die.token and pty.die.token not in pty.die.sent)
        roll = pty.die.press()
        start = time.perf_counter()
        pty.write(*roll)
        while not (polled := usb.poll(match, match.question)).events:
            news.wait()
            news.clear()
        answer = polled.answer
    match.answer(answer)
    return time.perf_counter() - start


def timings(folder, game):
    near, far = os.openpty()
    news, paths = Event(), (folder / f"{number}.match" for number in count())
    with (
        serial.Serial(os.ttyname(far)) as port,
        closing(sqlite3.connect(folder / "bare.db")) as database,
        Pty(folder, FakeDie(presses_itself=False)) as pty,
        Die(PairedDie(Port(pty.device)), news.set) as die,
    ):
        database.execute("CREATE TABLE rolls (line BLOB)")
        usb, pairs = UsbDie(die), []
        while len(pairs) < ROLLS:
            with closing(sample_match(next(paths), game)) as match:
                while len(pairs) < ROLLS and play_to_a_roll(match):
                    pairs.append((our_roll_s(pty, usb, news, match), bare_roll_s(near, port, database)))
    return zip(*pairs, strict=True)


def main():
    worst = 0
    for key, game in GAMES.items():
        with tempfile.TemporaryDirectory(dir=next(iter(sys.argv[1:]), None)) as folder:
            ours, bare = map(statistics.median, timings(Path(folder), game))
        worst = max(worst, ours / bare)
        print(f"{key:14}{1000 * ours:6.2f} ms against {1000 * bare:5.2f} ms: {ours / bare:.1f} times")
    sys.exit(worst > BAR)


if __name__ == "__main__":
    main()
