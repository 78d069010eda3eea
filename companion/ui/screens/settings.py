"""Settings."""

from functools import partial
from typing import Any

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.games.catalogue import GAMES
from companion.games.rules import Game
from companion.geometry.lengths import Units
from companion.ui import theme, voice_advice
from companion.ui.file_trouble import trouble_buttons
from companion.ui.house_data import copy_house_button
from companion.ui.layouts import load_layout
from companion.ui.screens.displays import displays_button
from companion.ui.screens.house_rules.screen import HouseRulesScreen
from companion.ui.shell import Page
from companion.ui.support import support_button
from companion.ui.widgets.basics import Card, Column, Icon, Note, PushButton, Row, Text, flow
from companion.ui.widgets.fields import Caption, FormView, Segments, Toggle

UNITS = ((Units.INCHES, "Inches and feet"), (Units.CENTIMETRES, "Centimetres"))
SCALES = (0.8, 1.0, 1.25, 1.5, 2.0)
SWITCHES = {
    "full_screen": ("Full screen", ""),
    "sound": ("Sound", "For a hit, a miss and the like"),
    "voice": ("Voice", "Says whose turn it is, and what to roll"),
    "photos": ("Photos", "Keep a picture of each ruling, on this computer"),
    "auto_roll": ("Roll for me", "The app’s die rolls with no tap"),
    "auto_dodge": ("Skip obvious questions", "Such as whether to dodge"),
    "relaxed": ("Relaxed", "A bumped toy stays where it is, and play goes on"),
    "auto_move": ("Move the app’s own pieces", "On the virtual table"),
}
SAMPLE_LINE = "Critical! Dodge on five."
BORROWED = (
    ("Inter", "By the Inter Project Authors. SIL Open Font License."),
    ("Material Design Icons", "By the Pictogrammers. Apache License 2.0."),
    ("OpenCV and Kivy", "They find the markers and draw the screens."),
)


class SettingsScreen(Page):
    _trying = False

    def refresh(self) -> None:
        settings = self.services.settings
        units = Segments("Lengths", UNITS, settings.units)
        units.bind(value=partial(self._change, "units"))
        scale = self._size_choice()
        games = [
            PushButton(game.title, partial(self._open_game, game), icon=game.icon) for game in GAMES.values()
        ]
        where = Caption(label="Your files", detail=str(self.services.folder.root))
        left = [
            self._section(
                "Screen", "monitor", units, scale, *self._switches("full_screen"), displays_button(self.shell)
            ),
            self._section("Audio", "volume-high", *self._switches("sound", "voice"), *self._voice_check()),
        ]
        right = [
            self._section(
                "In a match",
                "auto-fix",
                *self._switches("auto_roll", "auto_dodge", "relaxed", "auto_move", "photos"),
            ),
            self._section("House rules", "home-edit-outline", flow(games, 250)),
            self._section(
                "About",
                "information-outline",
                where,
                support_button(self.shell),
                PushButton("Credits", self._credits, icon="heart"),
            ),
        ]
        columns = [left + right] if self.portrait else [left, right]
        columns[0][:0] = trouble_buttons(self.shell, [self.services.settings_file])
        self.ids.columns.show(Column(*cards, spacing=self.spacing, pos_hint={"top": 1}) for cards in columns)

    def tick(self, now_s: float) -> None:
        """The window may be resized, and a line that is tried may fail a moment later."""
        if self._most_scale != self.shell.largest_scale and not self.shell.sheet:
            self.refresh()
        if self._trying and not self.services.speech.speaking:
            self._trying = False
            if self.services.voice_trouble != self._voice_trouble:
                self.refresh()

    def _size_choice(self) -> Widget:
        """Offers only the sizes that this screen can give, and marks the one that it is giving."""
        most = self._most_scale = self.shell.largest_scale
        wanted = self.services.settings.ui_scale
        scales = sorted({min(scale, most) for scale in (*SCALES, wanted)})
        limit = f"This screen has room for {most:.0%}" if most < max(*SCALES, wanted) else ""
        choice = Segments(
            "Size of text and buttons", [(each, f"{each:.0%}") for each in scales], min(wanted, most), limit
        )
        choice.bind(value=self._rescale)
        return choice

    def _voice_check(self) -> list[Widget]:
        self._voice_trouble = self.services.voice_trouble
        advice = [Note(text=self._voice_trouble, icon=voice_advice.ICON)] if self._voice_trouble else []
        return [*advice, PushButton("Try the voice", self._try_the_voice, icon="account-voice")]

    def _try_the_voice(self) -> None:
        self._trying = True
        self.services.speech.say(SAMPLE_LINE)

    def _section(self, title: str, icon: str, *controls: Widget) -> Widget:
        heading = Text(text=title, bold=True, points=theme.LARGE + 1, pos_hint={"center_y": 0.5})
        return Card(Row(Icon(icon=icon, ink=theme.ACCENT), heading), *controls, spacing=dp(12))

    def _switches(self, *keys: str) -> list[Widget]:
        switches = []
        for key in keys:
            label, detail = SWITCHES[key]
            switches.append(Toggle(label=label, detail=detail, value=getattr(self.services.settings, key)))
            switches[-1].bind(value=partial(self._change, key))
        return switches

    def _change(self, key: str, _: Widget, value: object) -> None:
        self.services.change_settings(**{key: value})

    def _rescale(self, _: Widget, scale: float) -> None:
        self.services.change_settings(ui_scale=scale)
        self.shell.rescale()

    def _open_game(self, game: Game[Any, Any]) -> None:
        if game.house_rules:
            self.shell.push(HouseRulesScreen(self.shell, game))
            return
        values = self.services.settings.options.get(game.key, {})
        form = FormView(game.options, values, partial(self.services.change_options, game.key))
        note = Text(text="Changes apply when you next pick sides.", ink=theme.MUTED, points=theme.SMALL)
        self.shell.open_sheet(game.title, form, copy_house_button(self.shell, game), note)

    def _credits(self) -> None:
        games = [(game.title, f"Source of the rules: {game.credit}") for game in GAMES.values()]
        self.shell.open_sheet(
            "Credits", *(Caption(label=what, detail=who) for what, who in (*games, *BORROWED))
        )


load_layout(__file__)
