"""The numbers of the Chain rule and Why log tabs, against mpmath and plain loops."""

import math

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logreg_app.core.chain_rule import Chain, Slope, shares
from logreg_app.core.dataset import Dataset
from logreg_app.core.fit import fit_dataset
from logreg_app.core.peak import profile
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings
from logreg_app.core.why_log import FiveLines, Underflow, as_written
from logreg_app.core.wide import Wide, probability_text, significant
from logreg_app.core.worked_step import worked_step

ENOUGH = 1300  # digits, for 1 − v at any z below


def plain_problem(x, y):
    return Problem(Dataset.of(np.reshape(x, (len(y), -1)), y), Settings(standardize=False))


@st.composite
def cases(draw, scales=(0, 0.01, 1, 30, 500)):
    random = np.random.default_rng(draw(st.integers(0, 10_000)))
    n = draw(st.integers(1, 8))
    problem = plain_problem(random.uniform(-2, 2, (n, 2)), random.random(n) < 0.5)
    return problem, random.uniform(-1, 1, 3) * draw(st.sampled_from(scales)), draw(st.integers(0, 2))


def rows(problem):
    data = problem.training
    return [([1.0, *x], int(y)) for x, y in zip(data.x.tolist(), data.y, strict=True)]


def true_log_likelihood(problem, theta):
    return -mp.fsum(mp.log1p(mp.exp((1 - 2 * y) * mp.fdot(theta, x))) for x, y in rows(problem))


def real(wide):
    return mp.mpf(wide.value) if wide.held else wide.sign * mp.exp(wide.log)


def read(text):
    return mp.mpf(text.replace("−", "-"))


def close(ours, truth, tolerance=1e-11):
    return abs(ours - truth) <= tolerance * abs(truth)


@given(cases())
def test_the_three_factors_are_the_derivatives_and_multiply_to_the_residual_times_x(case):
    problem, theta, j = case
    chain, (x, y) = Chain.of(problem, theta, 0, j), rows(problem)[0]
    with mp.workdps(ENOUGH):
        v = 1 / (1 + mp.exp(-mp.fdot(theta.tolist(), x)))
        assert close(real(chain.v), v) and close(real(chain.rest), 1 - v)
        assert close(real(chain.u), y * mp.log(v) + (1 - y) * mp.log(1 - v))
        assert close(real(chain.du_dv), y / v - (1 - y) / (1 - v))
        assert close(real(chain.dv_dz), v * (1 - v))
        assert close(real(chain.dv_dtheta), v * (1 - v) * x[j])
        assert close(real(chain.du_dv) * real(chain.dv_dz) * chain.x, (y - v) * x[j])
        assert close(real(chain.du_dtheta), (y - v) * x[j])


@given(cases())
def test_a_calculator_gets_the_shown_product_from_the_shown_factors(case):
    problem, theta, j = case
    chain = Chain.of(problem, theta, 0, j)
    product = mp.fprod(read(factor.text()) for factor in (chain.du_dv, chain.dv_dz, Wide.of(chain.x)))
    shown = read(chain.du_dtheta.text(4))
    assert abs(product - shown) <= 1.6 * mp.mpf(10) ** (mp.floor(mp.log10(abs(shown))) - 3)


@given(cases(scales=(0, 0.01, 1, 10)))
def test_the_sum_and_the_nudge_both_give_the_slope_of_log_l(case):
    problem, theta, j = case
    slope = Slope.of(problem, theta, j)
    with mp.workdps(60):
        truth = float(mp.diff(lambda t: true_log_likelihood(problem, [*theta[:j], t, *theta[j + 1 :]]), theta[j]))
    assert slope.total == pytest.approx(truth, abs=1e-12 * slope.size)
    assert shares(problem, theta, j).sum() == pytest.approx(truth, abs=1e-12 * slope.size)
    above, below = (read(significant(value, slope.digits)) for value in (slope.above, slope.below))
    assert float(above - below) / (2 * slope.h) == pytest.approx(slope.measured, rel=1e-5, abs=1e-11)
    assert slope.measured == pytest.approx(truth, abs=1e-5 * slope.size + 1e-10)


@pytest.mark.parametrize("options", [{}, {"l2": 3.0}, {"holdout": 0.3}, {"degree": 6}])
def test_the_sum_is_the_one_in_the_update(options):
    random = np.random.default_rng(0)
    fit = fit_dataset(Dataset.of(random.normal(size=(40, 2)), random.random(40) < 0.5), Settings(**options), 3)
    totals = [Slope.of(fit.problem, fit.trained_theta, j).total for j in range(len(fit.trained_theta))]
    assert totals == pytest.approx(worked_step(fit).total, rel=1e-12)


def test_a_nudge_lost_in_rounding_is_not_called_agreement():
    assert not Slope.of(plain_problem([1, 2], [0, 1]), np.array([0, 1e20]), 1).agrees


