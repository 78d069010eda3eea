"""lenses.json: what has been learnt of each camera's lens. Nobody types it, and it can be learnt again."""

from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BaseModel, Field, PositiveInt, ValidationError, model_validator

from companion.storage.disk import read_bytes, write_text
from companion.storage.errors import FileProblem
from companion.tracking.known_lens import KnownLens
from companion.tracking.lens_memory import LensMemory

PARAMS = 10  # as calibration/lens.py lists them. Another model of the lens needs another format.
_Number = Annotated[float, Field(ge=-10, le=10)]
_Row = Annotated[tuple[_Number, ...], Field(min_length=PARAMS, max_length=PARAMS)]


class StoredLens(BaseModel):
    size_px: tuple[PositiveInt, PositiveInt]
    params: _Row
    covariance: Annotated[tuple[_Row, ...], Field(min_length=PARAMS, max_length=PARAMS)]

    @model_validator(mode="after")
    def _is_a_covariance(self) -> Self:
        if np.linalg.eigvalsh(self.covariance).min() < 0:
            raise ValueError("a variance is below zero")
        return self

    def known(self) -> KnownLens:
        return KnownLens(self.size_px, self.params, self.covariance)


class _Entry(StoredLens):
    camera: str


class _File(BaseModel):
    format: Literal[1]
    lenses: list[_Entry]


def load_lenses(path: Path) -> LensMemory:
    """Empty when the file is missing or damaged, which costs only wider error bars for a while."""
    try:
        entries = _File.model_validate_json(read_bytes(path)).lenses
    except (FileProblem, ValidationError):
        entries = []
    return LensMemory((e.camera, e.known()) for e in entries)


def save_lenses(path: Path, memory: LensMemory) -> None:
    entries = [_Entry.model_construct(camera=camera, **vars(lens)) for camera, lens in memory.lenses]
    write_text(path, _File(format=1, lenses=entries).model_dump_json())
