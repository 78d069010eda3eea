"""What is said of scenery, scenarios and named actions. A is a robot, and is to act."""

from dataclasses import replace

from companion.core.commands import FinishArranging
from companion.games.answers import Chose, Modified, PropPlaced, Rolled, SceneryLaid, TimeUp
from companion.games.forms import filled_in
from companion.games.transformers.game import TRANSFORMERS
from companion.games.transformers.house_rules.actions import ACTIONS, RAM
from companion.geometry.pose import Point
from companion.match.picking_sides import line_up
from tests.core.scripted import ENTRANTS, box_at
from tests.core.voice.listening import Talking

FAR_RAM = filled_in(ACTIONS.fields, {**RAM, "mode": "robot", "farthest": 48})


def begun(folder, **options):
    table, lineup = Talking(folder), line_up(TRANSFORMERS, ENTRANTS, (), options)
    lineup = replace(lineup, rule_lists={ACTIONS.key: (FAR_RAM,)} if options.get("ram") else {})
    table.core.enter(table.core.new_match(TRANSFORMERS, lineup))
    table.wait(0.3).tap("A").reply(FinishArranging(), *(Rolled((roll,)) for roll in (1, 2, 3))).listen()
    return table


def test_a_plus_a_named_action_and_the_last_round(tmp_path):
    table = begun(tmp_path, minutes=5, ram=True)
    assert table.reply(Modified(table.prompt.roll.key, 1)).listen() == "Seven or less."
    assert table.tap("Ram B").listen() == "Ram on ten."
    assert table.reply(TimeUp()).listen() == "This is the last round. Ram on ten."


def test_a_blocked_shot_comes_with_its_cure(tmp_path):
    heard = begun(tmp_path).reply(SceneryLaid((box_at(6, 1, 6),))).listen()
    assert heard.endswith("Blocked by Box. Step two inches right for a clear shot.")


def test_the_relic_changing_hands(tmp_path):
    table = begun(tmp_path, scenario="relic").reply(PropPlaced("relic", Point(2, 0)))
    assert "A picks up the relic." in table.reply(Chose("objective:pick_up")).listen()


def test_a_point_for_the_hill(tmp_path):
    table = begun(tmp_path, scenario="hill").reply(PropPlaced("hill", Point(2, 0)))
    heard = table.tap("End turn").tap("End turn").tap("End turn").listen()
    assert "Red holds the hill, one point." in heard