@settings(max_examples=25)
@given(cases())
def test_the_five_lines_agree_in_mpmath_and_float64_is_judged_against_them(case):
    problem, theta, _ = case
    ours = FiveLines.of(problem, theta)
    with mp.workdps(ENOUGH):
        z = np.array([mp.fdot(theta.tolist(), x) for x, _ in rows(problem)])
        y = np.array([y for _, y in rows(problem)], dtype=object)
        lines = as_written(z, y, np.frompyfunc(mp.exp, 1, 1), np.frompyfunc(mp.log, 1, 1))
        truth = true_log_likelihood(problem, theta.tolist())
        assert len(lines) == 5 and all(close(line, truth, 1e-100) for line in lines)
        assert close(real(ours.truth), truth)
        for line in ours.lines:
            assert (line.fate == "right") == (line.value is not None and close(line.value, truth, 1e-10))


@pytest.mark.parametrize(
    ("x", "y", "fates"),
    [
        ([1, -2], [1, 1], ["right"] * 5),
        ([0] * 1100, [1] * 1100, ["underflow", "right", "right", "right", "right"]),
        ([1] * 3000, [1] * 3000, ["underflow", "right", "right", "right", "right"]),
        ([30, 0], [0, 0], ["right", "right", "right", "inexact", "inexact"]),
        ([40, 0], [0, 0], ["right", "right", "right", "log_of_zero", "log_of_zero"]),
        ([40, 0], [1, 0], ["right", "right", "right", "undefined", "undefined"]),
        ([800, 0], [1, 0], ["right", "right", "undefined", "undefined", "undefined"]),
    ],
)
def test_each_line_fails_in_its_own_way(x, y, fates):
    assert [line.fate for line in FiveLines.of(plain_problem(x, y), np.array([0.0, 1.0])).lines] == fates


def test_at_theta_zero_the_products_are_zero_from_1075_and_150():
    problem = plain_problem([1, 2, 3], [0, 1, 1])
    before, after = (Underflow.of(problem, np.zeros(2), n) for n in (1074, 1075))
    assert (before.float64.fate, before.float64.product) == ("fading", 5e-324)
    assert [(each.fate, each.since) for each in (after.float64, after.float32)] == [("zero", 1075), ("zero", 150)]
    assert close(read(after.likelihood.text()), mp.mpf(2) ** -1075, 1e-4)


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_factors_above_a_half_stick_as_they_do_in_a_plain_loop(kind):
    z, n = [0.5, 1.0, 2.0], 5000
    result = Underflow.of(plain_problem(z, [1, 1, 1]), np.array([0.0, 1.0]), n)
    product, total, since = kind(1), kind(0), 0
    for k in range(n):
        factor = 1 / (1 + math.exp(-z[k % 3]))
        since = since if product * kind(factor) == product else k + 1
        product, total = product * kind(factor), total + kind(math.log(factor))
    running = getattr(result, kind.__name__)
    assert (running.fate, running.since, running.product) == ("stuck", since, product)
    assert running.total == pytest.approx(float(total), rel=1e-12)
    assert result.powers[-1] < running.powers[-1] - 100


@settings(max_examples=60)
@given(cases())
def test_the_peak_is_where_the_true_slope_changes_sign(case):
    problem, theta, j = case
    found = profile(problem, theta, j)

    def slope(t):
        at = [*theta[:j], t, *theta[j + 1 :]]
        return mp.fsum((2 * y - 1) * x[j] / (1 + mp.exp((2 * y - 1) * mp.fdot(at, x))) for x, y in rows(problem))

    assert found.height == pytest.approx(float(true_log_likelihood(problem, theta.tolist())), rel=1e-10)
    assert found.thetas[0] < theta[j] < found.thetas[-1]
    if found.peak is None:
        assert all(mp.sign(slope(t)) == found.trend for t in (-1e6, 0, 1e6))
    else:
        reach = 1e-7 * max(1, abs(found.peak))
        with mp.workdps(400):
            assert slope(found.peak - reach) >= 0 >= slope(found.peak + reach)
        assert found.thetas[0] < found.peak < found.thetas[-1]


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (Wide.of(0), "0"),
        (Wide.of(500), "500"),
        (Wide.of(0.25), "0.25"),
        (Wide.of(-0.250001), "−0.25000"),
        (Wide.of(1.23456e-7), "1.2346e−7"),
        (Wide.of(5e-324), "4.9407e−324"),
        (Wide.sigmoid(1000), "1.0000"),
        (Wide.exp(-1000), "5.0760e−435"),
        (Wide.exp(1000, -1), "−1.9701e434"),
        (Wide.exp(-400 * math.log(10) - 1e-9), "1.0000e−400"),
        (Wide.exp(-1e20), "e−4.343e19"),
    ],
)
def test_numbers_of_any_size_are_written_truthfully(number, text):
    assert number.text() == text


@pytest.mark.parametrize(("z", "text"), [(0, "0.5"), (7, "0.99908895"), (40, "1 − 4.2484e−18"), (-40, "4.2484e−18")])
def test_a_probability_near_one_keeps_the_digits_that_matter(z, text):
    assert probability_text(Wide.sigmoid(z), Wide.sigmoid(-z)) == text
