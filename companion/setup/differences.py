"""What would change about a toy, in words."""

from typing import Any

from companion.games.roster import RosterEntry, RosterSpec
from companion.storage.errors import quoted


def differences(spec: RosterSpec[Any], old: RosterEntry, new: RosterEntry) -> list[str]:
    found = [f"Name {old.name} → {new.name}"] if old.name != new.name else []
    # A line may break between two changes, but not inside one.
    found += [
        f"{column.label} {old.stats[column.key]} → {new.stats[column.key]}".replace(" ", "\xa0")
        for column in spec.columns
        if old.stats[column.key] != new.stats[column.key]
    ]
    notes = dict(old.notes)
    for heading, text in new.notes:
        if (heading, text) not in old.notes:
            was = f"{quoted(notes[heading])} → " if heading in notes else ""
            found.append(f"{quoted(heading).strip('“”')} {was}{quoted(text)}")
    return found
