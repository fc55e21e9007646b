import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from logreg_app import fit
from logreg_app.core.examples import GENERATED
from logreg_app.core.fit import Fit
from logreg_app.core.methods import batch_at, newton_step_from
from logreg_app.core.training import train
from tests.core.oracles import (
    overlapping,
    plain_log_likelihood,
    plain_step,
    problem_of,
    separable,
    standardized,
    with_ones,
)


@pytest.mark.parametrize("l2", [0.0, 3.0])
@pytest.mark.parametrize("standardize", [True, False])
def test_ascent_is_the_plain_loop(standardize, l2):
    x, y = overlapping(25)
    x = x * [2, 0.5] + 1
    rows, theta = standardized(x) if standardize else with_ones(x), [0.5, -1.0, 0.25]
    history = fit(x, y, eta=0.01, iterations=60, standardize=standardize, l2=l2, start=theta).history
    for iteration in range(61):
        assert_allclose(history.theta[iteration], theta, atol=1e-13)
        assert history.log_likelihood[iteration] == pytest.approx(plain_log_likelihood(rows, y, theta), rel=1e-12)
        theta = plain_step(rows, y, theta, 0.01, l2)


@settings(max_examples=60)
@given(
    seed=st.integers(0, 10**6),
    n=st.sampled_from([2, 3, 10, 200, 3000]),
    degree=st.integers(1, 4),
    l2=st.sampled_from([0, 0.01, 1e4]),
    standardize=st.booleans(),
    scale=st.sampled_from([1e-4, 1, 1e4]),
    reach=st.sampled_from([0, 1, 300]),
)
def test_the_safe_rate_never_lowers_the_objective(seed, n, degree, l2, standardize, scale, reach):
    x, y = overlapping(n, 2, seed)
    start = reach * np.random.default_rng(seed).normal(size=math.comb(2 + degree, 2))
    result = fit(scale * x**3, y, iterations=25, degree=degree, l2=l2, standardize=standardize, start=start)
    values = result.history.objective(l2)
    assert (np.diff(values) >= -1e-13 * np.abs(values[:-1])).all()


@pytest.mark.parametrize(("n", "l2"), [(7, 0), (60, 0), (60, 40), (5000, 0)])
def test_the_automatic_rate_is_the_bound_rounded_down_to_one_digit(n, l2):
    x, y = overlapping(n)
    bound = 1 / (np.linalg.norm(standardized(x), 2) ** 2 / 4 + l2)
    unit = 10.0 ** math.floor(math.log10(bound))
    assert fit(x, y, l2=l2, iterations=0).eta == pytest.approx(math.floor(bound / unit) * unit, rel=1e-15)


def test_an_exact_bound_is_not_rounded_down_further():
    assert fit(*overlapping(20, 1), iterations=0).eta == 0.2


@pytest.mark.parametrize(("batch_size", "l2"), [(1, 0.0), (4, 5.0), (50, 5.0)])
def test_sgd_sums_over_seeded_batches_with_their_share_of_the_penalty(batch_size, l2):
    x, y = overlapping(10)
    theta, path = [0.0] * 3, []
    for epoch in range(3):
        order = np.random.default_rng([7, epoch]).permutation(10)
        for batch in np.split(order, range(batch_size, 10, batch_size)):
            theta = plain_step(standardized(x)[batch], y[batch], theta, 0.1, l2 * len(batch) / 10)
            path.append(theta)
    result = fit(x, y, method="sgd", eta=0.1, batch_size=batch_size, l2=l2, seed=7, iterations=len(path))
    assert_allclose(result.history.theta[1:], path, atol=1e-14)
    assert result.epoch == 3
    assert result.log_likelihood == pytest.approx(plain_log_likelihood(standardized(x), y, theta))


@pytest.mark.parametrize("method", ["ascent", "sgd", "newton"])
def test_a_run_replays_exactly_from_any_iteration(method):
    run = fit(*overlapping(), method=method, batch_size=7, seed=3, iterations=30, l2=0.5)
    for first in (17, 2, 9):
        again = train(problem_of(*overlapping(), l2=0.5), run.settings, run.history.theta[first], first, 30)
        assert_array_equal([point.theta for point, _ in again], run.history.theta[first + 1 :])
        back = Fit(run.problem, run.settings, run.history, first)
        assert_array_equal(back.next_point.theta, run.history.theta[first + 1])


