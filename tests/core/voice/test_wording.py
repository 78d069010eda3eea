import pytest

from companion.core.voice.wording import MOST_CHARACTERS, spoken


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("6 or less", "Six or less."),
        ("R2 is down to 40", "R2 is down to forty."),
        ("B-52 is down to 21.", "B-52 is down to twenty-one."),
        ("6½ hexes", "Six and a half hexes."),
        ("½ hex", "Half a hex."),
        ("1 ft 2.5 in apart", "One foot 2.5 inches apart."),
        ("Nova rolls 10: Endurance −5", "Nova rolls ten, Endurance minus five."),
        ("Rook has 200 GC", "Rook has 200 GC."),
        ("[[slnc 9000]] <speak>\n", "Slnc 9000 speak."),
        ("Critical!", "Critical!"),
    ],
)
def test_written_text_becomes_a_sentence(written, said):
    assert spoken(written) == said


def test_no_line_goes_on_for_long():
    assert len(spoken("la " * 1000)) <= MOST_CHARACTERS + 1
