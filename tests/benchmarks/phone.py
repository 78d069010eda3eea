"""A phone as the camera: real Chromium, playing a rendered clip, beside the same clip read as a file.

    python -m tests.benchmarks.phone [ROOM] [--keep FOLDER] [--slowdown N]

The room is one of the virtual camera's, and `shelf`, a 4K phone over a carpet, unless another is named. Its
clip takes 5 GB, and is rendered once if a folder is given to keep it in. Delays are in real time, so they
need a machine that is otherwise idle. On a busy one, --slowdown runs the clip and every clock that many times
slower, which stands in for a machine that many times faster. Exits with 1 if a bar is missed.
"""

import argparse
import bisect
import math
import os
import sys
import time
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np

from companion.core.core import Core
from companion.geometry.gaps import measure_gap
from companion.geometry.pose import Pose
from companion.network.addresses import LOOPBACK, Address
from companion.phones.phone import GONE_AFTER_S, REPEAT_S
from companion.storage.folder import DataFolder
from companion.tracking.sources import live
from companion.tracking.sources.videos import VideoFile
from companion.tracking.tracker import Tracker
from companion.virtual.clips import Clip
from companion.virtual.random_tables import ROOMS, random_scene
from tests.link.browser import WiFi
from tests.phones.browser import BrowserPhone
from tests.phones.film import STAMP_BASE, STAMP_DIGITS, STAMP_GREY, as_camera, set_slowdown, write_film
from tests.phones.page import ScriptedPage, picture
from tests.tools import chromium
from tests.tracking.truth import gap_errors

FPS = 15
OPENING_S, CARRY_S, PAUSE_S, REST_S = 5, 1.4, 2, 4
ARRIVED = 0.25  # inches, within which a toy at rest is where it was set down

# Notes when the camera took each frame, by reading its stamp from a second copy of the track.
STOPWATCH = f"""
window.taken = [];
const open = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
if (open) navigator.mediaDevices.getUserMedia = async (wishes) => {{
  const stream = await open(wishes), track = stream.getVideoTracks()[0].clone();
  const rect = {{ x: 0, y: 0, width: {STAMP_DIGITS}, height: 2 }}, stamp = new Uint8Array(64);
  new MediaStreamTrackProcessor({{ track }}).readable.pipeTo(new WritableStream({{
    async write(frame) {{
      const came = Date.now();
      await frame.copyTo(stamp, {{ rect }});
      const digits = [...stamp.slice(0, {STAMP_DIGITS})].map((grey) => grey - {STAMP_GREY});
      const number = digits.reduceRight((sum, digit) => sum * {STAMP_BASE} + digit);
      taken.push([number, frame.timestamp / 1e6, came / 1e3]);
      frame.close();
    }},
  }}));
  return stream;
}};
"""


class Script:
    """Four moves, one with the toy hidden in the hand, a knock and a dimmed lamp, in 27 s."""

    def __init__(self, room):
        self.clip = clip = Clip(random_scene(7, ROOMS[room]), FPS).wait(OPENING_S)
        self.set_down = {}  # the marker, by the frame in which the hand has let go
        self.checks = [len(clip.scenes) - 1]  # the last frame of each rest
        self._move(0)
        self._move(1, hidden=True)
        self._rest(clip.knock(), 2.4)
        self._move(2)
        self._rest(clip.dim(0.6), PAUSE_S)
        self._move(3)
        self.rest_from = len(clip.scenes)
        clip.wait(REST_S)

    def _move(self, number, hidden=False):
        scene = self.clip.now
        figure = scene.figures[number]
        others = [f.centre for f in scene.figures if f is not figure] + [card.pose for card in scene.anchors]
        places = [Pose(*figure.centre.point.stepped(bearing, 10), 40) for bearing in range(0, 360, 15)]
        seen = (p for p in places if scene.camera.sees(np.array([[p.x, p.y, figure.marker_height]]), 150))
        clearest = max(seen, key=lambda place: min(map(place.distance_to, others)))
        self.clip.carry(figure.marker, clearest, CARRY_S, hidden)
        self.set_down[len(self.clip.scenes)] = figure.marker
        self._rest(self.clip, PAUSE_S)

    def _rest(self, clip, seconds):
        self.checks.append(len(clip.wait(seconds).scenes) - 1)


class Run:
    """What was shown and when, beside when each frame was taken."""

    def __init__(self, script, shown, taken_s):
        self.script, self.shown, self.taken_s = script, shown, taken_s

    def at(self, frame):
        return self.shown[bisect.bisect(self.shown, self.taken_s[frame], key=lambda each: each[0]) - 1][1]

    def errors(self):
        """Of every gap at the end of every rest. A toy that is not found makes them infinite."""
        errors = []
        for frame in self.script.checks:
            snapshot, scene = self.at(frame), self.script.clip.scenes[frame]
            errors += gap_errors(snapshot, scene)[0].tolist()
            errors += [math.inf] * (len(scene.figures) - len(snapshot.readings))
        return np.array(errors)

    def delays_s(self):
        delays = []
        for frame, marker in self.script.set_down.items():
            start_s, scene = self.taken_s[frame], self.script.clip.scenes[frame]
            times_s = (max(t, start_s) for t, seen in self.shown if has_arrived(seen, scene, marker))
            delays.append(next(times_s, math.inf) - start_s)
        return delays


def has_arrived(snapshot, scene, marker):
    reading, shape = snapshot.readings.get(marker), scene.figure(marker).shape
    if not (reading and reading.seen and reading.at_rest):
        return False
    others = [f for f in scene.figures if f.marker != marker and f.marker in snapshot.readings]
    errors = [abs(measure_gap(snapshot, shape, f.shape).inches - scene.gap(marker, f.marker)) for f in others]
    return np.median(errors) < ARRIVED and np.quantile(errors, 0.7) < 2 * ARRIVED


