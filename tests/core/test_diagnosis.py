from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from logreg_app import InputError, fit
from logreg_app.core import diagnosis, training
from logreg_app.core.examples import GENERATED
from logreg_app.core.fit import Fit, fit_dataset
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings
from logreg_app.files.tables import load_dataset
from tests.core.oracles import codes, overlapping, separable


def pitfall(name, iterations=None, **settings):
    dataset = load_dataset(Path(__file__).with_name("pitfalls") / f"{name}.csv")
    return fit_dataset(dataset, Settings(**settings), iterations)


def remedied(result, code):
    remedy = next(found.remedy for found in result.diagnoses if found.code == code)
    dataset = result.dataset.without_features(remedy.drop_features)
    return fit_dataset(dataset, replace(result.settings, **remedy.settings))


def is_healthy(result):
    return result.status == "converged" and not result.diagnoses


@pytest.mark.parametrize(
    ("name", "settings", "log_likelihood", "theta", "standard_errors"),
    [
        (
            "newton",
            {"method": "newton", "start": (0, 3, 3)},
            -6.80202143671,
            [-2.22984154625, 0.329513862135, 0.0181830998436],
            [1.94504281518, 0.214726037617, 0.249439207365],
        ),
        (
            "standardised_export",
            {},
            -6.80202143671,
            [-3.40095348608, 0.0109837954045, 0.000363661996871],
            [3.09686824729, 0.00715753458723, 0.0049887841473],
        ),
        ("log_zero", {}, -6.80468219259, [-2.1443982194, 0.329907418369], [1.54392920896, 0.214750170755]),
        (
            "no_positive_prediction",
            {},
            -5.38149365212,
            [-1.29059777602, -0.0506144958942],
            [1.58289176782, 0.226160522213],
        ),
        (
            "vertical_boundary",
            {},
            -13.6093643852,
            [-2.1443982194, 0.329907418369, 0.0],
            [1.09172281333, 0.151851302002, 0.466501494143],
        ),
    ],
)
def test_pitfalls_that_have_a_maximum(name, settings, log_likelihood, theta, standard_errors):
    result = pitfall(name, **settings)
    assert is_healthy(result)
    assert result.log_likelihood == pytest.approx(log_likelihood, rel=1e-9)
    assert_allclose(result.theta, theta, rtol=1e-4, atol=1e-12)
    assert_allclose(result.standard_errors, standard_errors, rtol=1e-5)


def test_huge_scores_give_the_exact_log_likelihood():
    assert pitfall("exp_overflow", 0, standardize=False, start=(0, 1)).log_likelihood == pytest.approx(-3200, rel=1e-12)


def test_precision_is_undefined_without_a_positive_prediction():
    confusion = pitfall("no_positive_prediction").confusion()
    assert (confusion.precision, confusion.recall, confusion.f1) == (None, 0, 0)


@pytest.mark.parametrize(
    ("name", "iterations", "settings", "status", "found"),
    [
        ("collinear", None, {}, "converged", ["collinear"]),
        ("separable", None, {}, "no_maximum", ["separable"]),
        ("rate_too_large", 200, {"eta": 2}, "not_converged", ["rate_too_large"]),
        ("rate_too_large", 2000, {"eta": 1e-9}, "not_converged", ["rate_too_small"]),
        ("unscaled", 5000, {"eta": 0.001, "standardize": False}, "not_converged", ["rate_too_large", "unscaled"]),
        ("unscaled", 500, {"standardize": False}, "not_converged", ["unscaled"]),
    ],
)
def test_pitfalls_are_diagnosed_and_their_remedies_cure_them(name, iterations, settings, status, found):
    result = pitfall(name, iterations, **settings)
    assert (result.status, codes(result), result.standard_errors) == (status, found, None)
    assert is_healthy(remedied(result, found[-1]))


def test_a_diagnosis_writes_the_rate_as_its_field_does():
    (found,) = pitfall("rate_too_large", 2000, eta=1.2345678e-9).diagnoses
    assert "η = 1.2345678e−9 " in str(found.message)


def test_one_class_is_refused_or_prompted():
    with pytest.raises(InputError, match="class"):
        pitfall("one_class")
    empty = GENERATED["empty"].dataset()
    for dataset, words in ((empty, "first sample"), (empty.added([1, 2], True), "other class")):
        problem = Problem(dataset, Settings())
        result = Fit(problem, Settings(), training.begin(problem, np.zeros(3)), 0)
        assert (result.status, codes(result)) == ("not_converged", ["one_class"])
        assert words in result.diagnoses[0].message


def test_collinear_and_constant_columns_are_named():
    assert pitfall("collinear").log_likelihood == pytest.approx(-6.804682192593487)
    x, y = overlapping(80, 3)
    result = fit(np.column_stack([x, np.full(80, 7), 3 * x[:, 0] - x[:, 2] + 1000]), y, method="newton")
    constant, collinear = result.diagnoses
    assert (constant.code, constant.text.values["names"]) == ("constant_feature", ("x4",))
    assert (collinear.code, collinear.text.values["terms"]) == ("collinear", ("x1", "x3", "x5"))
    assert (result.status, result.standard_errors) == ("converged", None)
    assert_allclose(result.predict_proba(result.dataset.x), fit(x, y, method="newton").predict_proba(x), atol=1e-6)


def test_a_fall_is_reported_from_the_iteration_where_it_happens():
    result = fit(*overlapping(), eta=0.22, iterations=300)
    fall = 1 + int(np.argmax(np.diff(result.history.log_likelihood) < -1e-8))
    assert codes(replace(result, iteration=fall - 1)) == []
    assert codes(replace(result, iteration=fall)) == ["rate_too_large"]


def test_a_run_that_would_overflow_stops_and_says_so():
    result = fit(*overlapping(), eta=1e30, l2=1e10, iterations=100)
    assert result.iteration < 100 and np.isfinite(result.history.theta).all()
    assert "overflow" in result.diagnoses[0].message


def test_a_long_ridge_is_slow_and_newton_cures_it(monkeypatch):
    for module in (training, diagnosis):
        monkeypatch.setattr(module, "PATIENCE", 1000)
    x, y = overlapping()
    result = fit(np.column_stack([x[:, 0], x[:, 0] + 0.001 * x[:, 1]]), y)
    assert (result.iteration, result.status, codes(result)) == (1000, "not_converged", ["slow"])
    assert is_healthy(remedied(result, "slow"))


def test_years_at_degree_six_lose_their_own_units():
    x, y = overlapping(200, 1)
    result = fit(2000 + 3 * x, y, method="newton", degree=6)
    assert (result.status, result.theta, codes(result)) == ("converged", None, ["own_units_inexact"])


@pytest.mark.parametrize("example", ["clouds", "hours", "outlier", "rare", "unscaled"])
@pytest.mark.parametrize(
    "settings",
    [{}, {"method": "newton"}, {"method": "sgd"}, {"l2": 5.0, "start": "random"}, {"eta": 0.01, "holdout": 0.1}],
)
def test_nothing_fires_on_a_healthy_run(example, settings):
    result = fit_dataset(GENERATED[example].dataset(), Settings(**settings), 400)
    assert [codes(replace(result, iteration=k)) for k in (0, 1, 5, 100, 400)] == [[]] * 5


def test_a_penalty_may_lower_log_l_unremarked():
    result = fit(*separable(), l2=5, start=(0, 10, -10))
    assert result.log_likelihood < result.history.log_likelihood[0] and is_healthy(result)
