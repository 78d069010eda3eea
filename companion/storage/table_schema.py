"""What each part of a table file may hold."""

import math
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from companion.geometry import likely_units
from companion.geometry.kit import SLEDS, Sled
from companion.geometry.likely_units import INCH, UsualRange
from companion.geometry.pose import Inches
from companion.geometry.table import (
    DEFAULT_DICTIONARY,
    KIT_ANCHOR_SIZE,
    KIT_ANCHORS,
    KIT_MARKER_SIZE,
    MAX_OTHER_KITS,
)
from companion.geometry.typed_lengths import EXAMPLES, bare_number, parse_length
from companion.storage.checking import Entries, FileSection, Name
from companion.storage.errors import quoted, suggestion

MAX_FIGURES = 500
MAX_ANCHORS = 100
MAX_TAPES = 100
MAX_MODES = 8
MAX_LENGTH: Inches = 1200
MIN_MARKER_SIZE: Inches = 0.1
UNKNOWN_HEIGHT = "auto"
STRICT_UNITS = "strict units"  # the validation context in which any doubt about a unit is a mistake

# Listed here, and tested against OpenCV, so that reading a file need not load it.
MARKERS_IN_DICTIONARY = {
    **{f"DICT_{cells}X{cells}_{count}": count for cells in (4, 5, 6, 7) for count in (50, 100, 250, 1000)},
    "DICT_ARUCO_ORIGINAL": 1024,
    "DICT_ARUCO_MIP_36h12": 250,
    "DICT_APRILTAG_16h5": 30,
    "DICT_APRILTAG_25h9": 35,
    "DICT_APRILTAG_36h10": 2320,
    "DICT_APRILTAG_36h11": 587,
}


def dictionary_named(typed: str) -> str:
    wanted = "DICT_" + typed.strip().upper().removeprefix("DICT_")
    for name in MARKERS_IN_DICTIONARY:
        if name.upper() == wanted:
            return name
    raise ValueError(f"OpenCV has no dictionary {quoted(typed)}. {suggestion(wanted, MARKERS_IN_DICTIONARY)}")


def sled_named(typed: str) -> Sled:
    """By its size, or by a class of toy that fits it."""
    for sled in SLEDS.values():
        if typed.strip().lower() in (sled.key, *map(str.lower, sled.classes)):
            return sled
    sizes = ", ".join(f"{sled.key} ({sled.classes[0]})" for sled in SLEDS.values())
    raise ValueError(f"{quoted(typed)} is not a size of sled. Use one of {sizes}.")


@dataclass(frozen=True)
class LengthRule:
    """A bare number that another unit explains is doubted outside `usual`, and refused beyond the limits."""

    usual: UsualRange
    least_bare: Inches
    most_bare: Inches

    def read(self, value: object, info: ValidationInfo) -> Inches:
        length = parse_length(value) if isinstance(value, str) else value
        if not isinstance(length, int | float) or (isinstance(length, float) and math.isnan(length)):
            raise ValueError(f"{quoted(value)} is not a length. {EXAMPLES}")
        bare = not isinstance(value, str) or bare_number(value) is not None
        # TOML's whole numbers can be too large for a float.
        doubt = self.usual.doubt(length) if bare and abs(length) < 100 * MAX_LENGTH else ""
        if doubt and (info.context == STRICT_UNITS or not self.least_bare <= abs(length) <= self.most_bare):
            possible = self.least_bare <= abs(length) <= MAX_LENGTH
            raise ValueError(doubt + f' If you mean inches, write "{INCH.write(length)}".' * possible)
        if abs(length) > MAX_LENGTH:
            raise ValueError(f"it is over {MAX_LENGTH} in. A number with no unit is in inches.")
        return float(length)

    def write(self, length: Inches) -> Inches | str:
        """With its unit, where the number alone would be doubted."""
        return f"{length!r} in" if self.usual.doubt(length) else length


