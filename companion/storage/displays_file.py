"""displays.json: whether TVs and projectors are served, and the secret by which they rejoin."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from companion.storage.disk import read_bytes, write_secret
from companion.storage.errors import FileProblem


class SavedDisplays(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    on: bool = False
    secret: Annotated[str, StringConstraints(pattern=r"^([\w-]{22,64})?$")] = ""
    port: Annotated[int, Field(ge=0, le=65535)] = 0  # the last one, which bookmarks have
    voice: bool = False  # a TV is to do the talking


def load_displays(path: Path) -> SavedDisplays:
    """Off, when the file is missing or damaged. That costs each screen one tap."""
    try:
        return SavedDisplays.model_validate_json(read_bytes(path))
    except (FileProblem, ValidationError):
        return SavedDisplays()


def save_displays(path: Path, saved: SavedDisplays) -> None:
    write_secret(path, saved.model_dump_json(indent=1).encode())
