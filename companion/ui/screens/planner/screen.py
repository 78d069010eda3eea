"""The planner: the players' room and cameras, the plans that they allow, and how to set one up."""

from collections.abc import Mapping
from concurrent.futures import Future, wait
from enum import StrEnum
from functools import partial
from typing import Any

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.core.tracking import camera_label
from companion.games.catalogue import GAMES
from companion.games.forms import Value, filled_in
from companion.games.rules import Game
from companion.geometry.lengths import unbroken
from companion.planning import wording
from companion.planning.plan import Plan
from companion.planning.proposals import Proposal, propose
from companion.planning.starts import scale_for
from companion.planning.stored import CHOSEN_PLAN, PLANNED_CAMERAS, SURFACE, planned_cameras
from companion.planning.wish import DeviceKind
from companion.printing.kit import enough_anchors
from companion.printing.known_kits import first_kit, waiting_kit
from companion.storage.settings import KIT
from companion.tracking.sources.picture_sizes import NAMED_SIZES, SizePx, falls_short, size_name
from companion.ui import theme
from companion.ui.screens.planner.picture import CAMERA_COLOURS, SideView, TopView
from companion.ui.screens.planner.printing import PrintMenu
from companion.ui.screens.planner.wish_editor import WishEditor
from companion.ui.screens.split import SplitScreen
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Column, Note, PushButton, Text, flow
from companion.ui.widgets.fields import Segments

UNNOTICED_S = 0.3


class Tab(StrEnum):
    ROOM = "Room"
    CAMERAS = "Cameras"
    PLANS = "Plans"
    STEPS = "Steps"


