"""Takes the manual's pictures, and the README's animation, from the real app.

python -m tests.manual [SCENE ...]
"""

import sys
from pathlib import Path

import tests.conftest  # noqa: F401  (no display and no sound device)
from tests.manual.album import Album

# isort: split
from tests.manual import battle, games, setting_up

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
SCENES = {scene.__name__: scene for module in (setting_up, battle, games) for scene in module.SCENES}

for name in sys.argv[1:] or SCENES:
    with Album(PICTURES) as album:
        SCENES[name](album)
    print(name)
