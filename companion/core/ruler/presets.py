"""The ruler's saved presets, one to a file. They are read when asked, so a file can be typed in."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from companion.core.player_files import PlayerFiles
from companion.games.names import name_key
from companion.storage.disk import keep_copy, unused_name, write_or_delete
from companion.storage.errors import FileProblem
from companion.storage.named_files import (
    MAX_SETS,
    contents_of,
    file_name_for,
    files_of_sets,
    numbered_if_taken,
)
from companion.storage.preset_file import Preset, load_preset, save_preset


@dataclass(frozen=True)
class SavedPreset:
    path: Path
    preset: Preset | None  # None if it has a problem
    problem: FileProblem | None = None

    @property
    def name(self) -> str:
        return self.preset.name if self.preset else self.path.name.encode(errors="replace").decode()


def file_name_of(preset: Preset) -> str:
    return file_name_for(preset.name, "ruler")


class Presets:
    """A change returns what undoes it. Either may raise FileProblem."""

    def __init__(self, files: PlayerFiles) -> None:
        self._files, self.folder = files, files.folder.ruler_presets

    def saved(self) -> list[SavedPreset]:
        return sorted(map(_saved, files_of_sets(self.folder)), key=lambda each: name_key(each.name))

    def called(self, name: str) -> SavedPreset | None:
        return next((each for each in self.saved() if name_key(each.name) == name_key(name)), None)

    def unused_name(self, wanted: str) -> str:
        taken = {name_key(each.name) for each in self.saved()}
        return numbered_if_taken(wanted, lambda name: name_key(name) in taken)

    def keep(self, preset: Preset) -> Callable[[], None]:
        """Saves a preset, in place of any that has its name."""
        if (old := self.called(preset.name)) is None and len(self.saved()) >= MAX_SETS:
            raise FileProblem(
                self.folder, f"it holds {MAX_SETS} presets, which is the limit. Delete one first."
            )
        path = old.path if old else unused_name(self.folder / file_name_of(preset))
        before = contents_of(path)
        if copy := save_preset(path, preset):
            self._files.problems.append(
                f"{path.name} had to be written afresh. The old one is kept as {copy}."
            )
        return _undoing(path, before)

    def delete(self, saved: SavedPreset) -> Callable[[], None]:
        """A copy stays in the folder, since undo lasts only while the ruler is open."""
        if (before := contents_of(saved.path)) is not None:
            keep_copy(saved.path)
        write_or_delete(saved.path, None)
        return _undoing(saved.path, before)


def _saved(path: Path) -> SavedPreset:
    try:
        return SavedPreset(path, load_preset(path))
    except FileProblem as problem:
        return SavedPreset(path, None, problem)


def _undoing(path: Path, before: bytes | None) -> Callable[[], None]:
    after = contents_of(path)

    def undo() -> None:
        if contents_of(path) != after:
            raise FileProblem(path, "it has been edited since, so it is left as it is.")
        write_or_delete(path, before)

    return undo
