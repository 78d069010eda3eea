"""A preset of the ruler: one game's distances, as a file to keep or to give to a friend."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import BeforeValidator, Field, ValidationInfo

from companion.games.forms import Name, Number, Pick
from companion.geometry.arcs import NARROWEST, WIDEST, Arc
from companion.geometry.edges import Deployment
from companion.geometry.lengths import CM_PER_INCH, Notation, Units
from companion.geometry.pose import Inches
from companion.geometry.typed_lengths import bare_number
from companion.storage.checking import FileSection, Mistakes, Synonyms, folded_key
from companion.storage.disk import read_text
from companion.storage.errors import FileProblem, quoted
from companion.storage.toml_file import Data, parse_toml
from companion.storage.toml_saving import fresh_toml, save_toml
from companion.storage.typed_values import DECIMALS, read_value, written_value

T = TypeVar("T")

MAX_LISTED = 12  # of ranges, moves, bands and arcs, each
MAX_NEIGHBOURS = 6
NAME = Name("name", "Name", "My game")
DISTANCE = Number("distance", "Distance", 1, 0.1, 240, 0.1, is_length=True)
DISTANCE_OR_NONE = Number("distance", "Distance", 0, 0, 240, 0.1, is_length=True)
OBJECTIVE_SIZE = Number("objective_size", "Across", 0, 0, 12, 0.1, is_length=True)


@dataclass(frozen=True)
class Band:
    name: str
    up_to: Inches


@dataclass(frozen=True)
class Preset:
    """A saved table holds a copy, so a new field needs a default."""

    name: str = ""  # empty until it has been saved
    lengths: Notation = Notation.INCHES
    yes_or_no: bool = False  # the game forbids measuring first, so no distance is ever shown
    ranges: tuple[Inches, ...] = (3, 6, 12, 18, 24)
    moves: tuple[Inches, ...] = (4, 6, 8, 10, 12)
    bands: tuple[Band, ...] = ()  # shortest first
    arcs: tuple[Arc, ...] = (
        Arc("Front", 90),
        Arc("Front half", 180),
        Arc("Left", 90, 90),
        Arc("Right", 90, -90),
        Arc("Rear", 90, 180),
    )
    coherency: Inches = 2  # 0 where the game has none
    neighbours: int = 1  # how many others each model must have that near
    control_range: Inches = 3
    objective_size: Inches = round(4 / CM_PER_INCH, DECIMALS)  # noqa: RUF009  (a number)
    deployment: Deployment = Deployment.LONG_EDGES
    deployment_depth: Inches = 12


def usual_preset(units: Units) -> Preset:
    if units is Units.INCHES:
        return Preset()

    def cm(*lengths: float) -> tuple[Inches, ...]:
        return tuple(round(length / CM_PER_INCH, DECIMALS) for length in lengths)

    coherency, control_range, depth = cm(5, 8, 30)
    return Preset(
        lengths=Notation.CENTIMETRES,
        ranges=cm(10, 20, 30, 45, 60),
        moves=cm(10, 15, 20, 25, 30),
        coherency=coherency,
        control_range=control_range,
        deployment_depth=depth,
    )


_LENGTHS = Pick("lengths", "Lengths", Notation.INCHES, tuple((each.value, each.value) for each in Notation))
_DEPLOYMENT = Pick("deployment", "From", "", tuple((each.value, each.value) for each in Deployment))
_OTHER_SPELLINGS = {
    "in": "inches",
    "inch": "inches",
    "ft": "feet",
    "cm": "centimetres",
    "centimeters": "centimetres",
}


def _notation(typed: object) -> Notation:
    return Notation(str(read_value(_LENGTHS, _OTHER_SPELLINGS.get(str(typed).strip().lower(), typed))))


def _length(field: Number) -> Callable[[object, ValidationInfo], object]:
    def read(typed: object, info: ValidationInfo) -> object:
        """A number with no unit is in the file's own, which is the validation's context."""
        if info.context is Units.CENTIMETRES:
            bare = bare_number(typed) if isinstance(typed, str) else typed
            if isinstance(bare, int | float) and not isinstance(bare, bool) and abs(bare) < 1e9:
                typed = f"{bare:f}".rstrip("0").rstrip(".") + " cm"
        return read_value(field, typed)

    return read


def _as_list(typed: object) -> object:
    return [typed] if isinstance(typed, int | float | Mapping) else typed


_Name = Annotated[str, BeforeValidator(partial(read_value, NAME))]
_Distance = Annotated[float, BeforeValidator(_length(DISTANCE))]
_DistanceOrNone = Annotated[float, BeforeValidator(_length(DISTANCE_OR_NONE))]
_Listed = Annotated[list[T], Field(default_factory=list, max_length=MAX_LISTED), BeforeValidator(_as_list)]


class _Band(FileSection):
    name: _Name
    up_to: _Distance


class _Arc(FileSection):
    name: _Name
    width: float = Field(ge=NARROWEST, le=WIDEST)
    facing: float = Field(default=0, ge=-360, le=360)


class _File(FileSection):
    """Whatever is left out is as in the usual preset."""

    synonyms: ClassVar[Synonyms] = {
        "bands": "band",
        "arcs": "arc",
        "neighbors": "neighbours",
        "units": "lengths",
    }
    name: _Name = ""
    lengths: Annotated[Notation, BeforeValidator(_notation)] = Notation.INCHES
    yes_or_no: bool = False
    ranges: _Listed[_Distance]
    moves: _Listed[_Distance]
    coherency: _DistanceOrNone = 0
    neighbours: int = Field(default=1, ge=1, le=MAX_NEIGHBOURS)
    control_range: _DistanceOrNone = 0
    objective_size: Annotated[float, BeforeValidator(_length(OBJECTIVE_SIZE))] = 0
    deployment: Annotated[Deployment, BeforeValidator(partial(read_value, _DEPLOYMENT))] = Preset.deployment
    deployment_depth: _Distance = 1
    band: _Listed[_Band]
    arc: _Listed[_Arc]


def load_preset(path: Path) -> Preset:
    return parse_preset(path, read_text(path))


def parse_preset(path: Path, text: str) -> Preset:
    """Raises FileProblem, which names all the mistakes."""
    return _preset(path, parse_toml(path, text))


def save_preset(path: Path, preset: Preset) -> Path | None:
    return save_toml(path, _data(preset), lambda data: _data(_preset(path, data)), _File.synonyms)


def preset_text(preset: Preset) -> str:
    return fresh_toml(_data(preset))


def _preset(path: Path, data: Data) -> Preset:
    if not data:
        raise FileProblem(path, "it is empty. Is it the right file?")
    units = _units_of(data)
    mistakes = Mistakes(path, _File.model_fields.keys() - {"name", "band", "arc"}, units)
    if (file := mistakes.check(_File, data)) is None:
        raise mistakes.problem()
    for key, entries in (("band", file.band), ("arc", file.arc)):
        names = [each.name.casefold() for each in entries]
        for name in (each.name for each in entries if names.count(each.name.casefold()) > 1):
            mistakes.add(key, f"two are called {quoted(name)}. Rename one.")
    if len({band.up_to for band in file.band}) < len(file.band):
        mistakes.add("band", "two end at the same distance. Change one, or delete it.")
    if mistakes:
        raise mistakes.problem()
    read: dict[str, Any] = dict(file) | {
        "ranges": tuple(sorted(set(file.ranges))),
        "moves": tuple(sorted(set(file.moves))),
        "band": tuple(Band(each.name, each.up_to) for each in sorted(file.band, key=lambda b: b.up_to)),
        "arc": tuple(Arc(each.name, each.width, each.facing) for each in file.arc),
    }
    typed = {{"band": "bands", "arc": "arcs"}.get(key, key): read[key] for key in file.model_fields_set}
    return replace(replace(usual_preset(units), name=_name_of_file(path)), **typed)


def _units_of(data: Data) -> Units:
    """A mistake here is reported with the rest."""
    typed = {folded_key(key, _File.synonyms): value for key, value in data.items()}.get("lengths", "inches")
    try:
        return _notation(typed).units
    except ValueError:
        return Units.INCHES


def _name_of_file(path: Path) -> str:
    return " ".join(re.findall(r"[^\W_]+", path.stem))[:40].strip() or NAME.default


def _data(preset: Preset) -> Data:
    def length(inches: Inches) -> object:
        return written_value(DISTANCE, inches)

    return {
        "name": preset.name or NAME.default,
        "lengths": preset.lengths.value,
        "yes_or_no": preset.yes_or_no,
        "ranges": list(map(length, preset.ranges)),
        "moves": list(map(length, preset.moves)),
        "coherency": length(preset.coherency),
        "neighbours": preset.neighbours,
        "control_range": length(preset.control_range),
        "objective_size": length(preset.objective_size),
        "deployment": preset.deployment.value,
        "deployment_depth": length(preset.deployment_depth),
        **(
            {"band": [{"name": b.name, "up_to": length(b.up_to)} for b in preset.bands]}
            if preset.bands
            else {}
        ),
        "arc": [{"name": a.name, "width": _plain(a.width), "facing": _plain(a.facing)} for a in preset.arcs],
    }


def _plain(degrees: float) -> float:
    return int(degrees) if degrees % 1 == 0 else degrees
