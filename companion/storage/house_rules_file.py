"""A named set of house rules, as a file to keep or to give to a friend. It holds only what was changed."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from companion.games.forms import MAX_NAME_LENGTH, Field, Name, Value, filled_in
from companion.games.house_rules import MAX_ROWS, HouseRules, Mistake, Row, RuleList
from companion.games.rules import Game
from companion.storage.checking import STRAYED, Synonyms, folded_key
from companion.storage.disk import read_text
from companion.storage.errors import FileProblem, quoted, suggestion
from companion.storage.toml_file import Data, parse_toml
from companion.storage.toml_lines import TomlLines
from companion.storage.toml_saving import fresh_toml, save_toml
from companion.storage.typed_values import read_value, written_value

NAME = Name("name", "Name", "Our rules")
MAX_KEYS = 200  # at the top of a file, and in each entry


def rule_fields(game: Game[Any, Any]) -> tuple[Field, ...]:
    """The options that a set holds. The size of the table and the scenario are not rules to pass on."""
    pages = game.house_rules.pages if game.house_rules else ()
    scaling = game.small_table and game.small_table.option
    return tuple(field for page in pages for field in page.fields if field != scaling)


def lists_of(game: Game[Any, Any]) -> tuple[RuleList, ...]:
    return game.house_rules.lists if game.house_rules else ()


def changed_values(fields: Sequence[Field], values: Mapping[str, Value]) -> dict[str, Value]:
    full = filled_in(fields, values)
    return {field.key: full[field.key] for field in fields if full[field.key] != field.default}


def in_full(game: Game[Any, Any], rules: HouseRules) -> HouseRules:
    lists = {
        kind.key: tuple(filled_in(kind.fields, row) for row in rules.lists.get(kind.key, ()))
        for kind in lists_of(game)
    }
    return HouseRules(rules.name, filled_in(rule_fields(game), rules.options), lists)


def mistakes_in(game: Game[Any, Any], rules: HouseRules) -> list[Mistake]:
    return list(game.house_rules.mistakes(in_full(game, rules))) if game.house_rules else []


def load_house_rules(path: Path, game: Game[Any, Any]) -> HouseRules:
    return parse_house_rules(path, read_text(path), game)


def parse_house_rules(path: Path, text: str, game: Game[Any, Any]) -> HouseRules:
    """The rules, with every value filled in. Raises FileProblem, which names all the mistakes."""
    return _Reader(path, game, text).rules(parse_toml(path, text))


def save_house_rules(path: Path, rules: HouseRules, game: Game[Any, Any]) -> Path | None:
    def tidy(data: Data) -> Data:
        return _data(_Reader(path, game).rules(data), game)

    return save_toml(path, _data(rules, game), tidy, _synonyms(game))


def house_rules_text(rules: HouseRules, game: Game[Any, Any]) -> str:
    return fresh_toml(_data(rules, game))


def _synonyms(game: Game[Any, Any]) -> Synonyms:
    return {f"{kind.key}s": kind.key for kind in lists_of(game)}


def _data(rules: HouseRules, game: Game[Any, Any]) -> Data:
    data: Data = {"game": game.key, "name": rules.name, **_written(rule_fields(game), rules.options)}
    for kind in lists_of(game):
        if rows := rules.lists.get(kind.key):
            data[kind.key] = [_written(kind.fields, row, always=kind.fields[0].key) for row in rows]
    return data


def _written(fields: Sequence[Field], values: Row, always: str = "") -> Data:
    return {
        field.key: written_value(field, value)
        for field in fields
        if (value := values.get(field.key, field.default)) != field.default or field.key == always
    }


class _Reader:
    """Reads one file, and gathers all its mistakes in the order of their lines."""

    def __init__(self, path: Path, game: Game[Any, Any], text: str = "") -> None:
        self._path, self._game = path, game
        self._lines = TomlLines(text, _synonyms(game))
        self._kinds = {kind.key: kind for kind in lists_of(game)}
        self._found: list[Mistake] = []
        self._entry_names: dict[tuple[str, int], Value] = {}

    def rules(self, data: Data) -> HouseRules:
        if not data:
            raise FileProblem(self._path, "it is empty. Is it the right file?")
        top = self._folded(data, _synonyms(self._game))
        self._check_game(top.pop("game", self._game.key))
        lists = {key: tuple(self._rows(kind, top.pop(key, []))) for key, kind in self._kinds.items()}
        options = self._values((NAME, *rule_fields(self._game)), top)
        rules = HouseRules(str(options.pop(NAME.key, self._name_of_file())), options, lists)
        # A value that could not be read stands at its default, which may seem to clash with its neighbours.
        misread = {(each.list_key, each.row) for each in self._found}
        self._found += [m for m in mistakes_in(self._game, rules) if (m.list_key, m.row) not in misread]
        if self._found:
            raise self._problem()
        return in_full(self._game, rules)

    def _check_game(self, typed: object) -> None:
        game = self._game
        if str(typed).strip().casefold() not in (game.key, game.title.casefold()):
            cure = f"If that is a slip, write “{game.key}”."
            self._found = [Mistake(f"these rules are for {quoted(typed)}, not {game.title}. {cure}", "game")]
            raise self._problem()

    def _name_of_file(self) -> str:
        printable = "".join(each if each.isprintable() else " " for each in self._path.stem)
        return " ".join(printable.split())[:MAX_NAME_LENGTH].strip() or NAME.default

    def _rows(self, kind: RuleList, typed: object) -> Iterator[Row]:
        entries = [typed] if isinstance(typed, dict) else typed
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            self._found.append(Mistake(f"start each one with a line that says [[{kind.key}]].", kind.key))
            return
        if len(entries) > MAX_ROWS:
            self._found.append(
                Mistake(f"there are too many. Give at most {MAX_ROWS}.", "", kind.key, MAX_ROWS)
            )
        first = kind.fields[0]
        for number, entry in enumerate(entries[:MAX_ROWS]):
            folded = self._folded(entry, {}, kind.key, number)
            row = self._values(kind.fields, folded, kind.key, number)
            self._entry_names[kind.key, number] = row.get(first.key, "")
            if isinstance(first, Name) and first.key not in folded:
                self._found.append(Mistake("it is missing. Add it.", first.key, kind.key, number))
            yield row

    def _folded(self, typed: Data, synonyms: Synonyms, list_key: str = "", row: int = 0) -> Data:
        if len(typed) > MAX_KEYS:
            raise FileProblem(self._path, f"it has over {MAX_KEYS} keys in one place. Is it the right file?")
        folded: Data = {}
        for spelling, value in typed.items():
            if (key := folded_key(spelling, synonyms)) in folded:
                self._found.append(
                    Mistake("it is given twice, in two spellings. Keep one.", key, list_key, row)
                )
            folded[key] = value
        return folded

    def _values(
        self, fields: Sequence[Field], typed: Data, list_key: str = "", row: int = 0
    ) -> dict[str, Value]:
        known, values = {field.key: field for field in fields}, {}
        for key, value in typed.items():
            if key not in known:
                self._found.append(Mistake(self._unknown(key, [*known], list_key), key, list_key, row))
                continue
            try:
                values[key] = read_value(known[key], value)
            except ValueError as error:
                self._found.append(Mistake(str(error), key, list_key, row))
        return values

    def _unknown(self, key: str, known: list[str], list_key: str) -> str:
        game = self._game
        if any(key == field.key for field in game.scenario):
            return "it is picked with the sides, for each match. Delete it."
        if game.small_table and key == game.small_table.option.key:
            return "it goes with your table, not with a set of rules. Delete it, and set it in the app."
        if list_key and key in ("format", "game", *(field.key for field in rule_fields(game))):
            return STRAYED
        others = () if list_key else ("game", *self._kinds)
        return f"there is no such key. {suggestion(key, [*known, *others])}"

    def _problem(self) -> FileProblem:
        return FileProblem(self._path, *map(self._worded, sorted(self._found, key=self._line)))

    def _line(self, mistake: Mistake) -> int:
        return self._lines.of(mistake.key, mistake.list_key, mistake.row) or 0

    def _worded(self, mistake: Mistake) -> str:
        line, name = self._line(mistake), self._entry_names.get((mistake.list_key, mistake.row))
        entry = f"{mistake.list_key} {mistake.row + 1}" + f" ({quoted(name)})" * bool(name)
        steps = f"line {line}" * bool(line), entry * bool(mistake.list_key), quoted(mistake.key).strip("“”")
        return f"{', '.join(filter(None, steps))}: {mistake.message}"
