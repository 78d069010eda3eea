"""One toy's form: its name and stats, and its footprint in each of its modes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.games.roster import OWN_SHAPE, RosterEntry
from companion.geometry.footprint import Footprint
from companion.geometry.likely_units import FOOTPRINT_SIDE, MARKER_SIZE, TOY_HEIGHT, UsualRange
from companion.geometry.pose import Inches
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Shape
from companion.match import picking_sides
from companion.printing.base_cards import base_card_offset, base_card_shape, is_on_base_card, with_marker_size
from companion.setup import enrolment, fitting
from companion.setup.enrolment import LYING_FLAT
from companion.setup.toy_draft import ToyDraft
from companion.ui import theme
from companion.ui.screens.setup.outline import OutlineView
from companion.ui.screens.setup.safeguards import files_are_sound
from companion.ui.screens.setup.stats import StatsForm
from companion.ui.screens.setup.toy_portrait import ToyPortrait
from companion.ui.screens.setup.toy_sheets import ask_to_delete, ask_which_toy
from companion.ui.screens.setup.workspace import Workspace, check_marker_size
from companion.ui.screens.split import SplitScreen
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Column, IconButton, PushButton, Row, Text, flow
from companion.ui.widgets.fields import Segments, TextField, Toggle
from companion.ui.widgets.typed_length import ask_length

MOST_SUGGESTIONS = 4
CARD, TOPPER = "card", "topper"  # or a size of sled


def _entry_for(workspace: Workspace, toy_id: str) -> RosterEntry:
    """A toy that the roster lacks starts from the stats that it has been borrowing."""
    game, table, roster = workspace.game, workspace.table, workspace.roster
    if listed := next((each for each in roster if each.id == toy_id), None):
        return listed
    if game is None:
        return RosterEntry(toy_id, next(toy.name for toy in table.toys if toy.id == toy_id))
    entrant = next(e for e in picking_sides.bench(game, workspace.house, roster, table) if e.id == toy_id)
    return RosterEntry(toy_id, entrant.name, entrant.stats)


class ToyScreen(SplitScreen):
    def __init__(self, shell: Shell, workspace: Workspace, draft: ToyDraft, title: str) -> None:
        super().__init__(shell, title=title, picture_share=0.42 if draft.shapes else 0.28)
        self.panel_width = 1 if draft.shapes else 1.6
        self.workspace, self.draft, self.mode = workspace, draft, OWN_SHAPE
        self.declined: Callable[[], object] | None = None  # hears if it is left unsaved
        self.units = self.services.settings.units
        self.likeness = ToyPortrait(shell, workspace, draft)
        self.name = TextField(text=draft.entry.name, pos_hint={"center_y": 0.5})
        self.name.bind(text=self._named)
        self.bind(height=self._show_totals)
        self.stats = StatsForm(draft, draft.spec, workspace.house, self._show_draft) if draft.spec else None
        self._suggestions, self._hint = (
            Column(),
            Text(ink=theme.MUTED, points=theme.SMALL + 1, halign="center"),
        )
        self.outline = OutlineView(self.shape, self.units, self._fit) if draft.shapes else None
        self._measured: Inches | None = None
        self._leaning = False
        self._markers_in_view: list[int] = []
        self._opened_as = draft.entry, dict(draft.shapes)
        self._lay_out()

    @classmethod
    def meeting(cls, shell: Shell, workspace: Workspace, marker: int, height: Inches) -> Self:
        """A topper's height is not kept. It would pass for a stated one, which is trusted far more."""
        size, scale = workspace.marker_size, workspace.table.print_scale or 1.0
        shape = enrolment.shape_by_number(workspace.table, marker, size) or (
            base_card_shape(marker, Footprint(), size, scale) if height < LYING_FLAT else Shape(marker, size)
        )
        draft = ToyDraft.met(workspace.game, workspace.house, workspace.table, shape)
        return cls(shell, workspace, draft, "A new toy!")

    @classmethod
    def editing(cls, shell: Shell, workspace: Workspace, toy_id: str) -> Self:
        entry = _entry_for(workspace, toy_id)
        toy = next((each for each in workspace.table.toys if each.id == toy_id), None)
        return cls(shell, workspace, ToyDraft.of(workspace.game, entry, toy), entry.name)

    @property
    def shape(self) -> Shape:
        return self.draft.shape_in(self.mode)

    def refresh(self) -> None:
        self._show_draft()
        self.tick(self.services.clock())

    def tick(self, now_s: float) -> None:
        if self.outline is None:
            return
        tracked = self.workspace.tracked()
        self._follow_mode(tracked.snapshot)
        marker = self.shape.marker
        reading = tracked.snapshot.readings.get(marker)
        best = tracked.showing(marker)
        if best.frame and reading and reading.at_rest and (corners := best.snapshot.outlines.get(marker)):
            self.outline.see(best.frame, corners, tracked.snapshot.print_scale)
            self._measured = reading.height
            self._leaning = fitting.off_centre(best.frame.pixels, corners)
        if self.mode == OWN_SHAPE:
            self.likeness.see(tracked)
        self._hint.text = self._advice()

    def unsaved(self) -> str:
        edited = self.likeness.edited or (self.draft.entry, self.draft.shapes) != self._opened_as
        return "What you have filled in is not saved." if edited else ""

    def leave(self) -> None:
        self._show_mode(OWN_SHAPE)
        if self.declined:
            self.declined()

    def _follow_mode(self, snapshot: TableSnapshot) -> None:
        """A toy with a topper for each mode turns the form to the mode that it is put in."""
        readings = snapshot.readings
        in_view = [
            m for m in self.draft.markers if m in readings and readings[m].seen and readings[m].at_rest
        ]
        if in_view and in_view != self._markers_in_view:
            self._markers_in_view = in_view
            if self.draft.modes and self.shape.marker not in in_view:
                self._modes.value = self.draft.mode_with(in_view[0])

    def _show_totals(self, *_: object) -> None:
        """Above the keyboard on a low screen, they would hide the name that is being typed."""
        self.ids.foot.show([self.stats.totals] if self.stats and self.height > dp(300) else [])

    def _lay_out(self) -> None:
        naming = Column(Row(self.likeness, self.name), self._suggestions, spacing=0)
        self.ids.body.show([naming, self.stats] if self.stats else [naming])
        self._show_totals()
        if self.draft.entry.id:
            self.ids.bar.add_widget(
                IconButton(
                    icon="delete-outline",
                    label="Delete",
                    action=partial(ask_to_delete, self.shell, self.workspace, self.draft),
                )
            )
        save = PushButton("Save", self._save, icon="check", style="primary", size_hint_x=None)
        save.width = dp(128)
        self.ids.bar.add_widget(save)
        if self.outline is None:
            self._hint.text = "No marker yet. To give it one, put it down in Set up and pick its name."
            self.ids.picture.show([self.likeness.enlarged, self._hint])
            return
        self.ids.picture.show([self._shape_controls(), self.outline, self._hint])

    def _shape_controls(self) -> Widget:
        if not self.draft.modes:
            return PushButton("Marker and base", self._open_details, icon="tune-variant")
        modes = self._modes = Segments("", [(mode.key, mode.label) for mode in self.draft.modes], OWN_SHAPE)
        modes.bind(value=lambda _, mode: self._show_mode(mode))
        more = IconButton(icon="tune-variant", label="Marker and base", action=self._open_details)
        more.pos_hint = modes.pos_hint = {"top": 1}
        return Row(modes, more)

    def _advice(self) -> str:
        if self._markers_in_view and self.shape.marker not in self._markers_in_view:
            return f"Change its mode, so that the camera sees topper {self.shape.marker}."
        if self._measured is None:
            return "Put it under the camera to see it here, or drag the outline to its size."
        if self.shape.sled:
            return (
                f"On a {self.shape.sled} sled. Stand its front at the nose, then drag a back corner to fit."
            )
        if is_on_base_card(self.shape):
            where = "On a base card."
        else:
            where = f"Its topper is about {self.units.say(max(round(2 * self._measured) / 2, 0))} up."
        if self._leaning:
            return f"{where} For a true fit, stand it right under the camera, then drag a corner."
        how = next((mode.how for mode in self.draft.modes if mode.key == self.mode), "")
        first = f"{how}, then drag" if how and len(self.draft.markers) == 1 else "Drag"
        return f"{where} {first} a corner to fit the toy, or the middle to slide."

    def _show_draft(self) -> None:
        draft = self.draft
        self.name.hint_text = f"Name: {draft.spare_name}"
        buttons = [self._suggestion(each) for each in self._waiting(draft.entry.name)[:MOST_SUGGESTIONS]]
        self._suggestions.show(buttons)
        self.likeness.look_again()
        self._suggestions.padding = 0, dp(theme.GAP) * bool(buttons), 0, 0
        if self.outline:
            self.outline.show(self.shape)

    def _show_mode(self, mode: str) -> None:
        if self.workspace.practice and self.draft.shapes:
            self.workspace.practice.transform(self.shape.marker, mode)
        self.mode = mode
        self._show_draft()

    def _waiting(self, typed: str) -> list[RosterEntry]:
        """The roster's toys that this one might be."""
        is_new = self.draft.shapes and not self.draft.entry.id
        return enrolment.unmarked(self.workspace.table, self.workspace.roster, typed) if is_new else []

    def _named(self, _: Widget | None, name: str) -> None:
        self.draft.rename(name, self._waiting(name))
        if self.stats:
            self.stats.show_draft()
        self._show_draft()

    def _suggestion(self, entry: RosterEntry) -> Widget:
        if entry == self.draft.adopted:
            let_go = partial(setattr, self.name, "text", "")
            return PushButton(
                entry.name, let_go, icon="check-circle", note="Gets this marker", style="chosen"
            )
        return PushButton(
            entry.name, partial(self._adopt, entry), icon="account-arrow-left", note="On your roster"
        )

    def _adopt(self, entry: RosterEntry) -> None:
        self.draft.adopt(entry)
        self.name.text = entry.name
        self._named(None, entry.name)

    def _fit(self, shape: Shape) -> None:
        # A topper that has been moved no longer stands at the height that was typed for it.
        moved = shape.offset != self.shape.offset and shape.height
        self.draft.fit(self.mode, replace(shape, height=None) if moved else shape)
        self._show_draft()

    def _open_details(self) -> None:
        shape, (length, width) = self.shape, fitting.sides(self.shape.footprint)
        on_card, round_base = is_on_base_card(shape), bool(shape.footprint.diameter)
        disc = Toggle(label="A round base", value=round_base)
        disc.bind(value=lambda _, value: self._change(fitting.sized(shape, length, width, round_base=value)))
        resized = partial(fitting.sized, shape, round_base=round_base)
        if round_base:
            typed = [self._typed("Across", length, lambda inches: resized(inches, inches))]
        else:
            typed = [
                self._typed("Length", length, lambda inches: resized(inches, width)),
                self._typed("Width", width, lambda inches: resized(length, inches)),
            ]
        if not on_card:
            typed.append(
                self._typed(
                    "Topper’s height", shape.height, lambda inches: replace(shape, height=inches), TOY_HEIGHT
                )
            )
        typed.append(PushButton("Marker size", self._ask_marker_size, note=self.units.say_finely(shape.size)))
        self.shell.open_sheet(f"Marker {shape.marker}", *self._mount_controls(), disc, flow(typed, 300))

    def _mount_controls(self) -> Iterator[Widget]:
        shape, table = self.shape, self.workspace.table
        if pair := self.draft.possible_pair(table):
            label, paired = "A topper for each mode", self.draft.markers == pair
            both = Toggle(label=label, detail=f"Markers {pair[0]} and {pair[1]}", value=paired)
            both.bind(value=lambda _, on: self._mark(pair if on else [shape.marker]))
            yield both
            if paired:
                return
        sled = shape.sled or enrolment.sled_under(table, shape.marker)
        choices = [(sled, "On a sled")] * bool(sled) + [(CARD, "On a base card"), (TOPPER, "With a topper")]
        mount = Segments("", choices, shape.sled or (CARD if is_on_base_card(shape) else TOPPER))
        mount.bind(value=self._mount)
        yield mount

    def _mark(self, markers: Sequence[int]) -> None:
        self.draft.mark(markers)
        self._markers_in_view = []
        self._show_draft()
        self._open_details()

    def _typed(
        self,
        label: str,
        value: Inches | None,
        changed: Callable[[Inches], Shape],
        usual: UsualRange = FOOTPRINT_SIDE,
    ) -> Widget:
        def take(inches: Inches) -> None:
            if not 0 < inches <= fitting.LARGEST_SIDE:
                most = self.units.say(fitting.LARGEST_SIDE)
                raise ValueError(f"{label} must be more than 0, and at most {most}.")
            self._change(changed(inches))

        ask = partial(ask_length, self.shell, label, "By a tape or a ruler.", take, usual)
        return PushButton(label, ask, note="By the camera" if value is None else self.units.say(value))

    def _change(self, shape: Shape) -> None:
        self._fit(shape)
        self._open_details()

    def _mount(self, _: Widget, mount: str) -> None:
        scale = self.workspace.table.print_scale
        if mount == CARD:
            self.draft.mount(0.0, base_card_offset(self.shape.size) * (scale or 1.0))
        elif mount == TOPPER:
            self.draft.mount(None, 0.0)
        else:
            self.draft.seat(mount, scale)
        self._show_draft()
        self._open_details()

    def _ask_marker_size(self) -> None:
        def take(size: Inches) -> None:
            check_marker_size(size, self.units)
            scale = self.workspace.table.print_scale or 1.0
            self.draft.change_marker(self.shape.marker, lambda shape: with_marker_size(shape, size, scale))
            self._show_draft()
            self._open_details()

        hint = "The side of the black square on this toy now, as it was meant to be printed."
        ask_length(self.shell, "Marker size", hint, take, MARKER_SIZE)

    def _save(self) -> None:
        if not files_are_sound(self.shell, self.workspace):
            return
        namesake = self.draft.namesake(self.workspace.table, self.workspace.rosters)
        if namesake is None:
            self._save_as(None)
            return
        new_portrait = self.likeness.replaces_that_of(namesake)
        if namesake == self.draft.adopted and namesake.stats == self.draft.entry.stats and not new_portrait:
            self._save_as(namesake)
        else:
            ask_which_toy(
                self.shell, self.workspace, self.draft, namesake, self._save_as, new_portrait=new_portrait
            )

    def _save_as(self, into: RosterEntry | None) -> None:
        draft, workspace = self.draft, self.workspace
        if not (into or draft.entry.id):
            draft.played = workspace.played()
        name = into.name if into else draft.own_name(workspace.table, workspace.rosters)
        toy_id = into.id if into else draft.own_id(workspace.table, workspace.rosters)
        try:
            table, rosters = draft.saved(workspace.table, workspace.rosters, into)
        except ValueError as refusal:
            self.shell.tell("Not saved", str(refusal))
            return
        workspace.change_toys(f"Saved {name}", table, rosters, {toy_id: self.likeness.saved_as(into)})
        self.declined = None
        self.shell.back()
        if mode := next((mode for mode in draft.modes if mode.starts and mode.key in draft.guessed), None):
            guess = f"Its {mode.label.lower()} outline is still a guess, and play starts in that mode."
            self.shell.toast(f"{name} is saved. {guess}", "vector-square-edit")
