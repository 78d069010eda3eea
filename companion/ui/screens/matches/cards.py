"""A saved match as a card, and what can be done with it."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from pathlib import Path

from kivy.properties import BooleanProperty, ColorProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.games.lineup import Lineup
from companion.match.colours import palette_of
from companion.match.history.summary import Summary, summarise
from companion.match.house_rules import departures
from companion.storage import match_folder
from companion.storage.errors import FileProblem, NewerFormat
from companion.storage.match_folder import FileEntry
from companion.storage.portraits import Portraits
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens import playing
from companion.ui.screens.matches.pictures import BoardThumbnail, PhotoView, photo_texture
from companion.ui.screens.matches.replay import offer_report, open_replay
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Icon, PushButton, Tappable, Text
from companion.ui.widgets.portrait import Portrait


class MatchCard(Tappable, BoxLayout):
    title = StringProperty()
    sides = StringProperty()
    progress = StringProperty()
    when = StringProperty()
    terms = StringProperty()  # its scenario and house rules
    ink = ColorProperty(theme.ACCENT)
    menu = ObjectProperty()
    compact = BooleanProperty(False)


class MatchCards:
    """Makes the cards for one screen, and has it refresh after a delete or a restore."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def card(self, file: FileEntry, *, compact: bool, deleted: bool = False) -> MatchCard:
        card = MatchCard(compact=compact, when=_when(file.changed_s))
        try:
            summary = summarise(file)
        except FileProblem as problem:
            picture = _describe_problem(card, problem)
            card.action = card.menu = partial(self._explain, problem)
        else:
            picture = _describe(card, summary, self.shell.services.portraits)
            card.menu = partial(self._open_menu, file.path, summary)
            card.action = card.menu if summary.finished else partial(playing.resume, self.shell, file.path)
        if deleted:
            card.label = f"Restore {card.title}"
            card.action = card.menu = partial(self._offer_restore, file.path, card.title)
        card.ids.picture.add_widget(picture)
        return card

    def _open_menu(self, path: Path, summary: Summary) -> None:
        shell = self.shell
        choices: list[tuple[str, str, Callable[[], object]]] = [
            ("Replay", "movie-open-play", partial(self._replay, path)),
            ("Battle report", "file-chart", partial(self._report, path)),
            ("Delete", "delete", partial(self._delete, path)),
        ]
        if not summary.finished:
            choices.insert(0, ("Continue", "play", partial(playing.resume, shell, path)))
        buttons = [PushButton(label, shell.closing_sheet(act), icon=icon) for label, icon, act in choices]
        buttons[0].style = "primary"
        name = Text(text=path.name, points=theme.SMALL, ink=theme.MUTED)
        shell.open_sheet(summary.game.title, *buttons, name)

    def _explain(self, problem: FileProblem) -> None:
        delete = PushButton("Delete", partial(self._delete, problem.path), icon="delete")
        self.shell.open_sheet(playing.WILL_NOT_OPEN, Text(text=str(problem)), delete)

    def _replay(self, path: Path) -> None:
        if match := playing.opened(self.shell, path):
            open_replay(self.shell, match, done=match.close)

    def _report(self, path: Path) -> None:
        if match := playing.opened(self.shell, path):
            with closing(match):
                offer_report(self.shell, match)

    def _delete(self, path: Path) -> None:
        try:
            deleted = match_folder.delete(path)
        except FileProblem as problem:
            self.shell.tell("Not deleted", str(problem))
            return
        self.shell.screen.refresh()
        self.shell.open_sheet(
            "Match deleted",
            Text(text=f"It stays under Deleted in Saved matches for {match_folder.KEEP_DELETED_DAYS} days."),
            Text(text="Unless it is restored, it no longer counts in the record of wins.", ink=theme.MUTED),
            footer=[
                PushButton("Undo", partial(self._restore, deleted), icon="undo"),
                PushButton("OK", self.shell.close_sheet, style="primary", centred=True),
            ],
        )

    def _offer_restore(self, deleted: Path, title: str) -> None:
        restore = PushButton("Restore", partial(self._restore, deleted), icon="restore", style="primary")
        self.shell.open_sheet(title, restore)

    def _restore(self, deleted: Path) -> None:
        try:
            match_folder.restore(deleted)
        except FileProblem as problem:
            self.shell.tell("Not restored", str(problem))
        else:
            self.shell.close_sheet()
            self.shell.screen.refresh()


def _describe(card: MatchCard, summary: Summary, portraits: Portraits) -> Widget:
    card.title, card.sides, card.progress = summary.game.title, _sides(summary.lineup), summary.progress
    card.terms = " · ".join(_terms(summary, compact=card.compact))
    card.label = f"{'Look back at' if summary.finished else 'Continue'} {card.title}"
    card.ink = theme.TEXT if summary.finished else theme.ACCENT
    texture = photo_texture(summary.photo, shrink=2)
    if texture:
        return PhotoView(subject=texture)
    if summary.lineup.tape_only:
        return _faces(summary, portraits)
    return BoardThumbnail(subject=summary.view, palette=palette_of(summary.lineup.sides))


def _terms(summary: Summary, *, compact: bool) -> list[str]:
    """A compact card cuts the line short, so the set's bare name goes first."""
    game, lineup = summary.game, summary.lineup
    if compact and lineup.rules_name:
        return [lineup.rules_name, *departures(game, replace(lineup, rules_name=""))]
    return departures(game, lineup)


def _faces(summary: Summary, portraits: Portraits) -> Widget:
    """The portraits of the first two sides' leaders, for a match with no table to draw."""
    lineup, faces = summary.lineup, BoxLayout(spacing="4dp")
    for side, colour in enumerate(palette_of(lineup.sides)[:2]):
        leader = next(entrant for entrant in lineup.entrants if entrant.side == side)
        faces.add_widget(Portrait.of(portraits, summary.game, leader, colour))
    return faces


def _describe_problem(card: MatchCard, problem: FileProblem) -> Widget:
    newer = isinstance(problem, NewerFormat)
    card.title, card.label = problem.path.name, f"Why {problem.path.name} will not open"
    card.sides = "Update the app to open it" if newer else "Tap to see why"
    card.progress, card.ink = "From a newer version" if newer else "Will not open", theme.WARNING
    return Icon(icon="update" if newer else "file-alert", points=40, ink=theme.WARNING, size_hint=(1, 1))


def _sides(lineup: Lineup) -> str:
    names = [[e.name for e in lineup.entrants if e.side == side] for side in range(len(lineup.sides))]
    teams = [
        side.name
        if each == [side.name]
        else f"{side.name} ({each[0]}{f' +{len(each) - 1}' * (len(each) > 1)})"
        for side, each in zip(lineup.sides, names, strict=True)
    ]
    return " v ".join(teams)


def _when(changed_s: float) -> str:
    played = datetime.fromtimestamp(max(changed_s, 0))
    days = (date.today() - played.date()).days
    if days in (0, 1):
        return f"{('Today', 'Yesterday')[days]} {played:%H:%M}"
    return f"{played.day} {played:%b %Y}"


load_layout(__file__)
