"""The rows of the Samples table add up to the step that the trainer really took."""

import math
from dataclasses import replace

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logreg_app.core.dataset import Dataset
from logreg_app.core.fit import fit_dataset
from logreg_app.core.sample_table import Quantity, SampleRows, quantities, sorted_rows, totals
from logreg_app.core.settings import Settings


def samples(seed, n, features=2):
    random = np.random.default_rng(seed)
    return Dataset.of(random.normal(1, 2, (n, features)), random.permutation(n) % 2)


def every_row(fit):
    return SampleRows(fit, np.arange(len(fit.dataset)))


@given(
    seed=st.integers(0, 10**6),
    n=st.integers(6, 60),
    features=st.integers(1, 3),
    iteration=st.integers(0, 12),
    settings=st.builds(
        Settings,
        method=st.sampled_from(["ascent", "sgd"]),
        standardize=st.booleans(),
        degree=st.integers(1, 3),
        l2=st.sampled_from([0.0, 0.7]),
        batch_size=st.integers(1, 9),
        seed=st.integers(0, 99),
        start=st.sampled_from(["zeros", "random"]),
        holdout=st.sampled_from([0.0, 0.3]),
    ),
)
def test_the_rows_add_up_to_the_step_that_was_taken(seed, n, features, iteration, settings):
    trained = fit_dataset(samples(seed, n, features), settings, iteration + 1)
    fit = replace(trained, iteration=iteration)
    rows, sums = every_row(fit), totals(fit)
    before, after = trained.history.theta[iteration : iteration + 2]
    penalty_share = settings.l2 * rows.in_step.sum() / (~rows.held_out).sum()
    for j in range(len(before)):
        shares = rows.values(Quantity("share", j))[rows.in_step]
        total, rounding = math.fsum(shares), 1e-13 * (1 + np.abs(shares).sum())
        assert sums.step.total[j] == pytest.approx(total, abs=rounding)
        net = total - (penalty_share * before[j] if j else 0)
        assert sums.gradient[j] == pytest.approx(net, abs=rounding)
        assert after[j] == pytest.approx(before[j] + fit.eta * net, rel=1e-14, abs=fit.eta * rounding)
    logs = rows.values(Quantity("log"))[~rows.held_out]
    assert math.fsum(logs) == pytest.approx(trained.history.log_likelihood[iteration], rel=1e-12)
    assert sums.log_likelihood - sums.penalty == pytest.approx(sums.objective, rel=1e-13)


def test_under_newton_the_rows_add_up_to_the_gradient_that_it_solves_with():
    trained = fit_dataset(samples(1, 40), Settings(method="newton", l2=0.5), 2)
    fit = replace(trained, iteration=1)
    rows = every_row(fit)
    x = np.column_stack([rows.values(Quantity("term", j)) for j in range(3)])
    f = rows.values(Quantity("f"))
    curvature = x.T @ (x * (f * (1 - f))[:, None]) + np.diag([0, 0.5, 0.5])
    assert trained.trained_theta == pytest.approx(fit.trained_theta + np.linalg.solve(curvature, totals(fit).gradient))


@pytest.mark.parametrize("start", [(0.3, -1.0, 2.0), (0.0, 60.0, -60.0)])
def test_each_cell_is_the_formula_in_exact_arithmetic(start):
    dataset = samples(2, 12)
    rows = every_row(fit_dataset(dataset, Settings(start=start), 0))
    scaled = (dataset.x - dataset.x.mean(axis=0)) / dataset.x.std(axis=0)
    with mpmath.workdps(300):
        for i, (x, y) in enumerate(zip(scaled.tolist(), dataset.y.tolist(), strict=True)):
            z = mpmath.fdot(start, [1, *x])
            f = 1 / (1 + mpmath.exp(-z))
            factor = f**y * (1 - f) ** (1 - y)
            expected = {"i": i + 1, "y": y, "z": z, "f": f, "residual": y - f, "factor": factor}
            expected |= {"log": mpmath.log(factor), "term": x[0], "share": (y - f) * x[0], "feature": dataset.x[i, 1]}
            for kind, value in expected.items():
                assert rows.values(Quantity(kind, 1))[i] == pytest.approx(float(value), rel=1e-11, abs=0)


def test_every_column_sorts_both_ways():
    fit = fit_dataset(samples(3, 40_000), Settings(), 2)
    for quantity in quantities(fit.problem):
        for descending in (False, True):
            values = SampleRows(fit, sorted_rows(fit, quantity, descending)).values(quantity)
            assert (np.diff(-values if descending else values) >= -1e-15).all(), quantity


def test_probabilities_that_have_rounded_still_sort_truly_and_held_out_shares_come_last():
    fit = fit_dataset(samples(4, 30), Settings(start=(0, 5000, -5000), holdout=0.2), 0)
    assert sorted_rows(fit, Quantity("f"), False).tolist() == np.argsort(fit.scores).tolist()
    for descending in (False, True):
        assert fit.problem.held_out[sorted_rows(fit, Quantity("share", 1), descending)[-6:]].all()
