from companion.games.lineup import Side
from companion.match.colours import palette_of


def test_a_side_wears_its_own_colour_or_else_that_of_its_number():
    sides = Side("Mum", colour="Teal"), Side("Blue"), Side("Dad", colour="Ultraviolet")
    assert [colour.name for colour in palette_of(sides)] == ["Teal", "Blue", "Green"]
