"""The ruler's screen. It draws what the core's ruler publishes, and forwards taps."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.games.referee import Refused
from companion.games.view import Tone
from companion.geometry.pose import Point
from companion.ruler import edits
from companion.ruler.focus import Finding, Tool
from companion.ruler.preset_wording import differences
from companion.ui import theme
from companion.ui.file_trouble import trouble_buttons
from companion.ui.screens.house_rules.attempts import attempt
from companion.ui.screens.ruler.controls import Controls
from companion.ui.screens.ruler.presets import PresetScreen
from companion.ui.screens.ruler.view import RulerView
from companion.ui.screens.setup.step import advice_in
from companion.ui.screens.split import Readout, SplitScreen
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Column, IconButton, Key, Note, Row

SHORT_HEADLINE = 14  # characters, which fit on a line in the largest type


class RulerScreen(SplitScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, title="Ruler", picture_share=0.55)
        ruler = self.ruler = self.services.open_ruler()
        self.table = RulerView(self._tapped)
        self.table.dragged, self.table.dropped = ruler.drag, lambda _: self._do(ruler.drop)
        self._controls = Controls(shell, ruler, self._do)
        self._tools = {tool: Key(label=tool.value, action=partial(self._use, tool)) for tool in Tool}
        self._undo = IconButton(icon="undo", label="Undo", action=self._take_back)
        self._findings, self._notes, self._more = Column(), Column(), Column()
        self._hint = self.explanation("")
        self._shown: object = None
        self._built: dict[Widget, object] = {}
        self._lay_out()

    def refresh(self) -> None:
        self._shown, self._built = None, {}
        self.panel_width = 1 if self.compact else 0.92
        self.ids.panel.padding = self.ids.picture.spacing * (1.25 if self.compact else 1.5)
        self._findings.clear_widgets()
        self._follow()

    def tick(self, now_s: float) -> None:
        self._follow()
        self.table.tick(now_s)
        self.table.sharpen(self.ruler.ground.tracked, now_s)

    def leave(self) -> None:
        self.services.close_ruler()

    def _lay_out(self) -> None:
        buttons = (
            ("Zoom out", "magnify-minus-outline", self.table.show_all),
            ("Zoom in", "magnify-plus-outline", partial(self.table.zoom, 2)),
            ("Presets", "tune-variant", lambda: self.shell.push(PresetScreen(self.shell, self.ruler))),
        )
        for label, icon, action in buttons:
            self.ids.bar.add_widget(IconButton(icon=icon, label=label, action=action))
        self.ids.bar.add_widget(self._undo)
        self.ids.picture.add_widget(self.table)
        self.ids.head.show([Row(*self._tools.values(), spacing=self.ids.picture.spacing / 2)])

    def _take_back(self) -> None:
        """A change of preset does not show on the table, so it is told."""
        ruler = self.ruler
        before = ruler.preset
        if attempt(self.shell, ruler.undo) and (changes := differences(before, ruler.preset)):
            what = changes[0][0] if len(changes) == 1 else "The earlier preset is in use"
            self.shell.toast(f"Undone. {what}.", "undo")

    def _use(self, tool: Tool) -> None:
        self.ids.scroll.scroll_y = 1
        self._do(partial(self.ruler.attend, self.ruler.focus.with_tool(tool)))

    def _do(self, change: Callable[[], object]) -> None:
        try:
            change()
        except Refused as refusal:
            self.shell.toast(str(refusal))
        self._follow()

    def _tapped(self, point: Point) -> None:
        ruler, table = self.ruler, self.table
        adding = (
            ruler.focus.tool is Tool.MODELS and ruler.presentation.scene.top_down and not ruler.ground.adrift
        )
        if adding and not ruler.now.figures.at(point, table.reach / 2) and table.zoom_in_to_tap(point):
            self.shell.toast("Zoomed in. Now tap the model.", "magnify-plus-outline")
            return
        self._do(partial(ruler.tap, point, table.reach, table.wobble))

    def _objective_dropped(self, objective: str, point: Point) -> None:
        ruler = self.ruler

        def move() -> None:
            spot = ruler.ground.spot(point, self.table.wobble)
            ruler.change(
                "Moved an objective", edits.with_objective_changed(ruler.table, objective, spot=spot)
            )

        self._do(move)

    def _follow(self) -> None:
        ruler = self.ruler
        if (shown := ruler.presentation) is self._shown:
            return
        self._shown = shown
        self.table.present(shown, self.services.settings.seat)
        self.table.prop_dropped = self._objective_dropped if ruler.focus.tool is Tool.TABLE else None
        self._undo.disabled, self._hint.text = not shown.to_undo, shown.hint
        for tool, key in self._tools.items():
            key.chosen = tool is ruler.focus.tool
        self._show_findings(shown.findings)
        file, trouble = ruler.history.file, ruler.history.trouble
        advice = advice_in(ruler.ground.tracked)[:1] if shown.scene.filmed else []
        self._build(self._notes, (advice, trouble, file.problem), partial(self._troubles, advice))
        self._build(self._more, self._controls.key, self._controls.in_the_body)
        self._build(self.ids.foot, self._controls.key, self._controls.at_the_foot)
        first, last = (
            (self._hint, self._findings) if ruler.focus.tool is Tool.MODELS else (self._findings, self._hint)
        )
        parts = [
            part
            for part in (first, last, self._more, self._notes)
            if part.children or getattr(part, "text", "")
        ]
        self._build(self.ids.body, parts, lambda: parts)

    def _build(self, box: Column, key: object, children: Callable[[], list[Widget]]) -> None:
        """Only if it would read differently, so that a control stays under the finger."""
        if box not in self._built or self._built[box] != key:
            self._built[box] = key
            box.show(children())

    def _troubles(self, advice: list[tuple[str, str]]) -> list[Widget]:
        history = self.ruler.history
        notes = [("content-save-alert", history.trouble)] * bool(history.trouble) + advice
        return [*trouble_buttons(self.shell, [history.file]), *(Note(icon=i, text=text) for i, text in notes)]

    def _show_findings(self, findings: tuple[Finding, ...]) -> None:
        """They change on every frame of a drag, so their widgets are kept."""
        while len(self._findings.children) > len(findings):
            self._findings.remove_widget(self._findings.children[0])
        while len(self._findings.children) < len(findings):
            self._findings.add_widget(Readout())
        for index, (finding, readout) in enumerate(zip(findings, self._findings.children[::-1], strict=True)):
            large = theme.DISPLAY if len(finding.headline) <= SHORT_HEADLINE else theme.HEADING
            readout.value, readout.label = finding.headline, finding.detail
            readout.points = theme.LARGE if index else large
            readout.ink = theme.ACCENT if finding.tone is Tone.PLAIN else theme.TONES[finding.tone]
