"""How quick and how lean the tablet link is.

    xvfb-run -s "-screen 0 1400x900x24" python -m tests.benchmarks.link

One real app takes the same taps in turn from its native window and from Chromium, on loopback. A number
after the command sets the tablet's density, which is otherwise 1, as the window's is.
"""

import sys
import tempfile
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median

from tests.link.browser import Tablet, WiFi
from tests.tools import chromium

FRAME_MS = 1000 / 60
ROUNDS, TURNS = 3, 3
THINK_S = 1.0  # between actions: brisker than any family
TAPS = {"Open or close a sheet": ("More", "Close"), "Undo or redo": ("Undo", "Redo")}
# From the finger lifting to the frame after the next patch is drawn.
STOPWATCH = """() => {
    const usual = draw;
    let liftedAt;
    addEventListener("pointerup", (event) => { liftedAt = event.timeStamp; window.took = null; }, true);
    draw = (...patch) => {
        usual(...patch);
        const since = liftedAt;
        liftedAt = null;
        if (since) requestAnimationFrame(() => (window.took = performance.now() - since));
    };
}"""


class Bench:
    """Runs beside the app, and hands it whatever touches a widget."""

    def __init__(self, shell, link, density):
        self.shell, self.link, self.density = shell, link, density

    def on_app(self, job):
        from kivy.clock import Clock

        result = Future()
        Clock.schedule_once(lambda _: result.set_result(job()))
        return result.result(60)

    def find(self, label):
        from companion.ui.widgets.basics import Tappable

        def look():
            widgets = (self.shell.sheet or self.shell).walk(restrict=True)
            named = [w for w in widgets if isinstance(w, Tappable) and not w.disabled and w.label]
            named = sorted((w for w in named if w.label.startswith(label)), key=lambda w: len(w.label))
            return named and named[0].to_window(*named[0].center)

        for _ in range(300):
            if at := self.on_app(look):
                return at
            time.sleep(0.1)
        raise LookupError(
            f"No “{label}” among {[getattr(w, 'label', '') for w in self.shell.walk()]}".replace("'', ", "")
        )

    def share(self, at):
        x, y = at
        return x / self.shell.width, 1 - y / self.shell.height

    def native_ms(self, label):
        from kivy.base import EventLoop
        from kivy.graphics.opengl import glFinish

        from companion.link.remote_input import RemoteTouch

        def flipped(*_):
            glFinish()
            EventLoop.window.unbind(on_flip=flipped)
            drawn.set_result(time.perf_counter())

        def lift():
            EventLoop.post_dispatch_input("end", finger)
            EventLoop.window.bind(on_flip=flipped)

        finger, drawn = RemoteTouch(self.shell, self.share(self.find(label))), Future()
        self.on_app(lambda: EventLoop.post_dispatch_input("begin", finger))
        time.sleep(THINK_S)
        lifted_s = time.perf_counter()
        self.on_app(lift)
        took_ms = (drawn.result(60) - lifted_s) * 1000
        time.sleep(THINK_S)
        return took_ms

    def tablet_ms(self, tablet, label):
        tablet.touch("Start", self.share(self.find(label)))
        time.sleep(THINK_S)
        tablet.touch("End")
        time.sleep(THINK_S)
        while not (took_ms := tablet.page.evaluate("window.took")):
            time.sleep(0.1)
        return took_ms

    def join(self, browser):
        self.on_app(self.link.start)
        wifi = WiFi(self.link.status.urls[0])
        tablet = Tablet(browser, wifi.url, (1280, 800), self.density)
        tablet.page.wait_for_selector("#notice", state="hidden")
        tablet.page.evaluate(STOPWATCH)
        time.sleep(2)
        return tablet, wifi

    def part(self, tablet, wifi):
        tablet.context.close()
        wifi.close()
        self.on_app(self.link.stop)
        time.sleep(2)

    def drag_the_active_piece(self, tablet):
        def path():
            table = self.shell.screen.table
            start = next(piece for piece in table.scene.pieces if piece.active).placed.pose.point
            stops = (start._replace(x=start.x + step / 10) for step in range(41))
            return [table.to_window(*table.screen_from_board.point(stop)) for stop in stops]

        for step, point in enumerate([self.share(at) for at in self.on_app(path)[::2]]):
            tablet.touch("Move" if step else "Start", point)
            time.sleep(1 / 30)
        tablet.touch("End")

    def bandwidth(self, browser):
        def tap(*labels):
            for label in labels:
                tablet.tap(self.share(self.find(label)))
                time.sleep(THINK_S)

        def mbit_s(activity):
            before, began_s = wifi.bytes_down, time.monotonic()
            activity()
            return (wifi.bytes_down - before) * 8e-6 / (time.monotonic() - began_s)

        def play():
            tap("Start the battle", "1", "5", "7", "9")
            for turn in range(TURNS):
                dragging.append(mbit_s(lambda: self.drag_the_active_piece(tablet)))
                time.sleep(2 * THINK_S)  # the figure settles, and the panel with it
                if turn < TURNS - 1:
                    tap("End turn")

        tablet, wifi = self.join(browser)
        dragging = []
        tap("Transformers D20", "Start")
        time.sleep(5)  # the tracker starts
        print(f"Ordinary play: {mbit_s(play):.2f} Mbit/s (bar: 3); during drags {median(dragging):.2f}")
        time.sleep(5)
        print(f"Nothing changing: {mbit_s(lambda: time.sleep(3)) * 1000:.1f} kbit/s")
        self.part(tablet, wifi)

    def latency(self, browser):
        native, linked = ({name: [] for name in TAPS} for _ in range(2))
        for _ in range(ROUNDS):
            for name, labels in TAPS.items():
                native[name] += map(self.native_ms, labels)
            tablet, wifi = self.join(browser)
            for name, labels in TAPS.items():
                linked[name] += [self.tablet_ms(tablet, label) for label in labels]
            self.part(tablet, wifi)
        for name in TAPS:
            here, there = median(native[name]), median(linked[name])
            print(
                f"{name}: native {here:.0f} ms, browser {there:.0f} ms, {there / here:.2f} times "
                f"(bar: {2 * here + FRAME_MS:.0f} ms)"
            )

    def run(self):
        with chromium() as browser:
            self.bandwidth(browser)
            self.latency(browser)


def main():
    from companion.ui.window import open_window

    if not open_window():
        sys.exit("The native window needs a display: run this under xvfb-run.")

    from companion.cli.error_log import ErrorLogFile
    from companion.link.link import TabletLink
    from companion.network.addresses import LOOPBACK, Address
    from companion.storage.folder import DataFolder
    from companion.ui.app import CompanionApp
    from companion.ui.services import Services

    with tempfile.TemporaryDirectory() as root, ThreadPoolExecutor() as pool:
        folder, done = DataFolder(Path(root)), threading.Event()
        services = Services(folder, rng=Random(1), speaker=len)
        app = CompanionApp(services, ErrorLogFile(folder.log), done.is_set, seen=True)
        link = TabletLink(app.shell, Address(LOOPBACK, 0), seen=True, announce=len, advise=len)
        bench = pool.submit(Bench(app.shell, link, float(sys.argv[1]) if sys.argv[1:] else 1).run)
        bench.add_done_callback(lambda _: done.set())
        app.play(lambda: None)
        link.close()
        bench.result()


if __name__ == "__main__":
    main()
