import pytest

from companion.geometry.pose import Pose
from companion.storage.errors import FileProblem, NewerFormat
from companion.storage.layout_file import MAX_LAYOUTS, load_layouts, save_layouts
from tests.core.scripted import box_at

FORT = (box_at(0, 0, marker=205, marker_pose=Pose(0.5, 0, 30), uncertainty=0.4), box_at(9, 9, hill=True))
TYPED = """
[[layout]]
name = "Fort"  # the good one

[[layout.scenery]]
name = "Box"
outline = [[0, 0], [4, 0], [4, 4], [0, 4]]
cover = 2
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "layouts.toml"


def test_layouts_come_back_as_they_were_saved(path):
    assert load_layouts(path) == {}
    for layouts in ({'[b]"Fört"': FORT, "Half": FORT[1:]}, {"Half": FORT[1:]}, {}):
        save_layouts(path, layouts)
        assert load_layouts(path) == layouts


def test_saving_keeps_what_was_typed(path):
    path.write_text(TYPED)
    layouts = {**load_layouts(path), "Another": FORT}
    assert save_layouts(path, layouts) is None
    assert load_layouts(path) == layouts and "# the good one" in path.read_text()


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        (
            TYPED.replace("cover = 2", "cover = 12"),
            "layout 1 (“Fort”), scenery 1 (“Box”), cover: “12” is too",
        ),
        (TYPED.replace("cover", "covers"), "Did you mean “cover”?"),
        (TYPED.replace("[4, 0], [4, 4]", "[4, 4], [4, 0]"), "The outline of Box crosses itself"),
        (TYPED.replace("[4, 0]", "[4, nan]"), "outline 2"),
        (TYPED.replace("[4, 0]", "[4]"), "Give at least 2"),
        (TYPED + TYPED.replace("Fort", "FORT"), "another layout is called “FORT”"),
        (TYPED * (MAX_LAYOUTS + 1), f"Give at most {MAX_LAYOUTS}"),
    ],
    ids=["range", "key", "crossed", "nan", "corner", "namesake", "limit"],
)
def test_a_mistake_is_named(path, typed, named):
    path.write_text(typed)
    with pytest.raises(FileProblem) as raised:
        load_layouts(path)
    assert named in str(raised.value)


def test_a_newer_file_is_not_saved_over(path):
    path.write_text("format = 2")
    with pytest.raises(NewerFormat):
        save_layouts(path, {"Fort": FORT})
    assert path.read_text() == "format = 2"
