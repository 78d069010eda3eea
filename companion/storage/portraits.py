"""The toys' portraits: one small square JPEG each."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple, Protocol, TypeAlias

from PIL import Image
from pydantic import TypeAdapter, ValidationError

from companion.storage.disk import read_bytes, write_or_delete
from companion.storage.errors import FileProblem

SIDE_PX = 384
QUALITY = 85
RENAMES_FILE = "renamed.json"

PortraitsById: TypeAlias = Mapping[str, bytes | None]


class Named(Protocol):
    """A toy, its entry in a roster, or the entrant that it is in a match."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


class _Owner(NamedTuple):
    id: str
    name: str


_RENAMES = TypeAdapter(list[tuple[_Owner, str]])


def encoded(square: Image.Image) -> bytes:
    """Only the pixels are kept, so nothing says where or with what it was taken."""
    small = square.convert("RGB").resize((SIDE_PX, SIDE_PX), Image.Resampling.LANCZOS)
    jpeg = BytesIO()
    Image.frombytes("RGB", small.size, small.tobytes()).save(jpeg, "JPEG", quality=QUALITY)
    return jpeg.getvalue()


def decoded(jpeg: bytes) -> Image.Image | None:
    """None if it is damaged, or is not one that the app made."""
    try:
        picture = Image.open(BytesIO(jpeg), formats=["JPEG"])
        return picture.convert("RGB") if picture.size == (SIDE_PX, SIDE_PX) else None
    except (OSError, Image.DecompressionBombError):
        return None


class Portraits:
    """Each belongs to an id and a name together, as an id may pass to another toy that old matches never met.

    With no folder, they last only as long as this object.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._known: dict[_Owner, bytes | None] = {}
        self._now_called = self._read_renames()
        self.revision = 0  # counts changes, so that a screen can tell when to look again

    def of(self, toy: Named) -> bytes | None:
        """A saved match may know it by an earlier name."""
        return self._of(_Owner(toy.id, self._now_called.get(_Owner(toy.id, toy.name), toy.name)))

    def keep(self, toy: Named, jpeg: bytes | None) -> None:
        """None removes it. Raises FileProblem, and then the change lasts only until the app closes."""
        self._keep({_Owner(toy.id, toy.name): jpeg})

    def follow(self, before: Iterable[Named], after: Iterable[Named], given: PortraitsById) -> None:
        """A renamed toy keeps its portrait, and a new or deleted one has none, unless one is `given`.

        Raises FileProblem, as `keep` does.
        """
        old, new = ({toy.id: _Owner(toy.id, toy.name) for toy in toys} for toys in (before, after))
        changes: dict[_Owner, bytes | None] = {}
        for toy_id, owner in new.items():
            if toy_id in given:
                changes[owner] = given[toy_id]
            elif owner != old.get(toy_id):
                changes[owner] = self._of(old[toy_id]) if toy_id in old else None
        renamed = (owner for owner in old.values() if changes.get(new.get(owner.id, owner)))
        earlier = (owner for owner in (*self._now_called, *renamed) if owner.id in old and owner.id in new)
        now_called = {owner: new[owner.id].name for owner in earlier if owner != new[owner.id]}
        called_before, self._now_called = self._now_called, now_called
        self._keep(changes | {owner: None for owner in old.values() if owner != new.get(owner.id)})
        if now_called != called_before:
            self._write_renames()

    def _of(self, owner: _Owner) -> bytes | None:
        if owner not in self._known:
            self._known[owner] = self._read(owner)
        return self._known[owner]

    def _read_renames(self) -> dict[_Owner, str]:
        with suppress(FileProblem, ValidationError):  # old matches then show figurines
            if self._folder:
                return dict(_RENAMES.validate_json(read_bytes(self._folder / RENAMES_FILE)))
        return {}

    def _write_renames(self) -> None:
        if self._folder:
            data = _RENAMES.dump_json(list(self._now_called.items()))
            write_or_delete(self._folder / RENAMES_FILE, data if self._now_called else None)

    def _keep(self, changes: Mapping[_Owner, bytes | None]) -> None:
        changes = {owner: jpeg for owner, jpeg in changes.items() if jpeg != self._of(owner)}
        self._known |= changes
        self.revision += bool(changes)
        for owner, jpeg in changes.items():
            self._write(owner, jpeg)

    def _path(self, owner: _Owner) -> Path | None:
        """Named by a digest, so nothing that a player typed becomes part of a path."""
        digest = hashlib.sha256(json.dumps(owner).encode()).hexdigest()
        return self._folder / f"{digest[:24]}.jpg" if self._folder else None

    def _read(self, owner: _Owner) -> bytes | None:
        if (path := self._path(owner)) is None:
            return None
        try:
            jpeg = read_bytes(path)
        except FileProblem:
            return None
        return jpeg if decoded(jpeg) else None

    def _write(self, owner: _Owner, jpeg: bytes | None) -> None:
        if path := self._path(owner):
            write_or_delete(path, jpeg or None)
