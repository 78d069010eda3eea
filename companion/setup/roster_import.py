"""What importing some fighters would do to a roster. They are known by name, never by an id alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.games.names import name_key
from companion.games.roster import Roster, RosterEntry
from companion.geometry.table import Table
from companion.setup.enrolment import Rosters, id_for_new_toy, known_toys, renamed
from companion.storage.roster_file import MAX_ENTRIES, MAX_NOTES
from companion.storage.roster_sheet import numbered


class ChangedEntry(NamedTuple):
    old: RosterEntry
    new: RosterEntry


@dataclass(frozen=True)
class ImportPlan:
    added: Roster
    updated: tuple[ChangedEntry, ...]
    unchanged: Roster
    table: Table  # as they would be afterwards
    rosters: Rosters


def plan_import(
    table: Table, rosters: Rosters, game_key: str, imported: Sequence[RosterEntry], played: Mapping[str, str]
) -> ImportPlan:
    """Raises ValueError, in words for the player, if the roster cannot hold it all."""
    roster = rosters.get(game_key, ())
    own = {each.id for each in roster}
    # A toy that has only a marker, or stats only in another game, is found by its name too.
    others = {each.id: RosterEntry(each.id, each.name) for each in known_toys(table, rosters)}
    found = _namesakes([*roster, *(each for each in others.values() if each.id not in own)], imported)
    taken, added, updated, unchanged = set(others), [], [], []
    for index, new in enumerate(imported):
        old = found.get(index)
        if old is None:
            added.append(replace(new, id=id_for_new_toy(new.name, taken, played, new.id)))
            taken.add(added[-1].id)
        elif old.id not in own:
            added.append(replace(new, id=old.id))
        elif (merged := _merged(old, new)) != old:
            updated.append(ChangedEntry(old, merged))
        else:
            unchanged.append(old)
    changed = {each.id: each for each in (*(update.new for update in updated), *added)}
    after = tuple(({each.id: each for each in roster} | changed).values())
    if len(after) > MAX_ENTRIES:
        raise ValueError(f"That would make {len(after)} toys. The most is {MAX_ENTRIES}.")
    if crowded := next((each for each in after if len(each.notes) > MAX_NOTES), None):
        raise ValueError(f"{crowded.name} would have over {MAX_NOTES} notes. Leave out some columns.")
    names = {each.id: each.name for each in changed.values()}
    return ImportPlan(
        tuple(added), tuple(updated), tuple(unchanged), *renamed(table, {**rosters, game_key: after}, names)
    )


def _namesakes(known: Iterable[RosterEntry], imported: Sequence[RosterEntry]) -> dict[int, RosterEntry]:
    """By place in the import. Among several of one name, an id tells which is which, or else their order."""
    found: dict[int, RosterEntry] = {}
    unclaimed = {each.id: each for each in known}
    keys: tuple[Callable[[RosterEntry], object], ...] = (
        lambda entry: (name_key(entry.name), entry.id),
        lambda entry: name_key(entry.name),
    )
    for key in keys:
        waiting: dict[object, list[str]] = {}
        for each in unclaimed.values():
            waiting.setdefault(key(each), []).append(each.id)
        for index, new in enumerate(imported):
            if index not in found and (ids := waiting.get(key(new))):
                found[index] = unclaimed.pop(ids.pop(0))
    return found


def _merged(old: RosterEntry, new: RosterEntry) -> RosterEntry:
    """A note that differs only in its spacing, which a sheet does not keep, is the same note."""
    notes = numbered(old.notes)
    known = {(heading.strip(), *text.split()) for heading, text in notes.items()}
    fresh = {h: text for h, text in numbered(new.notes).items() if (h.strip(), *text.split()) not in known}
    return replace(new, id=old.id, notes=tuple((notes | fresh).items()) if fresh else old.notes)
