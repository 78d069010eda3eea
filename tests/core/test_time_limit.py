from companion.core.commands import History
from companion.games.answers import Rolled, TimeUp
from companion.games.transformers.game import TRANSFORMERS
from companion.match.match import Match
from companion.match.picking_sides import line_up
from tests.core.scripted import ENTRANTS, Headless


class Timed(Headless):
    def play_for(self, minutes):
        for _ in range(round(minutes * 12)):
            self.now_s += 5
            self.core.tick()
        return self

    @property
    def left(self):
        return self.session.presentation.time_left

    @property
    def times_up(self):
        return sum(entry.answer == TimeUp() for entry in self.match.journal.backwards())


def test_time_is_called_once_and_an_undo_of_it_holds(tmp_path):
    table = Timed(tmp_path).begin(minutes=5).play_for(4.5)
    assert (table.left, table.times_up) == ("1 min left", 0)
    assert (table.play_for(2).left, table.times_up) == ("Time is up", 1)
    assert table.gesture(History.UNDO).play_for(1).times_up == 0
    assert table.reply(Rolled((19,))).wait(0.1).times_up == 1


def test_only_time_at_the_table_counts(tmp_path):
    table = Timed(tmp_path).begin(minutes=10).play_for(3.25)
    table.now_s += 3600  # with the lid closed
    path = table.wait(0.1).match.journal.file.path
    table.core.leave_match()
    table.play_for(20).core.close()
    again = Timed(tmp_path)
    again.core.enter(Match.open(path))
    assert again.wait(0.1).play_for(0.75).left == "6 min left"


def test_a_flat_battery_gives_back_little(tmp_path):
    table = Timed(tmp_path).begin(minutes=10).play_for(3.5)
    again = Timed(tmp_path)
    again.core.enter(Match.open(table.match.journal.file.path))
    assert again.left == "7 min left"


def test_setting_out_is_not_timed_and_nor_is_a_match_with_no_limit(tmp_path):
    table = Timed(tmp_path)
    table.core.enter(table.core.new_match(TRANSFORMERS, line_up(TRANSFORMERS, ENTRANTS, (), {"minutes": 5})))
    assert table.play_for(6).left == "5 min left"
    assert (table.begin().play_for(6).left, table.times_up) == ("", 0)
