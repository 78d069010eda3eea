"""“Projector”: the address of its page, the one button, and where its light reaches."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from kivy.uix.widget import Widget

from companion.projector.projector import DRAWING, State
from companion.projector.reach import Reach, advice_on, reach_of
from companion.ui import theme
from companion.ui.display_control import DisplayControl, DisplayStatus
from companion.ui.screens.projector_map import ProjectorMap
from companion.ui.screens.split import SplitScreen
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Bar, Note, PushButton, Text

HEADINGS = {
    State.NEW: "Aim it at the table",
    State.LINING_UP: "Lining up…",
    State.LINED_UP: "Lined up",
    State.UNSEEN: "Lined up",
    State.UNSURE: "Checking…",
    State.KNOCKED: "It has moved",
}
EXPLANATIONS = {
    State.NEW: "Any angle will do. Make its page fill the screen, and leave the toys in the light.",
    State.LINING_UP: "Keep hands out of the light. It takes about ten seconds.",
    State.UNSURE: "The camera has found the table afresh, and is looking for the projector’s dots.",
    State.KNOCKED: "Or its page has changed size. It stays dark until it is put back or lined up again.",
}
UNSEEN = "The camera cannot see the projector’s dots, so it would not notice a knock."
NO_CAMERA = "A projector needs a camera. Choose one in set-up."


class _Shown(NamedTuple):
    status: DisplayStatus
    has_page: bool
    state: State
    reach: str
    warnings: tuple[str, ...]


class ProjectorScreen(SplitScreen):
    def __init__(self, shell: Shell, displays: DisplayControl) -> None:
        super().__init__(shell, title="Projector", picture_share=0.55)
        self._displays, self._projector = displays, self.services.projector
        self._map, self._progress = ProjectorMap(), Bar(share=0)
        self._reach: tuple[object, Reach | None] = None, None  # with what it was worked out from
        self.ids.picture.add_widget(self._map)
        self._shown = self._look()

    def refresh(self) -> None:
        shown = self._shown
        self.ids.head.show([self.heading(HEADINGS[shown.state] if shown.has_page else "Open its page")])
        self.ids.body.show(self._body(shown))
        barred = "" if shown.has_page else "Once its page is open"
        barred = barred if self.services.camera else "Once there is a camera"
        button = PushButton(
            "Line up" if self._projector.alignment is None else "Line up again",
            self._projector.line_up,
            icon="crosshairs",
            detail=barred,
            style="plain" if shown.state in DRAWING else "primary",
        )
        button.disabled = bool(barred) or shown.state is State.LINING_UP
        self.ids.foot.show([button])

    def tick(self, now_s: float) -> None:
        before, self._shown = self._shown, self._look()
        self._progress.share = self._projector.progress
        if self._projector.failure:
            self._projector.take_news()  # it would only send the players here
        if self._shown != before:
            self.refresh()

    def _look(self) -> _Shown:
        services, projector = self.services, self._projector
        tracked = services.look() if services.camera else services.tracking.tracked
        table, alignment = (
            services.tracking.table,
            projector.alignment if projector.state in DRAWING else None,
        )
        if self._reach[0] != (facts := (alignment, tracked.snapshot, table)):
            self._reach = facts, reach_of(alignment, tracked.snapshot, table) if alignment else None
        reach = self._reach[1] if tracked.top_down else None
        self._map.show(tracked.top_down, tracked.snapshot, reach)
        warnings = (
            tracked.trouble if services.camera else NO_CAMERA,
            projector.failure.value if projector.failure else "",
            UNSEEN if projector.state is State.UNSEEN else "",
            advice_on(alignment, table) if alignment else "",
        )
        words, status = reach.words if reach else "", self._displays.status
        return _Shown(status, bool(projector.pages), projector.state, words, tuple(filter(None, warnings)))

    def _body(self, shown: _Shown) -> Iterator[Widget]:
        for number in shown.status.waiting:
            allow, detail = partial(self._displays.allow, number), "If it shows this number"
            yield PushButton(f"Let in {number}", allow, icon="check", detail=detail, style="primary")
        yield from (Note(text=warning, icon="alert-outline") for warning in shown.warnings)
        address = "".join(f"{each}/projector" for each in shown.status.addresses[:1])
        if not shown.has_page:
            yield self.explanation(
                "Type this in a browser on the projector, or on a computer plugged into it."
            )
            yield Text(
                text=address,
                points=theme.LARGE if self.compact else theme.HEADING,
                bold=True,
                ink=theme.ACCENT,
            )
            return
        yield (
            Text(text=shown.reach, points=theme.LARGE)
            if shown.reach
            else self.explanation(EXPLANATIONS.get(shown.state, ""))
        )
        if shown.state is State.LINING_UP:
            yield self._progress
        yield Text(text=f"Its page is {address}", points=theme.SMALL, ink=theme.MUTED)
