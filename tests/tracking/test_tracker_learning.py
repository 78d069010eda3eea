"""What the tracker gains from a match, from the last sitting and from tapes."""

from dataclasses import replace

import numpy as np
import pytest

from companion.geometry.table import Tape
from companion.tracking.tracker import Tracker
from companion.virtual.clips import Clip
from companion.virtual.random_faults import Faults
from companion.virtual.random_tables import rearranged
from tests.benchmarks.learning import shown
from tests.tiers import slow
from tests.tracking.truth import advice_kinds, gap_errors, small_scene

AT_HOME = Faults(curl=0.12, crooked=10, sag=0.15, pile=0.15)


@pytest.fixture(scope="module")
def match():
    scene = small_scene(faults=AT_HOME, figures=5)
    tracker = Tracker(scene.table)
    for turn in range(7):
        scene = rearranged(scene, turn)
        snapshot = shown(tracker, scene, turn)
    return scene, snapshot, tracker.view.lens


def tape(scene, a, b):
    return Tape((a, b), scene.anchor(a).pose.distance_to(scene.anchor(b).pose))


@pytest.mark.slow
def test_the_bars_shrink_as_toys_rest_in_more_places(match):
    scene, snapshot, _ = match
    errors, bars = gap_errors(snapshot, scene)
    assert bars.mean() < 0.9 * gap_errors(shown(Tracker(scene.table), scene, 6), scene)[1].mean()
    assert np.mean(errors < bars) >= 0.9


def test_a_remembered_lens_narrows_the_next_sitting_s_bars(match):
    scene, _, lens = match
    scene = rearranged(Clip(scene).knock(3, 1).now, 1, anchors=True)
    forgotten, remembered = (shown(Tracker(scene.table), scene, 0, known) for known in (None, lens))
    assert remembered.expected_error < 0.95 * forgotten.expected_error
    assert np.mean(np.less(*gap_errors(remembered, scene))) >= 0.9
    assert "lens_changed" not in advice_kinds(remembered)


@pytest.mark.slow
@pytest.mark.parametrize(
    "change", [{"radial": (-0.25, 0.08)}, slow({"off_centre_px": (120, -40)}), slow({"pixel_aspect": 0.9})]
)
def test_another_lens_is_noticed_mentioned_briefly_and_misleads_nobody(match, change):
    scene, _, lens = match
    scene = replace(scene, camera=replace(scene.camera, lens=replace(scene.camera.lens, **change)))
    scene, tracker = rearranged(scene, 2, anchors=True), Tracker(scene.table)
    snapshot = shown(tracker, scene, 0, lens)
    assert "lens_changed" in advice_kinds(snapshot)
    assert np.mean(np.less(*gap_errors(snapshot, scene))) >= 0.9
    for turn in range(6):
        snapshot = shown(tracker, rearranged(scene, turn), 0, lens)
    assert "lens_changed" not in advice_kinds(snapshot)


def test_a_toy_that_steps_onto_scenery_draws_no_advice_but_a_wrong_height_does():
    scene = small_scene()
    toy = scene.figures[0]
    raised = scene.with_figure(toy.marker, lift=2.0)
    tracker = Tracker(scene.table)
    shown(tracker, scene, 0)
    snapshot = [shown(tracker, raised, 0) for _ in range(2)][-1]
    assert snapshot.readings[toy.marker].height == pytest.approx(toy.marker_height + 2, abs=0.3)
    assert not snapshot.advice
    assert advice_kinds(shown(Tracker(scene.table), raised, 0)) == {"height_dropped"}


def test_a_table_full_of_scenery_draws_no_advice():
    scene = small_scene(figures=6, faults=Faults(on_boxes=0.75))
    assert sum(figure.lift > 0 for figure in scene.figures) >= 3
    assert not shown(Tracker(scene.table), scene, 0).advice


def test_a_fresh_tape_counts_until_an_anchor_moves_or_the_tracker_starts_over():
    scene = small_scene(faults=AT_HOME, print_scale=0.96)
    taped = replace(scene.table, print_scale=0.96, fresh_tapes=(tape(scene, 90, 92),))
    assert shown(Tracker(taped), scene, 0).tapes == ()
    tracker = Tracker(scene.table)
    shown(tracker, scene, 0)
    tracker.use_table(taped)
    assert shown(tracker, scene, 0).tapes == taped.fresh_tapes
    first, *others = scene.anchors
    pushed = replace(scene, anchors=(replace(first, pose=first.pose.ahead(0.6)), *others))
    snapshot = shown(tracker, pushed, 0)
    assert snapshot.tapes == ()
    assert snapshot.print_scale == pytest.approx(0.96, abs=0.002)
