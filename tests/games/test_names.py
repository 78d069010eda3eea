import pytest

from companion.games.names import as_listed, includes, with_new_names


@pytest.mark.parametrize("who", ["Jazz, Zoë, the Bold", "zoë the bold", as_listed("Zoë,the Bold")])
def test_a_name_with_a_comma_is_found_with_it_or_without(who):
    assert includes(who, ["Zoë, the Bold"]) and not includes(who, ["Zoë, the Meek", "", ","])


def test_either_apostrophe_will_do():
    assert includes("D'Arcy", ["D’Arcy"])


def test_names_can_change_places_and_none_is_listed_twice():
    assert with_new_names("Ann, Jazz, ben", {"Ann": ["Ben"], "Ben": ["Ann"]}) == "Ben, Jazz, Ann"
    assert with_new_names("Zoë, the Bold, Jazz", {"Zoë, the Bold": ["Jazz"]}) == "Jazz"
    assert with_new_names("", {"Ann": ["Ben"]}) == ""
