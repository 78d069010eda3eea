import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.planning.proposals import propose
from companion.planning.stored import as_stored, stored_wish
from companion.planning.wish import PHONE, Device, Mount, PlayArea, Support, SurfaceKind, Wish
from companion.storage.settings import KIT, Settings, ignored_options, load_settings, save_settings
from tests.planning.rooms import LIVING_ROOM, TABLE, random_wish

EVERY_KEY = sorted({*as_stored(Wish(LIVING_ROOM, (PHONE,) * 4)), *as_stored(Wish(TABLE)), "shelf_height"})


def test_with_nothing_stored_it_plans_for_a_living_room():
    assert stored_wish({}) == stored_wish({"paper": "a4", "marker_size": 2}) == Wish(LIVING_ROOM)


def test_what_the_first_release_stored_opens_as_the_same_table():
    stored = {"width": 90, "depth": 44.5, "headroom": 58, "mount": "tripod", "toy_height": 4}
    wish = stored_wish({**stored, "picture": "4K", "field_of_view": 84})
    space = PlayArea(SurfaceKind.TABLE, 90, 44.5, 58, (Support(Mount.TRIPOD, 58),))
    assert wish == Wish(space, (Device(size_px=(3840, 2160), field_of_view=84),), 4)
    assert propose(wish)[0].plan.cameras[0].mount is Mount.TRIPOD
    assert stored_wish({"picture": "1080p"}) == Wish(TABLE)


@pytest.mark.parametrize("seed", range(4))
def test_a_wish_comes_back_from_the_settings_file(tmp_path, seed):
    wish, path = random_wish(seed, cameras=seed + 1), tmp_path / "settings.toml"
    save_settings(path, Settings(options={KIT: as_stored(wish)}))
    loaded = load_settings(path)
    assert stored_wish(loaded.options[KIT]) == wish and not list(ignored_options(loaded))


def test_the_floor_and_the_table_are_kept_apart():
    both = as_stored(Wish(replace(TABLE, length=50))) | as_stored(Wish(replace(LIVING_ROOM, length=200)))
    assert [stored_wish(both | {"surface": each}).space.length for each in SurfaceKind] == [200, 200, 50]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.dictionaries(st.sampled_from(EVERY_KEY), st.booleans() | st.integers() | st.floats() | st.text()))
def test_whatever_was_typed_in_the_file_gives_a_wish(values):
    wish = stored_wish(values)
    assert stored_wish(as_stored(wish)) == wish


@pytest.mark.parametrize(
    "mistake",
    [{"length": 0}, {"width": math.nan}, {"headroom": 5}, {"supports": (Support(Mount.SHELF, 97),)}],
)
def test_an_impossible_room_is_refused_with_the_range(mistake):
    with pytest.raises(ValueError, match="must be from"):
        replace(LIVING_ROOM, **mistake)
