from decimal import Decimal

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from logreg_app.state.snapshot import Phase


def calculated(row):
    """Keys a shown line into a calculator."""
    sum_, _, new = "".join(row).replace("−", "-").replace("×", "*").partition(" = ")
    return eval(sum_), Decimal(new)


@pytest.mark.parametrize(
    "settings", [{}, {"l2": 2.0}, {"method": "sgd", "batch_size": 5, "l2": 1.0}, {"method": "newton"}, {"degree": 6}]
)
def test_each_line_adds_up_to_the_step_that_is_then_taken(lab, settings):
    lab.do("example_clouds")
    lab.controller.edit(**settings)
    lab.do("stepForward", 2)
    tab = lab.tab("update")
    results = [calculated(row) for row in tab.lines.rows]
    if tab.descending.isEnabled():
        lab.click(tab.descending)
        assert [row[1] for row in tab.lines.rows] == [" − "] * len(results)
        assert [calculated(row) for row in tab.lines.rows] == results
    assert tab.rule.formula.warnings == ()
    every_digit = [float(line.split(" = ")[1]) for line in tab.lines.all_digits().splitlines()]
    lab.do("stepForward")
    assert every_digit == lab.fit.trained_theta.tolist()
    for (result, new), theta in zip(results, lab.fit.trained_theta, strict=True):
        unit = 10.0 ** new.as_tuple().exponent
        assert abs(result - float(new)) <= unit and abs(theta - float(new)) <= 0.51 * unit


def test_a_click_on_a_sum_opens_its_shares(lab):
    lines = lab.tab("update").lines
    lines.grab()
    lab.click(lines, QPoint(int(sum(lines._sum_span) / 2), lines.height() - 5))
    assert (lab.stage.tabs.current_name, lab.controller.snapshot.term) == ("samples", 2)


def test_a_slow_step_has_four_phases_and_goes_back_the_same_way(lab):
    lab.press(Qt.Key.Key_S)
    seen, rules = [], set()
    for _ in range(5):
        seen.append((lab.fit.iteration, lab.controller.focus.phase))
        rules.add(lab.tab("update").rule.tex)
        assert lab.tab("update").rule.formula.warnings == ()
        lab.press(Qt.Key.Key_Right)
    assert seen == [(0, phase) for phase in Phase] + [(1, Phase.PREDICT)]
    assert len(rules) == 4
    lab.press(Qt.Key.Key_Left, times=2)
    assert (lab.fit.iteration, lab.controller.focus.phase) == (0, Phase.UPDATE)
    assert lab.strip.startswith("4 of 4")


@pytest.mark.parametrize("method", ["ascent", "sgd", "newton"])
def test_erasing_every_sample_in_a_slow_step_leaves_no_step_to_show(lab, method):
    lab.controller.edit(method=method)
    lab.do("slowStep")
    lab.do("stepForward", 3)
    lab.do("clearSamples")
    lab.canvas.grab()
    assert lab.controller.focus.phase is Phase.UPDATE
    assert np.array_equal(lab.fit.next_point.theta, lab.fit.trained_theta)


def test_newton_shows_the_gradient_and_the_hessian(lab):
    lab.do("example_clouds")
    lab.controller.edit(method="newton")
    tab = lab.tab("update")
    lab.click(tab.copy)
    rows = QApplication.clipboard().text().split("H\n")[1].splitlines()
    x = lab.workspace.dataset.x
    terms = np.column_stack([np.ones(60), (x - x.mean(axis=0)) / x.std(axis=0)])
    assert np.loadtxt(rows) == pytest.approx(-terms.T @ terms / 4, abs=1e-12)
