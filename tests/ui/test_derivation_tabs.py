"""The Chain rule and Why log tabs, through the real window."""

import math
import re

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from logreg_app.core.dataset import Dataset
from logreg_app.core.settings import Settings
from logreg_app.ui import formula, sheet
from logreg_app.ui.panels.why_log import same_peak

PAGES = {
    "chain_rule": ("diagram", "sigmoid", "cancel", "sum"),
    "why_log": ("product", "underflow", "less_work", "same_peak", "five_lines"),
}


def clouds(n, scale=1.0):
    y = np.arange(n) % 2
    return Dataset.of((np.random.default_rng(1).normal(0, 1.25, (n, 2)) + np.outer(y, [2.2, 1.6])) * scale, y)


def load(lab, dataset, **settings):
    assert lab.controller.load(dataset, Settings(**settings))
    lab.settle()


def turn_to(lab, tab, name):
    panel = lab.tab(tab)
    panel.show_page(name)
    lab.settle()
    return panel, panel.pages.page(name)


def written(page):
    """All that the page says, as a screen reader gets it."""
    page.grab()
    sheets = [each.accessibleDescription() for each in page.findChildren(sheet.Sheet)]
    return "\n".join([*sheets, page.note.text().replace("\n", " ")])


def test_the_chain_follows_the_sample_the_term_and_the_timeline(lab):
    load(lab, Dataset.of([[1, 2], [3, -1], [0.5, 4]], [1, 0, 1]), standardize=False, start=(0.1, 0.2, -0.3))
    panel, page = turn_to(lab, "chain_rule", "diagram")
    lab.click(panel.sample.later)
    lab.choose(panel.term.choice, 2)
    assert (lab.controller.snapshot.selected_row, lab.controller.snapshot.term) == (1, 2)
    v = 1 / (1 + math.exp(-1))
    line = f"= −{1 / (1 - v):.4f} × {v * (1 - v):.5f} × (−1) = {v:.4f}"
    assert line in written(page) and "z = (−0.3) × (−1) + 0.7 from the other terms" in written(page)
    lab.do("stepForward")
    assert line not in written(page)
    lab.do("stepBack")
    assert line in written(page)
    assert f"−{v:.5f} × (−1) = {v:.4f}" in written(turn_to(lab, "chain_rule", "cancel")[1])
    assert f"= {v * (1 - v):.5f}" in written(turn_to(lab, "chain_rule", "sigmoid")[1])


def test_a_rounded_v_shows_the_true_tiny_and_huge_factors(lab):
    load(lab, Dataset.of([[2, 0], [0, 1]], [0, 1]), standardize=False, start=(0.0, 500.0, -500.0))
    text = written(turn_to(lab, "chain_rule", "diagram")[1])
    assert "−1.9701×10^434 × 5.0760×10^−435 × 2 = −2" in text
    assert "1 − 5.0760×10^−435" in text and "v has rounded to 1" in text


def test_the_sum_is_unpenalised_and_over_all_samples_and_says_so(lab):
    load(lab, clouds(20), l2=5.0, method="sgd", start=(0.0, 1.0, 1.0))
    x, y = lab.fit.dataset.x, lab.fit.dataset.y
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    total = (y - 1 / (1 + np.exp(-x.sum(axis=1)))) @ x[:, 0]
    text = written(turn_to(lab, "chain_rule", "sum")[1])
    assert text.count(f"= {total:#.5g}".replace("-", "−")) == 2
    assert "not one batch, and without the penalty" in text


