import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.core.examples import GENERATED
from logreg_app.core.settings import Settings
from logreg_app.core.training import train
from logreg_app.state.workspace import Workspace


def clouds(**options):
    return Workspace(GENERATED["clouds"].dataset(), Settings(**options))


def step(workspace, count):
    workspace.seek(workspace.run.last)
    fit = workspace.fit
    for point, held_out in train(fit.problem, fit.settings, fit.trained_theta, fit.iteration, fit.iteration + count):
        fit.history.append(point.theta, point.log_likelihood, held_out)
    workspace.seek(workspace.run.last)


@settings(max_examples=30)
@given(st.integers(1, 6), st.floats(0, 10), st.floats(0, 10), st.sampled_from([0.0, 0.3]))
def test_an_edit_keeps_the_function(degree, a, b, holdout):
    workspace = clouds(degree=degree, holdout=holdout)
    step(workspace, 5)
    x = workspace.dataset.x
    before = workspace.fit.decision_function(x)
    workspace.edit(workspace.dataset.added([a, b], 1))
    assert workspace.cursor == 5
    assert workspace.fit.decision_function(x) == pytest.approx(before, abs=1e-10)


@pytest.mark.parametrize("change", [{"eta": 0.01}, {"method": "newton"}, {"l2": 1.0}, {"batch_size": 4}])
def test_these_settings_start_a_segment_at_the_cursor(change):
    workspace = clouds()
    step(workspace, 10)
    workspace.seek(4)
    theta = workspace.fit.trained_theta
    workspace.edit(**change)
    assert [(segment.history.first, segment.history.last) for segment in workspace.run.segments] == [(0, 4), (4, 4)]
    assert np.array_equal(workspace.fit.trained_theta, theta)


@pytest.mark.parametrize("change", [{"degree": 2}, {"standardize": False}, {"start": "zeros"}, {"holdout": 0.2}])
def test_these_start_a_run_and_undo_brings_the_old_one_back(change):
    workspace = clouds()
    step(workspace, 10)
    workspace.seek(4)
    workspace.edit(**change)
    assert (workspace.cursor, workspace.run.last) == (0, 0)
    workspace.undo()
    assert (workspace.cursor, workspace.run.last, workspace.settings) == (4, 10, Settings())


def test_undo_after_further_steps_is_an_edit_at_the_cursor():
    workspace = clouds()
    step(workspace, 3)
    workspace.edit(workspace.dataset.added([5, 5], 0))
    step(workspace, 4)
    theta = workspace.fit.theta
    workspace.undo()
    assert (len(workspace.dataset), workspace.cursor) == (60, 7)
    assert workspace.fit.theta == pytest.approx(theta)
    workspace.redo()
    assert (len(workspace.dataset), workspace.cursor) == (61, 7)


def test_a_setting_changed_while_stepped_back_loses_no_sample():
    workspace = clouds()
    step(workspace, 3)
    workspace.edit(workspace.dataset.added([5, 5], 0))
    step(workspace, 4)
    workspace.seek(1)
    assert (len(workspace.fit.dataset), len(workspace.dataset)) == (60, 61)
    workspace.edit(eta=0.001)
    assert (len(workspace.fit.dataset), workspace.run.last) == (61, 1)


def test_the_start_stays_as_typed_at_iteration_zero():
    workspace = clouds(start=(1.0, 2.0, 3.0))
    workspace.edit(workspace.dataset.added([500, 5], 0))
    assert (workspace.fit.trained_theta.tolist(), workspace.notice) == ([1, 2, 3], None)


@pytest.mark.parametrize("sample", [[2.0, 9.0], [90.0, 1.0]])
def test_a_feature_that_stops_being_constant_or_spreads_begins_a_run(sample):
    workspace = Workspace(Dataset.of([[1, 1], [2, 1], [3, 1]], [0, 1, 0]), Settings())
    step(workspace, 3)
    workspace.edit(workspace.dataset.added(sample, 1))
    assert workspace.run.last == 0 and "a new run began" in str(workspace.notice)


def test_a_refused_edit_changes_nothing():
    workspace = Workspace(Dataset.of(np.eye(5), [0, 1, 0, 1, 0]), Settings())
    run = workspace.run
    with pytest.raises(InputError, match="limit of 100 terms"):
        workspace.edit(degree=4)
    assert workspace.run is run and not workspace.can_undo and not workspace.modified


def test_undoing_an_open_restores_the_work_and_its_file(tmp_path):
    workspace = clouds()
    step(workspace, 5)
    workspace.saved(tmp_path / "mine.logreg", workspace.revision)
    workspace.edit(eta=0.01)
    workspace.load(GENERATED["xor"].dataset(), Settings())
    step(workspace, 2)
    assert (workspace.path, workspace.modified) == (None, False)
    workspace.undo()
    assert (workspace.path.name, workspace.modified, workspace.cursor) == ("mine.logreg", True, 5)
    workspace.undo()
    assert not workspace.modified


def test_redo_brings_a_setting_back_though_it_was_undone_from_before_it():
    workspace = clouds(eta=0.01)
    step(workspace, 5)
    workspace.edit(eta=0.02)
    step(workspace, 5)
    workspace.seek(2)
    workspace.undo()
    step(workspace, 1)
    workspace.redo()
    assert (workspace.cursor, workspace.settings.eta) == (3, 0.02)


def test_what_happens_in_mid_drag_is_not_lost():
    workspace = clouds()
    step(workspace, 5)
    workspace.begin_gesture()
    workspace.edit(workspace.dataset.moved(0, [4, 4]))
    workspace.keep(workspace.run.through(5))
    workspace.edit(method="newton")
    workspace.edit(workspace.dataset.moved(0, [5, 5]))
    workspace.end_gesture()
    assert (len(workspace.kept), workspace.settings.method, len(workspace.run.segments)) == (1, "newton", 2)


def test_an_edit_in_mid_drag_of_the_threshold_can_be_undone():
    workspace = clouds()
    dataset = workspace.dataset
    workspace.begin_gesture()
    workspace.set_threshold(0.3)
    workspace.edit(dataset.flipped(0))
    workspace.undo()
    assert (workspace.dataset, workspace.threshold) == (dataset, 0.3)
