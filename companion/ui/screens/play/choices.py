"""A prompt's actions as buttons. One that is offered again is kept, and so stays under the finger."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.core.prompts import Action
from companion.geometry.lengths import unbroken
from companion.ui.widgets.basics import PushButton

MOST_KEPT = 64


class Buttons:
    def __init__(self, tapped: Callable[[Any], object]) -> None:
        self._tapped = tapped
        self._kept: dict[object, PushButton] = {}

    def full(self, actions: Iterable[Action]) -> list[Widget]:
        return [self._button(action, small=False) for action in actions]

    def small(self, actions: Iterable[Action]) -> list[Widget]:
        return [self._button(action, small=True) for action in actions]

    def _button(self, action: Action, *, small: bool) -> PushButton:
        key = small, action.label, action.reply
        if (button := self._kept.pop(key, None)) is None:
            button = PushButton(action.label, partial(self._tapped, action.reply), small=small)
        self._kept[key] = button
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        button.detail, button.icon = unbroken(action.detail), "" if small else action.icon
        button.centred = small and (action.minor or action.brief)
        button.style, button.disabled = action.style, action.barred
        return button


def in_brief(action: Action) -> Action:
    """The action with only its detail's first clause: the number to roll, or the reason why not."""
    return replace(action, detail="" if action.minor else re.split(r"[:,.] ", action.detail)[0].rstrip("."))


def arrange(holder: Widget, children: Iterable[Widget]) -> None:
    """Touches nothing if they are there already. Any may come from another holder."""
    wanted = list(children)
    if holder.children[::-1] != wanted:
        holder.clear_widgets()
        for child in wanted:
            if child.parent:
                child.parent.remove_widget(child)
            holder.add_widget(child)