def test_bars_select_samples_and_hovering_gives_every_digit(lab):
    lab.do("stepForward")
    panel, page = turn_to(lab, "why_log", "product")
    lab.click(page.sheet, page.sheet.targets[6][0].center().toPoint())
    assert (lab.controller.snapshot.selected_row, panel.sample.field.text()) == (6, "7")
    where = QPoint(page.sheet.width() // 2, page.sheet.height() - 22)
    QApplication.sendEvent(page.sheet, QHelpEvent(QEvent.Type.ToolTip, where, page.sheet.mapToGlobal(where)))
    assert repr(math.exp(lab.fit.log_likelihood)) in QToolTip.text()
    QToolTip.hideText()
    lab.wait_until(lambda: not QToolTip.isVisible())


def test_the_picker_skips_held_out_samples_and_refuses_other_numbers(lab):
    load(lab, clouds(10), holdout=0.4)
    panel, page = turn_to(lab, "chain_rule", "cancel")
    held_out, seen = lab.fit.problem.held_out, []
    for _ in range(6):
        seen.append(int(panel.sample.field.text()))
        lab.click(panel.sample.later)
    assert seen == (np.flatnonzero(~held_out) + 1).tolist()
    lab.type_into(panel.sample.field, str(held_out.argmax() + 1))
    assert "is held out" in written(page)
    for wrong in ("0", "11", "2.5"):
        lab.type_into(panel.sample.field, wrong)
        assert "from 1 to 10" in lab.strip


def test_raising_n_underflows_the_product_and_a_lesson_can_see_it(lab):
    load(lab, clouds(n := 20))
    assert lab.tab("why_log").observed() == {"page": "product", "repeat_n": n, "lines_revealed": 1}
    panel, page = turn_to(lab, "why_log", "underflow")
    seen = []
    lab.controller.frame.connect(lambda: seen.append(panel.observed()["repeat_n"]))
    lab.type_into(panel.repeat.field, "2000")
    text = written(page)
    assert seen[-1] == 2000
    assert all(part in text for part in ("0 from n = 1,075", "0 from n = 150", "8.710×10^−603", "samples repeat"))
    lab.type_into(panel.repeat.field, "0")
    assert "whole number" in lab.strip and panel.repeat.n == 2000
    lab.click(panel.repeat.slider, panel.repeat.slider.rect().bottomRight())
    assert seen[-1] == 1_000_000 and "10^−301030" in written(page)
    turn_to(lab, "why_log", "underflow")
    assert seen[-1] == n
    lab.do("example_empty")
    assert seen[-1] == 1


def test_the_lines_are_revealed_one_at_a_time(lab):
    load(lab, Dataset.of([[40], [0]], [1, 0]), standardize=False, start=(0.0, 1.0))
    panel, page = turn_to(lab, "why_log", "five_lines")
    for count in (1, 2, 3):
        assert panel.observed()["lines_revealed"] == written(page).count("−0.693147") == count
        lab.click(panel.stepper.more)
    assert "it meets 0 × log 0; true value −0.693147" in written(page)
    lab.click(page.sheet, page.sheet.targets[0][0].center().toPoint())
    assert panel.observed()["lines_revealed"] == 5 and not panel.stepper.more.isEnabled()
    panel.show_page("five_lines")
    assert panel.observed()["lines_revealed"] == 1


def test_the_marks_are_the_step_taken_and_a_hidden_page_computes_nothing(lab, monkeypatch):
    load(lab, clouds(100))
    panel, page = turn_to(lab, "why_log", "same_peak")
    marks, before = page.graph.marks, lab.fit.log_likelihood
    lab.do("stepForward")
    assert marks == [before, lab.fit.log_likelihood]
    lab.run_to_pause()
    assert page.plot.profile.peak == pytest.approx(lab.fit.trained_theta[1], abs=1e-5)
    lab.click(panel.pages.bar, panel.pages.bar.tabRect(0).center())
    assert panel.observed()["page"] == "product"
    monkeypatch.setattr(same_peak, "profile", lambda *_: pytest.fail("a hidden page computed"))
    lab.do("stepBack")


@pytest.mark.parametrize(
    ("n", "scale", "settings"),
    [
        (0, 1, {}),
        (1, 1, {}),
        (20, 1, {"start": (0.0, 500.0, -500.0), "method": "newton"}),
        (20, 1, {"degree": 6, "start": "random", "holdout": 0.2}),
        (20, 1e90, {"standardize": False, "start": (1e100, -1e100, 1e100)}),
        (20, 1e-300, {"standardize": False, "start": (1.0, 1.0, 1.0)}),
        (100_000, 1, {"start": (0.0, 500.0, -500.0)}),
    ],
)
def test_every_page_draws_with_no_nan_no_bad_formula_and_no_growth(lab, monkeypatch, n, scale, settings):
    warnings = []

    def checked(*arguments):
        warnings.extend((result := formula.typeset(*arguments)).warnings)
        return result

    monkeypatch.setattr(sheet, "typeset", checked)
    load(lab, clouds(n, scale), **settings)
    lab.controller.look_at(term=27)
    size = lab.stage.tabs.size()
    for tab, names in PAGES.items():
        for name in names:
            panel, page = turn_to(lab, tab, name)
            if name == "five_lines":
                panel.stepper.reveal(5)
                lab.settle()
            assert not re.search(r"\bnan\b|\binf\b|Computing", written(page), re.IGNORECASE), name
            assert ("Add a sample" in page.note.text()) == (n == 0)
            assert lab.stage.tabs.size() == size
    assert not warnings