# The limits take in all that the first release's forms accepted, as it stored bare numbers.
ANCHOR_SIZE = LengthRule(likely_units.ANCHOR_SIZE, MIN_MARKER_SIZE, 24)
MARKER_SIZE = LengthRule(likely_units.MARKER_SIZE, MIN_MARKER_SIZE, 12)
HEIGHT = LengthRule(likely_units.TOY_HEIGHT, 0, 60)
SIDE = LengthRule(likely_units.FOOTPRINT_SIDE, 0, 60)
OFFSET = LengthRule(likely_units.MARKER_OFFSET, 0, 60)
TAPE = LengthRule(likely_units.TABLE_SPAN, 0, 600)


def _height(value: object) -> object:
    return None if isinstance(value, str) and value.strip().lower() == UNKNOWN_HEIGHT else value


Side = Annotated[float, Field(ge=0), BeforeValidator(SIDE.read)]
Height = Annotated[float, Field(ge=0), BeforeValidator(HEIGHT.read)]
Marker = Annotated[int, Field(ge=0)]
MarkerSize = Annotated[float, Field(ge=MIN_MARKER_SIZE), BeforeValidator(MARKER_SIZE.read)]
AnchorSize = Annotated[float, Field(ge=MIN_MARKER_SIZE), BeforeValidator(ANCHOR_SIZE.read)]
Offset = Annotated[float, BeforeValidator(OFFSET.read)]
PrintScale = Annotated[float, Field(ge=0.25, le=4)]


class FootprintEntry(FileSection):
    length: Side = 0.0
    width: Side = 0.0
    diameter: Side = 0.0

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if bool(self.length) != bool(self.width) or (self.length and self.diameter):
            raise ValueError("give both a length and a width, or a diameter alone.")
        return self


class ModeEntry(FileSection):
    """A mode takes from its figure whatever it does not set."""

    marker: Marker = 0
    size: MarkerSize = KIT_MARKER_SIZE
    height: Annotated[Height | None, BeforeValidator(_height)] = None
    footprint: FootprintEntry = FootprintEntry()
    offset: Offset = 0.0
    sled: Annotated[str, AfterValidator(lambda typed: typed and sled_named(typed).key)] = ""


class FigureEntry(ModeEntry):
    id: Name | None = None
    name: Name
    marker: Marker = Field()
    modes: dict[Name, ModeEntry] = Field(default_factory=dict, max_length=MAX_MODES)


class AnchorsEntry(FileSection):
    markers: tuple[Marker, ...] = Field(default=KIT_ANCHORS, min_length=1, max_length=MAX_ANCHORS)
    size: AnchorSize = KIT_ANCHOR_SIZE


class TapeEntry(FileSection):
    between: tuple[Marker, Marker]
    distance: Annotated[float, Field(gt=0), BeforeValidator(TAPE.read)]


class KitCardEntry(FileSection):
    marker: Marker
    size: MarkerSize
    offset: Offset | None = None


class KitEntry(FileSection):
    anchor_size: AnchorSize
    marker_size: MarkerSize
    # Not `print_scale`, or one that was typed at the end of the file would join this section unnoticed.
    scale: PrintScale | None = None
    new: bool = False
    anchor_markers: tuple[Marker, ...] = Field(default=(), max_length=MAX_ANCHORS)
    card: tuple[KitCardEntry, ...] = Field(default=(), max_length=MAX_FIGURES * (MAX_MODES + 1))


class TableFileOutline(FileSection):
    dictionary: Annotated[str, AfterValidator(dictionary_named)] = DEFAULT_DICTIONARY
    print_scale: PrintScale | None = None
    anchors: Any = None
    tape: Annotated[Entries, Field(max_length=MAX_TAPES)]
    figure: Annotated[Entries, Field(max_length=MAX_FIGURES)]
    other_kit: Annotated[Entries, Field(max_length=MAX_OTHER_KITS)]
