"""Launch, click, step, run and copy θ, through the real window and the real worker."""

import math
import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QGraphicsView

from logreg_app import fit
from logreg_app.core.dataset import Dataset
from logreg_app.core.digits import typed
from tests.ui.driver import LEFT, RIGHT

Key = Qt.Key


def plain_loop(x, y, theta, eta, steps):
    """The update, as the textbook writes it."""
    n, columns = len(x), list(zip(*x, strict=True))
    means = [sum(column) / n for column in columns]
    stds = [math.sqrt(sum((v - m) ** 2 for v in column) / n) for column, m in zip(columns, means, strict=True)]
    rows = [[1.0] + [(v - m) / s for v, m, s in zip(row, means, stds, strict=True)] for row in x]
    for _ in range(steps):
        f = [1 / (1 + math.exp(-sum(t * v for t, v in zip(theta, row, strict=True)))) for row in rows]
        theta = [t + eta * sum((y[i] - f[i]) * rows[i][j] for i in range(n)) for j, t in enumerate(theta)]
    return theta


def test_clicked_samples_train_as_a_plain_loop_does(lab):
    lab.do("example_empty")
    places = [(2, 3), (7, 8), (3, 7), (8, 2), (5, 5.5), (6, 4)]
    labels = [1, 0, 1, 0, 0, 1]
    for place, label in zip(places, labels, strict=True):
        lab.click_canvas(*place, LEFT if label else RIGHT)
    x = lab.workspace.dataset.x.tolist()
    assert np.allclose(x, places, atol=0.03)
    lab.type_into(lab.find("eta"), "0.3")
    lab.press(Key.Key_Right, times=12)

    document = lab.parameters()
    expected = plain_loop(x, labels, [0.0, 0.0, 0.0], 0.3, 12)
    assert (document["iteration"], document["n_samples"], document["settings"]["eta"]) == (12, 6, 0.3)
    assert document["standardized"]["theta"] == pytest.approx(expected, rel=1e-12)
    assert [typed(field.text()) for field in lab.stage.parameters.theta.fields] == pytest.approx(expected, abs=5e-5)
    assert typed(lab.stage.likelihood.value.text().split("=")[1]) == pytest.approx(document["log_likelihood"], abs=5e-5)


def test_the_named_widgets_are_there(lab):
    for name in ("scatterCanvas", "likelihoodPlot"):
        assert lab.find(name).findChild(QGraphicsView).isVisible()
    assert lab.find("parameterPanel").isVisible()


def test_presses_are_never_lost_or_doubled(lab):
    for key in [Key.Key_Right] * 30 + [Key.Key_Left] * 4 + [Key.Key_PageDown] * 9 + [Key.Key_PageUp]:
        QTest.keyClick(lab.window.windowHandle(), key)
    lab.settle()
    assert lab.fit.iteration == 34
    data = lab.workspace.dataset
    assert lab.fit.trained_theta == pytest.approx(plain_loop(data.x.tolist(), data.y.tolist(), [0.5, 0.2, 1], 0.02, 34))
    lab.press(Key.Key_Home)
    assert (lab.fit.iteration, lab.workspace.run.last, lab.workspace.dataset) == (0, 0, data)


def test_the_worker_signals_each_iteration_from_its_own_thread(lab):
    threads = []
    trainer = lab.controller.playback.trainer
    trainer.iterated.connect(lambda _: threads.append(threading.get_ident()), Qt.ConnectionType.DirectConnection)
    lab.do("example_clouds")
    lab.run_to_pause()
    expected = fit(lab.workspace.dataset.x, lab.workspace.dataset.y)
    assert len(threads) == expected.iteration == lab.fit.iteration
    assert threading.get_ident() not in threads
    assert np.array_equal(lab.fit.history.theta, expected.history.theta)
    assert "Converged" in lab.strip


def test_run_carries_on_after_converging_and_an_edit_resumes(lab):
    lab.do("example_clouds")
    lab.run_to_pause()
    converged_at = lab.fit.iteration
    QTest.mouseClick(lab.canvas.viewport(), RIGHT, pos=lab.pixel(8.5, 3))
    lab.wait_until(lambda: not lab.controller.playback.running)
    document = lab.parameters()
    assert (document["status"], document["n_samples"]) == ("converged", 61)
    assert document["iteration"] > converged_at
    lab.controller.actions["runPause"].trigger()
    lab.wait_until(lambda: lab.workspace.cursor > document["iteration"] + 100)


def test_separation_is_told_once_it_is_seen(lab):
    assert "best θ" not in lab.strip
    lab.run_to_pause()
    assert lab.fit.iteration == 5000
    assert "there is no best θ" in lab.strip
    lab.click(lab.find("remedy"))
    lab.wait_until(lambda: not lab.controller.playback.running)
    assert lab.parameters()["status"] == "converged"
    lab.do("undo")
    assert lab.workspace.settings.l2 == 0


