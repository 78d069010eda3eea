"""What a long match costs against a short one, and a full folder against a nearly empty one.

    python -m tests.benchmarks.journal [FOLDER]

FOLDER is where the files go, and so which disk is timed. Short and long are measured turn about.
"""

import shutil
import statistics
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from companion.games.answers import LifeSet
from companion.match.history.summary import summarise
from companion.match.match import Match
from companion.storage.match_folder import saved_matches
from tests.match.saved import begun, play_on

SHORT, MIDDLING, LONG = 100, 1000, 10_000
TRIALS = 50
BAR = 2


def overrule(match):
    """The same work for the rules wherever it comes, so that only the match's length differs."""
    piece = next(piece for piece in match.view.pieces if not piece.out)
    return match.answer(LifeSet(piece.id, 1 + (piece.life == 1)))


def match_of(folder, events):
    with closing(begun(folder / f"{events}.match")) as match:
        told = sum(len(entry.events) for entry in play_on(match, 20))
        with match.journal.batch():
            while told < events:
                told += len(overrule(match))
    return folder / f"{events}.match"


def medians_ms(trials, *jobs, clock=time.perf_counter):
    def timed(job):
        start = clock()
        job()
        return 1000 * (clock() - start)

    return map(statistics.median, zip(*([timed(job) for job in jobs] for _ in range(trials)), strict=True))


def open_and_close(path):
    Match.open(path).close()


def first_page(folder):
    summarise.cache_clear()
    return [summarise(file) for file in saved_matches(folder)[:10]]


def folder_of(match, count):
    (folder := match.with_name(f"{count} matches")).mkdir()
    for number in range(count):
        shutil.copy(match, folder / f"{number}.match")
    return folder


def compare(what, small_ms, large_ms, bar=None):
    ratio = large_ms / small_ms
    print(
        f"{what:40}{large_ms:8.2f} ms against {small_ms:6.2f} ms: {ratio:5.2f} times",
        f"(bar {bar})" * bool(bar),
    )
    return bar is None or ratio <= bar


def main(folder):
    paths = [match_of(folder, events) for events in (SHORT, MIDDLING, LONG)]
    folders = (partial(first_page, folder_of(paths[0], count)) for count in (10, 500))
    compare("Listing 500 matches, against 10", *medians_ms(9, *folders, clock=time.process_time))
    openings = medians_ms(9, *(partial(open_and_close, path) for path in paths), clock=time.process_time)
    open_short, open_middling, open_long = openings
    with closing(Match.open(paths[0])) as short, closing(Match.open(paths[2])) as long:
        jobs = partial(overrule, short), short.undo, partial(overrule, long), long.undo
        answer_short, undo_short, answer_long, undo_long = medians_ms(TRIALS, *jobs)
        cpu = list(medians_ms(TRIALS, *jobs, clock=time.process_time))  # the disk would hide a slow search
    met = [
        compare("An answer at event 10,000, against 100", answer_short, answer_long, BAR),
        compare("An undo at event 10,000, against 100", undo_short, undo_long, BAR),
        compare("The answer in processor time", cpu[0], cpu[2], BAR),
        compare("The undo in processor time", cpu[1], cpu[3], BAR),
        compare("Opening 10,000 events, against 100", open_short, open_long, LONG // SHORT),
        compare("Opening 10,000 events, against 1,000", open_middling, open_long, LONG // MIDDLING),
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=next(iter(sys.argv[1:]), None)) as scratch:
        main(Path(scratch))
