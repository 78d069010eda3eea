"""Checks plain data against a pydantic model, and words each mistake for the person who typed it."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from companion.storage.errors import FileProblem, quoted, suggestion

Model = TypeVar("Model", bound=BaseModel)
Place = tuple[int | str, ...]
Synonyms = Mapping[str, str]  # from another word for a key, to the key

MAX_NAME = 100


def _one_spelling(name: object) -> object:
    """Names that look the same are the same, whichever system typed their accents and spaces."""
    return " ".join(unicodedata.normalize("NFC", name).split()) if isinstance(name, str) else name


Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME), BeforeValidator(_one_spelling)]

STRAYED = "it has landed in the section above it. Move it up, before the first [section]."

_UNKNOWN_KEY = ("extra_forbidden", "unexpected_keyword_argument")
_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text in quotes",
    "list": "a list, written [1, 2] or as [[sections]] in double brackets",
    "tuple": "a list, written [1, 2] or as [[sections]] in double brackets",
    "dict": "a group, written { key = value } or as a [section] in single brackets",
    "dataclass": "a [section]",
    "model": "a group, written { key = value } or as a [section] in single brackets",
}
_BOUNDS = {
    "greater_than": "{value} is too small. It must be more than {gt:g}.",
    "greater_than_equal": "{value} is too small. It must be {ge:g} or more.",
    "less_than": "{value} is too large. It must be less than {lt:g}.",
    "less_than_equal": "{value} is too large. It must be {le:g} or less.",
    "too_short": "the list is too short. Give at least {min_length}.",
    "too_long": "the list is too long. Give at most {max_length}.",
    "string_too_short": "it is empty. Fill it in.",
    "string_too_long": "it is too long. Keep to {max_length} characters.",
    "missing": "it is missing. Add it.",
    "value_error": "{error}",
    "enum": "{value} is not a choice here. Use {expected}.",
    "literal_error": "{value} is not a choice here. Use {expected}.",
}


def folded_key(typed: str, synonyms: Synonyms) -> str:
    key = typed.lower().replace("-", "_")
    return synonyms.get(key, key)


class FileSection(BaseModel):
    """Part of a file that people type: keys in any letter case, and no unknown ones."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)
    synonyms: ClassVar[Synonyms] = {}

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        folded: dict[str, Any] = {}
        for typed, value in data.items():
            key = folded_key(typed, cls.synonyms)
            if key in folded:
                raise ValueError(f"{quoted(key)} is given twice. Keep one.")
            if isinstance(value, bool) and key in cls.model_fields:
                # Pydantic would take `marker = true` for marker 1.
                value = value if cls.model_fields[key].annotation is bool else str(value).lower()
            folded[key] = value
        return folded


# Entries are checked one by one, so that a bad one hides no mistake among the rest.
Entries = Annotated[list[Any], Field(default_factory=list)]


class Mistakes:
    """Gathers everything that is wrong with one file."""

    def __init__(self, path: Path, top_keys: Iterable[str] = (), context: object = None) -> None:
        """`context` is handed to the models' validators."""
        self._path, self._top_keys, self._context = path, {"format", *top_keys}, context
        self._found: list[str] = []

    def add(self, place: str, what: str) -> None:
        self._found.append(f"{place}: {what}" if place else what)

    def check(self, model: type[Model], data: object, within: str = "") -> Model | None:
        try:
            return model.model_validate(data, context=self._context)
        except ValidationError as error:
            for detail in filter(_is_true, error.errors()):
                steps = [*filter(None, (within, *_steps(detail["loc"], data)))]
                strayed = len(steps) > 1 and self._belongs_at_the_top(detail)
                self.add(", ".join(steps), STRAYED if strayed else _wording(detail, model))
            return None

    def check_each(
        self, model: type[Model], entries: object, key: str, limit: int
    ) -> Iterator[tuple[str, Model]]:
        """The sound entries of a list, each with its place."""
        for index, entry in enumerate(entries[:limit] if isinstance(entries, list) else ()):
            place = f"{key} {_entry_name(index, entry)}"
            if (checked := self.check(model, entry, place)) is not None:
                yield place, checked

    def problem(self) -> FileProblem:
        return FileProblem(self._path, *dict.fromkeys(self._found))

    def __bool__(self) -> bool:
        return bool(self._found)

    def _belongs_at_the_top(self, detail: ErrorDetails) -> bool:
        """In TOML, a line that is added at the end of a file joins the last section."""
        return detail["type"] in _UNKNOWN_KEY and detail["loc"][-1] in self._top_keys


def checked(path: Path, model: type[Model], data: object, top_keys: Iterable[str] = ()) -> Model:
    mistakes = Mistakes(path, top_keys)
    if (result := mistakes.check(model, data)) is None:
        raise mistakes.problem()
    return result


def _is_true(detail: ErrorDetails) -> bool:
    """Pydantic counts only a list's sound entries, and so calls a full one too short."""
    return detail["type"] != "too_short" or len(detail["input"]) < detail["ctx"]["min_length"]


def _entry_name(index: int, entry: object) -> str:
    name = entry.get("name") if isinstance(entry, Mapping) else None
    return f"{index + 1} ({quoted(name)})" if name else f"{index + 1}"


def _steps(place: Place, data: Any) -> list[str]:
    steps: list[str] = []
    for step in place:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) and step < len(data) else None
            steps[-1:] = [f"{''.join(steps[-1:])} {_entry_name(step, data)}"]
        else:
            data = data.get(step) if isinstance(data, Mapping) else None
            steps.append(quoted(step).strip("“”"))
    return steps


def _wording(detail: ErrorDetails, model: type[BaseModel]) -> str:
    kind, value = detail["type"], quoted(detail["input"])
    if kind == "unexpected_keyword_argument":
        return "there is no such key. Delete it."
    if kind == "extra_forbidden":
        *parents, key = detail["loc"]
        return f"there is no such key. {suggestion(str(key), _keys_at(model, tuple(parents)))}"
    if kind in _BOUNDS:
        return _BOUNDS[kind].format(value=value, **detail.get("ctx", {}))
    if wanted := _WANTED.get(kind.partition("_")[0]):
        return f"{value} should be {wanted}."
    return f"{detail['msg']}."


def _keys_at(model: type[BaseModel], place: Place) -> list[str]:
    for step in place:
        if isinstance(step, str) and step in model.model_fields:
            model = next(_models_in(model.model_fields[step].annotation), model)
    return [field.alias or name for name, field in model.model_fields.items()]


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
