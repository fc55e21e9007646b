import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose

from logreg_app.core.likelihood import Objective, gram, log_sigmoid, sigmoid
from tests.core.oracles import overlapping, problem_of, standardized

EXTREME_Z = [0.0, 1e-300, 1e-9, 1.0, 18.0, 36.0, 37.5, 40.0, 500.0, 700.0, 709.9, 746.0, 1e5, 1e90]


def true_log_sigmoid(z):
    return -mpmath.log1p(mpmath.exp(-mpmath.mpf(z)))


@pytest.mark.parametrize("z", [*EXTREME_Z, *(-z for z in EXTREME_Z)])
def test_one_sample_is_exact_at_any_z(z):
    with mpmath.workdps(50):
        log_f = float(true_log_sigmoid(z))
        f, rest = (float(mpmath.exp(true_log_sigmoid(signed))) for signed in (z, -z))
    point = Objective(np.ones((1, 1))).at(np.array([z]), curved=True)
    got = [point.log_likelihood, log_sigmoid(np.array(z)), sigmoid(np.array(z)), *point.gradient, *point.curvature[0]]
    assert_allclose(got, [log_f, log_f, f, rest, f * rest], rtol=1e-14, atol=1e-307)


@pytest.mark.parametrize(
    ("centre", "spread"), [(0, 1), (4.5, 0.3), (5, 0.1), (20, 1), (60, 5), (-30, 1), (0, 400), (-800, 1)]
)
def test_a_long_sum_keeps_its_digits(centre, spread):
    values = np.random.default_rng(1).normal(centre, spread, 101)
    counts = np.random.default_rng(2).integers(150, 300, 101)
    margins = np.random.default_rng(3).permutation(np.repeat(values, counts))
    with mpmath.workdps(50):
        true = float(sum(int(count) * true_log_sigmoid(m) for m, count in zip(values, counts, strict=True)))
    assert_allclose(Objective(margins[None]).at(np.ones(1)).log_likelihood, true, rtol=3e-15)


@pytest.mark.parametrize("scale", [0.0, 0.3])
@pytest.mark.parametrize(
    ("n", "features", "degree", "l2"), [(9, 1, 1, 0), (40, 2, 3, 2.5), (12_345, 4, 1, 0), (1500, 18, 1, 1)]
)
def test_derivatives_match_finite_differences(n, features, degree, l2, scale):
    objective = problem_of(*overlapping(n, features), degree=degree, l2=l2).objective
    theta = scale * np.random.default_rng(0).normal(size=len(objective.signed))
    pairs = [(objective.at(theta + h), objective.at(theta - h)) for h in 1e-5 * np.eye(len(theta))]
    point = objective.at(theta, curved=True)
    assert_allclose(point.gradient, [(up.value - down.value) / 2e-5 for up, down in pairs], rtol=1e-6, atol=1e-8 * n)
    slopes = [(down.gradient - up.gradient) / 2e-5 for up, down in pairs]
    assert_allclose(point.curvature, slopes, rtol=1e-6, atol=1e-8 * n)
    assert point.value == pytest.approx(point.log_likelihood - l2 / 2 * np.sum(theta[1:] ** 2))
    assert objective.at(theta).value == point.value


def test_gram_is_xtx():
    x, y = overlapping(23_456, 3)
    assert_allclose(gram(problem_of(x, y).objective.signed), standardized(x).T @ standardized(x), atol=1e-8)


def test_terms_come_by_total_degree():
    basis = problem_of([[2.0, 3.0], [1.0, 1.0]], [0, 1], degree=3, standardize=False).basis
    assert basis.names("ab") == ["1", "a", "b", "a²", "a·b", "b²", "a³", "a²·b", "a·b²", "b³"]
    assert basis.terms(np.array([[2.0, 3.0]]))[:, 0].tolist() == [1, 2, 3, 4, 6, 9, 8, 12, 18, 27]


def test_theta_in_other_units_is_the_same_function():
    x, y = overlapping()
    old, new = problem_of(x, y, degree=4).basis, problem_of(2 * x + 1, y, degree=4).basis
    theta = np.random.default_rng(0).normal(size=old.size)
    assert_allclose(new.scores(old.change_to(new) @ theta, x), old.scores(theta, x), atol=1e-10)