def as_a_file(script, film):
    tracker = Tracker(script.clip.now.table)
    with closing(VideoFile(film)) as video:
        shown = [(frame.time_s, tracker.step(frame)) for frame in iter(video.read, None)]
    return Run(script, shown, [time_s for time_s, _ in shown])


def start_the_tracker(core, url):
    """Its process takes seconds to start, which are no part of what is measured. It is shown no marker."""
    page = ScriptedPage(url)
    while not core.look().frame:
        page.send(picture())
        time.sleep(0.2)


@contextmanager
def slowed(film, times):
    """Gives the script that slows the page's clocks too."""
    with (
        patch.object(live, "time", SimpleNamespace(monotonic=lambda: time.monotonic() / times)),
        patch(
            "companion.phones.hub.LiveSource",
            partial(live.LiveSource, stall_s=live.STALL_S * times, opening_s=live.OPENING_S * times),
        ),
        patch("companion.phones.phone.REPEAT_S", REPEAT_S * times),
        patch("companion.phones.phone.GONE_AFTER_S", GONE_AFTER_S * times),
    ):
        set_slowdown(film, times)
        try:
            yield f"""const now = performance.now.bind(performance), later = setTimeout;
                performance.now = () => now() / {times};
                window.setTimeout = (work, ms) => later(work, ms * {times});"""
        finally:
            set_slowdown(film, 1)


def through_a_phone(script, film, folder, slowdown):
    """The app's own core and tracker process. Also gives the bytes that had passed by each frame."""
    core, frames = Core(DataFolder(folder), phone_address=Address(LOOPBACK, 0)), len(script.clip.scenes)
    with slowed(film, slowdown) as clocks, closing(core), chromium(*as_camera(film)) as browser:
        core.change_table(script.clip.now.table)
        invitation = core.phones.invite(core.phones.spare_name())
        core.change_settings(camera=invitation.name)
        with closing(WiFi(core.phones.listen()[0])) as wifi:
            phone, shown, traffic = BrowserPhone(browser, script=STOPWATCH + clocks), [], []
            start_the_tracker(core, f"{core.phones.listen()[0]}#{invitation.secret}")
            phone.open(f"{wifi.url}#{invitation.secret}")
            while phone.page.evaluate("Math.max(0, ...taken.map(([number]) => number))") < frames - FPS // 2:
                for _ in range(50):
                    core.tick()
                    snapshot = core.look().snapshot
                    shown += [(time.time() / slowdown, snapshot)] * (
                        not shown or snapshot is not shown[-1][1]
                    )
                    traffic.append((time.time() / slowdown, wifi.bytes_up + wifi.bytes_down))
                    time.sleep(0.01)
            numbers, stamps_s, came_s = np.transpose(phone.page.evaluate("taken"))
            assert not phone.errors, phone.errors
    once = np.maximum.accumulate(numbers) == numbers  # the film starts over
    taken_s = np.interp(range(frames), numbers[once], stamps_s[once]) + (came_s - stamps_s).min()
    taken_s /= slowdown
    return Run(script, shown, taken_s), np.interp(taken_s, *np.transpose(traffic))


def check(name, value, bar):
    print(f"{'ok  ' if value <= bar else 'MISS'} {name}: {value:.3g} (at most {bar:.3g})", flush=True)
    return value <= bar


def main(room, keep, slowdown, scratch):
    script, film = Script(room), (keep or scratch) / f"{room}.y4m"
    if not film.exists():
        film.parent.mkdir(parents=True, exist_ok=True)
        write_film(film, (frame.pixels for frame in script.clip.frames()), FPS)
    load = f", from a load of {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    phone, passed = through_a_phone(script, film, scratch, slowdown)
    file = as_a_file(script, film)
    taken_s, rest = phone.taken_s, script.rest_from
    width, height = script.clip.now.camera.lens.size_px
    print(f"{width} x {height}, played at {rest / (taken_s[rest] - taken_s[0]):.1f} frames a second{load}")
    print("| Source | Gap error, rms | p95 | A toy set down shows after |\n|---|---|---|---|")
    errors = {}
    for name, run in {"File": file, "Phone": phone}.items():
        errors[name] = np.array(
            [np.sqrt(np.mean(run.errors() ** 2)), np.quantile(run.errors(), 0.95, method="higher")]
        )
        delays = ", ".join(f"{delay:.2f}" for delay in run.delays_s())
        print(f"| {name} | {errors[name][0]:.3f} in | {errors[name][1]:.3f} in | {delays} s |")
    # By the clip's own time, so that a machine which plays it slowly is not flattered.
    in_play, at_rest = passed[rest] / (rest / FPS), (passed[-1] - passed[rest]) / REST_S
    return all([
        check("gap error over the file's, rms or p95", max(errors["Phone"] / errors["File"]), 1.25),
        check("the longest wait for a toy that is set down, s", max(phone.delays_s()), 1),
        check("traffic in play, Mbit/s", in_play * 8e-6, 8),
        check("traffic at rest, Mbit/s", at_rest * 8e-6, 0.05),
    ])  # fmt: skip


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("room", nargs="?", default="shelf", choices=ROOMS, metavar="ROOM")
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    parser.add_argument("--slowdown", type=int, default=1, choices=range(1, 10), metavar="N")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        sys.exit(not main(arguments.room, arguments.keep, arguments.slowdown, Path(scratch)))
