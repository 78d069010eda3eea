"""A core with no screen, whose camera films a virtual table under a virtual projector."""

import time
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import shapely

from companion.displays.reader import ShowingReader
from companion.projector.projector import State
from companion.projector.warp import moved
from companion.tracking.alignment import fit_transform
from companion.tracking.frames import Projection
from companion.virtual.clips import Clip
from companion.virtual.projected_table import ProjectedTable
from companion.virtual.sprites import PlacedCard
from tests.core.scripted import Headless
from tests.projector.pages import PaintedPage
from tests.tracking.stepped_watcher import SteppedWatcher


def world_from_table(snapshot, scene):
    true = [scene.anchor(marker).pose.point for marker in snapshot.anchors]
    return fit_transform([each.pose.point for each in snapshot.anchors.values()], true, scaled=True)


def misses(alignment, snapshot, world):
    """How far from where it is meant the light lands, over the floor between the anchors."""
    anchors = np.array([each.pose.point for each in snapshot.anchors.values()])
    places = np.random.default_rng(0).dirichlet(np.full(len(anchors), 0.3), 200) @ anchors
    on_page, projector = alignment.warp.to_page(places), world.projector
    landed = projector.on_table(on_page * projector.size_px - 0.5)
    lit = (np.abs(on_page - 0.5) < 0.5).all(axis=1)
    return np.linalg.norm(landed - moved(places, world_from_table(snapshot, world.scene)), axis=1)[lit]


class Den(Headless):
    """`make_page` is given the core. A frame is filmed at every `ticks_a_frame` tenths of a second."""

    name, live, properties = "Webcam", True, {}

    def __init__(self, folder, scene, projector, make_page=None, ticks_a_frame=1):
        self.world, self.watcher, self.ticks_a_frame = ProjectedTable(scene, projector), None, ticks_a_frame
        super().__init__(folder, camera_flag="Webcam", watch=self._watch, open_source=lambda _: self)
        self.core.change_table(scene.table)
        self.core.change_settings(photos=False)
        self.page = make_page(self.core) if make_page else PaintedPage(projector.size_px)
        self.projector, self._reader = self.core.projector, ShowingReader(self.core)
        self.projector.pages, self.tracking_s, self.shown, self.states = 1, 0.0, None, []
        self.checks, self._was = 0, Projection.NONE
        self.core.readers.append(self._note)
        self.core.look()

    @property
    def snapshot(self):
        return self.core.tracking.tracked.snapshot

    @property
    def world_from_table(self):
        return world_from_table(self.snapshot, self.world.scene)

    def _watch(self, source, table):
        self.watcher = SteppedWatcher(source, table)
        return self.watcher

    def read(self):
        return self.frame

    def close(self):
        pass

    def _note(self):
        if self.states[-1:] != [self.projector.state]:
            self.states.append(self.projector.state)
        self.checks += self.projector.projection is Projection.DOTS and self._was is Projection.DRAWING
        self._was = self.projector.projection

    def step(self):
        if (picture := self.page.picture(self.projector.light, self._reader.read(), self.now_s)) is not None:
            self.shown = picture
            self.show(picture)
        if round(10 * self.now_s) % self.ticks_a_frame == 0:
            self.film()

    def show(self, picture):
        self.world.show(picture, self.now_s)

    def film(self):
        self.frame, began_s = self.world.film(self.now_s), time.process_time()
        self.watcher.step()
        self.tracking_s += time.process_time() - began_s

    def until(self, condition, seconds=30):
        for _ in range(10 * seconds):
            if condition():
                return self
            self.wait(0.1)
        raise AssertionError(f"Still waiting, after {self.states}")

    def line_up(self):
        self.until(lambda: self.snapshot.frame_id).wait(0.6).projector.line_up()
        return self.until(lambda: self.projector.state is not State.LINING_UP, 90)

    def change(self, **changes):
        self.world.scene = replace(self.world.scene, **changes)
        return self

    def act(self, script):
        """Plays what a function adds to a clip."""
        clip = script(Clip(self.world.scene, fps=10))
        for self.world.scene in clip.scenes:
            self.wait(0.1)
        self.world.scene = clip.now
        return self

    def misses(self):
        return misses(self.projector.alignment, self.snapshot, self.world)

    def lit_markers(self):
        """Those on whose black square the page would put light, if it were white but for its shades."""
        scene, projector, warp = self.world.scene, self.world.projector, self.projector.alignment.warp
        printing = (scene.table.dictionary, scene.print_scale)
        sheets = [PlacedCard.carried(figure, *printing) for figure in scene.figures]
        sheets += [PlacedCard.lying(anchor, *printing) for anchor in scene.anchors]
        dark = shapely.union_all(
            [shapely.Polygon(warp.to_page(np.array(s))) for s in self.projector.light.shades]
        )
        lit = shapely.box(0, 0, 1, 1) - dark
        on_page = {s.marker: (projector.pixels(s.corners()) + 0.5) / projector.size_px for s in sheets}
        return {marker for marker, corners in on_page.items() if lit.intersects(shapely.Polygon(corners))}


class TwoCameraDen(Den):
    """The second camera's picture comes later than the first's."""

    def __init__(self, folder, scene, camera, projector):
        self.other, self._watchers = ProjectedTable(replace(scene, camera=camera), projector, 1), []
        super().__init__(folder, scene, projector, ticks_a_frame=5)
        second = SimpleNamespace(live=True, read=lambda: self.other.film(self.now_s), close=self.close)
        self.core.tracking.release()
        self.core.more_camera_flags, self._watchers = ("Second",), []
        self.core.open_source = lambda name: second if name == "Second" else self
        self.core.look()

    def _watch(self, source, table):
        self._watchers.append(super()._watch(source, table))
        return self.watcher

    def show(self, picture):
        super().show(picture)
        self.other.show(picture, self.now_s + 0.2)

    def film(self):
        self.frame = self.world.film(self.now_s)
        for watcher in self._watchers:
            watcher.step()
