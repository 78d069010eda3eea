from pathlib import Path

from companion.games.house_rules import HouseRules
from companion.storage.house_rules_folder import SavedSet


def test_a_set_is_found_whichever_apostrophe_the_keyboard_gives():
    saved = SavedSet(Path("rules.toml"), HouseRules(name="Dad’s rules"))
    assert saved.is_called("dad's  rules") and not saved.is_called("Dads rules")
