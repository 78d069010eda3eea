"""Outlining scenery and saying what it does. A sitting is one answer, so one undo takes it all back."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from kivy.metrics import dp
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from companion.core.scene import Scene
from companion.core.scenery_draft import SceneryDraft
from companion.core.session import Session
from companion.games.answers import SceneryLaid
from companion.games.referee import Refused
from companion.geometry.pose import Degrees, Inches, Point
from companion.geometry.scenery import MAX_COVER, MAX_SCENERY, Scenery
from companion.match.scenery_kinds import KINDS, Kind, effects_of, kind_of
from companion.match.scenery_markers import RestingMarker, resting_markers
from companion.ui import theme
from companion.ui.screens.scenery.layouts import LayoutSheets
from companion.ui.screens.scenery.table import SceneryTable
from companion.ui.screens.split import SplitScreen
from companion.ui.shell import Shell
from companion.ui.table.viewport import Rectangle
from companion.ui.widgets.basics import IconButton, PushButton, Row, flow
from companion.ui.widgets.fields import Stepper, Toggle

UNKNOWN_PICTURE_ERROR: Inches = 0.5
ROUGH: Inches = 0.6  # an outline that is less sure than this is worth drawing again
BUTTON_DP = 140
AT_THE_FLOOR = "Go round it where it meets the floor: the top of a tall thing is out of place in the picture."
TOO_SMALL = "Draw all the way round it. Zoom in first if it is small."


@dataclass(frozen=True)
class Backdrop:
    """The table that scenery is drawn on."""

    scene: Scene
    extent: tuple[Point, ...]
    picture_error: Inches | None  # None on the virtual table
    markers: Mapping[int, RestingMarker]
    turn: Degrees = 0.0


class SceneryEditor(SplitScreen):
    """A subclass says whose scenery it is."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, title="Scenery", picture_share=0.52)
        self.draft = SceneryDraft(self.laid())
        self.table = SceneryTable(self.draft, self._show_panel)
        self.table.pos_hint, self.table.tapped_point = {"x": 0, "y": 0}, self._tapped
        self._layouts = LayoutSheets(shell, lambda: self.draft.to_save(self._middle), self._lay)
        self._drawing = ""  # the name of what a finger is to outline
        self._shown: object = None
        self._built: object = None
        self._stage = FloatLayout()
        self.ids.picture.add_widget(self._stage)
        self._undo = IconButton(icon="undo", label="Undo", action=self._take_back)
        self.ids.bar.add_widget(self._undo)

    def laid(self) -> tuple[Scenery, ...]:
        """As it stands outside the editor."""
        raise NotImplementedError

    def published(self) -> object:
        """The same object for as long as the backdrop is the same."""
        raise NotImplementedError

    def backdrop(self) -> Backdrop:
        raise NotImplementedError

    def keep(self, layout: tuple[Scenery, ...]) -> None:
        """May raise Refused."""
        raise NotImplementedError

    def refresh(self) -> None:
        zoom = (
            IconButton(icon=f"magnify-{sign}-outline", label=label, action=partial(self.table.zoom, steps))
            for sign, label, steps in (("minus", "Zoom out", -1), ("plus", "Zoom in", 1))
        )
        corner = Row(
            *zoom, size_hint_x=None, width=dp(2 * theme.TOUCH + theme.GAP), pos_hint={"right": 1, "y": 0}
        )
        self._stage.clear_widgets()
        self._stage.add_widget(self.table)
        self._stage.add_widget(corner)
        self._shown = self._built = None
        self._follow_table()

    def tick(self, now_s: float) -> None:
        self._follow_table()

    def unsaved(self) -> str:
        changed = self.draft.can_undo and self.draft.layout != self.laid()
        return "Your changes to the scenery will be lost." if changed else ""

    @property
    def _middle(self) -> Point:
        return Rectangle.around(self.backdrop().extent or (Point(0, 0),)).centre

    def _follow_table(self) -> None:
        if self.published() is not self._shown:
            self._shown, backdrop = self.published(), self.backdrop()
            self.table.picture_error = backdrop.picture_error
            self.table.show_calmly(
                backdrop.scene, backdrop.extent, self.services.settings.seat + backdrop.turn
            )
            self.draft.see(backdrop.markers)
            self._show_panel()

    def _show_panel(self) -> None:
        """It is built again only if it would read differently, so a switch stays under the finger."""
        draft, one = self.draft, self.draft.one
        self.table.redraw()
        self._undo.disabled = not draft.can_undo
        offer = draft.marker_on_offer()
        marker = offer.number if offer else one.marker if one else None
        listed = None if draft.picked else [(each.name, effects_of(each)) for each in draft.layout]
        wanted = self._drawing, draft.picked, one and (one.name, one.uncertainty), marker, listed
        if wanted == self._built:
            return
        self._built = wanted
        if self._drawing:
            body, button = self._outlining(), PushButton("Cancel", self._stop_drawing, centred=True)
        else:
            body = self._switches(one, marker) if one else self._fitting() if draft.picked else self._kinds()
            button = PushButton("Done", self._done, icon="check", style="primary")
        self.ids.body.show(body)
        more = [PushButton("Add more", partial(self._pick, ()), icon="plus")] if draft.picked else []
        self.ids.foot.show([Row(*([] if self._drawing else more), button)])
        self.ids.scroll.scroll_y = 1

    def _kinds(self) -> Iterator[Widget]:
        draft, full = self.draft, self.draft.is_full
        limit = f"A table takes at most {MAX_SCENERY} pieces. Tap one to change it or delete it."
        yield self.explanation(limit if full else "Tap a kind, then draw round the thing with a finger.")
        kinds = (
            PushButton(k.name, partial(self._begin, k), icon=k.icon, detail=k.detail, disabled=full)
            for k in KINDS
        )
        yield flow(kinds, BUTTON_DP)
        save = PushButton("Save layout", self._layouts.save, icon="content-save", style="quiet")
        save.disabled = not draft.layout
        yield flow(
            (PushButton("Layouts", self._layouts.pick, icon="folder-open", style="quiet"), save), BUTTON_DP
        )
        for index, each in enumerate(draft.layout):
            detail = effects_of(each).capitalize()
            yield PushButton(
                each.name,
                partial(self._pick, (index,)),
                detail=detail,
                icon=kind_of(each).icon,
                style="quiet",
            )
        if len(draft.layout) > 1:
            every = tuple(range(len(draft.layout)))
            yield PushButton("Move it all", partial(self._pick, every), icon="cursor-move", style="quiet")

    def _outlining(self) -> Iterator[Widget]:
        yield self.heading(f"Draw round the {self._drawing.lower()}")
        if self.table.picture_error is not None:
            yield self.explanation(AT_THE_FLOOR)
        yield self.explanation("One line makes a thin wall. Two fingers zoom and slide the picture.")

    def _fitting(self) -> Iterator[Widget]:
        yield self.heading("Fit the layout")
        yield self.explanation("Drag any piece to slide them all, and the round handle to turn them.")
        if self.table.picture_error is not None:
            yield self.explanation(
                "Then put each thing on its outline. One with a marker finds its own place."
            )

    def _switches(self, one: Scenery, marker: int | None) -> Iterator[Widget]:
        redraw = partial(self._draw, one.name, lambda stroke: self.draft.redraw(stroke, self.table.precision))
        name = self.heading(one.name)
        name.pos_hint = {"center_y": 0.5}
        yield Row(
            name,
            IconButton(icon="gesture", label="Draw it again", action=redraw),
            IconButton(icon="delete", label="Delete", action=self._delete),
        )
        controls: dict[str, Widget] = {
            "blocks_sight": Toggle(label="Blocks sight", value=one.blocks_sight),
            "cover": Stepper(
                label="Cover", detail="Makes shots past it harder", value=one.cover, most=MAX_COVER
            ),
            "solid": Toggle(label="Blocks movement", value=one.solid),
            "hill": Toggle(label="Hill", value=one.hill),
        }
        for key, control in controls.items():
            control.bind(value=partial(self._switched, key))
            yield control
        if marker:
            follows = Toggle(label=f"Follows marker {marker}", value=one.marker is not None)
            follows.bind(value=self._marked)
            yield follows
        if self.table.picture_error is not None:
            advice = " Zoom in and draw it again for fewer close calls." * (one.uncertainty > ROUGH)
            advice += " Stick a scenery marker on it, and the outline can follow it." * (not marker)
            yield self.explanation(f"Good to {self.services.settings.units.say(one.uncertainty)}.{advice}")

    def _begin(self, kind: Kind) -> None:
        self._draw(kind.name, lambda stroke: self.draft.add(kind.usual, stroke, self.table.precision))

    def _draw(self, name: str, take: Callable[[list[Point]], bool]) -> None:
        def drawn(stroke: list[Point]) -> None:
            if take(stroke):
                self._stop_drawing()
            else:
                self.shell.toast(TOO_SMALL)

        self._drawing, self.table.drawn = name, drawn
        self._show_panel()

    def _stop_drawing(self) -> None:
        self._drawing, self.table.drawn = "", None
        self._show_panel()

    def _tapped(self, point: Point) -> None:
        if self._drawing:
            self.shell.toast(TOO_SMALL)
        else:
            self.table.pick_at(point)

    def _pick(self, picked: tuple[int, ...]) -> None:
        self.draft.picked = picked
        self._show_panel()

    def _switched(self, key: str, _: Widget, value: bool | int) -> None:
        self.draft.change(**{key: value})
        self._show_panel()

    def _marked(self, _: Widget, follow: bool) -> None:
        self.draft.follow_marker(follow)
        self._show_panel()

    def _delete(self) -> None:
        self.draft.delete()
        self._show_panel()

    def _take_back(self) -> None:
        self.draft.undo()
        self._built = None
        self._stop_drawing()

    def _lay(self, layout: tuple[Scenery, ...]) -> None:
        self.draft.lay(layout, self._middle, self.table.precision)
        self._built = None
        self._show_panel()

    def _done(self) -> None:
        try:
            if self.unsaved():
                self.keep(self.draft.layout)
        except Refused as refusal:
            self.shell.toast(str(refusal))
        else:
            self.shell.back()


class SceneryScreen(SceneryEditor):
    """A match's. It waits meanwhile."""

    def __init__(self, shell: Shell, session: Session) -> None:
        self.session = session
        super().__init__(shell)
        session.hold()
        session.look_for_markers()

    def tick(self, now_s: float) -> None:
        self.session.hold()
        super().tick(now_s)

    def laid(self) -> tuple[Scenery, ...]:
        return self.session.play.board.view.scenery or ()

    def published(self) -> object:
        return self.session.presentation

    def backdrop(self) -> Backdrop:
        shown, play = self.session.presentation, self.session.play
        error = None if play.virtual else play.tracked.snapshot.expected_error or UNKNOWN_PICTURE_ERROR
        return Backdrop(shown.scene, shown.extent, error, resting_markers(play))

    def keep(self, layout: tuple[Scenery, ...]) -> None:
        self.session.reply(self.session.presentation.prompt.revision, SceneryLaid(layout))
