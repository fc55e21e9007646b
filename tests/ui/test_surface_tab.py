"""The Surface tab, through the real window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from logreg_app.core.dataset import Dataset
from logreg_app.core.digits import shown
from logreg_app.core.settings import Settings
from tests.ui.driver import LEFT, move_mouse


def noise(n):
    random = np.random.default_rng(0)
    x = random.normal(size=(n, 2))
    return Dataset.of(x, x[:, 0] + random.logistic(size=n) > 0)


def in_view(panel):
    places = panel.map.relief.inside(panel.map.scene_shown.places)
    return bool((places >= 0).all() and (places <= 1).all())


def test_a_drag_sets_theta_as_one_edit_and_the_view_keeps_still(lab):
    lab.do("stepForward", 5)
    panel, before = lab.tab("surface"), lab.fit.trained_theta
    frame, viewport = panel.map.frame, panel.map.viewport()
    corner = frame.rect.topRight().toPoint() + QPoint(-4, 4)
    QTest.mousePress(viewport, LEFT, pos=frame.rect.center().toPoint())
    for point in (QPoint(90, 60), QPoint(-500, 900), corner):
        move_mouse(viewport, point, LEFT)
        lab.settle()
        assert panel.map.frame == frame
    QTest.mouseRelease(viewport, LEFT, pos=corner)
    lab.controller.invalidate()
    lab.settle()
    assert panel.map.frame == frame
    assert (frame.point(*lab.fit.trained_theta[1:]).toPoint() - corner).manhattanLength() <= 1
    assert (lab.fit.iteration, lab.fit.trained_theta[0]) == (0, before[0])
    lab.do("undo")
    assert (lab.fit.iteration, lab.fit.trained_theta.tolist()) == (5, before.tolist())


def test_it_keeps_the_path_in_view_and_says_what_is_held(lab):
    lab.controller.edit(eta=1.0)
    panel = lab.tab("surface")
    for _ in range(4):
        lab.do("stepForward")
        assert in_view(panel)
    assert f"θ₀ = {shown(lab.fit.trained_theta[0])}" in panel.held.text()
    assert "no maximum" in panel.legend.toolTip()
    lab.choose(panel.pickers[0], 0)
    assert f"θ₁ = {shown(lab.fit.trained_theta[1])}" in panel.held.text()
    scene = panel.map.scene_shown
    lab.do("stepForward")
    assert lab.fit.trained_theta[[0, 2]] == pytest.approx(scene.here + scene.gradient)


def test_with_a_penalty_the_top_is_the_objective_at_its_maximum(lab):
    lab.controller.edit(l2=1.0)
    panel = lab.tab("surface")
    lab.do("jumpToMaximum")
    lab.wait_until(lambda: not lab.controller.playback.running)
    lab.settle()
    assert panel.map.relief.height == pytest.approx(lab.fit.objective)
    assert panel.map.scene_shown.best == pytest.approx(lab.fit.trained_theta[1:], abs=1e-5)
    assert panel.map.scene_shown.gradient is None
    assert "objective" in panel.height_text.text() and "penalty" in panel.held.text()


def test_kept_runs_are_converted_to_the_units_on_screen_or_left_out(lab):
    lab.do("example_clouds")
    lab.do("stepForward", 4)
    own_units = lab.fit.theta
    lab.do("keepRun")
    lab.controller.edit(standardize=False)
    panel = lab.tab("surface")
    (kept,) = (path for path in panel.map.scene_shown.paths if path.ends)
    assert kept.places[-1] == pytest.approx(own_units[1:])
    assert in_view(panel)
    lab.controller.edit(degree=2)
    lab.settle()
    assert not any(path.ends for path in panel.map.scene_shown.paths)
    assert "another degree" in panel.held.text()


def test_a_sketch_says_so_and_gives_way_to_the_exact_surface(lab):
    panel = lab.tab("surface")
    lab.controller.load(noise(5000))
    assert "Sketched from 96 of 5,000 samples" in panel.legend.toolTip()
    lab.settle()
    assert "Sketched" not in panel.legend.toolTip()
    (left, right), (bottom, top) = panel.map.relief.box
    corners = [np.array([0, a, b]) for a in (left, right) for b in (bottom, top)]
    assert panel.map.relief.levels[0] == pytest.approx(min(lab.fit.problem.objective.at(at).value for at in corners))


@pytest.mark.parametrize(
    "edit", [lambda data: data, lambda data: data.added([1e200, 0], True)], ids=["idle", "refused"]
)
def test_the_exact_surface_still_comes_after_an_edit_that_changes_nothing(lab, edit):
    lab.controller.load(noise(5000))
    panel = lab.tab("surface")
    lab.do("stepForward", 2)
    lab.controller.back()
    lab.controller.flush()
    assert panel.sketched
    lab.controller.edit(edit)
    lab.settle()
    assert len(lab.fit.dataset) == 5000 and not panel.sketched


@pytest.mark.parametrize("eta", [1e-7, 1e-5])
def test_contours_kept_during_a_run_stay_within_a_pixel_of_the_true_ones(lab, eta):
    dataset = noise(100)
    lab.controller.load(dataset, Settings(eta=eta, start=(2.0, 0.0, 0.0)))
    panel, frames = lab.tab("surface"), []
    lab.controller.frame.connect(lambda: frames.append((lab.fit.trained_theta[0], panel.map.relief)))
    lab.controller.playback.set_speed(1000)
    lab.controller.run_or_pause()
    lab.wait_until(lambda: len(frames) >= 40)
    lab.controller.run_or_pause()
    surveyed_at = {}
    for held, relief in frames:
        low, high = relief.box[1]
        assert abs(held - surveyed_at.setdefault(id(relief), held)) < (high - low) / panel.map.frame.height
    assert eta > 1e-7 or len(surveyed_at) < len(frames)
    lab.settle()
    assert not panel.map.relief.hasty


def test_the_hill_turns_without_moving_theta_and_the_keys_work_both(lab):
    panel, theta = lab.tab("surface"), lab.fit.trained_theta
    lab.click(panel.solid)
    picture = panel.hill.grab().toImage()
    lab.drag(panel.hill, QPoint(200, 100), QPoint(260, 120))
    assert panel.hill.grab().toImage() != picture
    turn = panel.hill.turn
    panel.hill.setFocus(Qt.FocusReason.TabFocusReason)
    lab.press(Qt.Key.Key_Right)
    assert panel.hill.turn > turn
    assert np.array_equal(lab.fit.trained_theta, theta)
    lab.click(panel.solid)
    panel.map.setFocus(Qt.FocusReason.TabFocusReason)
    lab.press(Qt.Key.Key_Right)
    assert lab.fit.iteration == 0 and lab.fit.trained_theta[1] > theta[1] + 0.05


@pytest.mark.parametrize("standardize", [True, False])
def test_it_holds_theta_with_few_samples_and_at_any_size(lab, standardize):
    panel = lab.tab("surface")
    for n in (1, 2, 20):
        for start in ((0, 0, 0), (0, 500, -500), (800, 0, 0), (1e100, -1e100, 1e100)):
            lab.controller.load(noise(n), Settings(start=start, standardize=standardize))
            lab.settle()
            assert in_view(panel)
            assert np.isfinite(panel.map.relief.levels).all()
            for _ in range(2):
                panel.grab()
                panel.solid.click()
    lab.controller.load(noise(0))
    assert panel.empty.isVisible() and not panel.map.isVisible()
