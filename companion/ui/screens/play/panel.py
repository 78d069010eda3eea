"""The one panel: whose turn it is, the number that matters, and what can be done."""

from collections.abc import Callable, Sequence

from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.core.commands import Reply
from companion.core.headline import Headline, headline_of
from companion.core.presentation import Presentation
from companion.core.prompts import Action, OpenSheet, Prompt
from companion.games.answers import Filled
from companion.games.events import Event
from companion.games.forms import Value
from companion.games.questions import Form, Roll
from companion.games.view import Tone
from companion.geometry.lengths import unbroken
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens.play.big_number import SHARE_OF_SCREEN
from companion.ui.screens.play.cards import card_table
from companion.ui.screens.play.choices import Buttons, arrange, in_brief
from companion.ui.screens.play.modifier_keys import ModifierKeys
from companion.ui.screens.play.pad import Pad
from companion.ui.widgets.basics import PushButton, Text
from companion.ui.widgets.fields import FormView

OTHER_ACTIONS = Action("Something else", OpenSheet.ACTIONS, style="quiet", minor=True)
DICE_SHARE = 0.6  # "2d6" is no number to roll, and is longer than one
LOW_DP, VERY_LOW_DP = 470, 435  # as a phone is on its side, and a tablet at 200%
MOST_FACES_IF_LOW = 10


class Panel(BoxLayout):
    """The pad stands on the footer, whose height is fixed beneath it, so that neither ever moves."""

    whose = StringProperty()
    colour = ColorProperty(theme.MUTED)
    title = StringProperty()
    why = StringProperty()
    title_points = NumericProperty(theme.HEADING)
    words = StringProperty()
    detail = StringProperty()
    rolling = BooleanProperty(False)
    compact = BooleanProperty(False)
    portrait = BooleanProperty(False)
    shorter_side = NumericProperty(0)  # of the screen
    least_height = NumericProperty(0)
    screen_height_dp = NumericProperty(LOW_DP)
    crowded = BooleanProperty(False)  # by a large pad, on a low screen
    why_outside = BooleanProperty(False)  # so crowded that the screen has to show `why`
    several_dice = BooleanProperty(False)  # which gives the pad one more row
    beside = BooleanProperty(False)
    tight = BooleanProperty(False)
    wide = BooleanProperty(False)

    def __init__(
        self,
        reply: Callable[[Reply | OpenSheet], object],
        stop_rolling: Callable[[], object],
        refusal: Callable[[Filled], str | None],
    ) -> None:
        super().__init__()
        self._reply, self._stop_rolling, self._refusal = reply, stop_rolling, refusal
        self._buttons = Buttons(reply)
        self._modifier_keys = ModifierKeys(reply)
        self._pads: dict[tuple[int, int, int], Pad] = {}
        self._built: object = None
        self._rolled_for: object = None
        self._logged: Sequence[Event] = ()

    def show(self, shown: Presentation, die_cue: str) -> None:
        prompt, sides = shown.prompt, shown.sides
        self.whose = ("Everyone" if prompt.side is None else sides[prompt.side].name).upper()
        self.colour = theme.side_colour(shown.palette, prompt.side)
        self.title, self.why = prompt.title, unbroken(prompt.roll.why if prompt.roll else prompt.why)
        self.rolling = bool(prompt.roll)
        large_pad = prompt.roll is not None and prompt.roll.sides > MOST_FACES_IF_LOW
        self.crowded = large_pad and self.screen_height_dp < LOW_DP
        self.why_outside = large_pad and self.screen_height_dp < VERY_LOW_DP
        self.several_dice = prompt.roll is not None and prompt.roll.count > 1
        self._show_headline(headline_of(shown), die_cue)
        self._show_modifier(prompt.roll)
        self._show_pad(prompt, shown.story.number, usb_die=bool(die_cue))
        wanted = (prompt.actions, prompt.form, prompt.card, self.rolling, self.compact, shown.story.number)
        if wanted != self._built:
            self._built = wanted
            self._show_actions(prompt)
        log = () if prompt.roll else shown.story.log
        if log != self._logged:
            self._logged = log
            self.ids.log.show(Text(text=event.text, points=theme.SMALL, ink=theme.MUTED) for event in log)

    def _show_headline(self, headline: Headline | None, die_cue: str) -> None:
        # With no number to show, the title is what matters. A long one must leave room for the buttons.
        sizes = (theme.LARGE, theme.HEADING + 2) if self.compact else (theme.HEADING + 2, theme.DISPLAY + 2)
        self.title_points = sizes[not headline and len(self.title) <= 24] * (
            0.78 if len(self.title) > 50 else 1
        )
        headline, ids = headline or Headline("", ""), self.ids
        full_size = headline.number.isdigit() and not (self.crowded and self.several_dice)
        share = SHARE_OF_SCREEN * (1 if full_size else DICE_SHARE)
        ids.number.digit_height = share * self.shorter_side
        ids.number.text, self.words, self.detail = headline.number, headline.words, headline.detail or die_cue
        ids.number.ink = theme.TEXT if headline.tone is Tone.PLAIN else theme.TONES[headline.tone]

    def _show_modifier(self, roll: Roll | None) -> None:
        keys = self._modifier_keys.for_roll(roll) if roll and roll.key else []
        arrange(self.ids.keys_beside, keys[::-1] if self.compact else [])
        arrange(self.ids.keys_above, [] if self.compact else keys)

    def _show_pad(self, prompt: Prompt, story_number: int, *, usb_die: bool) -> None:
        roll = prompt.roll
        arrange(self.ids.pad, [pad := self._pad_for(roll)] if roll else [])
        if roll:
            # A gap that is measured more finely must not drop the dice tapped so far.
            if (rolled_for := (pad, roll.prompt, roll.good, story_number)) != self._rolled_for:
                self._rolled_for = rolled_for
                pad.start(roll)
            pad.cue(usb_die=usb_die, rolling_on=prompt.rolling_on)

    def _pad_for(self, roll: Roll) -> Pad:
        columns = (8 if self.portrait else 6) if self.compact else 6 if roll.sides in (6, 12) else 5
        if (key := (roll.sides, roll.count, columns)) not in self._pads:
            self._pads[key] = Pad(roll, columns, self._reply, self._stop_rolling)
        return self._pads[key]

    def _show_actions(self, prompt: Prompt) -> None:
        buttons, ids = self._buttons, self.ids
        minor = [action for action in prompt.actions if action.minor]
        keys = [action for action in prompt.actions if action.brief and not action.minor]
        major = [action for action in prompt.actions if not (action.brief or action.minor)]
        if prompt.form:
            body, footer = self._form(prompt.form)
        elif not (prompt.roll or keys):
            body = [*([card_table(prompt.card)] if prompt.card else []), *buttons.full(major)]
            footer = buttons.full(minor)
        elif self.compact and prompt.roll:  # there is room for the pad and two buttons
            others = [OTHER_ACTIONS] if major or keys or minor[1:] else []
            body, keys, footer = [], [], buttons.small(map(in_brief, (*others, *minor[-1:])))
        else:
            body = buttons.small(action if action.barred else in_brief(action) for action in major)
            footer = buttons.small(map(in_brief, minor))
        ids.body.least_dp = 150 if prompt.roll or keys else 330
        arrange(ids.body, body)
        arrange(ids.short, buttons.small(keys))
        arrange(ids.footer, footer)
        ids.scroll.scroll_y = 1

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


load_layout(__file__)
