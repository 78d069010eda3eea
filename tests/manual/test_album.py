import pytest
from PIL import Image

from tests.manual import battle, games, setting_up
from tests.manual.album import Album
from tests.ui.driver import LANDSCAPE


@pytest.mark.slow
def test_a_scene_keeps_its_picture_and_no_two_scenes_share_a_name(tmp_path):
    names = [scene.__name__ for module in (setting_up, battle, games) for scene in module.SCENES]
    assert len(set(names)) == len(names)
    with Album(tmp_path) as album:
        games.house_rules(album)
    with Image.open(tmp_path / "house-rules.png") as picture:
        assert picture.size == LANDSCAPE and len(picture.getcolors()) > 50
