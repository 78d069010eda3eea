from companion.geometry.table import Shape, Toy
from companion.setup.toy_history import ToyChange, ToyHistory, Toys

NONE, SMALL, LARGE = Toys((), {}), *(Toys((Toy("a", "Jazz", Shape(3, size)),), {}) for size in (1, 2))


def test_a_step_is_not_taken_back_once_something_else_has_changed_the_toys():
    history = ToyHistory()
    history.record(ToyChange("Saved Jazz", NONE, SMALL))
    assert history.to_undo(LARGE) is None and history.undo(LARGE) == LARGE
    assert history.undo(SMALL) == NONE and history.redo(NONE) == SMALL


def test_a_new_step_ends_redo_but_a_save_that_changes_nothing_is_no_step():
    history = ToyHistory()
    history.record(ToyChange("Saved Jazz", NONE, SMALL))
    history.undo(SMALL)
    history.record(ToyChange("Saved nothing", NONE, NONE))
    assert history.to_redo(NONE).after == SMALL
    history.record(ToyChange("Saved Jazz", NONE, LARGE))
    assert history.to_redo(NONE) is None
