"""layouts.toml: scenery that has been saved under a name. Places are inches from the middle of the table."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Self, TypeAlias

from pydantic import Field, model_validator

from companion.geometry.pose import Point, Pose
from companion.geometry.scenery import MAX_CORNERS, MAX_COVER, MAX_SCENERY, Scenery, flaw_in
from companion.storage.checking import Entries, FileSection, Mistakes, Name
from companion.storage.disk import exists
from companion.storage.errors import quoted
from companion.storage.toml_file import Data, read_toml
from companion.storage.toml_saving import Inline, save_toml

MAX_LAYOUTS = 100
FURTHEST_INCHES = 1200
DECIMALS = 3

Layouts: TypeAlias = Mapping[str, tuple[Scenery, ...]]  # by name
_Coordinate = Annotated[float, Field(strict=True, ge=-FURTHEST_INCHES, le=FURTHEST_INCHES)]
_Corner = Annotated[list[_Coordinate], Field(min_length=2, max_length=2)]


class _Marker(FileSection):
    number: int = Field(ge=0, le=9999)
    x: _Coordinate
    y: _Coordinate
    heading: float = Field(ge=-360, le=360)


class _Scenery(FileSection):
    name: Name
    outline: list[_Corner] = Field(min_length=3, max_length=MAX_CORNERS)
    blocks_sight: bool = False
    cover: int = Field(default=0, ge=0, le=MAX_COVER)
    solid: bool = False
    hill: bool = False
    uncertainty: float = Field(default=0.0, ge=0, le=FURTHEST_INCHES)
    marker: _Marker | None = None

    @model_validator(mode="after")
    def _can_be_played_on(self) -> Self:
        if flaw := flaw_in((self.scenery(),)):
            raise ValueError(flaw)
        return self

    def scenery(self) -> Scenery:
        marker = self.marker
        return Scenery(
            outline=tuple(Point(*corner) for corner in self.outline),
            marker=marker.number if marker else None,
            marker_pose=Pose(marker.x, marker.y, marker.heading) if marker else None,
            **self.model_dump(exclude={"outline", "marker"}),
        )


class _Layout(FileSection):
    name: Name
    scenery: list[_Scenery] = Field(min_length=1, max_length=MAX_SCENERY)


class _File(FileSection):
    layout: Annotated[Entries, Field(max_length=MAX_LAYOUTS)]


def load_layouts(path: Path) -> Layouts:
    return _layouts(path, read_toml(path)) if exists(path) else {}


def save_layouts(path: Path, layouts: Layouts) -> Path | None:
    return save_toml(path, _data(layouts), lambda data: _data(_layouts(path, data)))


def _layouts(path: Path, data: Data) -> Layouts:
    mistakes, layouts = Mistakes(path), dict[str, tuple[Scenery, ...]]()
    mistakes.check(_File, data)
    entries = {key.lower(): value for key, value in data.items()}.get("layout")
    for place, layout in mistakes.check_each(_Layout, entries, "layout", MAX_LAYOUTS):
        if layout.name.casefold() in map(str.casefold, layouts):
            mistakes.add(place, f"another layout is called {quoted(layout.name)}. Rename one.")
        markers = [each.marker.number for each in layout.scenery if each.marker]
        if len(set(markers)) < len(markers):
            mistakes.add(place, "two pieces of scenery have the same marker. Take it off one.")
        layouts[layout.name] = tuple(each.scenery() for each in layout.scenery)
    if mistakes:
        raise mistakes.problem()
    return layouts


def _data(layouts: Layouts) -> Data:
    entries = [{"name": name, "scenery": list(map(_entry, layout))} for name, layout in layouts.items()]
    return {"layout": entries} if entries else {}


def _entry(scenery: Scenery) -> Data:
    outline = [[_rounded(x), _rounded(y)] for x, y in scenery.outline]
    keys = "blocks_sight", "cover", "solid", "hill", "uncertainty"
    entry = {"name": scenery.name, "outline": outline} | {k: v for k in keys if (v := getattr(scenery, k))}
    if scenery.marker is not None and (pose := scenery.marker_pose):
        place = {"x": _rounded(pose.x), "y": _rounded(pose.y), "heading": _rounded(pose.heading % 360)}
        entry["marker"] = Inline(number=scenery.marker, **place)
    return entry


def _rounded(value: float) -> float:
    return round(value, DECIMALS) + 0.0  # and never "-0.0"
