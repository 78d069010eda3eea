"""The player's preferences."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from companion.games.catalogue import GAMES
from companion.games.forms import Number, Switch, Value
from companion.geometry.lengths import Units
from companion.geometry.pose import Degrees
from companion.storage.checking import STRAYED, FileSection, Name, checked
from companion.storage.disk import exists
from companion.storage.errors import quoted, suggestion
from companion.storage.house_rules_file import rule_fields
from companion.storage.toml_file import Data, read_toml
from companion.storage.toml_saving import save_toml
from companion.tracking.camera_limit import MOST_CAMERAS
from companion.tracking.sources.picture_sizes import BEST, parse_size
from firmware_bridge.pairing import PairedDie

MIN_UI_SCALE = 0.5
MAX_UI_SCALE = 4.0
MAX_SOURCE_CHARACTERS = 2000
MAX_FILE_NAME = 255

KIT = "kit"  # what was planned and printed is kept beside the games' options


@dataclass(frozen=True)
class Settings:
    units: Units = Units.INCHES
    ui_scale: float = 1.0
    full_screen: bool = False
    sound: bool = True
    voice: bool = True
    photos: bool = True  # keep a photo of each ruling
    auto_roll: bool = False  # the app's die rolls without a tap
    auto_dodge: bool = True  # do not ask whether to dodge
    relaxed: bool = False  # a bumped bystander is taken where it now stands
    auto_move: bool = True  # opponents' pieces move by themselves on the virtual table
    camera: str = ""  # empty for the virtual table
    more_cameras: tuple[str, ...] = ()  # that look at the same table
    camera_size: str = BEST  # what a webcam is asked for
    seat: Degrees = 0.0  # how far the view is turned
    die: PairedDie | None = None
    options: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)  # by game, then option
    house_rules: Mapping[str, str] = field(default_factory=dict)  # by game: the file of the set in use

    @property
    def cameras(self) -> tuple[str, ...]:
        return tuple(name for name in dict.fromkeys((self.camera, *self.more_cameras)) if name)


def load_settings(path: Path) -> Settings:
    return _settings(path, read_toml(path)) if exists(path) else Settings()


def save_settings(path: Path, settings: Settings) -> Path | None:
    return save_toml(path, _data(settings), lambda data: _data(_settings(path, data)))


def ignored_options(settings: Settings) -> Iterator[str]:
    """Those that no game can use. They load all the same, as another release may know them."""
    for key, options in settings.options.items():
        if key not in GAMES and key != KIT:
            yield f"options, {key}: there is no such game. {suggestion(key, [*GAMES, KIT])}"
            continue
        for name, value in options.items():
            if fault := _option_fault(key, name, value):
                yield f"options, {key}, {name}: {fault}"
            elif (file := settings.house_rules.get(key)) and name in _rule_keys(key):
                yield f"options, {key}, {name}: the house rules in {file} are in use. Move it there."


def _rule_keys(key: str) -> list[str]:
    return [each.key for each in rule_fields(GAMES[key])] if key in GAMES else []


def _option_fault(key: str, name: str, value: Value) -> str:
    fields = {each.key: each for each in GAMES[key].options} if key in GAMES else {}
    if name in fields:
        if isinstance(value, str) and isinstance(fields[name], Number | Switch):
            return f"{quoted(value)} is text. Write a number, true or false without quotes."
        allowed = fields[name].allows(value)
        return "" if allowed else f"{quoted(value)} is not allowed. Set it in Settings, under House rules."
    if name in _TOP_KEYS:
        return STRAYED
    if key == KIT:
        return ""
    return f"there is no such option. {suggestion(name, fields) if fields else 'Delete it.'}"


def _units(typed: object) -> object:
    word = str(typed).strip().lower()
    return {"in": "inches", "cm": "centimetres", "centimeters": "centimetres"}.get(word, word)


def _camera_size(typed: object) -> str:
    parse_size(str(typed))
    return str(typed)


def _file_name(typed: str) -> str:
    if len(typed) > MAX_FILE_NAME or "\0" in typed or Path(typed).name != typed:
        raise ValueError(f"{quoted(typed)} should be only a file's name, with no folder.")
    return typed


def _option(value: object) -> object:
    if not isinstance(value, int | float | str) or value != value:
        raise ValueError(f"{quoted(value)} should be a number, true, false or text in quotes.")
    return value


def _listed(typed: object) -> object:
    return tuple(typed) if isinstance(typed, list) else (typed,)


_Source: TypeAlias = Annotated[str, StringConstraints(max_length=MAX_SOURCE_CHARACTERS)]


class _SettingsEntry(FileSection):
    units: Annotated[Units, BeforeValidator(_units)] = Settings.units
    ui_scale: Annotated[float, Field(ge=MIN_UI_SCALE, le=MAX_UI_SCALE)] = Settings.ui_scale
    full_screen: bool = Settings.full_screen
    sound: bool = Settings.sound
    voice: bool = Settings.voice
    photos: bool = Settings.photos
    auto_roll: bool = Settings.auto_roll
    auto_dodge: bool = Settings.auto_dodge
    relaxed: bool = Settings.relaxed
    auto_move: bool = Settings.auto_move
    camera: _Source = Settings.camera
    more_cameras: Annotated[
        tuple[_Source, ...], Field(max_length=MOST_CAMERAS - 1), BeforeValidator(_listed)
    ] = ()
    camera_size: Annotated[str, BeforeValidator(_camera_size)] = Settings.camera_size
    seat: float = Settings.seat
    die: PairedDie | None = None
    options: dict[Name, dict[Name, Annotated[Any, BeforeValidator(_option)]]] = Field(default_factory=dict)
    house_rules: dict[Name, Annotated[str, AfterValidator(_file_name)]] = Field(default_factory=dict)


_TOP_KEYS = _SettingsEntry.model_fields.keys() - {"die", "options", "house_rules"}


def _settings(path: Path, data: Data) -> Settings:
    return Settings(**dict(checked(path, _SettingsEntry, data, _TOP_KEYS)))


def _data(settings: Settings) -> Data:
    data = vars(settings) | {"units": str(settings.units)}
    data["options"] = {game: dict(options) for game, options in settings.options.items()} or None
    data["more_cameras"] = list(settings.more_cameras) or None
    data["house_rules"] = dict(settings.house_rules) or None
    data["die"] = settings.die and asdict(settings.die, dict_factory=_without_nones)
    return _without_nones(list(data.items()))


def _without_nones(items: list[tuple[str, Any]]) -> Data:
    return {key: value for key, value in items if value is not None}