class PlannerScreen(SplitScreen):
    """`previewed` is a webcam's name and the size that it gave, for when no camera is open."""

    def __init__(self, shell: Shell, previewed: tuple[str, SizePx] | None = None) -> None:
        super().__init__(shell, title="Plan and print", picture_share=0.52, panel_width=1.08)
        self._previewed, self.units = previewed, self.services.settings.units
        self._editor = WishEditor(shell, self._replan)
        self._tab = Tab.PLANS if SURFACE in self._editor.values else Tab.ROOM
        self._search: Future[tuple[Proposal, ...]] | None = None
        self.proposals: tuple[Proposal, ...] = ()
        self.chosen: Proposal | None = None
        self._propose()
        self._print_it = PushButton("Print", self._print, icon="printer", style="primary", size_hint_x=None)
        self._print_it.width = dp(128)
        self.ids.bar.add_widget(self._print_it)

    @property
    def plan(self) -> Plan | None:
        return self.chosen.plan if self.chosen else None

    def refresh(self) -> None:
        tabs = Segments("", [(tab, tab.value) for tab in Tab], self._tab)
        tabs.bind(value=self._turn_to)
        self.ids.head.show([tabs])
        self._print_it.disabled = self._search is not None
        self.ids.picture.show(
            [TopView(self.wish.space, self.plan, self._anchors(), self.units), self._verdict()]
        )
        bodies = {
            Tab.ROOM: self._editor.room,
            Tab.CAMERAS: self._editor.cameras,
            Tab.PLANS: self._plans,
            Tab.STEPS: self._steps,
        }
        self.ids.body.show([*self._size_warning(), *bodies[self._tab]()])
        offers = [offer for game in GAMES.values() for offer in self._small_table(game)]
        self.ids.foot.show([*self._kit_reminder(), *offers])

    def tick(self, now_s: float) -> None:
        if self._search and self._search.done():
            self._offer(self._search.result())
            self.refresh()

    def leave(self) -> None:
        if self._search:
            self._search.cancel()

    def _propose(self) -> None:
        """Most searches are over at once. One for several cameras goes on behind the screen."""
        self.wish = self._editor.wish
        if (background := self.services.background) is None:
            self._offer(propose(self.wish))
            return
        if self._search:
            self._search.cancel()
        self._search, self.proposals, self.chosen = background.submit(propose, self.wish), (), None
        if wait([self._search], UNNOTICED_S).done:
            self._offer(self._search.result())

    def _offer(self, proposals: tuple[Proposal, ...]) -> None:
        self._search, self.proposals, key = None, proposals, self._editor.values.get(CHOSEN_PLAN)
        # A plan for a camera that the players do not have is shown only if they ask for it.
        best = next((each for each in proposals if not each.needs), None)
        self.chosen = next((each for each in proposals if each.key == key), best)
        self._note_cameras()

    def _replan(self) -> None:
        """With another room or camera, another plan may be the best."""
        if self._editor.values.get(CHOSEN_PLAN):
            self.services.change_options(KIT, {CHOSEN_PLAN: ""})
        self._propose()
        self._note_cameras()  # the players may leave before the search ends
        self.refresh()

    def _choose(self, proposal: Proposal) -> None:
        self.services.change_options(KIT, {SURFACE: self.wish.space.surface.value, CHOSEN_PLAN: proposal.key})
        self.chosen = proposal
        self._note_cameras()
        self.refresh()

    def _note_cameras(self) -> None:
        """For set-up, which cannot wait for the search."""
        count = len(self.plan.cameras) if self.plan else 1
        if count != planned_cameras(self._editor.values):
            self.services.change_options(KIT, {PLANNED_CAMERAS: count})

    def _turn_to(self, _: Widget, tab: Tab) -> None:
        self._tab, self.ids.scroll.scroll_y = tab, 1
        self.refresh()

    def _anchors(self) -> tuple[int, ...]:
        return enough_anchors(self.services.table, len(self.plan.anchors)) if self.plan else ()

    def _verdict(self) -> Widget:
        if self._search:
            return Note(text="Working out the plans…", icon="timer-sand", ink=theme.ACCENT)
        if not self.chosen:
            return Note(text=wording.why_no_plan(self.wish, self.units), icon="alert")
        text = unbroken(f"{wording.title(self.chosen)}: {wording.verdict(self.chosen.plan, self.units)}")
        if wording.long_enough(self.chosen.plan):
            return Note(text=text, icon="check-circle", ink=theme.GOOD)
        return Note(text=text, icon="alert")

    def _plans(self) -> list[Widget]:
        def button(proposal: Proposal) -> Widget:
            return PushButton(
                wording.title(proposal),
                partial(self._choose, proposal),
                detail=unbroken(wording.figures(proposal.plan, self.units)),
                icon="radiobox-marked" if proposal is self.chosen else "radiobox-blank",
                style="chosen" if proposal is self.chosen else "plain",
            )

        shown: list[Widget] = []
        if owned := [button(each) for each in self.proposals if not each.needs]:
            shown.append(flow(owned, 320))
        if more := [button(each) for each in self.proposals if each.needs]:
            shown += [self.explanation("If you can borrow or buy one"), flow(more, 320)]
        if shown or self._search:
            return shown
        return [self.explanation("There is no plan yet. Look again under Room and Cameras.")]

    def _steps(self) -> list[Widget]:
        if not (plan := self.plan):
            return [self.explanation("The steps are shown here once there is a plan.")]
        cameras = [
            Column(
                Text(
                    text=camera_label(number) if len(plan.cameras) > 1 else "The camera",
                    bold=True,
                    ink=CAMERA_COLOURS[number],
                ),
                Text(text=unbroken(wording.camera_step(plan, number, self._anchors(), self.units))),
                SideView(plan, number, self.units),
            )
            for number in range(len(plan.cameras))
        ]
        kit = [Text(text=unbroken(step)) for step in wording.kit_steps(plan, self.units)]
        then = Column(Text(text="Then", bold=True), Text(text=wording.set_up_step(plan)))
        return [Column(Text(text="The kit", bold=True), *kit), *cameras, then]

    def _kit_reminder(self) -> list[Widget]:
        text = "Nothing has changed yet. Print the new kit, lay it out, and then say so in Set up."
        if first_kit(self.services.table):
            text = "Print the kit and lay out its anchors. Then go back, and show them to your camera."
        return [Note(text=text, icon="qrcode", ink=theme.ACCENT)] if waiting_kit(self.services.table) else []

    def _size_warning(self) -> list[Widget]:
        arriving = self.services.tracking.arriving_size_px
        if not (camera := ("your camera", arriving) if arriving else self._previewed):
            return []
        (name, size_px), planned = camera, min(device.size_px for device in self.wish.devices)
        # A webcam that is only plugged in says nothing of a phone.
        has_webcam = any(device.kind is DeviceKind.WEBCAM for device in self.wish.devices)
        if not falls_short(size_px, planned) or not (arriving or has_webcam):
            return []
        text = f"This plan is for {size_name(planned)}, but {name} gives {size_name(size_px)}."
        warning: list[Widget] = [Note(text=text, icon="aspect-ratio")]
        if within := [size for size in NAMED_SIZES.values() if not falls_short(size_px, size)]:
            replan = partial(self._editor.use_picture, max(within))
            warning.append(
                PushButton(f"Plan for {size_name(max(within))}", replan, style="chosen", centred=True)
            )
        return warning

    def _small_table(self, game: Game[Any, Any]) -> list[Widget]:
        if (scaling := game.small_table) is None or self.plan is None:
            return []
        factor = scale_for(scaling, self.plan.area.length)
        in_use = filled_in(game.options, self.services.settings.options.get(game.key, {}))
        if factor == in_use[scaling.option.key]:
            done = f"{game.title} is scaled to {factor:.0%} to fit."
            return [Note(text=done, icon="check-circle", ink=theme.GOOD)] if factor < 1 else []
        label = f"Shrink the game to {factor:.0%}" if factor < 1 else "Play at full size"
        detail = f"{game.title} starts at least {self.units.say_roughly(scaling.shortest_start)} apart"
        action = partial(self._scale_game, game.key, {scaling.option.key: factor})
        return [PushButton(label, action, detail=detail, icon="arrow-collapse-all", style="chosen")]

    def _scale_game(self, key: str, option: Mapping[str, Value]) -> None:
        self.services.change_options(key, option)
        self.refresh()

    def _print(self) -> None:
        PrintMenu(self.shell, self.plan).open()