def test_each_epoch_is_a_fresh_shuffle_of_every_sample():
    chosen = fit(*overlapping(), method="sgd", batch_size=7, iterations=0).settings
    first, second = (np.concatenate([batch_at(60, chosen, k) for k in range(at, at + 9)]) for at in (0, 9))
    assert sorted(first) == sorted(second) == list(range(60))
    assert first.tolist() != second.tolist()


@pytest.mark.parametrize("n", [20, 500, 20_000])
def test_sgd_makes_visible_progress_at_any_n(n):
    result = fit(*overlapping(n), method="sgd", iterations=200)
    first, top = result.history.log_likelihood[0], result.problem.optimum.ceiling
    assert top - result.history.log_likelihood[100:].max() < 0.3 * (top - first)


def test_a_newton_step_solves_the_hessian():
    x, y = overlapping()
    rows, theta, penalty = standardized(x), np.array([0.1, 0.3, -0.2]), np.diag([0, 2.0, 2.0])
    f = 1 / (1 + np.exp(-rows @ theta))
    step = np.linalg.solve((rows.T * f * (1 - f)) @ rows + penalty, (y - f) @ rows - penalty @ theta)
    assert_allclose(fit(x, y, method="newton", l2=2, start=theta, iterations=1).trained_theta, theta + step)


def test_newton_halves_no_more_than_it_must():
    problem, theta = problem_of(*overlapping()), np.array([0.0, 4.0, 4.0])
    step, here = newton_step_from(problem, theta), problem.objective.at(theta).value
    assert step.halvings > 0 and not step.by_gradient
    assert_array_equal(step.point.theta, theta + step.direction / 2**step.halvings)
    assert problem.objective.at(theta + step.direction / 2 ** (step.halvings - 1)).value < here <= step.point.value


def test_newton_takes_the_gradient_step_where_that_gains_more():
    problem = problem_of(*overlapping())
    starts = np.random.default_rng(0).normal(0, 4, (60, 3))
    steps = [newton_step_from(problem, theta) for theta in starts]
    assert any(step.by_gradient for step in steps)
    for theta, step in zip(starts, steps, strict=True):
        safe = problem.objective.at(theta + problem.safe_eta * problem.objective.at(theta).gradient)
        assert step.point.value >= safe.value
        assert step.by_gradient == np.array_equal(step.point.theta, safe.theta)


@pytest.mark.parametrize("l2", [0, 0.5])
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("start", [(0, 500, -500), (800, 0, 0), (0, 3, 3), (-30, 30, 30), (1e6, -1e6, 1e6)])
def test_newton_reaches_the_maximum_from_a_saturated_start(start, standardize, l2):
    clouds = GENERATED["clouds"].dataset()
    options = {"method": "newton", "standardize": standardize, "l2": l2}
    result = fit(clouds.x, clouds.y, start=start, **options)
    assert result.status == "converged" and result.iteration < (40 if max(start) < 1e6 else 1000)
    assert_allclose(result.theta, fit(clouds.x, clouds.y, **options).theta, rtol=1e-4)
    assert (np.diff(result.history.objective(l2)) > -1e-12).all()


def test_runs_end_as_promised():
    assert fit(*overlapping(), method="newton", iterations=50).iteration == 50
    endless = fit(*separable())
    assert (endless.iteration, endless.status) == (5000, "no_maximum")
    assert endless.log_likelihood > endless.history.log_likelihood[-2]


def test_a_random_start_is_seeded_and_a_constant_feature_stays_at_zero():
    x, y = overlapping()
    result = fit(np.column_stack([x, np.full(60, 0.1)]), y, start="random", seed=5)
    assert result.history.theta[0].tolist() == [*np.random.default_rng(5).random(3), 0]
    assert not result.history.theta[:, 3].any() and result.theta[3] == 0
    assert_allclose(result.theta[:3], fit(x, y).theta, atol=1e-5)
