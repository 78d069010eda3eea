"""The sheets that change a roll: which one, to what, and what that would undo."""

from collections.abc import Iterator
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.core.commands import ChangeRoll
from companion.core.session import Late, Session
from companion.games.referee import Refused
from companion.games.wording import counted
from companion.match.history.corrections import Correction, RecentRoll, said
from companion.storage.errors import FileProblem
from companion.ui import theme
from companion.ui.screens.play.pad import FaceKeys, die_icon
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Column, Icon, Note, PushButton, Row, Text

LOOK_AGAIN = "Nothing has changed yet: the game moved on while you were reading. Look again."


class RollCorrection:
    def __init__(self, shell: Shell, session: Session) -> None:
        self._shell, self._session = shell, session

    def pick(self) -> None:
        try:
            rolls = self._session.recent_rolls()
        except FileProblem as problem:
            self._failed(problem)
            return
        hint = "Newest first. You will see what a change undoes." if rolls else "Nobody has rolled yet."
        content: list[Widget] = [Text(text=hint, ink=theme.MUTED)]
        for by_app, title in ((False, "Your rolls"), (True, "The app’s rolls")):
            buttons = [self._button(roll) for roll in rolls if roll.by_app == by_app]
            if buttons and any(roll.by_app for roll in rolls):
                content.append(_heading(title, theme.MUTED))
            content += buttons
        self._shell.open_sheet("Which roll?", *content)

    def _button(self, roll: RecentRoll) -> PushButton:
        when = f"Round {roll.round}" if roll.round else ""
        result = roll.result.removeprefix(f"{roll.asked.prompt} and ")  # the label has said that much
        return PushButton(
            roll.asked.prompt,
            partial(self._ask_value, roll),
            detail=" · ".join(filter(None, (when, result))),
            icon=die_icon(roll.asked),
            note=said(roll.values),
            tint=theme.side_colour(self._session.match.palette, roll.asked.side),
        )

    def _ask_value(self, roll: RecentRoll) -> None:
        dice = "the right number" if roll.asked.count == 1 else "the right number for each die"
        keys = FaceKeys(roll.asked, f"It was {said(roll.values)}. Tap {dice}.", partial(self._preview, roll))
        back = PushButton("Back", self.pick, style="quiet", centred=True)
        self._shell.open_sheet(roll.asked.prompt, keys, footer=[back])

    def _preview(self, roll: RecentRoll, values: tuple[int, ...], *notes: Widget) -> None:
        try:
            plan = self._session.preview_change(roll.id, values)
        except (Refused, FileProblem) as problem:
            self._failed(problem)
            return
        # The count stays in sight on the button, however far the lists run.
        cost = f"Undoes {counted(len(plan.undone), 'thing')}" if plan.undone else "Undoes nothing else"
        back = PushButton("Back", partial(self._ask_value, roll), style="quiet", centred=True)
        back.size_hint_x, back.size_hint_y = 0.45, 1
        confirm = PushButton(
            "Change it", partial(self._confirm, plan), detail=cost, icon="gavel", style="primary"
        )
        title = f"Change {said(roll.values) if len(values) == 1 else 'the dice'} to {said(values)}?"
        self._shell.open_sheet(title, *notes, *_consequences(plan), footer=[back, confirm])

    def _confirm(self, plan: Correction) -> None:
        self._shell.close_sheet()
        try:
            self._session.change_roll(ChangeRoll(plan.roll.id, plan.values, plan.revision))
        except Late:
            self._preview(plan.roll, plan.values, Note(text=LOOK_AGAIN, icon="alert-outline"))
        except (Refused, FileProblem) as problem:
            self._failed(problem)

    def _failed(self, problem: Refused | FileProblem) -> None:
        if isinstance(problem, FileProblem):
            self._shell.tell("That cannot be read back", str(problem))
        else:
            self._shell.toast(str(problem))


def _consequences(plan: Correction) -> Iterator[Widget]:
    yield Text(text=" ".join(plan.result), points=theme.LARGE, bold=True)
    for title, sentences, icon, ink in (
        ("Undone", plan.undone, "undo", theme.WARNING),
        ("Kept", plan.kept, "check", theme.GOOD),
    ):
        if sentences:
            lines = (_line(sentence, icon, ink) for sentence in sentences)
            yield Column(_heading(title, ink), *lines, spacing=dp(6))
    yield Column(_heading("Next", theme.MUTED), _line(plan.next_prompt, "play", theme.MUTED), spacing=dp(6))


def _heading(title: str, ink: theme.Colour) -> Widget:
    text = Text(text=title.upper(), points=theme.SMALL, bold=True, ink=ink)
    return Column(text, padding=(0, dp(6), 0, 0))


def _line(sentence: str, icon: str, ink: theme.Colour) -> Widget:
    mark, text = Icon(icon=icon, points=18, ink=ink), Text(text=sentence)
    mark.pos_hint = text.pos_hint = {"top": 1}
    return Row(mark, text)
