from importlib.resources import files

import numpy as np
import pytest
from PIL import Image

from companion.games.catalogue import GAMES
from companion.ui.screens.home.paint_covers import FLOORS, cover

COVERS = files("companion") / "ui" / "assets" / "covers"


def test_every_game_has_a_picture_for_its_tile():
    assert {path.name for path in COVERS.iterdir()} == {f"{key}.jpg" for key in GAMES}


@pytest.mark.slow
def test_a_shipped_picture_is_what_the_command_paints():
    painted = cover(GAMES["tanks"], FLOORS[list(GAMES).index("tanks")])
    with Image.open(COVERS / "tanks.jpg") as shipped:
        assert (
            np.abs(np.asarray(painted, int) - np.asarray(shipped)).mean() < 3
        )  # JPEG's own error is about 1
