"""The one panel: whose turn it is, what the game waits for, and why."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from kivy.properties import BooleanProperty, ColorProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.core.commands import Reply, Request
from companion.core.presentation import Presentation
from companion.core.prompts import Action, AskLength, Prompt
from companion.games.answers import Filled
from companion.games.events import Event
from companion.games.forms import Value
from companion.games.questions import Form
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.play.cards import card_table
from companion.ui.play.pad import Pad
from companion.ui.widgets.basics import PushButton, Text
from companion.ui.widgets.fields import FormView


class Panel(BoxLayout):
    whose = StringProperty()
    colour = ColorProperty(theme.MUTED)
    title = StringProperty()
    why = StringProperty()
    compact = BooleanProperty(False)

    def __init__(
        self, reply: Callable[[Reply | AskLength], object], refusal: Callable[[Filled], str | None]
    ) -> None:
        super().__init__()
        self._reply, self._refusal = reply, refusal
        self._built: object = None
        self._pad: Pad | None = None
        self._logged: Sequence[Event] = ()

    def show(self, shown: Presentation, die_cue: str) -> None:
        prompt, sides, log = shown.prompt, shown.sides, shown.story.log
        self.whose = ("Everyone" if prompt.side is None else sides[prompt.side].name).upper()
        self.colour = theme.side_colour(shown.palette, prompt.side)
        self.title, self.why = prompt.title, _unbroken(prompt.why)
        wanted = (prompt.actions, prompt.roll, prompt.form, prompt.card, shown.story.number)
        if wanted != self._built:
            self._built = wanted
            self._build(prompt)
        if self._pad:
            self._pad.cue(die_cue)
        if log != self._logged:
            self._logged = log
            self.ids.log.show(Text(text=event.text, points=theme.SMALL, ink=theme.MUTED) for event in log)

    def _build(self, prompt: Prompt) -> None:
        buttons = [(action, self._button(action)) for action in prompt.actions]
        body: list[Widget] = [button for action, button in buttons if not action.minor]
        footer = [button for action, button in buttons if action.minor]
        self._pad = None
        if roll := prompt.roll:
            self._pad = Pad(roll, self._reply, partial(self._reply, Request.ROLL_FOR_ME))
            body = [self._pad]
        if prompt.card:
            body = [card_table(prompt.card), *body]
        if prompt.form:
            body, footer = self._form(prompt.form)
        self.ids.body.show(body)
        self.ids.footer.show(footer)
        self.ids.scroll.scroll_y = 1

    def _button(self, action: Action) -> PushButton:
        return PushButton(
            action.label,
            partial(self._reply, action.reply),
            detail=_unbroken(action.detail),
            icon=action.icon,
            style=action.style,
            disabled=action.barred,
        )

    def _form(self, form: Form) -> tuple[list[Widget], list[Widget]]:
        def changed(values: dict[str, Value]) -> None:
            refusal = self._refusal(Filled(values))
            done.detail, done.disabled = refusal or "", bool(refusal)

        view = FormView(form.fields, {}, changed)
        done = PushButton(
            "Done", lambda: self._reply(Filled(dict(view.values))), icon="check", style="primary"
        )
        changed(view.values)
        return [view], [done]


def _unbroken(text: str) -> str:
    """Keeps a number on the same line as its unit."""
    return re.sub(r"(?<=\d) (?=(in|ft|cm)\b)|(?<=ft) (?=\d)", "\N{NO-BREAK SPACE}", text)


load_layout(__file__)
