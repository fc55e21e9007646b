"""Agreement with statsmodels and scikit-learn. They get well-scaled features; we get the same ones moved and scaled."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures
from statsmodels.discrete.discrete_model import Logit

from logreg_app import fit
from tests.core.oracles import codes, overlapping, standardized, with_ones


def logit(rows, y):
    return Logit(y, rows).fit(tol=1e-13, disp=False)


def on_a_grid(n, features):
    """Values with few bits, which an offset of 1e9 does not round."""
    x, y = overlapping(n, features, seed=features)
    return np.round(x * 64) / 64, y


@pytest.mark.parametrize(
    ("features", "offset", "scale"),
    [
        *((features, 0, 1) for features in (1, 2, 5, 30)),
        *((features, offset, scale) for features in (1, 4) for offset in (1e3, 1e9) for scale in (1, 1e3, 1e6)),
        (3, 0, 1e-6),
        (3, 1, 2.0**-20),
        (30, 1e9, 1e6),
        (30, 0, np.logspace(-6, 6, 30)),
    ],
)
def test_theta_and_inference_match_statsmodels(features, offset, scale):
    x, y = on_a_grid(400, features)
    peer = logit(with_ones(x), y)
    to_ours = np.diag(np.append(1, np.ones(features) / scale))
    to_ours[0, 1:] = -offset / scale
    wald = peer.t_test(to_ours)
    # The error that `converged` allows, measured against each term's own uncertainty.
    close = {"rtol": 1e-5, "atol": 2e-5}

    result = fit(x * scale + offset, y, method="newton")
    assert result.status == "converged"
    assert result.log_likelihood == pytest.approx(peer.llf, rel=1e-9)
    assert_allclose(result.predict_proba(x * scale + offset), peer.predict(), atol=1e-6)
    assert not result.diagnoses
    assert_allclose(result.theta / wald.sd, wald.effect / wald.sd, **close)
    assert_allclose(result.standard_errors, wald.sd, rtol=1e-5)
    assert_allclose([c.z for c in result.coefficients], wald.tvalue, **close)
    assert_allclose([c.p for c in result.coefficients], wald.pvalue, rtol=1e-3)
    intervals = np.array([c.interval for c in result.coefficients])
    assert_allclose(intervals / wald.sd[:, None], wald.conf_int() / wald.sd[:, None], **close)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("degree", [1, 2, 3])
def test_polynomial_terms_match_statsmodels(degree, standardize):
    x, y = overlapping(500)
    x = x * [2, 0.5] + [3, -1]
    peer = logit(PolynomialFeatures(degree).fit_transform(x), y)
    result = fit(x, y, method="newton", degree=degree, standardize=standardize)
    assert_allclose(result.theta, peer.params, atol=1e-4)
    assert_allclose(result.standard_errors, peer.bse, rtol=1e-5)
    assert_allclose([c.odds_ratio for c in result.coefficients], np.exp(peer.params), rtol=1e-4)
    assert_allclose([c.odds_ratio_interval for c in result.coefficients], np.exp(peer.conf_int()), rtol=1e-4)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(("features", "l2", "method"), [(1, 0.1, "ascent"), (4, 30, "ascent"), (30, 2, "newton")])
def test_the_penalised_maximum_matches_scikit_learn(features, l2, method, standardize):
    x, y = overlapping(200, features)
    x = 2 * x + 0.5
    strength = {"alpha": l2} if "alpha" in LogisticRegression().get_params() else {"C": 1 / l2}  # renamed in 1.10
    peer = LogisticRegression(**strength, solver="newton-cholesky", tol=1e-12)
    peer.fit(standardized(x)[:, 1:] if standardize else x, y)
    result = fit(x, y, method=method, l2=l2, standardize=standardize)
    assert (result.status, result.standard_errors) == ("converged", None)
    assert_allclose(result.trained_theta, np.append(peer.intercept_, peer.coef_), atol=3e-6)
    assert result.objective == pytest.approx(result.problem.optimum.ceiling, rel=1e-9)


@pytest.mark.parametrize("held_out", [False, True])
@pytest.mark.parametrize(("features", "threshold"), [(1, 0.5), (2, 0.3), (30, 0.8)])
def test_metrics_match_scikit_learn(features, threshold, held_out):
    x, y = overlapping(400, features)
    x = x.round()  # for tied scores
    result = fit(x, y, method="newton", holdout=0.3, threshold=threshold)
    rows = result.problem.held_out == held_out
    f, y = result.predict_proba(x[rows]).round(13), y[rows]
    predicted, ours = f >= threshold, result.confusion(held_out)
    assert_array_equal(result.predict(x[rows]), predicted)
    counts = [[ours.true_negatives, ours.false_positives], [ours.false_negatives, ours.true_positives]]
    assert_array_equal(counts, metrics.confusion_matrix(y, predicted))
    scores = (metrics.accuracy_score, metrics.precision_score, metrics.recall_score, metrics.f1_score)
    assert_allclose([ours.accuracy, ours.precision, ours.recall, ours.f1], [score(y, predicted) for score in scores])
    assert result.roc(held_out).area == pytest.approx(metrics.roc_auc_score(y, f))
    log_likelihood = result.held_out_log_likelihood if held_out else result.log_likelihood
    assert log_likelihood == pytest.approx(-metrics.log_loss(y, f, normalize=False))


@pytest.mark.parametrize("degree", [1, 2, 3, 4, 6])
@pytest.mark.parametrize(("offset", "scale"), [(0, 1e-6), (5, 1), (2000, 10), (1e6, 1), (1e9, 1), (1e9, 1e-5)])
def test_own_units_give_the_trained_probabilities_or_are_withheld(offset, scale, degree):
    x, y = overlapping(80, 1)
    x = x * scale + offset
    result = fit(x, y, method="newton", degree=degree)
    assert ("own_units_inexact" in codes(result)) == (result.theta is None)
    cancellation = (offset / scale) ** degree
    if result.theta is None:
        assert cancellation > 1e7 and result.standard_errors is None
        return
    with mpmath.workdps(80):
        exact = [float(sum(t * mpmath.mpf(v) ** k for k, t in enumerate(result.theta.tolist()))) for v in x[:, 0]]
    for z in (np.array(exact), np.polyval(result.theta[::-1], x[:, 0])):
        assert_allclose((1 + np.tanh(z / 2)) / 2, result.predict_proba(x), atol=1e-6, rtol=0)


@pytest.mark.parametrize(
    ("options", "copies"),
    [({}, 0), ({"eta": 0.003}, 0), ({"standardize": False}, 0), ({}, 1), ({"start": "random"}, 2)],
)
def test_converged_means_within_a_millionth_of_a_maximum(options, copies):
    x, y = overlapping()
    x = x * [1.5, 0.7] + 0.3
    best = logit(standardized(x), y).params
    result = fit(np.column_stack([x, *[x[:, 1]] * copies]), y, **options)
    assert result.status == "converged"

    def miss(theta):
        if options.get("standardize") is False:
            theta = np.append(theta[0] + theta[1:] @ x.mean(axis=0), theta[1:] * x.std(axis=0))
        # At the nearest maximum, the copies share their total's error equally.
        errors = [*(theta[:2] - best[:2]), (theta[2:].sum() - best[2]) / (1 + copies)]
        return np.abs(errors).max() / max(1, np.abs(best).max())

    assert miss(result.history.theta[-1]) <= 1e-6 < miss(result.history.theta[-2])


def test_a_small_step_is_not_convergence():
    x, y = overlapping()
    near = logit(standardized(x), y).params + 1e-5
    assert fit(x, y, eta=1e-15, start=near, iterations=5).status == "not_converged"
