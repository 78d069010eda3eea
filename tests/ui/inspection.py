"""What a designer would not let through, on whatever screen is showing."""

import os
from itertools import combinations
from pathlib import Path

from tests.ui.driver import LANDSCAPE, PORTRAIT, SMALL

# isort: split
from kivy.metrics import dp
from kivy.uix.label import Label
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from companion.geometry.pose import Point
from companion.ui import theme
from companion.ui.screens.play.highlights import EventFlash
from companion.ui.table.viewport import Rectangle
from companion.ui.widgets.basics import Box, Tappable, Text
from companion.ui.widgets.fields import TextField
from companion.ui.widgets.keyboard import Keyboard

SLACK_PX = 1.5


def inspect(app, name, sizes=(SMALL, PORTRAIT, LANDSCAPE)):
    """The last size is the app's own. COMPANION_SCREENSHOTS names a folder in which to keep the pictures."""
    found, unturned = [], widths(app)
    for size in sizes:
        app.resize(size)
        app.lay_out()
        if folder := os.environ.get("COMPANION_SCREENSHOTS"):
            app.screenshot(Path(folder, f"{name}-{size[0]}x{size[1]}.png"))
        found += [f"{name} at {size}: {flaw}" for flaw in flaws(app)]
    turned = widths(app)
    changed = [part for part, width in unturned.items() if abs(turned.get(part, width) - width) > dp(12)]
    return found + [f"{name}: {part} is not as it was before the screen was turned" for part in changed]


def widths(app):
    app.lay_out()
    return {f"the {part}": widget.width for part, widget in app.screen.ids.items() if isinstance(widget, Box)}


def flaws(app):
    toasts = list(app.shell.ids.toasts.walk(restrict=True))  # which float, and go at the next touch
    shown = [w for w in app.widgets() if w not in toasts and all(each.opacity for each in (w, *holders(w)))]
    controls = [w for w in shown if isinstance(w, Tappable | TextField) and not (w.disabled and thin(w))]
    words = [w for w in shown if isinstance(w, Label) and w.text.strip() and not isinstance(w, EventFlash)]
    for control in controls:
        if not called(control):
            yield f"a {type(control).__name__} has no label"
        if min(control.size) < least_px(control, app.shell) - SLACK_PX:
            yield f"{called(control)!r} is too small to tap, at {control.width:.0f} by {control.height:.0f}"
    for label in words:
        if cut_short(label):
            yield f"{label.text!r} does not fit its label"
    for widget in {*controls, *words}:
        if not room_for(widget, app.shell).holds(box(widget)):
            yield f"{called(widget)!r} is out of sight"
    for scroll in (w for w in shown if isinstance(w, ScrollView) and w.do_scroll_y):
        if scroll.height < min(scroll.viewport_size[1], dp(theme.TOUCH)) - SLACK_PX:
            yield f"a list is squeezed to {scroll.height:.0f} pixels"
    boxes = {widget: box(widget) for widget in (*controls, *words)}
    for a, b in combinations(boxes, 2):
        if (
            boxes[a].overlaps(boxes[b])
            and scroller(a) is scroller(b)
            and not (a in holders(b) or b in holders(a))
        ):
            yield f"{called(a)!r} overlaps {called(b)!r}"


def least_px(control, shell):
    """The keyboard is as wide as the screen, so larger text cannot widen its keys. Nor are fingers wider."""
    on_keyboard = any(isinstance(each, Keyboard) for each in holders(control))
    return min(dp(theme.TOUCH), theme.TOUCH * shell.usual_density) if on_keyboard else dp(theme.TOUCH)


def thin(widget):
    return min(widget.size) < SLACK_PX


def cut_short(label):
    """An ellipsis is no flaw, but a lost line is, and so is a word broken in two."""
    if label.shorten:
        return False
    drawn = [word for line in label._label._cached_lines for run in line.words for word in run.text.split()]
    written = label.text.split()
    whole = drawn == written or (max(map(len, written)) > 24 and "".join(drawn) == "".join(written))
    width, height = label.texture_size
    return not whole or width > label.width + SLACK_PX or height > label.height + dp(4)


def called(widget):
    return getattr(widget, "label", "") or getattr(widget, "hint_text", "") or getattr(widget, "text", "")


def holders(widget):
    found = []
    while isinstance(widget := widget.parent, Widget):
        found.append(widget)
    return found


def scroller(widget):
    return next((each for each in holders(widget) if isinstance(each, ScrollView)), None)


def room_for(widget, shell):
    scroll = scroller(widget)
    return box(scroll.children[0] if scroll else shell, -SLACK_PX)


def box(widget, inset=SLACK_PX):
    """Round a centred label's words, as its widget may be much wider."""
    width = widget.width
    if isinstance(widget, Text) and widget.halign == "center":
        width = max((line.w for line in widget._label._cached_lines), default=width)
    return Rectangle.centred(
        Point(*widget.to_window(*widget.center)), width - 2 * inset, widget.height - 2 * inset
    )
