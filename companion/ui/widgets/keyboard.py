"""An on-screen keyboard in the app's own theme, for tablets whose system offers none."""

from functools import partial
from itertools import chain

from kivy.metrics import dp
from kivy.uix.behaviors import FocusBehavior
from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.widgets.basics import Card, IconButton, Key, Row
from companion.ui.widgets.fields import TextField

# Each page is three rows of keys; the key that leads to it is its name.
PAGES = {
    "abc": ("qwertyuiop", "asdfghjkl'", "zxcvbnm-"),
    "123": ("1234567890", ":/.,@_?=&#", '()[]"+!%'),
    "àé": ("àáâäãåæçèé", "êëìíîïñòóô", "öøßùúûüý"),
}
LENGTH_PAGE = (list("12345./"), list("67890,"), [" in", " ft ", " cm", " mm", " "])
TWO_SIDES_PAGE = (*LENGTH_PAGE[:2], [" x ", " in", " cm", " mm", " "])
WIDEST_DP = 1000
WIDEST_DP = 1000


class Keyboard(Card):
    def __init__(self, field: TextField) -> None:
        super().__init__(padding=(0, dp(6)), spacing=dp(4))
        self.field = field
        self._page, self._shifted = ("123", False) if field.input_type == "url" else ("abc", not field.text)
        self._lay_out()

    def on_width(self, *_: object) -> None:
        self.padding = max(self.width - dp(WIDEST_DP), 0) / 2, dp(6)

    def on_touch_down(self, touch: Widget) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        FocusBehavior.ignored_touch.append(touch)  # or the field would lose the focus
        super().on_touch_down(touch)
        return True

    def _lay_out(self) -> None:
        erase = IconButton(icon="backspace-outline", label="Erase", action=self._erase)
        erase.size_hint_x = 1
        done = Key(label="Done", chosen=True, action=self.field.enter, size_hint_x=1.5)
        if self.field.numeric:
            page = TWO_SIDES_PAGE if self.field.two_sides else LENGTH_PAGE
            rows = [[self._key(text) for text in row] for row in page]
            rows[1].append(erase)
            rows[2].append(done)
        else:
            rows = [
                [self._key(c.upper() if self._shifted and c != "ß" else c) for c in row]
                for row in PAGES[self._page]
            ]
            shift = IconButton(icon="apple-keyboard-shift", label="Shift", action=self._shift)
            shift.size_hint_x = 1
            shift.fill = theme.EDGE if self._shifted else theme.RAISED
            rows[2] = [shift, *rows[2], erase]
            pages = [
                Key(label=page, action=partial(self._turn_to, page)) for page in PAGES if page != self._page
            ]
            rows.append([*pages, self._key(" ", size_hint_x=4), done])
        for key in chain(*rows):
            key.inset = dp(2)
        self.show(Row(*row, spacing=0) for row in rows)

    def _key(self, text: str, size_hint_x: float = 1) -> Widget:
        return Key(label=text.strip() or "space", action=partial(self._type, text), size_hint_x=size_hint_x)

    def _type(self, text: str) -> None:
        self.field.delete_selection()
        self.field.insert_text(text)
        if self._shifted:
            self._shift()

    def _erase(self) -> None:
        if self.field.selection_text:
            self.field.delete_selection()
        else:
            self.field.do_backspace()

    def _shift(self) -> None:
        self._shifted = not self._shifted
        self._lay_out()

    def _turn_to(self, page: str) -> None:
        self._page = page
        self._lay_out()