def test_run_waits_for_both_classes_on_an_empty_canvas(lab):
    lab.do("example_empty")
    lab.press(Key.Key_Space)
    view = lab.canvas.frame
    lab.click_canvas(2, 2)
    assert "other class" in lab.strip
    assert lab.controller.playback.running and lab.fit.iteration == 0
    lab.click_canvas(2.5, 2.5, RIGHT)
    lab.wait_until(lambda: lab.fit.iteration >= 2)
    lab.press(Key.Key_Space)
    lab.click_canvas(9, 9, RIGHT)
    assert "a new run began" in lab.strip
    assert lab.fit.iteration == 0
    assert lab.canvas.frame == view


def test_an_edit_keeps_the_boundary_where_it_was(lab):
    lab.do("stepForward", 8)
    before = lab.fit.theta
    lab.click_canvas(200, 100)
    assert lab.fit.iteration == 8
    assert lab.fit.theta == pytest.approx(before, rel=1e-12)


def test_a_click_while_stepped_back_keeps_every_sample(lab):
    lab.do("stepForward", 5)
    lab.click_canvas(200, 100)
    lab.do("stepForward", 5)
    lab.do("stepBack", 7)
    assert lab.parameters()["n_samples"] == 24
    assert "as they were at iteration 3" in lab.strip
    lab.click_canvas(120, 600, RIGHT)
    assert (lab.parameters()["n_samples"], lab.fit.iteration, lab.workspace.run.last) == (26, 3, 3)
    lab.do("undo")
    assert (len(lab.workspace.dataset), lab.fit.iteration, lab.workspace.run.last) == (25, 3, 10)


def test_results_for_old_data_are_never_stored(lab):
    lab.do("example_clouds")
    lab.type_into(lab.find("eta"), "1e-5")
    lab.do("fullSpeed")
    lab.controller.actions["runPause"].trigger()
    for k in range(6):
        target = lab.workspace.cursor + 40
        lab.wait_until(lambda target=target: lab.workspace.cursor >= target)
        QTest.mouseClick(lab.canvas.viewport(), RIGHT, pos=lab.pixel(2 + k, 7))
    lab.press(Key.Key_Space)
    assert len(lab.workspace.run.segments) >= 6
    for segment in lab.workspace.run.segments:
        history = segment.history
        again = fit(segment.dataset.x, segment.dataset.y, eta=1e-5, start=history.theta[0], iterations=len(history) - 1)
        assert np.array_equal(history.theta, again.history.theta)
        assert np.array_equal(history.log_likelihood, again.history.log_likelihood)


def test_closing_in_mid_run_ends_the_threads(lab):
    x = np.random.default_rng(0).normal(size=(200_000, 2))
    lab.controller.load(Dataset.of(x, x[:, 0] > 0))
    lab.controller.actions["fullSpeed"].trigger()
    lab.controller.actions["runPause"].trigger()
    lab.wait_until(lambda: lab.fit.iteration > 2)
    lab.window.close()
    assert not lab.controller.playback.trainer.isRunning()
    assert lab.controller.tasks.idle


def test_typing_theta_starts_a_run_and_nonsense_is_refused(lab):
    lab.do("stepForward", 3)
    before = lab.fit.trained_theta
    lab.type_into(lab.find("theta1"), "−２.5")
    assert (lab.fit.iteration, list(lab.fit.trained_theta)) == (0, [before[0], -2.5, before[2]])
    lab.type_into(lab.find("theta1"), "abc")
    assert "“abc” is not a number" in lab.strip
    lab.type_into(lab.find("eta"), "-1")
    assert "must be above 0" in lab.strip
    assert (lab.find("theta1").text(), lab.find("eta").text()) == ("−2.5000", "0.02")
    lab.do("undo")
    assert lab.fit.iteration == 3


def test_the_plot_and_the_timeline_seek(lab):
    lab.do("stepForward", 20)
    plot = lab.stage.likelihood.plot
    lab.click(plot.viewport(), plot.frame.point(7, -10).toPoint())
    assert lab.fit.iteration == 7
    assert lab.stage.transport.position.text() == "Iteration 7 of 20"
    timeline = lab.find("timeline")
    lab.drag(timeline, QPoint(5, 8), QPoint(timeline.width() // 2, 8))
    assert (lab.fit.iteration, lab.workspace.run.last) == (10, 20)


def test_a_drag_of_the_rate_is_one_change(lab):
    lab.do("stepForward", 4)
    slider = lab.stage.parameters.training.eta_slider
    lab.drag(slider, *(QPoint(across, 8) for across in (20, 40, 90, 100)))
    assert lab.fit.eta > 0.02
    assert len(lab.workspace.run.segments) == 2
    lab.do("undo")
    assert (lab.fit.eta, lab.workspace.can_undo) == (0.02, False)
