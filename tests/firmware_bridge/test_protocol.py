from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_bridge.protocol import MAX_LINE_BYTES, Framer, RollMessage, encode, parse
from tests.firmware_bridge.fake_die import line

ROLL = "ROLL 1234ABCD 20 17"
rubbish = st.lists(
    st.binary(max_size=90) | st.sampled_from([b"$", b"*", b"\n", b"\r", b"$ROLL 1234ABCD 20 1", b"A" * 70])
).map(b"".join)


def test_the_check_digits_are_those_of_crc_16_ccitt_false():
    assert encode("123456789") == b"$123456789*29B1\n"


def test_a_line_may_be_64_bytes_and_end_either_way():
    longest = "A" * 57
    assert len(line(longest)) == MAX_LINE_BYTES
    stream = line(longest) + line(longest + "A") + line("HI").replace(b"\n", b"\r\n")
    assert Framer().feed(stream) == [longest, "HI"]


def test_half_a_line_is_no_roll_and_nor_is_any_flipped_bit():
    whole = line(ROLL)
    assert [parse(body) for body in Framer().feed(whole)] == [RollMessage("1234ABCD", 20, 17)]
    for at in range(len(whole)):
        assert Framer().feed(whole[:at] + b"\n") == ([ROLL] if at == len(whole) - 1 else [])
        for bit in range(8):
            assert Framer().feed(whole[:at] + bytes([whole[at] ^ 1 << bit]) + whole[at + 1 :]) == []


@settings(derandomize=True, deadline=None)
@given(rubbish, rubbish, st.lists(st.integers(0, 400)))
def test_any_bytes_in_any_pieces_neither_fill_the_framer_nor_hide_a_line(before, after, cuts):
    stream, framer, bodies = before + line(ROLL) + after, Framer(), []
    for start, end in pairwise([0, *sorted(cuts), None]):
        bodies += framer.feed(stream[start:end])
        assert len(framer.unfinished) < MAX_LINE_BYTES
    assert bodies == [ROLL]


@settings(derandomize=True, max_examples=200)
@given(
    st.lists(st.sampled_from(["ROLL", "HELLO", "COCKED", "OK", "ERR", "0", "7", "20", "-1", "x"]), max_size=5)
)
def test_any_body_parses_without_error_and_a_roll_is_in_range(words):
    message = parse(" ".join(words))
    assert not isinstance(message, RollMessage) or 1 <= message.value <= message.sides
