import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from logreg_app.core.dataset import Dataset
from logreg_app.ui import theme
from logreg_app.ui.inputs import Choice
from tests.ui.driver import LEFT, RIGHT, move_mouse


def darkest_near(lab, x, y):
    picture, at = lab.canvas.viewport().grab().toImage(), lab.pixel(x, y)
    return min(picture.pixelColor(at + QPoint(a, b)).lightness() for a in (-1, 0, 1) for b in (-1, 0, 1))


def test_a_click_near_a_marker_selects_and_further_off_adds(lab):
    place = lab.workspace.dataset.x[3]
    lab.click(lab.canvas.viewport(), lab.pixel(*place) + QPoint(4, 2))
    assert (lab.controller.snapshot.selected_row, len(lab.workspace.dataset)) == (3, 24)
    lab.click(lab.canvas.viewport(), lab.pixel(*place) + QPoint(9, 0))
    assert len(lab.workspace.dataset) == 25


def test_the_buttons_add_the_chosen_class_and_the_other(lab):
    lab.click_canvas(200, 100)
    lab.click_canvas(150, 120, RIGHT)
    lab.click(lab.stage.toolbar.classes[0])
    lab.click_canvas(100, 600)
    lab.click_canvas(150, 560, RIGHT)
    assert lab.workspace.dataset.y[24:].tolist() == [True, False, False, True]
    assert np.all(lab.workspace.dataset.x[24:] % 1 == 0), "no more digits than a pixel can tell"


def test_a_drag_is_one_undo_entry_and_one_segment_and_the_view_stays(lab):
    lab.do("stepForward", 3)
    before, view = lab.workspace.dataset, lab.canvas.frame
    lab.drag_canvas(before.x[0], (300, 200), (250, 150), (200, 100))
    assert lab.workspace.dataset.x[0] == pytest.approx([200, 100], abs=3)
    assert np.array_equal(lab.workspace.dataset.x[1:], before.x[1:])
    assert (len(lab.workspace.run.segments), lab.canvas.frame) == (2, view)
    lab.do("undo")
    assert lab.workspace.dataset is before and not lab.workspace.can_undo
    lab.do("redo")
    assert lab.workspace.dataset.x[0] == pytest.approx([200, 100], abs=3)


def test_flip_and_erase_the_selected_sample(lab):
    before = lab.workspace.dataset
    lab.click_canvas(*before.x[5])
    QTest.mouseDClick(lab.canvas.viewport(), LEFT, pos=lab.pixel(*before.x[5]))
    QTest.mouseRelease(lab.canvas.viewport(), LEFT, pos=lab.pixel(*before.x[5]))
    assert np.flatnonzero(lab.workspace.dataset.y != before.y).tolist() == [5]
    lab.press(Qt.Key.Key_BracketRight)
    lab.press(Qt.Key.Key_Delete)
    assert np.array_equal(lab.workspace.dataset.x, np.delete(before.x, 6, axis=0))


def test_brush_eraser_and_clear_are_one_entry_each(lab):
    lab.do("example_empty")
    lab.do("brush")
    lab.drag_canvas((2, 2), (3, 2), (4, 2), (5, 2))
    lab.drag_canvas((2, 8), (3, 8), button=RIGHT)
    sprayed = lab.workspace.dataset
    assert np.array_equal(sprayed.y, sprayed.x[:, 1] < 5) and len(sprayed) == 18
    lab.do("erase")
    lab.drag_canvas((0.5, 2), (7, 2), (7, 2.5), (0.5, 2.5), (0.5, 1.5), (7, 1.5))
    assert (len(lab.workspace.dataset), lab.workspace.dataset.positives) == (7, 0)
    lab.do("clearSamples")
    counts = [len(lab.workspace.dataset)]
    for _ in range(4):
        lab.do("undo")
        counts.append(len(lab.workspace.dataset))
    assert counts == [0, 7, 18, 11, 0]


