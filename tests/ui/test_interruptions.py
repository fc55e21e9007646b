"""One thing begun before another has ended."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from logreg_app import fit
from logreg_app.core.dataset import Dataset
from tests.ui.driver import LEFT


def place(lab, widget, point=None):
    """Events sent to the window take the way that a real mouse's do."""
    return widget.mapTo(lab.window, point or widget.rect().center())


def click(lab, widget):
    QTest.mouseClick(lab.window.windowHandle(), LEFT, pos=place(lab, widget))
    lab.settle()


def messages(lab):
    return [str(message.text) for message in lab.stage.strip._messages]


@pytest.mark.parametrize("by", ["button", "key"])
def test_a_step_uses_the_rate_that_was_typed_without_enter(lab, by):
    field = lab.find("eta")
    click(lab, field)
    QTest.keyClicks(field, "0.5")
    click(lab, lab.stage.transport._buttons[2]) if by == "button" else lab.press(Qt.Key.Key_PageDown)
    data = lab.workspace.dataset
    expected = fit(data.x, data.y, eta=0.5, start=(0.5, 0.2, 1), iterations=1)
    assert (field.text(), lab.fit.iteration) == ("0.5", 1)
    assert np.array_equal(lab.fit.trained_theta, expected.trained_theta)


@pytest.mark.parametrize("dragged", ["sample", "rate"])
def test_a_dialog_that_opens_in_mid_drag_ends_the_drag(lab, dragged):
    if dragged == "sample":
        start = place(lab, lab.canvas.viewport(), lab.pixel(*lab.fit.dataset.x[0]))
    else:
        start = place(lab, lab.stage.parameters.training.eta_slider, QPoint(20, 8))
    window = lab.window.windowHandle()
    QTest.mousePress(window, LEFT, pos=start)
    QTest.mouseMove(window, start + QPoint(20, 0))
    lab.wait_until(lambda: lab.workspace.in_gesture)
    lab.do("editSamples")
    QTest.mouseRelease(window, LEFT, pos=start + QPoint(20, 0))
    QApplication.activeModalWidget().reject()
    revision = lab.workspace.revision
    QTest.mouseMove(window, start + QPoint(40, 0))
    assert not lab.workspace.in_gesture
    lab.do("stepForward")
    assert (lab.workspace.revision, lab.fit.iteration) == (revision, 1)


def test_undoing_an_open_brings_the_work_back_still_and_in_view(lab):
    x, y = np.array([[0.0, 0], [1, 2], [2, 1], [3, 3], [1, 1]]), [0, 1, 0, 1, 1]
    lab.controller.load(Dataset.of(x + 1000, y))
    lab.do("stepForward", 3)
    view = lab.canvas.frame.x
    lab.controller.load(Dataset.of(x, y))
    lab.run_to_pause()
    lab.do("undo")
    assert (lab.controller.playback.running, lab.workspace.run.last, lab.canvas.frame.x) == (False, 3, view)


def test_undoing_a_reset_brings_the_run_back_still(lab):
    lab.do("example_clouds")
    lab.do("stepForward", 3)
    lab.do("reset")
    lab.run_to_pause()
    lab.do("undo")
    assert (lab.controller.playback.running, lab.fit.iteration, lab.workspace.run.last) == (False, 3, 3)


def test_runs_compared_on_one_example_do_not_land_in_the_next(lab):
    lab.do("example_clouds")
    lab.controller.actions["compareRates"].trigger()
    lab.do("example_rings")
    assert lab.workspace.kept == ()


def test_a_double_click_applies_a_remedy_once(lab):
    lab.do("jumpToMaximum")
    remedy, window = lab.find("remedy"), lab.window.windowHandle()
    spot = place(lab, remedy, QPoint(remedy.width() - 12, remedy.height() // 2))
    QTest.mouseClick(window, LEFT, pos=spot)
    lab.settle()
    assert remedy.text() == "Take it back"
    QTest.mouseDClick(remedy, LEFT)
    QTest.mouseRelease(remedy, LEFT)
    assert lab.workspace.settings.l2 == 1


def test_stochastic_ascent_hovers_only_where_there_is_a_maximum(lab):
    lab.controller.edit(method="sgd")
    lab.do("stepForward")
    assert not any("hovers" in message for message in messages(lab))
    lab.controller.edit(l2=1.0)
    lab.settle()
    hovers, penalty = messages(lab)
    assert "hovers near the maximum" in hovers and "log L itself may fall" in penalty
