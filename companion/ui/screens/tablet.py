"""“Play on a tablet”: the code to scan. Opening this screen is what turns the link on."""

from functools import partial

from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.link_control import MOST_TABLETS, LinkProblem, LinkStatus
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Note, PushButton, Text

OFF = "The link is not part of this run. Start the app with “companion”."
FEED = "Other programs can follow the figures, their gaps and the match’s events, in JSON."
FEED_SECRET = (
    "Anyone with this address can watch, but cannot play or see the camera’s picture. "
    "It is the same next time, unless you stop the feed here."
)


class TabletScreen(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._link = self.services.link
        self._problem = "" if self._link else OFF
        self._network, self._by_name = 0, False
        try:
            if self._link:
                self._link.start()
        except LinkProblem as problem:
            self._problem = str(problem)
        self._shown = self._status()

    def refresh(self) -> None:
        status = self._shown
        by_number = status.urls[self._network % len(status.urls)] if status.urls else ""
        self.ids.url.text = (self._by_name and status.url_by_name) or by_number
        if status.urls:
            self.ids.code.show(self.ids.url.text)
        notes = []
        if status.tablets:
            joined = f"{status.tablets} of {MOST_TABLETS} tablets joined"
            notes.append(Note(text=joined, icon="tablet", ink=theme.GOOD))
        if trouble := self._problem or status.advice:
            notes.append(Note(text=trouble, icon="wifi-alert"))
        self.ids.notes.show(notes)
        self.ids.buttons.show(self._buttons())

    def tick(self, now_s: float) -> None:
        before, self._shown = self._shown, self._status()
        if self._shown.tablets > before.tablets:
            self.shell.back()
            self.shell.toast("A tablet has joined", "tablet")
        elif self._shown != before:
            self.refresh()

    def _status(self) -> LinkStatus:
        return self._link.status if self._link else LinkStatus()

    def _buttons(self) -> list[PushButton]:
        if not (self._link and self._shown.urls):
            return []
        buttons = [PushButton("New code", self._link.revoke, icon="refresh", detail="Unpairs all tablets")]
        if self._link.can_stop:
            buttons.append(PushButton("Turn off", self._stop, icon="power", detail="Play on this computer"))
        if len(self._shown.urls) > 1:
            detail = "This computer is on several"
            buttons.append(PushButton("Other network", self._next_network, icon="lan", detail=detail))
        if self._shown.url_by_name:
            label, detail = "By number" if self._by_name else "By name", "If this code will not open"
            buttons.append(PushButton(label, self._swap_name, icon="swap-horizontal", detail=detail))
        feed = PushButton(
            "Live feed", self._offer_feed, icon="code-json", detail="For other programs", style="quiet"
        )
        feed.note = "On" if self._shown.feed_url else ""
        return [*buttons, feed]

    def _offer_feed(self) -> None:
        if (link := self._link) is None:
            return
        shell, url = self.shell, link.status.feed_url

        def start() -> None:
            link.start_feed()
            self._offer_feed()

        if url:
            save = partial(shell.offer_file, "feed-address.txt", f"{url}\n".encode())
            buttons = [
                PushButton("Stop the feed", shell.closing_sheet(link.stop_feed), icon="power"),
                PushButton("Save address", shell.closing_sheet(save), icon="download"),
            ]
            words = [Text(text=url, ink=theme.ACCENT), Text(text=FEED_SECRET, ink=theme.MUTED)]
        else:
            buttons, words = [PushButton("Start the feed", start, style="primary", centred=True)], []
        shell.open_sheet("Live feed", Text(text=FEED), *words, footer=buttons)

    def _swap_name(self) -> None:
        self._by_name = not self._by_name
        self.refresh()

    def _next_network(self) -> None:
        self._network, self._by_name = self._network + 1, False
        self.refresh()

    def _stop(self) -> None:
        if self._link:
            self._link.stop()
        self.shell.back()


load_layout(__file__)
