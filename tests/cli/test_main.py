import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.match.saved import saved


def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path):
    match = saved(tmp_path / "a.match", answers=25)
    command = [sys.executable, "-m", "companion", "replay", match, "--report", tmp_path / "戦.html"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "COMPANION_DATA": str(tmp_path / "data")}
    done = subprocess.run(command, env=environment, capture_output=True)
    assert done.returncode == 0
    assert "’s turn" in done.stdout.decode("utf-8")
    assert "戦.html" in done.stderr.decode("utf-8")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a disk that is always full")
@pytest.mark.parametrize("arguments", [["measure", "--json"], ["simulate", "doom", "--matches", "1"]])
def test_output_to_a_full_disk_gives_one_message(arguments):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "companion", *arguments]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1] == "Error: The output is cut short: No space left on device."
    assert "Traceback" not in done.stderr
