import math

import highspy
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from logreg_app import fit
from logreg_app.core.separation import rules_out_separation
from tests.core.oracles import overlapping, problem_of, with_ones

seeds = st.integers(0, 10**6)
# Whole numbers and powers of two, so that a sample built to lie on the boundary does so in float64.
offsets, scales = st.sampled_from([0, 2000, 1e9]), st.sampled_from([2.0**-20, 1, 2.0**20])


def split_grid(seed, n, features, reach, curved=False):
    """Samples with many ties, on either side of a boundary through the origin."""
    x = np.random.default_rng(seed).integers(-reach, reach + 1, (n, features)).astype(float)
    side = x[:, 0] ** 2 - reach * x[:, 1] if curved else x @ np.arange(1, features + 1)
    x, y = x[side != 0], side[side != 0] > 0
    assume(y.any() and not y.all())
    return x, y


@settings(max_examples=60)
@given(seeds, st.sampled_from([12, 300, 3000]), st.sampled_from([3, 1000]), offsets, scales, st.data())
def test_separable_until_both_classes_share_a_point_of_the_boundary(seed, n, reach, offset, scale, data):
    features, degree = data.draw(st.sampled_from([(1, 1), (2, 1), (6, 1), (2, 2), (3, 2), (2, 4), (2, 6)]))
    x, y = split_grid(seed, n, features, reach, curved=degree > 1)
    optimum = problem_of((x + offset) * scale, y, degree=degree).optimum
    assert (optimum.kind, optimum.ceiling) == ("separable", 0)

    x, y = np.vstack([x, np.zeros((3, features))]), [*y, 0, 1, 1]
    optimum = problem_of((x + offset) * scale, y, degree=degree).optimum
    assert optimum.kind == "quasi_separable"
    assert optimum.ceiling == pytest.approx(math.log(1 / 3 * (2 / 3) ** 2))


@settings(max_examples=30)
@given(seeds, st.sampled_from([12, 3000]), st.integers(1, 4), st.sampled_from([1, 2.0**-16]), offsets, scales)
def test_the_least_overlap_gives_a_maximum(seed, n, features, overlap, offset, scale):
    x, y = split_grid(seed, n, features, 50)
    # Points that span the boundary, each with a sample just on its wrong side in either direction.
    spanning = np.eye(features) - np.outer(np.arange(1, features + 1), np.eye(features)[0])
    across = np.eye(features)[0] * overlap
    x, y = np.vstack([x, spanning + across, spanning - across]), [*y, *[0] * features, *[1] * features]
    assert fit((x + offset) * scale, y, method="newton").status == "converged"


@pytest.mark.parametrize(("gap", "kind"), [(1e-7, "separable"), (0, "quasi_separable"), (-1e-7, "maximum")])
@pytest.mark.parametrize("degree", [1, 2])
def test_a_few_samples_decide_among_many(gap, kind, degree):
    x = np.random.default_rng(0).uniform(-2, 2, 100_000)
    x = x[np.abs(np.abs(x) - 1) > 1e-4]
    y = x > 1 if degree == 1 else np.abs(x) > 1
    edges = [1 + gap, 1 - gap, -1 - gap, -1 + gap][: 2 * degree]
    x, y = np.insert(x, 54_321, edges), np.insert(y, 54_321, [True, False] * degree)
    assert problem_of(x[:, None], y, degree=degree).optimum.kind == kind


def kind_by_one_large_program(rows, y):
    """Maximise Σ t, with 0 ≤ t ≤ 1 and each margin at least t: t is 1 for just the samples that can be fitted."""
    n, size = rows.shape
    constraints = np.hstack([-rows * np.where(y, 1, -1)[:, None], np.eye(n)])
    best = linprog([0] * size + [-1] * n, constraints, np.zeros(n), bounds=[(None, None)] * size + [(0, 1)] * n)
    return {0: "maximum", n: "separable"}.get(round(-best.fun), "quasi_separable")


@settings(max_examples=80)
@given(seeds, st.integers(2, 16), st.integers(1, 3), st.booleans())
def test_small_grids_agree_with_another_program(seed, n, features, standardize):
    random = np.random.default_rng(seed)
    x, y = random.integers(0, 3, (n, features)), [0, 1, *random.integers(0, 2, n - 2)]
    assert problem_of(x, y, standardize=standardize).optimum.kind == kind_by_one_large_program(with_ones(x), y)


@settings(max_examples=80)
@given(seeds, st.integers(2, 16), st.integers(1, 3), st.sampled_from([0, 0.1, 1, 30]))
def test_no_theta_rules_out_a_separation_that_exists(seed, n, features, reach):
    random = np.random.default_rng(seed)
    x, y = random.integers(0, 3, (n, features)), [0, 1, *random.integers(0, 2, n - 2)]
    assume(kind_by_one_large_program(with_ones(x), y) != "maximum")
    objective = problem_of(x, y).objective
    for theta in (
        *reach * random.normal(size=(5, features + 1)),
        *fit(x, y, method="newton", iterations=40).history.theta,
    ):
        assert not rules_out_separation(objective, objective.at(theta, curved=True))


def test_ordinary_samples_need_no_program(monkeypatch):
    monkeypatch.delattr(highspy, "Highs")
    assert fit(*overlapping(), method="newton").status == "converged"


def test_quasi_separation_has_the_ceiling_of_the_other_samples_and_names_its_term():
    x, y = overlapping()
    rare = np.arange(60) >= 54
    result = fit(np.column_stack([x, rare]), y | rare, method="newton", iterations=60)
    ceiling = fit(x[~rare], y[~rare], method="newton").log_likelihood
    assert result.problem.optimum.ceiling == pytest.approx(ceiling) == result.log_likelihood
    assert (result.status, result.standard_errors) == ("no_maximum", None)
    assert [(d.code, d.text.values["terms"]) for d in result.diagnoses] == [("quasi_separable", ("x3",))]


@pytest.mark.parametrize("l2", [1, 1e-12, 1e-280])
def test_any_penalty_gives_separable_samples_a_maximum(l2):
    result = fit([-1, 1], [0, 1], method="newton", l2=l2)
    slope = result.theta[1]
    assert result.status == "converged" and not result.diagnoses
    assert 2 / (1 + math.exp(slope)) / (l2 * slope) == pytest.approx(1, rel=1e-3)


def test_the_callers_own_use_of_highs_changes_nothing():
    theirs = highspy.Highs()
    theirs.resetGlobalScheduler(True)
    theirs.setOptionValue("output_flag", False)
    theirs.setOptionValue("threads", 2)
    theirs.addVars(1, np.zeros(1), np.ones(1))
    try:
        assert theirs.run() == highspy.HighsStatus.kOk
        assert fit([1, 2, 3, 4], [0, 0, 1, 1], iterations=1).status == "no_maximum"
    finally:
        theirs.resetGlobalScheduler(True)


def test_far_outliers_do_not_pass_a_ledge_off_as_the_maximum():
    random = np.random.default_rng(2)
    x = np.exp(2 * random.normal(size=120))
    result = fit(x, x + 2 * random.logistic(size=120) > 2, method="newton", degree=5, iterations=200)
    assert result.problem.optimum.kind == "maximum"
    assert result.history.log_likelihood.max() <= result.problem.optimum.ceiling + 1e-5
