import numpy as np
import pytest

from logreg_app.core.errors import InputError
from logreg_app.core.training import train
from logreg_app.files import workspace_file
from logreg_app.files.examples import EXAMPLES, OPENING
from logreg_app.files.recovery import Recovery, Work, newest_workspace, recover
from logreg_app.state.workspace import Workspace


@pytest.fixture
def workspace():
    return Workspace(EXAMPLES[OPENING].dataset(), EXAMPLES[OPENING].settings)


def step(workspace, count):
    fit = workspace.fit
    for point, held_out in train(fit.problem, fit.settings, fit.trained_theta, fit.iteration, fit.iteration + count):
        fit.history.append(point.theta, point.log_likelihood, held_out)
    workspace.seek(workspace.run.last)


def columns(state):
    histories = [segment.history for segment in state.run.segments]
    return [
        (each.first, each.theta.tobytes(), each.log_likelihood.tobytes(), each.held_out.tobytes()) for each in histories
    ]


def test_any_sequence_of_changes_comes_back_bit_for_bit(workspace, tmp_path):
    random, recovery = np.random.default_rng(0), Recovery(tmp_path / "work")
    changes = [
        lambda: workspace.seek(workspace.run.last) or step(workspace, 3),
        lambda: workspace.seek(workspace.run.last) or step(workspace, 1),
        lambda: workspace.seek(workspace.cursor - 2),
        lambda: workspace.edit(workspace.dataset.flipped(int(random.integers(20)))),
        lambda: workspace.edit(holdout=0.2, eta=0.01 * random.random()),
        lambda: workspace.set_threshold(random.random()),
        lambda: workspace.saved(tmp_path / "作业.logreg", workspace.revision),
        workspace.undo,
    ]
    for _ in range(120):
        changes[random.integers(len(changes))]()
        recovery.keep(Work.of(workspace))
        work = recover(newest_workspace(recovery.folder))
        assert columns(work.state) == columns(workspace.state)
        assert work.outline[1:] == Work.of(workspace).outline[1:]
        assert np.array_equal(work.state.run.latest.dataset.y, workspace.dataset.y)
    assert len(list(recovery.folder.iterdir())) == 2


def test_steps_do_not_rewrite_the_samples_and_a_torn_journal_gives_the_steps_before(workspace, tmp_path):
    recovery = Recovery(tmp_path)
    for _ in range(3):
        step(workspace, 2)
        recovery.keep(Work.of(workspace))
    file = newest_workspace(tmp_path)
    assert workspace_file.load_workspace(file).run.last == 2
    journal, seen = file.with_suffix(".steps").read_bytes(), set()
    for length in range(0, len(journal), 7):
        for tail in (b"", bytes(40)):
            file.with_suffix(".steps").write_bytes(journal[:length] + tail)
            history = recover(file).state.run.latest.history
            assert np.array_equal(history.theta, workspace.fit.history.theta[: len(history)])
            seen.add(history.last)
    assert seen == {2, 4}


def test_a_full_disk_leaves_the_work_kept_before(workspace, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    recovery = Recovery(tmp_path)
    recovery.keep(Work.of(workspace))
    workspace.edit(workspace.dataset.without(0))
    with monkeypatch.context() as patch, pytest.raises(InputError, match="No space"):
        patch.setattr(workspace_file, "save_workspace", full)
        recovery.keep(Work.of(workspace))
    assert len(recover(newest_workspace(tmp_path)).state.run.latest.dataset) == 24
    recovery.keep(Work.of(workspace))
    assert len(recover(newest_workspace(tmp_path)).state.run.latest.dataset) == 23
