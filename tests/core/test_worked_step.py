from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logreg_app import fit
from logreg_app.core.digits import brief, exact, shown, typed
from logreg_app.core.worked_step import WorkedStep, worked_step

sized = st.builds(lambda digits, power: digits * 10.0**power, st.floats(-10, 10), st.integers(-30, 30))
ordinary = st.floats(-20, 20)


def number(text):
    return Decimal(text.replace("−", "-"))


@settings(max_examples=600)
@given(
    sized | ordinary, st.floats(1e-12, 1e3) | st.sampled_from([0.02, 1e-9, 1.0]), sized | ordinary, st.none() | ordinary
)
def test_the_shown_result_follows_from_the_shown_operands(old, rate, total, drag):
    new = old + rate * (total - (drag or 0))
    step = WorkedStep(
        np.array([old]), rate, np.array([total]), None if drag is None else np.array([drag]), np.array([new])
    )
    line = step.line(0)
    a, b, c, d, e = (Fraction(number(text)) for text in (line.old, line.rate, line.total, line.drag or "0", line.new))
    unit = Fraction(10) ** number(line.new).as_tuple().exponent
    assert abs(a + b * (c - d) - e) <= unit
    assert abs(e - Fraction(new)) <= unit / 2
    assert float(b) == rate
    if abs(new - old) > 1e-12 * max(abs(old), abs(rate * total), abs(rate * (drag or 0))):
        assert a != e, "the step is visible"


@settings(max_examples=40)
@given(
    st.integers(0, 999), st.sampled_from(["ascent", "sgd", "newton"]), st.sampled_from([0.0, 0.7]), st.integers(0, 4)
)
def test_the_worked_step_is_the_one_that_the_trainer_takes(seed, method, l2, done):
    x = np.random.default_rng(seed).normal(size=(14, 2))
    options = {"method": method, "l2": l2, "batch_size": 3, "seed": seed, "start": "random"}
    step = worked_step(fit(x, np.arange(14) % 2, iterations=done, **options))
    taken = fit(x, np.arange(14) % 2, iterations=done + 1, **options).trained_theta
    assert np.array_equal(step.new, taken)
    assert step.old + step.rate * (step.total - (0 if step.drag is None else step.drag)) == pytest.approx(
        taken, abs=1e-13
    )


@pytest.mark.parametrize(
    ("value", "text"), [(-8.89771, "−8.8977"), (-0.0, "0.0000"), (0.000123456, "0.000123"), (-3e-200, "−3.000e−200")]
)
def test_a_small_number_is_never_shown_as_zero(value, text):
    assert shown(value) == text


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_what_is_shown_can_be_typed_back(value):
    assert typed(exact(value)) == typed(brief(value, 17)) == value