def test_zoom_pan_and_fit(lab):
    fitted, at = lab.canvas.frame, QPointF(lab.pixel(200, 500))
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(lab.canvas.viewport(), QWheelEvent(at, at, QPoint(), QPoint(0, 480), *none))
    assert np.ptp(lab.canvas.frame.x) < 0.6 * np.ptp(fitted.x)
    assert lab.canvas.frame.to_data(at) == pytest.approx(fitted.to_data(at))
    grabbed = lab.canvas.frame.to_data(QPointF(100, 30))
    lab.drag(lab.canvas.viewport(), QPoint(100, 30), QPoint(150, 60), QPoint(180, 90))
    assert lab.canvas.frame.to_data(QPointF(180, 90)) == pytest.approx(grabbed)
    assert len(lab.workspace.dataset) == 24
    lab.do("fitView")
    assert lab.canvas.frame == fitted


def test_hovering_reads_out_a_probability_that_can_be_checked(lab):
    lab.do("stepForward", 5)
    move_mouse(lab.canvas.viewport(), lab.pixel(200, 100))
    lab.settle()
    width, height, f = (float(part.split()[0].rstrip(",")) for part in lab.canvas.readout.split("= ")[1:])
    assert (width, height) == pytest.approx((200, 100), abs=2)
    assert f == pytest.approx(1 / (1 + math.exp(-lab.fit.theta @ [1, width, height])), abs=5e-5)


def test_the_boundary_is_drawn_where_z_is_zero_even_when_vertical(lab):
    lab.controller.edit(standardize=False, start=(-340.0, 1.0, 0.0))
    lab.settle()
    assert darkest_near(lab, 340, 260) < 60
    assert darkest_near(lab, 350, 260) > 180
    lab.controller.edit(start=(-3.4, 0.01, 0.0))
    lab.controller.change(lambda: lab.workspace.set_threshold(0.7))
    lab.settle()
    assert darkest_near(lab, 340 + 100 * math.log(0.7 / 0.3), 260) < 60


def test_one_feature_shows_the_sigmoid(lab):
    lab.do("example_hours")
    lab.run_to_pause()
    f = float(lab.fit.predict_proba([[4.1]])[0])
    assert darkest_near(lab, 4.1, f) < 60
    lab.click_canvas(8.1, 0.4, RIGHT)
    assert lab.workspace.dataset.x[-1] == pytest.approx([8.1], abs=0.03)
    assert not lab.workspace.dataset.y[-1]


def test_hidden_features_are_held_at_their_means(lab):
    x = np.random.default_rng(0).normal([0, 10, 20, 30], 1, (30, 4))
    lab.controller.load(Dataset.of(x, np.arange(30) % 2))
    lab.settle()
    lab.choose(lab.stage.canvas.findChildren(Choice)[1], 3)
    lab.drag_canvas(x[0, [0, 3]], (0.5, 30.2), (0.4, 30.1))
    moved = lab.workspace.dataset.x
    assert moved[0] == pytest.approx([0.4, x[0, 1], x[0, 2], 30.1], abs=0.03)
    assert np.array_equal(moved[0, 1:3], x[0, 1:3])
    lab.click_canvas(-0.5, 29.5, RIGHT)
    assert lab.workspace.dataset.x[-1, 1:3] == pytest.approx(moved[:, 1:3].mean(axis=0), rel=1e-12)


def test_many_samples_show_as_a_density_where_every_click_adds(lab):
    x = np.random.default_rng(0).normal(size=(20_000, 2))
    lab.controller.load(Dataset.of(x, x[:, 0] > 0))
    lab.controller.edit(start=(0.0, 1.0, 0.0))
    lab.settle()
    assert lab.canvas.markers.dense
    picture = lab.canvas.viewport().grab().toImage()
    for label, across in enumerate((-0.5, 0.5)):
        hue = QColor(theme.current().classes[label]).hue()
        assert picture.pixelColor(lab.pixel(across, 0)).hue() == pytest.approx(hue, abs=8)
    lab.click_canvas(*x[0])
    assert len(lab.workspace.dataset) == 20_001


def test_clicks_stay_hand_checkable_in_tiny_and_huge_units(lab):
    x = np.array([[1e9 + 1, 1e-6], [1e9 + 2, 3e-6], [1e9 + 3, 2e-6]])
    lab.controller.load(Dataset.of(x, [0, 1, 0]))
    lab.settle()
    lab.click_canvas(1e9 + 1.5, 2.5e-6)
    assert lab.workspace.dataset.x[-1] - [1e9, 0] == pytest.approx([1.5, 2.5e-6], rel=0.01)
