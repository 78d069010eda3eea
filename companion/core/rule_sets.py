"""A game's named sets of house rules: which is in use, and every change to them, with undo."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.core.player_files import PlayerFiles
from companion.games.house_rules import HouseRules
from companion.games.rules import Game
from companion.match.house_rules import can_follow, renamed_in
from companion.storage.disk import (
    exists,
    keep_copy,
    read_bytes,
    unused_name,
    write_atomically,
    write_or_delete,
)
from companion.storage.errors import FileProblem, quoted
from companion.storage.house_rules_file import NAME, changed_values, in_full, rule_fields, save_house_rules
from companion.storage.house_rules_folder import SavedSet, saved_set, saved_sets
from companion.storage.named_files import MAX_SETS, contents_of, file_name_for, numbered_if_taken

MOST_UNDO_STEPS = 50


@dataclass(frozen=True)
class _Step:
    said: str
    chosen_before: str
    before: Mapping[Path, bytes | None]  # None where there was no file
    after: Mapping[Path, bytes | None]


class RuleSets:
    """The files own the rules and are read when asked, so what is typed in them counts at once.

    A change that cannot be made raises FileProblem.
    """

    def __init__(self, files: PlayerFiles, game: Game[Any, Any]) -> None:
        self.game, self._files = game, files
        self.folder = files.folder.house_rules(game.key)
        self._steps: list[_Step] = []

    def saved(self) -> list[SavedSet]:
        return saved_sets(self.folder, self.game)

    def chosen(self) -> SavedSet | None:
        """None for the author's rules."""
        return saved_set(self.folder / self._chosen, self.game) if self._chosen else None

    def in_use(self) -> HouseRules:
        """What the next match is played by."""
        chosen = self.chosen()
        return chosen.rules if chosen else self._from_settings()

    def called(self, name: str) -> SavedSet | None:
        return next((each for each in self.saved() if each.is_called(name)), None)

    def unused_name(self, wanted: str = NAME.default) -> str:
        sets = self.saved()
        return numbered_if_taken(wanted, lambda name: any(each.is_called(name) for each in sets))

    @property
    def to_undo(self) -> str:
        return self._steps[-1].said if self._steps else ""

    def use(self, chosen: SavedSet | None) -> None:
        self._choose(chosen.path.name if chosen else "")

    def adopt_options(self) -> None:
        """The first release kept rules among the settings. They move to a set of their own."""
        rules = self._from_settings()
        if not rules.name:
            return
        path = self._new_path(name := self.unused_name())
        save_house_rules(path, replace(rules, name=name), self.game)
        options = self._files.settings.options
        kept = {key: value for key, value in options[self.game.key].items() if key not in rules.options}
        self._choose(self._chosen or path.name)
        self._files.change_settings(options={**options, self.game.key: kept})

    def add(self, rules: HouseRules, said: str) -> None:
        """Saves a new set and puts it in use. It gets a number if its name is taken."""
        if len(self.saved()) >= MAX_SETS:
            raise FileProblem(self.folder, f"it holds {MAX_SETS} sets, which is the limit. Delete one first.")
        path = self._new_path(name := self.unused_name(rules.name or NAME.default))
        with self._step(said, path):
            save_house_rules(path, replace(rules, name=name), self.game)
            self._choose(path.name)

    def change(self, old: SavedSet | None, rules: HouseRules, said: str) -> None:
        """Saves a set and puts it in use. A change to the author's rules starts a new set."""
        if old is None:
            self.add(rules, said)
            return
        self._check_unchanged(old)
        with self._step(said, old.path):
            self._save(old.path, rules)
            self.use(old)

    def rename(self, old: SavedSet, name: str) -> None:
        self._check_unchanged(old)
        if (namesake := self.called(name)) and namesake.path != old.path:
            raise FileProblem(namesake.path, f"it is called {quoted(name)} already. Pick another name.")
        path = old.path if old.path.name == file_name_for(name) else self._new_path(name)
        with self._step(f"Renamed {old.name}", old.path, path):
            write_atomically(path, read_bytes(old.path))  # with its comments
            self._save(path, replace(old.rules, name=name))
            if self._chosen == old.path.name:
                self._choose(path.name)
            if path != old.path:
                write_or_delete(old.path, None)

    def follow(self, changes: Mapping[str, Sequence[str]]) -> None:
        """Toys or players have been renamed. A set that cannot be read is left as it is."""
        if self.to_undo == _say_renamed((new[-1], old) for old, new in changes.items()):
            chosen = self._chosen
            with suppress(FileProblem):  # a file has been edited since, so it is one more rename
                self.undo()  # exactly, even if the new name was another's too
                self._choose(chosen)
                return
        sets = self.saved()
        edits = {
            each.path: replace(each.rules, lists=lists)
            for each in sets
            if (lists := renamed_in(self.game, each.rules.lists, changes)) != each.rules.lists
        }
        with self._step(_say_renamed((old, new[-1]) for old, new in changes.items()), *edits):
            for path, rules in edits.items():
                self._save(path, rules)
        for each in sets:
            if not can_follow(self.game, each.rules.lists, changes):
                raise FileProblem(each.path, "one of its lists of names cannot hold the new name.")

    def delete(self, old: SavedSet) -> None:
        """A copy stays in the folder, since undo lasts only until the app is closed."""
        with self._step(f"Deleted {old.name}", old.path):
            if exists(old.path):
                keep_copy(old.path)
            write_or_delete(old.path, None)
            if self._chosen == old.path.name:
                self._choose("")

    def undo(self) -> None:
        step = self._steps[-1]
        for path, contents in step.after.items():
            if contents_of(path) != contents:
                self._steps.clear()
                raise FileProblem(path, "it has been edited since, and undoing would lose that.")
        for path, contents in sorted(step.before.items(), key=lambda item: item[1] is None):
            write_or_delete(path, contents)
        self._choose(step.chosen_before)
        self._steps.pop()

    @property
    def _chosen(self) -> str:
        return self._files.settings.house_rules.get(self.game.key, "")

    def _choose(self, file_name: str) -> None:
        if file_name != self._chosen:
            by_game = {**self._files.settings.house_rules, self.game.key: file_name}
            self._files.change_settings(house_rules={game: file for game, file in by_game.items() if file})

    def _from_settings(self) -> HouseRules:
        options = changed_values(rule_fields(self.game), self._files.settings.options.get(self.game.key, {}))
        return HouseRules(NAME.default, options) if options else HouseRules()

    def _new_path(self, name: str) -> Path:
        return unused_name(self.folder / file_name_for(name))

    def _save(self, path: Path, rules: HouseRules) -> None:
        if copy := save_house_rules(path, rules, self.game):
            self._files.problems.append(
                f"{path.name} had to be written afresh. The old one is kept as {copy}."
            )

    def _check_unchanged(self, old: SavedSet) -> None:
        now = saved_set(old.path, self.game)
        if now.problem:
            raise now.problem
        if now.rules != in_full(self.game, old.rules):
            raise FileProblem(old.path, "it was edited meanwhile. Go back, and make your change again.")

    @contextmanager
    def _step(self, said: str, *paths: Path) -> Iterator[None]:
        chosen, before = self._chosen, {path: contents_of(path) for path in paths}
        try:
            yield
        finally:  # so that half a change can be undone too
            if (after := {path: contents_of(path) for path in paths}) != before:
                self._steps = [*self._steps, _Step(said, chosen, before, after)][-MOST_UNDO_STEPS:]


def _say_renamed(names: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{old} is now {new}" for old, new in names)
