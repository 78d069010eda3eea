import pytest

from calibration import Fault, Layout
from calibration.tapes import usable_tapes

PLACES = {0: 0j, 1: 40 + 0j, 2: 40 + 30j}


@pytest.mark.parametrize(
    ("tapes", "used", "fault"),
    [
        ({(0, 1): 38, (0, 2): 47.5}, [(0, 1), (0, 2)], None),
        ({(0, 1): 40, (0, 9): 20}, [(0, 1)], Fault.TAPE_UNSEEN),
        ({(0, 1): 101.6}, [], Fault.TAPE_CONTRADICTED),
        ({(0, 1): 38, (0, 2): 47.5, (1, 2): 31}, [(0, 1), (0, 2)], Fault.TAPE_CONTRADICTED),
        ({(0, 1): 46, (0, 2): 50}, [(0, 2)], Fault.TAPE_CONTRADICTED),
    ],
    ids=["shrunk", "unseen", "centimetres", "outvoted", "further from actual size"],
)
def test_only_tapes_that_a_printer_could_explain_are_used(tapes, used, fault):
    usable, problems = usable_tapes(Layout({}, tapes=tapes), PLACES)
    assert usable == {ends: tapes[ends] for ends in used}
    assert [problem.fault for problem in problems] == [fault] * bool(fault)
