"""The Evaluate tab, through the real window, against scikit-learn and statsmodels."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication
from sklearn import metrics
from statsmodels.discrete.discrete_model import Logit

from logreg_app.core.dataset import Dataset
from logreg_app.core.digits import typed


def page(lab, name):
    panel = lab.tab("evaluate")
    panel.show_page(name)
    lab.settle()
    return panel.pages.page(name)


def jump(lab, coefficients):
    assert coefficients.jump.isVisible()
    lab.click(coefficients.jump)
    lab.wait_until(lambda: not lab.controller.playback.running)
    lab.settle()


def test_the_scores_and_the_curve_agree_with_scikit_learn(lab):
    lab.do("example_clouds")
    panel = lab.tab("evaluate")
    lab.choose(panel.holdout, 0.3)
    lab.do("stepForward", 4)
    lab.type_into(panel.threshold.field, "0.65")
    data, held = lab.fit.dataset, lab.fit.problem.held_out
    assert held.sum() == 18
    for index, part in enumerate((~held, held)):
        y, f = data.y[part], lab.fit.predict_proba(data.x[part])
        card = page(lab, "confusion").cards[index]
        (tn, fp), (fn, tp) = metrics.confusion_matrix(y, f >= 0.65).tolist()
        assert list(vars(card.counts).values()) == [tp, fp, fn, tn]
        scorers = metrics.accuracy_score, metrics.precision_score, metrics.recall_score, metrics.f1_score
        for line, scorer in zip(card.lines, scorers, strict=True):
            _, above, _, below, _, value = line.split()
            assert int(above) / int(below) == pytest.approx(scorer(y, f >= 0.65))
            assert value == f"{scorer(y, f >= 0.65):.3f}"
        roc = page(lab, "roc")
        assert roc.summaries[index].area.text().endswith(f"{metrics.roc_auc_score(y, f):.3f}")
        drawn = roc.plot.curves[index]
        assert metrics.auc(drawn.false_positive_rate, drawn.true_positive_rate) == pytest.approx(drawn.area)
        assert roc.plot.points[index] == (fp / (fp + tn), tp / (tp + fn))


def test_a_drag_of_the_threshold_is_one_edit_and_nothing_over_nothing_is_undefined(lab):
    lab.do("stepForward", 3)
    card, slider = page(lab, "confusion").cards[0], lab.find("thresholdSlider")
    lab.drag(slider, *(QPoint(x, 10) for x in (20, 90, slider.width())))
    assert lab.fit.threshold == 1
    assert card.lines[1] == "precision 0 / 0 = undefined"
    lab.do("undo")
    assert (lab.fit.threshold, lab.fit.iteration, slider.value()) == (0.5, 3, 50)
    lab.type_into(lab.find("threshold"), "2")
    assert lab.fit.threshold == 0.5 and "from 0 to 1" in lab.strip


def test_the_coefficients_agree_with_statsmodels_after_the_jump(lab):
    lab.do("example_penguins")
    coefficients = page(lab, "coefficients")
    assert "not there yet" in coefficients.reason.text()
    jump(lab, coefficients)
    data = lab.fit.dataset
    model = Logit(data.y.astype(float), np.c_[np.ones(len(data)), data.x]).fit(disp=False)
    expected = np.c_[model.params, model.bse, model.tvalues, model.pvalues, model.conf_int(), np.exp(model.params)]
    for column in range(7):
        cells = coefficients.table.sheet.cells(column + 1, range(5))
        assert [typed(cell.text) for cell in cells] == pytest.approx(expected[:, column], rel=0.05, abs=0)
    lab.click(coefficients.copy)
    copied = [line.split("\t")[1:8] for line in QApplication.clipboard().text().splitlines()[1:]]
    assert np.array(copied, dtype=float) == pytest.approx(expected, rel=1e-3, abs=0)


def test_the_readings_are_true_of_the_intercept_and_of_polynomial_terms(lab):
    lab.do("example_clouds")
    coefficients = page(lab, "coefficients")
    jump(lab, coefficients)
    low, high = lab.fit.predict_proba([[4, 4], [5, 4]])
    assert f"by {high / (1 - high) / (low / (1 - low)):.4g}" in coefficients.readings[5].text()
    lab.click(coefficients.table.viewport(), coefficients.table.cell_rect(1, 0).center())
    assert "where every feature is 0" in coefficients.readings[0].text()
    assert "outside the samples" in coefficients.readings[0].text()
    assert coefficients.readings[5].text().startswith("Not a ratio")
    lab.controller.edit(degree=2)
    lab.controller.look_at(term=1)
    lab.settle()
    jump(lab, coefficients)
    assert "no feature’s effect" in coefficients.readings[0].text()
    assert "no feature’s odds ratio" in coefficients.readings[5].text()


def test_where_standard_errors_do_not_hold_it_says_why_and_offers_only_what_helps(lab):
    coefficients = page(lab, "coefficients")

    def offered():
        lab.settle()
        assert not coefficients.table.isVisible()
        return coefficients.jump.isVisible(), coefficients.unpenalise.isVisible()

    assert offered() == (False, False) and "no best θ" in coefficients.reason.text()
    lab.controller.edit(l2=1.0)
    assert offered() == (False, True) and "penalty" in coefficients.reason.text()
    lab.click(coefficients.unpenalise)
    assert lab.fit.settings.l2 == 0
    lab.controller.load(Dataset.of([[v, 2 * v] for v in range(6)], [0, 1, 0, 1, 0, 1]))
    assert offered() == (False, False) and "collinear" in coefficients.reason.text()


@pytest.mark.parametrize("n", [0, 1])
def test_every_page_copes_without_both_classes(lab, n):
    lab.controller.load(Dataset.of(np.ones((n, 2)), [1] * n))
    confusion = page(lab, "confusion")
    confusion.grab()
    assert confusion.cards[0].counts.total == n
    assert page(lab, "roc").summaries[0].area.text().endswith("undefined")
    assert "both classes" in page(lab, "coefficients").reason.text()


def test_every_page_follows_the_language(lab):
    coefficients, roc, confusion = (page(lab, name) for name in ("coefficients", "roc", "confusion"))
    lab.do("switchLanguage")
    assert confusion.cards[0].lines[0].startswith("准确率")
    assert page(lab, "roc") is roc and roc.summaries[0].area.text().startswith("面积")
    assert page(lab, "coefficients") is coefficients and "标准误" in coefficients.reason.text()
