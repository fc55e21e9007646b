"""Edits of large data are prepared in a thread, and still happen one by one, in the student's order."""

import threading

import numpy as np
import pytest

from logreg_app import fit
from logreg_app.core.problem import Problem
from logreg_app.ui import preparing


@pytest.fixture
def builders(lab, monkeypatch):
    """All data counts as large. Gives the threads in which problems are made from here on."""
    threads, begin = [], Problem.__init__
    monkeypatch.setattr(preparing, "LARGE_CELLS", 0)
    monkeypatch.setattr(Problem, "__init__", lambda *given: threads.append(threading.get_ident()) or begin(*given))
    return threads


def test_no_edit_undo_or_opening_makes_its_problem_on_the_gui_thread(lab, builders):
    lab.do("example_clouds")
    before = len(lab.fit.dataset)
    for k in range(5):
        lab.click_canvas(1 + k, 8.8)
    lab.controller.edit(degree=2)
    lab.do("undo", 6)
    assert len(lab.fit.dataset) == before
    lab.do("redo", 6)
    lab.do("stepForward", 3)
    data = lab.fit.dataset
    assert len(builders) > 7 and threading.get_ident() not in builders and len(data) == before + 5
    assert np.array_equal(lab.fit.trained_theta, fit(data.x, data.y, degree=2, iterations=3).trained_theta)


def test_a_new_rate_needs_no_preparing(lab, builders):
    lab.controller.edit(eta=0.125)
    lab.settle()
    assert (lab.fit.eta, builders) == (0.125, [])


def test_a_refusal_is_told_and_changes_nothing(lab, builders):
    data = lab.workspace.dataset
    assert not lab.controller.edit(lambda dataset: dataset.added([1e200, 0], 1))
    lab.settle()
    assert "1e100" in lab.strip and lab.workspace.dataset is data


def test_the_window_shows_progress_meanwhile_and_other_results_wait(lab, builders):
    shown, order = threading.Event(), []

    def slowly(dataset):
        assert shown.wait(60)
        return dataset.without(0)

    def look():
        if "Getting 24 samples ready" in lab.strip and not lab.stage.strip._cancel.isVisible():
            shown.set()

    lab.stage.strip._soon.timeout.connect(look)
    lab.controller.tasks.run("other", lambda: None, lambda _: order.append(len(lab.workspace.dataset)))
    assert lab.controller.edit(slowly)
    lab.settle()
    assert order == [23] and "ready" not in lab.strip
