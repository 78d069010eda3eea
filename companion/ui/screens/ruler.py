"""Ruler mode, for any other game."""

from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from companion.core.scene import Scene
from companion.games.catalogue import rosters
from companion.games.roster import OWN_SHAPE, ToyMode
from companion.games.view import Line, Piece, Tone, Zone
from companion.geometry.lengths import CM_PER_INCH, Units
from companion.geometry.pose import Inches, Point, Pose, path_length
from companion.geometry.table import KIT_ANCHORS
from companion.match.colours import SIDE_COLOURS
from companion.ruler import End, Ruler
from companion.setup.enrolment import with_spares
from companion.tracking.output import TrackerOutput
from companion.ui import theme
from companion.ui.screens.split import Readout, SplitScreen
from companion.ui.setup.step import advice_in
from companion.ui.setup.workspace import PracticeWorkspace, Workspace
from companion.ui.shell import Shell
from companion.ui.table.view import TableView
from companion.ui.table.viewport import Viewport
from companion.ui.widgets.basics import Column, IconButton, Note, PushButton
from companion.ui.widgets.fields import Segments, Stepper, Toggle

RANGE, RINGS, MOVED = "Range", "Rings", "Moved"
RING_COUNT = 4
POINT_RING: Inches = 0.35


class RulerScreen(SplitScreen):
    """With no camera, it measures a few toys on the virtual table."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, title="Ruler", picture_share=0.6, panel_width=0.85)
        self.units = self.services.settings.units
        self.workspace = (Workspace if self.services.camera else PracticeWorkspace)(self.services)
        self.table = TableView()
        if practice := self.workspace.practice:
            practice.lay_anchors(len(KIT_ANCHORS))
            practice.put_toys_down()
            self.workspace.keep(practice.table)
            self.table.dragged, self.table.dropped = self._dragged, self._dropped
        self.ruler = Ruler(with_spares(self.workspace.table, self.workspace.marker_size))
        self.tracked = TrackerOutput()
        self.table.tapped_piece = self.table.tapped_point = self._pick
        self.tool = Segments("", [(name, name) for name in (RANGE, RINGS, MOVED)], RANGE)
        metric = self.units is Units.CENTIMETRES
        self.spacing_of_rings = Stepper(
            label="A ring every", detail=str(self.units), value=10 if metric else 6, least=1, most=300
        )
        for control in (self.tool, self.spacing_of_rings):
            control.bind(value=lambda *_: self._draw())
        self._held: tuple[str, Pose] | None = None
        self._readouts, self._controls, self._shown_controls = Column(), Column(), object()
        self._lay_out()

    def refresh(self) -> None:
        self._draw()

    def tick(self, now_s: float) -> None:
        if (tracked := self.workspace.tracked()) is not self.tracked:
            self.tracked = tracked
            self.ruler.see(tracked.snapshot)
            self._draw()

    def leave(self) -> None:
        self.workspace.close()

    def _lay_out(self) -> None:
        for label, icon, steps in (
            ("Zoom out", "magnify-minus-outline", -1),
            ("Zoom in", "magnify-plus-outline", 1),
        ):
            self.ids.bar.add_widget(
                IconButton(icon=icon, label=label, action=partial(self.table.zoom, steps))
            )
        self.ids.picture.add_widget(self.table)
        self.ids.head.show([self.tool])
        self.ids.body.show([self._readouts, self._controls])
        self.ids.foot.show([PushButton("Start again", self._start_again, icon="restart")])

    def _pick(self, end: End) -> None:
        if self.tracked.snapshot.in_view and self.tool.value != MOVED:
            self.ruler.pick(end)
            self._draw()

    def _start_again(self) -> None:
        self.ruler.start_again()
        self._draw()

    def _dragged(self, figure: str, to: Pose) -> None:
        self._held = figure, to
        self._draw()

    def _dropped(self, _: str) -> None:
        if self._held and self.workspace.practice:
            self.workspace.practice.move(*self._held, self.tracked.snapshot)
        self._held = None
        self._draw()

    @property
    def _picked(self) -> list[End]:
        return {RANGE: self.ruler.ends, RINGS: self.ruler.ends[-1:], MOVED: []}[self.tool.value]

    def _name(self, end: End) -> str:
        return "a point" if isinstance(end, Point) else self.ruler.figures[end].toy.name

    def _draw(self) -> None:
        in_view = self.tracked.snapshot.in_view
        self.table.show(self._scene(), in_view or Viewport.extent, self.services.settings.seat)
        notes = [Note(icon=icon, text=text) for icon, text in advice_in(self.tracked)[:1]]
        self._readouts.show([*self._findings(), *notes])
        figures = [end for end in self._picked if isinstance(end, str)]
        shown = self.tool.value, [(figure, self.ruler.mode_of(figure)) for figure in figures]
        if shown != self._shown_controls:
            self._shown_controls = shown
            rings = [self.spacing_of_rings] * (self.tool.value == RINGS)
            modes = {mode.key: mode for _, spec in rosters() for mode in spec.modes}
            switches = [
                self._mode_switch(figure, modes[key])
                for figure in figures
                for toy in [self.ruler.figures[figure].toy]
                for key, shape in toy.modes.items()
                if key in modes and shape.marker == toy.shape.marker  # or the camera sees which it is
            ]
            self._controls.show([*rings, *switches])

    def _mode_switch(self, figure: str, other: ToyMode) -> Widget:
        def changed(_: Widget, on: bool) -> None:
            mode = other.key if on else OWN_SHAPE
            if self.workspace.practice:
                self.workspace.practice.transform(self.ruler.figures[figure].shape.marker, mode)
            self.ruler.transform(figure, mode)
            self._draw()

        switch = Toggle(
            label=f"{self._name(figure)} is a {other.label.lower()}",
            value=self.ruler.mode_of(figure) == other.key,
        )
        switch.bind(value=changed)
        return switch

    def _findings(self) -> list[Widget]:
        say, picked, gap = self.units.say, self._picked, self.ruler.gap()
        if self.tool.value == MOVED:
            moves = [
                Readout(
                    value=say(path_length(path)),
                    label=f"{self._name(figure)}, now {say(path[0].distance_to(path[-1]))} from its start",
                    points=theme.HEADING + 4,
                )
                for figure, path in self.ruler.paths().items()
            ]
            verb = "Drag" if self.workspace.practice else "Move"
            return moves or [
                self.explanation(f"{verb} a figure. Set it down at each corner to add up the legs.")
            ]
        if self.tool.value == RINGS:
            words = f"From the edge of {self._name(picked[0])}." if picked else "Tap a figure or a point."
            return [self.explanation(words)]
        if gap is None:
            words = (
                f"From {self._name(picked[0])}. Now tap another." if picked else "Tap two figures or points."
            )
            return [self.explanation(words)]
        doubt = f", ± {self.units.say_finely(max(gap.uncertainty, 0.01))}" if gap.uncertainty else ""
        return [Readout(value=say(gap.inches), label=f"From {' to '.join(map(self._name, picked))}{doubt}")]

    def _scene(self) -> Scene:
        ruler, picked = self.ruler, self._picked
        pieces = tuple(
            Piece(
                key,
                each.toy.name,
                (each.shape.marker - 1) % len(SIDE_COLOURS),
                each.placed,
                1,
                1,
                active=key in picked,
            )
            for key, each in ruler.figures.items()
        )
        points = [ruler.placed(end).outline(POINT_RING) for end in picked if isinstance(end, Point)]
        held = self._held if self._held and self._held[0] in ruler.figures else None
        return Scene(
            top_down=self.tracked.top_down,
            in_view=() if self.workspace.practice else self.tracked.snapshot.in_view,
            pieces=pieces,
            lines=self._lines()
            + tuple(Line((end, end.stepped(0, 0.01)), Tone.GOOD) for end in picked if isinstance(end, Point)),
            zones=(*(Zone(ring, Tone.GOOD, filled=True) for ring in points), *self._rings()),
            ghosts={held[0]: replace(ruler.placed(held[0]), pose=held[1])} if held else {},
            unseen=frozenset(key for key, each in ruler.figures.items() if not each.seen),
        )

    def _lines(self) -> tuple[Line, ...]:
        if self.tool.value == MOVED:
            return tuple(
                Line(tuple(pose.point for pose in path), Tone.REACH, self.units.say(path_length(path)))
                for path in self.ruler.paths().values()
            )
        if self.tool.value == RANGE and (gap := self.ruler.gap()):
            a, b = map(self.ruler.placed, self.ruler.ends)
            return (Line(a.nearest_points(b), Tone.GOOD, self.units.say(gap.inches)),)
        return ()

    def _rings(self) -> list[Zone]:
        if self.tool.value != RINGS or not self._picked:
            return []
        step = self.spacing_of_rings.value / (CM_PER_INCH if self.units is Units.CENTIMETRES else 1)
        centre = self.ruler.placed(self._picked[0])
        return [
            Zone(centre.outline(n * step), Tone.GOOD, self.units.say(n * step), filled=n == 1)
            for n in range(1, RING_COUNT + 1)
        ]
