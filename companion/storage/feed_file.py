"""feed.json: the live feed's secret, so that a program's address for it outlasts the app."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints, ValidationError

from companion.storage.disk import read_bytes, write_or_delete, write_secret
from companion.storage.errors import FileProblem


class _SavedFeed(BaseModel):
    format: Literal[1] = 1
    secret: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{22,64}$")]


def load_feed_secret(path: Path) -> str:
    """Empty when the file is missing or damaged."""
    try:
        return _SavedFeed.model_validate_json(read_bytes(path)).secret
    except (FileProblem, ValidationError):
        return ""


def save_feed_secret(path: Path, secret: str) -> None:
    """An empty one deletes the file."""
    if secret:
        write_secret(path, _SavedFeed(secret=secret).model_dump_json(indent=1).encode())
    else:
        write_or_delete(path, None)
