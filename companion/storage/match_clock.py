"""How long a match with a time limit has been played. It is kept in the match's file, outside its history."""

import math

from companion.storage.match_file import MatchFile


def time_played_s(file: MatchFile) -> float:
    with file.database() as database:
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'clock'").fetchone():
            return 0.0
        (played_s,) = database.execute("SELECT max(played_s) FROM clock").fetchone()
    return played_s if isinstance(played_s, float) and 0 <= played_s < math.inf else 0.0


def keep_time_played(file: MatchFile, played_s: float) -> None:
    with file.database() as database, database:
        database.execute("BEGIN IMMEDIATE")
        database.execute("CREATE TABLE IF NOT EXISTS clock (id INTEGER PRIMARY KEY, played_s REAL NOT NULL)")
        database.execute("INSERT OR REPLACE INTO clock VALUES (1, ?)", (played_s,))
