"""Every change to the sizes that the camera expects. Each is shown first, and can be undone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from kivy.uix.widget import Widget

from companion.games.wording import counted
from companion.geometry.kit import Kit
from companion.geometry.pose import Inches
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Table
from companion.printing import known_kits
from companion.printing.kit_wording import say_changes, say_kit
from companion.setup import tape_check
from companion.ui import theme
from companion.ui.screens.setup.workspace import Workspace
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Icon, PushButton, Row, Text


@dataclass(frozen=True)
class KitChange:
    name: str
    table: Table
    marker_size: Inches  # of markers that belong to no toy yet


class KitChanges:
    def __init__(self, shell: Shell, workspace: Workspace) -> None:
        self.shell, self.workspace, self.units = shell, workspace, shell.services.settings.units
        self._last: tuple[KitChange, KitChange] | None = None  # before and after

    @property
    def undoable(self) -> str:
        """The last change's name, until something else changes."""
        if self._last and self._last[1] == self._now(self._last[1].name):
            return self._last[1].name
        return ""

    def undo(self) -> None:
        if self._last and self.undoable:
            # Anchors may have been moved since, with no tape in force to notice.
            self.workspace.keep_sizes(replace(self._last[0].table, fresh_tapes=()), self._last[0].marker_size)
            self._last = None

    def ask_to_switch(self, kit: Kit) -> None:
        table = known_kits.with_kit(known_kits.forgetting(self.workspace.table, kit), kit)
        change = self._keeping_the_old(KitChange("The change of kit", table, kit.marker_size), switched=True)
        forget = partial(self._forget, kit)
        self._ask(
            "Is this kit on the table?",
            change,
            ("Not yet", "Yes, switch"),
            above=[Text(text=say_kit(kit, self.units), bold=True)],
            below=[PushButton("Forget this kit", forget, icon="delete-outline", style="quiet")],
        )

    def ask_to_resize_anchors(self, size: Inches) -> None:
        if self._is_another(size, self.workspace.table.anchor_size):
            table = known_kits.with_anchor_size(self.workspace.table, size)
            change = KitChange("The new anchor size", table, self.workspace.marker_size)
            self._ask("Change the anchor size?", self._keeping_the_old(change), ("Leave it", "Change it"))

    def ask_to_resize_markers(self, size: Inches) -> None:
        table = self.workspace.table
        spares = KitChange("The new marker size", table, size)
        if not any(self._is_another(size, shape.size) for toy in table.toys for shape in toy.shapes):
            self._make(spares)
            return
        everyone = self._keeping_the_old(replace(spares, table=known_kits.with_toy_markers(table, size)))
        only_new = PushButton(
            "Only toys that I add",
            partial(self._make, spares),
            detail=f"No change for the {counted(len(table.toys), 'toy')} that you have",
        )
        self._ask("Change every toy’s marker?", everyone, ("Leave them", "Change them"), below=[only_new])

    def ask_to_forget_tape(self) -> None:
        table = self.workspace.table.with_print_scale(None)
        change = KitChange("Clearing the tape check", table, self.workspace.marker_size)
        clear, keep = ("Clear it", partial(self._make, change)), ("Keep it", self.shell.close_sheet)
        self.shell.confirm("Clear the tape check?", " ".join(self._effects(change)), clear, keep, "broom")

    @property
    def _snapshot(self) -> TableSnapshot:
        return self.workspace.tracked().snapshot

    def _now(self, name: str = "") -> KitChange:
        return KitChange(name, self.workspace.table, self.workspace.marker_size)

    def _is_another(self, size: Inches, old: Inches) -> bool:
        """The size that the button shows, typed again, is no change."""
        return self.units.say_finely(size) != self.units.say_finely(old)

    def _keeping_the_old(self, change: KitChange, *, switched: bool = False) -> KitChange:
        table = self.workspace.table
        old = known_kits.kit_in_use(table, self.workspace.marker_size)
        old = known_kits.beside(old, table.anchors, change.table.anchors)
        if table.tapes and self._snapshot.tapes:  # a typed file's tapes go, but not the scale that they gave
            old = replace(old, print_scale=round(self._snapshot.print_scale, 5))
        after = known_kits.after_a_change(change.table, change.marker_size, old, switched=switched)
        return replace(change, table=after)

    def _ask(
        self,
        title: str,
        change: KitChange,
        answers: tuple[str, str],
        above: Sequence[Widget] = (),
        below: Sequence[Widget] = (),
    ) -> None:
        effects = [
            Row(Icon(icon="arrow-right-thin", ink=theme.ACCENT), Text(text=each, pos_hint={"center_y": 0.5}))
            for each in self._effects(change)
        ]
        no = PushButton(answers[0], self.shell.close_sheet, centred=True)
        yes = PushButton(answers[1], partial(self._make, change), style="primary", centred=True)
        self.shell.open_sheet(title, *above, *effects, *below, footer=[no, yes])

    def _effects(self, change: KitChange) -> Iterator[str]:
        before, after, snapshot = self.workspace.table, change.table, self._snapshot
        yield from say_changes(before, after, self.units)
        if self._is_another(change.marker_size, self.workspace.marker_size):
            size = self.units.say_size(change.marker_size)
            yield f"Scenery and relic markers must be {size} too. Print any others again."
        if ends := tape_check.longest_span(snapshot):
            span = tape_check.span(snapshot, ends)
            scale = after.print_scale or (snapshot.print_scale if after.tapes else 1.0)
            growth = after.anchor_size * scale / (before.anchor_size * snapshot.print_scale)
            now, then = self.units.say(span), self.units.say(span * growth)
            if now != then:
                yield f"Anchors {ends[0]} and {ends[1]} will measure {then} apart, in place of {now}."

    def _forget(self, kit: Kit) -> None:
        table = known_kits.forgetting(self.workspace.table, kit)
        self._make(KitChange("Forgetting that kit", table, self.workspace.marker_size))

    def _make(self, change: KitChange) -> None:
        self.shell.close_sheet()
        if change != (before := self._now(change.name)):
            self._last = before, change
            self.workspace.keep_sizes(change.table, change.marker_size)
