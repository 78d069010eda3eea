"""The real sketch, on an emulated board."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from scipy.stats import chisquare

from firmware_bridge.protocol import encode
from tests.firmware_bridge.emulator import Board
from tests.firmware_bridge.icosahedron import FACE_UP

pytestmark = pytest.mark.slow

TOKEN, OTHER = "1234ABCD", "0000FFFF"


@pytest.fixture
def board():
    with Board() as board:
        assert board.do("run 50") == ["HELLO 1 d20"]
        yield board


@pytest.fixture(scope="module")
def taught_eeprom(tmp_path_factory):
    with Board() as board:
        board.do("run 50")
        for face, up in FACE_UP.items():
            board.hold(up, 430)
            assert board.tell(f"TEACH {face}") == [f"OK TEACH {face}"]
        assert board.tell("MODE faces") == ["OK MODE faces"]
        board.do(f"save {(path := tmp_path_factory.mktemp('die') / 'eeprom')}")
        assert board.tumble(FACE_UP[2]) == ["ROLL 00000000 20 2"]  # with no reset first
    return path


@pytest.fixture
def taught(taught_eeprom):
    with Board() as board:
        board.do(f"load {taught_eeprom}", "run 50")
        yield board


def heads(bodies):
    """Rolls without their values."""
    return [body.rpartition(" ")[0] for body in bodies]


def test_a_request_lights_the_led_and_gets_the_same_roll_each_time_it_is_repeated(board):
    assert board.tell("HI") == ["HELLO 1 d20"]
    assert (board.tell(f"ASK {TOKEN} 6"), board.led) == ([], True)
    roll = board.press()
    assert (heads(roll), board.led) == ([f"ROLL {TOKEN} 6"], False)
    assert heads(board.press()) == ["ROLL 00000000 20"]
    assert board.tell(f"ASK {TOKEN} 6") == roll


def test_a_new_token_replaces_the_open_one(board):
    board.tell(f"ASK {TOKEN} 20")
    board.tell(f"ASK {OTHER} 10")
    board.tell(f"CANCEL {TOKEN}")
    assert heads(board.press()) == [f"ROLL {OTHER} 10"]


@pytest.mark.parametrize("ending", [[f"send {encode(f'CANCEL {TOKEN}').hex()}", "run 20"], ["run 6100"]])
def test_a_cancel_or_six_silent_seconds_disarm_it(board, ending):
    board.tell(f"ASK {TOKEN} 20")
    board.do(*ending)
    assert not board.led
    assert heads(board.press()) == ["ROLL 00000000 20"]
    board.tell(f"ASK {TOKEN} 20")
    assert heads(board.press()) == [f"ROLL {TOKEN} 20"]


def test_a_press_begun_before_the_request_does_not_answer_it(board):
    early = (
        board.do("button 1", "run 2") + board.tell(f"ASK {TOKEN} 20", 500) + board.do("button 0", "run 50")
    )
    assert (heads(early), board.led) == (["ROLL 00000000 20"], True)


def test_a_bouncing_button_rolls_once(board):
    bounce = ["button 1", "run 1", "button 0", "run 1"] * 3
    assert len(board.do(*bounce, "button 1", "run 300", *bounce, "run 100")) == 1


def test_damaged_and_senseless_lines_are_ignored(board):
    noise = random.Random(1).randbytes(1500)
    lines = [noise, encode("HI").replace(b"H", b"h"), b"$" + b"A" * 300 + b"\n", encode("HI" + " " * 56)]
    senseless = (
        "ASK 00000000 20",
        f"ASK {TOKEN} 1",
        f"ASK {TOKEN} 276",
        "ASK 12 20",
        "ASK",
        "HI a b c d",
        " ",
    )
    assert board.do(f"send {b''.join([*lines, *map(encode, senseless)]).hex()}", "run 500") == []
    assert not board.led
    cut_short_then_crlf = b"$ASK 12" + encode("HI").replace(b"\n", b"\r\n")
    assert board.do(f"send {cut_short_then_crlf.hex()}", "run 20") == ["HELLO 1 d20"]


def test_a_long_shake_is_one_roll_and_a_knock_is_none(board):
    board.tell(f"ASK {TOKEN} 12")
    assert board.hold((0, 0, 3), 30) + board.hold((0, 0, 1), 600) == []
    assert heads(board.shake(times=10)) == [f"ROLL {TOKEN} 12"]


def test_a_shake_begun_before_the_request_does_not_answer_it(board):
    board.hold((2.5, 0, 1), 50)
    board.tell(f"ASK {TOKEN} 12")
    assert heads(board.shake()) == ["ROLL 00000000 20"]


def test_an_mpu_6500_on_a_buzzing_table_is_at_rest(board):
    board.do("buzz 0.5", "run 1000")
    assert board.tell("TEACH 1") == ["OK TEACH 1"]


def test_it_works_without_a_sensor_and_takes_one_up_later(board):
    board.do("sensor 0", "reset", "run 100")
    assert board.tell("MODE faces") + board.tell("TEACH 1") == ["ERR nosensor"] * 2
    assert len(board.press()) == 1
    board.do("sensor 1", "run 1100")
    assert len(board.shake()) == 1


def test_every_face_is_read_after_a_reset_even_if_it_lies_a_little_askew(taught):
    for face, up in FACE_UP.items():
        taught.tell(f"ASK {face:08X} 6")
        askew = Rotation.from_euler("x", 6, degrees=True).apply(up)
        assert taught.tumble(askew) == [f"ROLL {face:08X} 20 {face}"]


def test_a_die_that_reads_faces_rolls_by_its_button_while_its_sensor_is_loose(taught):
    taught.tell(f"ASK {TOKEN} 6")
    taught.do("sensor 0", "run 50")
    assert heads(taught.press()) == [f"ROLL {TOKEN} 6"]
    taught.do("sensor 1", "run 1100")
    assert taught.press() + taught.tumble(FACE_UP[3]) == ["ROLL 00000000 20 3"]


def test_what_is_not_a_throw_leaves_the_request_open(taught):
    neighbour = max((face for face in FACE_UP if face != 1), key=lambda face: FACE_UP[face] @ FACE_UP[1])
    edge = FACE_UP[1] + FACE_UP[neighbour]
    taught.tell(f"ASK {TOKEN} 20")
    assert taught.tumble(edge / np.linalg.norm(edge)) == [f"COCKED {TOKEN}"]

    lifted_turned_and_put_down = (
        taught.hold(FACE_UP[1] * 1.4, 200)
        + taught.hold(FACE_UP[5], 1000, (180, 0, 0))
        + taught.hold(FACE_UP[9] * 2.5, 30, (400, 0, 0))
        + taught.hold(FACE_UP[9], 600)
    )
    assert lifted_turned_and_put_down + taught.press() == []

    taught.hold((0, 0, 0.1), 100, (900, 0, 0))
    taught.tell(f"ASK {OTHER} 20")
    assert taught.tumble(FACE_UP[3]) == ["ROLL 00000000 20 3"]
    assert taught.tumble(FACE_UP[4]) == [f"ROLL {OTHER} 20 4"]


def test_teaching_refuses_what_would_give_wrong_faces(board):
    assert board.tell("MODE faces") == ["ERR untaught-1"]
    board.hold(FACE_UP[1], 100)
    assert board.tell("TEACH 1") == ["ERR moving"]
    board.do("run 400")
    assert board.tell("TEACH 1") + board.tell("TEACH 1") == ["OK TEACH 1"] * 2
    assert board.tell("TEACH 2") + board.tell("TEACH 21") == ["ERR unturned", "ERR face"]
    assert board.tell("MODE faces") + board.tell("MODE spin") == ["ERR untaught-2", "ERR mode"]


def test_a_face_taught_in_the_place_of_another_makes_that_one_untaught(taught):
    taught.hold(FACE_UP[7], 450)
    assert taught.tell("TEACH 8") + taught.tell("MODE faces") == ["OK TEACH 8", "ERR untaught-7"]


def rolls(board, count, sides=20):
    values = []
    for number in range(1, count + 1):
        ask = encode(f"ASK {number:08X} {sides}").hex()
        (body,) = board.do(f"send {ask}", "run 6", "button 1", "run 8", "button 0", "run 23")
        assert body.startswith(f"ROLL {number:08X} {sides} ")
        values.append(int(body.split()[3]))
    return values


def generated(thousands, sides):
    with Board(sketch="many_rolls") as board:
        board.do("run 5")
        lines = [line for _ in range(thousands) for line in board.tell(f"ROLLS {sides}", 600)]
    values = [int(value) for line in lines for value in line.split()]
    assert len(values) == 1000 * thousands
    return values


def test_twenty_thousand_rolls_pass_a_chi_square_test_singly_and_in_pairs():
    values = generated(20, sides=20)
    singles, pairs = Counter(values), Counter(zip(values[::2], values[1::2], strict=True))
    faces = range(1, 21)
    assert chisquare([singles[face] for face in faces]).pvalue > 0.001
    assert chisquare([pairs[pair] for pair in itertools.product(faces, faces)]).pvalue > 0.001


def test_a_d100_shows_no_modulo_bias():
    # Without rejection, 1 to 56 would come up 66 times in 100.
    assert sum(value <= 56 for value in generated(2, sides=100)) == pytest.approx(1120, abs=70)


def test_button_presses_reach_every_face_evenly(board):
    counts = Counter(rolls(board, 180, sides=6))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_two_boots_given_the_same_stimuli_differ(board, tmp_path):
    def boot(number):
        """On a new emulator, so that nothing but the EEPROM differs, down to the cycle."""
        with Board() as fresh:
            fresh.do(f"load {tmp_path / str(number)}", "run 50", f"save {tmp_path / str(number + 1)}")
            return rolls(fresh, 20)

    board.do(f"save {tmp_path / '1'}")
    first, second = boot(1), boot(2)
    assert sum(a == b for a, b in zip(first, second, strict=True)) < 6
    assert boot(1) == first
