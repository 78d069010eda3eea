import itertools
from collections import Counter

import pytest

from firmware_bridge import DieRolled
from firmware_bridge.requests import Requests


def first_answer(wanted, sides, faces):
    requests = Requests()
    request = requests.ask(wanted)
    for face in faces:
        requests.thrown(requests.throw, sides, face)
    return next((e.value for e in requests.events if isinstance(e, DieRolled) and e.request is request), None)


@pytest.mark.parametrize(("sides", "throws"), [(20, 2), (6, 4)])
@pytest.mark.parametrize("wanted", [2, 3, 4, 6, 8, 10, 12, 20, 100])
def test_every_run_of_throws_shares_out_exactly_evenly(wanted, sides, throws):
    runs = itertools.product(range(1, sides + 1), repeat=throws)
    counts = Counter(first_answer(wanted, sides, faces) for faces in runs)
    del counts[None]
    assert sorted(counts) == list(range(1, wanted + 1))
    assert len(set(counts.values())) == 1


def test_a_face_that_the_smaller_die_has_stands_as_it_is():
    assert [first_answer(12, 20, [face]) for face in (1, 7, 12, 13)] == [1, 7, 12, None]


@pytest.mark.parametrize("sides", [1, 0, 101])
def test_an_impossible_die_is_refused(sides):
    with pytest.raises(ValueError, match="2 to 100"):
        Requests().ask(sides)
