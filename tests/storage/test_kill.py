"""The battery dies."""

import multiprocessing
import signal
import sys
import time
from contextlib import closing, suppress
from random import Random

import pytest

from companion.games.catalogue import GAMES
from companion.games.questions import Finished
from companion.match.match import Match
from tests.match.saved import answer_once
from tests.storage import doomed_player
from tests.tiers import slow

WINDOWS = sys.platform == "win32"


def acknowledged_before_the_kill(path, game, rng):
    processes = multiprocessing.get_context("spawn" if WINDOWS else "forkserver")
    if not WINDOWS:
        processes.set_forkserver_preload(["companion.match.history.photos", "companion.match.simulation"])
    ours, theirs = processes.Pipe(duplex=False)
    player = processes.Process(target=doomed_player.play, args=(path, game, rng.random(), theirs))
    player.start()
    theirs.close()
    try:
        # With nothing yet acknowledged, the kill lands on opening the file, or on making it.
        heard = [ours.recv() for _ in range(1 + rng.randrange(8))]
        time.sleep(rng.uniform(0, 0.02))
    finally:
        player.kill()
        player.join()
    assert player.exitcode == -(
        signal.SIGTERM if WINDOWS else signal.SIGKILL
    )  # as TerminateProcess is reported
    with closing(ours), suppress(EOFError, OSError):
        while True:
            heard.append(ours.recv())
    return dict(heard[1:])


@pytest.mark.first_case_quick
@pytest.mark.parametrize("kills", [4, slow(50)], ids=["a_few_kills", "fifty_kills"])
@pytest.mark.parametrize("game", GAMES)
def test_every_acknowledged_answer_outlives_a_kill_and_the_match_goes_on(tmp_path, game, kills):
    path, rng, promised, mid_commit = tmp_path / "a.match", Random(game), {}, 0
    for _ in range(kills):
        promised |= acknowledged_before_the_kill(path, game, rng)
        mid_commit += (tmp_path / "a.match-journal").exists()
        if not (promised or path.exists()):
            continue
        with closing(Match.open(path)) as match:
            assert match.revision - max(promised, default=0) in (0, 1)
            for revision, entry in promised.items():
                assert match.journal.entry(match.journal.file.row(revision).head) == entry
            if isinstance(match.question, Finished):
                match.undo()
            answer_once(match, rng)
            assert match.journal.problem is None
            promised[match.revision] = match.entry
    assert len(promised) > kills
    print(f"{game}: {len(promised)} acknowledged; {mid_commit} of {kills} kills came inside a commit")
