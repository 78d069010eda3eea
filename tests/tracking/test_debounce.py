import pytest

from companion.geometry.snapshot import Advice
from companion.geometry.table import Table
from companion.tracking.advice import Adviser
from companion.tracking.debounce import AdviceDebouncer

ADVISER = Adviser(Table())
USUAL = ADVISER.say("anchors_bunched")


def shown(advice, present):
    """One character for each quarter of a second."""
    debouncer, marks = AdviceDebouncer(ADVISER), ""
    for mark in present:
        debouncer.take([advice] * (mark == "#"))
        marks += "#" if debouncer.after(0.25) else "."
    return marks


@pytest.mark.parametrize(
    ("present", "expected"),
    [
        ("###.........", "............"),
        ("#.#.#.#.#.#.", "............"),
        ("######......", "...######..."),
        ("####..##.###", "...#########"),
        ("##.##.##.##.", ".......#####"),
    ],
)
def test_advice_shows_when_its_cause_has_lasted_and_does_not_flicker(present, expected):
    assert shown(USUAL, present) == expected


def test_blocking_advice_is_never_delayed():
    assert shown(Advice("settling", "Wait.", blocking=True), ".#.##.") == ".#.##."


def test_a_photo_has_its_advice_at_once_and_nothing_from_before():
    debouncer, other = AdviceDebouncer(ADVISER), ADVISER.say("dark")
    debouncer.take([other], at_once=True)
    assert debouncer.after(0.01) == (other,)
    debouncer.take([USUAL], at_once=True)
    assert debouncer.after(0.01) == (USUAL,)


def test_each_marker_joins_and_leaves_a_shared_sentence_in_its_own_time():
    debouncer = AdviceDebouncer(ADVISER)
    debouncer.take([ADVISER.say("glare", [1])], at_once=True)
    debouncer.take([ADVISER.say("glare", [1, 2])])
    assert debouncer.after(1) == (ADVISER.say("glare", [1]),)
    assert debouncer.after(1) == (ADVISER.say("glare", [1, 2]),)
    debouncer.take([ADVISER.say("glare", [2])])
    assert debouncer.after(1) == (ADVISER.say("glare", [1, 2]),)
    assert debouncer.after(1) == (ADVISER.say("glare", [2]),)
