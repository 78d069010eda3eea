import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.storage import toml_saving
from companion.storage.toml_saving import Inline, fresh_toml, save_toml

PLAIN = st.text() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats(allow_nan=False)
KEYS = st.text().filter(lambda key: key != "format")
GROUPS = st.dictionaries(KEYS, PLAIN | st.lists(PLAIN, max_size=3), max_size=3)
SECTIONS = st.dictionaries(KEYS, PLAIN | GROUPS | GROUPS.map(Inline), max_size=3)
# As the first release wrote it.
ROSTER = """format = 1

[[fighter]]
id = "zoe"
name = "Zoë \\"Z\\""
size = 8
notes = [["Year", "2007"], ["Bought", "Köln\\nin May"]]

[[fighter]]
id = "bo"
name = "Bo"
size = 1
"""


@given(st.dictionaries(KEYS, PLAIN | SECTIONS | st.lists(SECTIONS, max_size=2), max_size=3))
def test_whatever_is_written_is_read_back(data):
    assert tomllib.loads(fresh_toml(data)) == {"format": 1, **data}


def test_every_control_character_is_written_as_toml_1_0_spells_it():
    text = "".join(map(chr, range(0xA1)))
    assert tomllib.loads(fresh_toml({text: text}))[text] == text


@pytest.mark.parametrize(("value", "written"), [(1, "1"), (1.0, "1.0"), (True, "true")])
def test_an_entry_is_not_taken_for_an_equal_one_of_another_type(value, written):
    fresh_toml({"toy": [{"size": 1}]})
    assert fresh_toml({"toy": [{"size": value}]}) == f"format = 1\n\n[[toy]]\nsize = {written}\n"


def test_a_roster_that_nobody_typed_in_keeps_its_layout_and_is_spared_the_slow_edit(tmp_path, monkeypatch):
    path = tmp_path / "roster.toml"
    path.write_bytes(ROSTER.encode())
    zoe, bo = tomllib.loads(ROSTER)["fighter"]
    monkeypatch.setattr(toml_saving.tomlkit, "parse", None)
    save_toml(path, {"fighter": [zoe, bo | {"size": 2}]}, tidy=dict)
    assert path.read_text("utf-8") == ROSTER.replace("size = 1", "size = 2")
