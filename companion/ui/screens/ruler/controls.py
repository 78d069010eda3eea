"""Each tool's buttons. Those that are used again and again stay put at the foot of the panel."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.core.ruler.ruler import Ruler
from companion.games.catalogue import rosters
from companion.games.roster import OWN_SHAPE
from companion.games.wording import counted, listed
from companion.geometry.arcs import Arc
from companion.geometry.edges import Deployment, Edges
from companion.geometry.pose import Inches, Pose
from companion.match.colours import SIDE_COLOURS
from companion.ruler import edits, wording
from companion.ruler.focus import Task, Tool
from companion.ruler.marked import said_of
from companion.storage.preset_file import DISTANCE
from companion.storage.ruler_file import MAX_SIDES
from companion.ui import theme
from companion.ui.screens.displays import displays_button
from companion.ui.screens.ruler.bases import ask_base
from companion.ui.screens.ruler.editing import EditSheet
from companion.ui.screens.ruler.scenery import RulerScenery
from companion.ui.screens.ruler.sheets import ask_distance, ask_to_clear
from companion.ui.screens.ruler.small_markers import SmallMarkersSheet
from companion.ui.shell import Shell
from companion.ui.table.labels import shortened
from companion.ui.widgets.basics import Column, IconButton, Key, PushButton, Row, Scroll, flow
from companion.ui.widgets.fields import Caption, Segments, Toggle

VIRTUAL_SIZES: tuple[tuple[Inches, Inches], ...] = ((36, 36), (44, 30), (48, 48), (60, 44), (72, 48))
LETTER_DP = 10


class Controls:
    """`do` makes a change, and says so if it is refused."""

    def __init__(self, shell: Shell, ruler: Ruler, do: Callable[[Callable[[], object]], object]) -> None:
        self.shell, self.ruler, self._do = shell, ruler, do
        self._slid_to = 0.0  # the line of distances, which stays there when it is built again

    @property
    def key(self) -> object:
        """It changes whenever the controls would."""
        ruler, now = self.ruler, self.ruler.now
        table, pins = ruler.table, () if now.picked else ruler.presentation.pins
        about_the_table = (
            table.edges,
            table.zones_shown,
            len(table.objectives),
            len(table.scenery),
            table.marked,
        )
        moves = now.unit, bool(now.moves), [each.id for each in now.missing], now.range is None
        hidden = list(self._hidden_markers())
        return ruler.focus, ruler.preset, ruler.ground.adrift, pins, about_the_table, moves, hidden

    def in_the_body(self) -> list[Widget]:
        if self.ruler.ground.adrift:
            return [
                PushButton("Start a new table", partial(ask_to_clear, self.shell, self.ruler), icon="broom")
            ]
        if self.ruler.focus.tool is Tool.TABLE:
            return [] if self.ruler.focus.task else list(self._table())
        return [*self._casualties(), *self._mode_switches(), *self._pins()]

    def at_the_foot(self) -> list[Widget]:
        if self.ruler.ground.adrift:
            return []
        by_tool = {
            Tool.RANGE: self._range,
            Tool.MOVE: self._move,
            Tool.MODELS: self._models,
            Tool.TABLE: self._task,
        }
        return list(by_tool[self.ruler.focus.tool]())

    def _attend(self, **changes: Any) -> None:
        self._do(lambda: self.ruler.attend(replace(self.ruler.focus, **changes)))

    def _change(self, said: str, **changes: Any) -> None:
        self._do(lambda: self.ruler.change(said, replace(self.ruler.table, **changes)))

    def _range(self) -> Iterator[Widget]:
        ruler, now, focus = self.ruler, self.ruler.now, self.ruler.focus
        if not now.picked:
            return
        can_ask = now.range is not None or not now.secret
        if can_ask:
            distances = [band.up_to for band in ruler.preset.bands] or ruler.preset.ranges
            others = [each for each in ruler.preset.ranges if each not in distances]
            yield self._distances([*distances, *others], now.distance, ruler.ask)
        can_pin = (
            bool(focus.arc and not now.range) if now.secret else bool(now.range or now.distance or focus.arc)
        )
        yield _keys(
            Key(label="Arc", action=self._ask_arc, chosen=bool(focus.arc), disabled=not self._has_a_front()),
            Key(label="Pin", action=partial(self._do, ruler.pin), disabled=not can_pin),
            self._edit_key(),
            Key(label="Clear", action=partial(self._do, lambda: ruler.attend(ruler.focus.picking()))),
        )

    def _move(self) -> Iterator[Widget]:
        ruler, now = self.ruler, self.ruler.now
        if now.picked:
            yield self._distances(
                ruler.preset.moves, now.move_limit(now.picked[0].members[0]), ruler.limit_move
            )
            yield PushButton("End its move", partial(self._do, ruler.end_moves), icon="check")
        elif now.moves:
            yield PushButton("Start again", partial(self._do, ruler.end_moves), icon="restart")

    def _models(self) -> Iterator[Widget]:
        focus = self.ruler.focus
        if focus.ends:
            yield _keys(
                self._edit_key(),
                *self._remove_key(),
                Key(label="Clear", action=partial(self._attend, ends=())),
            )
        base = partial(ask_base, self.shell, focus.base, lambda base: self._attend(base=base))
        yield PushButton(focus.base.name, base, icon="shape-outline", note="Base")
        yield Caption(label="", detail="Start a new unit for")
        yield _keys(
            *(
                Key(
                    label=SIDE_COLOURS[side].name,
                    action=partial(self._attend, side=side, unit="", ends=()),
                    chosen=side == focus.side and not focus.unit,
                )
                for side in range(MAX_SIDES)
            )
        )

    def _task(self) -> Iterator[Widget]:
        focus = self.ruler.focus
        if focus.ends:
            yield _keys(self._edit_key(), *self._remove_key())
        if focus.task:
            done = partial(self._attend, task=None, taps=(), ends=())
            yield PushButton("Cancel" if focus.task is Task.CORNERS else "Done", done, centred=True)

    def _table(self) -> Iterator[Widget]:
        shell, ruler, table, say = self.shell, self.ruler, self.ruler.table, self.ruler.preset.lengths.say
        edges, virtual = table.edges, ruler.now.gauge.exact
        size = (
            f"{say(edges.length)} by {say(edges.width)}" if edges else "Tap its corners, for deployment zones"
        )
        mark = self._ask_size if virtual else partial(self._attend, task=Task.CORNERS, ends=())
        yield PushButton("Edges", mark, icon="vector-rectangle", detail=size)
        if edges:
            yield from self._zones(edges)
        add = partial(self._attend, task=Task.OBJECTIVES)
        yield PushButton("Objectives", add, icon="flag-variant", note=str(len(table.objectives) or ""))
        scenery = PushButton("Scenery", lambda: shell.push(RulerScenery(shell, ruler)), icon="pine-tree")
        scenery.note = str(len(table.scenery) or "")
        yield scenery
        yield PushButton(
            "Small markers", SmallMarkersSheet(shell, ruler).open, icon="qrcode", disabled=virtual
        )
        yield displays_button(shell)
        yield PushButton("Clear the table", partial(ask_to_clear, shell, ruler), icon="broom", style="quiet")

    def _zones(self, edges: Edges) -> Iterator[Widget]:
        ruler, preset = self.ruler, self.ruler.preset
        shown = Toggle(label="Deployment zones", value=ruler.table.zones_shown)
        shown.bind(
            value=lambda _, on: self._change("Showed the zones" if on else "Hid the zones", zones_shown=on)
        )
        yield shown
        if shown.value:
            labels = "Long", "Short", "Corners"
            where = Segments("", list(zip(Deployment, labels, strict=True)), preset.deployment)
            where.bind(value=lambda _, each: ruler.change_preset(deployment=each))
            deepen = partial(
                ask_distance,
                self.shell,
                ruler,
                "Depth",
                DISTANCE,
                lambda d: ruler.change_preset(deployment_depth=d),
            )
            swap = partial(self._change, "Swapped the zones", edges=edges.turned_round())
            depth = PushButton("Depth", deepen, note=preset.lengths.say_exactly(preset.deployment_depth))
            yield Column(
                where, Row(depth, IconButton(icon="swap-vertical", label="Swap the zones", action=swap))
            )

    def _ask_size(self) -> None:
        say, edges = self.ruler.preset.lengths.say, self.ruler.table.edges
        heading = edges.centre.heading if edges else 0
        sizes = (Edges(Pose(0, 0, heading), length, width) for length, width in VIRTUAL_SIZES)

        def resize(to: Edges) -> None:
            self.ruler.change("Changed the table’s size", edits.resized(self.ruler.table, to))

        buttons = (
            PushButton(
                f"{say(each.length)} by {say(each.width)}",
                self.shell.closing_sheet(partial(self._do, partial(resize, each))),
                style="chosen" if each == edges else "plain",
            )
            for each in sizes
        )
        self.shell.open_sheet("The table’s size", *buttons)

    def _distances(
        self, usual: Sequence[Inches], chosen: Inches | None, choose: Callable[[Inches | None], object]
    ) -> Widget:
        """On one line, which slides if it must. A tap on the one that is chosen lets it go."""
        now, gap = self.ruler.now, dp(theme.GAP / 2)

        def key(distance: Inches) -> Key:
            label = wording.say_distance(now, distance)
            keeps_unit = "ft" in label or any(band.up_to == distance for band in now.preset.bands)
            label = shortened(label if keeps_unit else label.rpartition(" ")[0])
            action = partial(self._do, partial(choose, None if distance == chosen else distance))
            least = dp(max(theme.TOUCH, LETTER_DP * len(label) + theme.GAP))
            return Key(label=label, action=action, chosen=distance == chosen, size_hint_min_x=least)

        keys = [*map(key, usual if chosen is None or chosen in usual else [chosen, *usual])]
        line = Row(*keys, spacing=gap, size_hint_min_x=sum(each.size_hint_min_x + gap for each in keys) - gap)
        slider = Scroll(size_hint_y=None, height=dp(theme.TOUCH))
        slider.do_scroll_x, slider.do_scroll_y, slider.scroll_x = True, False, self._slid_to
        slider.add_widget(line)
        slider.bind(scroll_x=lambda _, share: setattr(self, "_slid_to", share))
        other = partial(ask_distance, self.shell, self.ruler, "Another distance", DISTANCE, choose)
        return Row(
            slider, IconButton(icon="keyboard-outline", label="Another distance", action=other), spacing=gap
        )

    def _has_a_front(self) -> bool:
        first = self.ruler.now.picked[0].members[0]
        return bool(self.ruler.preset.arcs and first.id and not first.objective)

    def _ask_arc(self) -> None:
        def choice(arc: Arc | None) -> Widget:
            return PushButton(
                arc.name if arc else "No arc",
                self.shell.closing_sheet(partial(self._attend, arc=arc)),
                note=f"{arc.width:g}°" if arc else "",
                style="chosen" if arc == self.ruler.focus.arc else "plain",
            )

        self.shell.open_sheet("Firing arc", flow(map(choice, (*self.ruler.preset.arcs, None)), 190))

    def _edit_key(self) -> Key:
        last = self.ruler.focus.ends[-1]
        if not isinstance(last, str):
            return Key(label="Edit", disabled=True)
        return Key(label="Edit", action=EditSheet(self.shell, self.ruler, last).open)

    def _remove_key(self) -> list[Key]:
        one = self.ruler.now.one
        if one is None or one.marker is not None:
            return []
        return [
            Key(
                label="Remove",
                action=partial(self._remove, f"Removed {self.ruler.now.picked[0].name}", [one.id]),
            )
        ]

    def _remove(self, said: str, ids: list[str]) -> None:
        self._do(lambda: self.ruler.change(said, edits.without(self.ruler.table, ids)))

    def _hidden_markers(self) -> Iterator[tuple[str, int]]:
        """Only those that are picked, or every passing hand would bring up a button."""
        for figure in (group.members[0] for group in self.ruler.now.picked):
            if figure.marker is not None and figure.stale:
                yield figure.name, figure.marker

    def _casualties(self) -> Iterator[Widget]:
        """Only those of what is picked, if any of it has gone."""
        now = self.ruler.now
        for name, marker in self._hidden_markers():
            yield PushButton(
                f"Remove {name}",
                partial(self._do, partial(self.ruler.take_off, marker)),
                detail="If it is a casualty. It is back as soon as the camera sees it.",
                icon="account-remove",
                tint=theme.WARNING,
                style="quiet",
            )
        own = [each for group in now.picked for each in group.members if each.is_missing]
        if gone := [each.id for each in own or now.missing]:
            models = counted(len(gone), "model")
            units = listed(list(dict.fromkeys(each.name for each in own or now.missing)))
            yield PushButton(
                f"Remove {models}",
                partial(self._remove, f"Removed {models}", gone),
                detail=f"Gone from {units}. If one has only moved, tap its new place.",
                icon="account-remove",
                tint=theme.WARNING,
                style="quiet",
            )

    def _mode_switches(self) -> Iterator[Widget]:
        ruler, modes = self.ruler, {mode.key: mode for _, spec in rosters() for mode in spec.modes}

        def transform(marker: int, key: str, _: Widget, on: bool) -> None:
            table = edits.with_marked_changed(ruler.table, marker, mode=key if on else OWN_SHAPE)
            ruler.change("Changed its mode", table)

        for figure in (group.members[0] for group in ruler.now.picked):
            if figure.marker is None or (toy := ruler.marked.toy(figure.marker)) is None:
                continue
            for key, shape in toy.modes.items():
                if key in modes and shape.marker == toy.shape.marker:  # or the camera sees which it is
                    on = said_of(ruler.table, figure.marker).mode == key
                    switch = Toggle(label=f"{figure.name} is a {modes[key].label.lower()}", value=on)
                    switch.bind(value=partial(transform, figure.marker, key))
                    yield switch

    def _pins(self) -> Iterator[Widget]:
        ruler = self.ruler
        if ruler.now.picked or ruler.focus.tool is not Tool.RANGE:
            return
        for pin, said in zip(ruler.table.pins, ruler.presentation.pins, strict=True):
            others = tuple(each for each in ruler.table.pins if each != pin)
            unpin = partial(self._change, "Took a pin off", pins=others)
            label = f"Unpin {said.headline}. {said.detail}"
            yield Row(
                Caption(label=said.headline, detail=said.detail),
                IconButton(icon="pin-off", label=label, action=unpin),
            )


def _keys(*keys: Key) -> Widget:
    for key in keys:
        key.disabled_color = theme.EDGE
    return Row(*keys, spacing=dp(theme.GAP / 2))
