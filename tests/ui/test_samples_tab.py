"""The Samples tab, through the real window."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from logreg_app.core.dataset import Dataset
from logreg_app.core.digits import typed
from logreg_app.core.settings import Settings
from tests.ui.driver import LEFT


def titles(panel):
    return [column.title for column in panel.sheet.columns]


def texts(panel, title):
    return [cell.text for cell in panel.sheet.cells(titles(panel).index(title), panel.table.positions_in_view)]


def footer(panel, title):
    return [cell.text for cell in panel.sheet.footer(titles(panel).index(title))]


def click(lab, panel, title, position=None):
    column = titles(panel).index(title)
    panel.table.reveal_columns(column, column)
    lab.click(panel.table.viewport(), panel.table.cell_rect(column, position).center())


def copied():
    head, *lines = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    return [dict(zip(head, line, strict=True)) for line in lines]


def noise(n):
    random = np.random.default_rng(0)
    return Dataset.of(random.normal(size=(n, 2)), np.arange(n) % 2)


def test_a_click_on_a_sum_opens_its_column_with_the_same_total(lab):
    lab.do("example_rings")
    lab.controller.edit(degree=3)
    lab.do("stepForward", 2)
    lines = lab.tab("update").lines
    lines.grab()
    total = lines.rows[8][4].strip("()")
    lab.click(lines, QPoint(round(sum(lines._sum_span) / 2), lines.height() * 17 // 20))
    panel = lab.stage.tabs.panel("samples")
    assert panel.isVisible()
    assert titles(panel).index("(y − f)x₈") in panel.table.columns_in_view
    assert footer(panel, "(y − f)x₈") == [total]


def test_the_copied_table_adds_up_under_sgd_with_a_penalty_and_a_hold_out(lab):
    lab.controller.edit(method="sgd", batch_size=4, l2=2.0, holdout=0.25)
    lab.do("stepForward", 3)
    panel, before = lab.tab("samples"), lab.fit
    lab.click(panel.copy)
    *rows, total, penalty, net = copied()
    assert [[row["set"] for row in rows].count(name) for name in ("batch", "training", "held out")] == [4, 14, 6]
    assert [float(row["width"]) for row in rows] == before.dataset.x[:, 0].tolist()
    training = [row for row in rows if row["set"] != "held out"]
    assert math.prod(float(row["P(y|x)"]) for row in training) == pytest.approx(float(total["P(y|x)"]), rel=1e-12)
    assert float(total["log P"]) + float(penalty["log P"]) == pytest.approx(float(net["log P"]))
    lab.click(panel.batch_only)
    assert texts(panel, "i") == [row["i"] for row in rows if row["set"] == "batch"]
    lab.do("stepForward")
    for j, title in enumerate(titles(panel)[-3:]):
        added = sum(float(row[title] or 0) for row in rows)
        assert added == pytest.approx(float(total[title]), abs=1e-14)
        assert added + float(penalty[title]) == pytest.approx(float(net[title]), abs=1e-14)
        assert lab.fit.trained_theta[j] == pytest.approx(before.trained_theta[j] + before.eta * float(net[title]))


def test_selection_goes_both_ways_in_a_sorted_table(lab):
    lab.controller.edit(lambda dataset: dataset.without(0))  # so that ids and rows differ
    panel, dataset = lab.tab("samples"), lab.workspace.dataset
    click(lab, panel, "z")
    click(lab, panel, "z")
    order = np.argsort(-lab.fit.scores)
    assert texts(panel, "i")[:5] == [str(row + 1) for row in order[:5]]
    click(lab, panel, "f", 2)
    assert lab.controller.focus.sample == dataset.ids[order[2]]
    lab.press(Qt.Key.Key_Down)
    assert lab.controller.focus.sample == dataset.ids[order[3]]
    lab.press(Qt.Key.Key_Right)
    assert lab.fit.iteration == 1  # the arrows still step

    lowest = int(lab.fit.scores.argmin())
    lab.click_canvas(*dataset.x[lowest])
    assert texts(panel, "i")[-1] == str(lowest + 1)
    assert panel.sheet.selected(panel.table.positions_in_view)[-1]


def test_space_still_runs_after_a_click_in_the_table_and_a_change_of_tab(lab):
    click(lab, lab.tab("samples"), "f", 2)
    lab.tab("update")
    assert lab.window.focusWidget() is None
    lab.press(Qt.Key.Key_Space)
    assert lab.controller.playback.running


def test_the_keyboard_sorts_and_copies_a_span_of_rows(lab):
    panel = lab.tab("samples")
    panel.table.setFocus(Qt.FocusReason.TabFocusReason)
    lab.press(Qt.Key.Key_Right)
    lab.press(Qt.Key.Key_Return)
    lab.press(Qt.Key.Key_Down)
    lab.press(Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier, times=2)
    lab.press(Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert [float(row["width"]) for row in copied()] == sorted(lab.fit.dataset.x[:, 0])[:3]
    QTest.mouseClick(panel.table.viewport(), LEFT, pos=panel.table.cell_rect(0, 5).center())
    assert (panel.table.span, lab.fit.iteration) == (None, 0)


def test_each_phase_lights_its_columns_and_brings_them_into_view(lab):
    panel = lab.tab("samples")
    lab.do("slowStep")
    shares = titles(panel)[-3:]
    for expected in (["z", "f"], ["y − f"], shares, shares):
        assert [titles(panel)[at] for at in panel.table.columns_in_view if panel.sheet.heading_ground(at)] == expected
        lab.do("stepForward")


def test_a_large_table_sorts_off_the_gui_thread_and_gives_l_as_a_power_of_ten(lab):
    lab.controller.load(noise(100_000))
    panel = lab.tab("samples")
    assert footer(panel, "P(y|x)") == ["1.001e−30103"]  # 2 to the −100,000
    lab.do("stepForward")
    click(lab, panel, "z")
    assert texts(panel, "i")[0] == f"{lab.fit.scores.argmin() + 1:,}"
    assert typed(texts(panel, "z")[0]) == pytest.approx(lab.fit.scores.min(), rel=0.01)


@pytest.mark.parametrize("n", [0, 1, 20])
def test_it_is_tidy_with_few_samples_at_a_saturated_theta(lab, n):
    lab.controller.load(noise(n), Settings(start=(0, 500, -500)))
    panel = lab.tab("samples")
    panel.grab()
    assert (panel.empty.isVisible(), panel.table.isVisible()) == (not n, bool(n))
    if n:
        lab.click(panel.copy)
        assert "nan" not in QApplication.clipboard().text()
        assert all(row["P(y|x)"] != "0" for row in copied())
        assert all(panel.sheet.tip(at, 0) for at in range(len(titles(panel))))
