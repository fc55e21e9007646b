import math
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from logreg_app import InputError, fit
from logreg_app.files.exports import latex_formula, numpy_script
from logreg_app.files.parameters import parameters_json
from tests.core.oracles import needs_rlimits, overlapping, run_with_memory_cap

X, Y = overlapping()


def test_the_result_has_what_is_promised():
    result = fit(X.tolist(), Y.tolist())
    assert (result.status, result.diagnoses, len(result.history)) == ("converged", (), result.iteration + 1)
    f = 1 / (1 + np.exp(-result.theta[0] - X @ result.theta[1:]))
    assert_allclose(result.predict_proba(X), f)
    assert_allclose(result.predict_proba(X[0]), f[:1])
    assert result.log_likelihood == pytest.approx(np.log(np.where(Y, f, 1 - f)).sum())
    assert "converged" in repr(result)


def test_the_callers_arrays_stay_the_callers():
    x, y = np.asfortranarray(X), Y.astype(bool)
    result = fit(x, y)
    x[:], y[:] = 0, False
    assert_array_equal(result.dataset.x, X)
    assert_array_equal(result.dataset.y, Y)


def test_a_data_frame_gives_its_names_and_is_matched_by_them():
    frame = pd.DataFrame(X, columns=["width", "height"])
    result = fit(frame, pd.Series(np.where(Y, "cat", "dog")), positive="cat")
    assert (result.terms, result.classes) == (["1", "width", "height"], ("dog", "cat"))
    assert_allclose(result.predict_proba(frame[["height", "width"]]), fit(X, Y).predict_proba(X))


def test_f_at_the_threshold_is_class_one():
    assert fit(X, Y, iterations=0).predict(X).all()


def test_importing_the_package_imports_no_qt():
    code = "import sys, logreg_app; logreg_app.fit([1, 2, 3], [0, 1, 0]); assert 'PySide6' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("x", "y", "options", "cause"),
    [
        ([], [], {}, "no labels"),
        ([1, 2], [1, 1], {}, "one class"),
        ([1, 2, 3], [0, 1, 2], {}, "3 classes"),
        ([1, 2, 3], [0, 1], {}, "3 rows"),
        ([1, math.nan], [0, 1], {}, "Sample 2"),
        ([1, None], [0, 1], {}, "Sample 2"),
        (np.ma.array([1, 2], mask=[0, 1]), [0, 1], {}, "Sample 2"),
        ([1, 2, 3], np.ma.array([0, 1, 1], mask=[0, 0, 1]), {}, "sample 3"),
        ([1, 1e101], [0, 1], {}, "limit"),
        ([1, 10**400], [0, 1], {}, "numbers"),
        ([1, 2j], [0, 1], {}, "numbers"),
        (["a", "b"], [0, 1], {}, "numbers"),
        ([[1, 2], [3]], [0, 1], {}, "numbers"),
        ([1, 2], [[0, 1], [1]], {}, "label"),
        (np.zeros((2, 2, 2)), [0, 1], {}, "a row for each"),
        (X * 1e20, Y, {"degree": 6, "standardize": False}, "Standardise"),
        (X * 1e-200, Y, {"degree": 2, "l2": 1, "standardize": False}, "Standardise"),
        ([1e-90, 1e90, 2e-90, 1e90], [0, 0, 1, 1], {"degree": 6, "holdout": 0.5, "seed": 2}, "held-out"),
        *((X, Y, {"eta": eta}, "eta") for eta in (0, -1, math.nan, math.inf, "1")),
        *((X, Y, {"iterations": count}, "iterations") for count in (-1, 2.5, 1_000_001)),
        *((X, Y, {"start": start}, "start") for start in ("ones", 5, [1, 2], [0, 0, math.nan], [[0, 0, 0]])),
        *((X, Y, {"method": method}, "method") for method in ("lbfgs", ["sgd"])),
        *((X, Y, {"l2": l2}, "l2") for l2 in (-1, 10**400, None)),
        (X, Y, {"degree": 7}, "degree"),
        (X, Y, {"batch_size": 0}, "batch"),
        (X, Y, {"seed": -1}, "seed"),
        (X, Y, {"holdout": 1}, "hold-out"),
        (X, Y, {"threshold": 2}, "threshold"),
    ],
)
def test_a_refusal_names_its_cause(x, y, options, cause):
    with pytest.raises(InputError, match=cause):
        fit(x, y, **options)


@settings(max_examples=200)
@given(st.integers(0, 10**9))
def test_odd_input_gives_a_result_or_a_refusal_and_no_warning(seed):
    random = np.random.default_rng(seed)

    def pick(*choices):
        return choices[random.integers(len(choices))]

    n, features, degree = pick(2, 3, 12, 40), pick(1, 2, 3), pick(1, 1, 2, 3, 6)
    shared = random.normal(size=n)
    shapes = (shared, shared, random.integers(0, 2, n), np.ones(n), 10 ** random.uniform(-100, 0, n))
    scales, offsets = (1, 1, 1e-6, 1e30, 1e-200, 1e-320, 1e97), (0, 0, 0, 1e9, 1e99)
    x = np.column_stack([pick(*shapes) * pick(*scales) + pick(*offsets) for _ in range(features)])
    start = random.normal(size=math.comb(features + degree, degree)) * pick(1e-200, 500, 1e99)
    try:
        result = fit(
            x,
            [0, 1, *pick(random.random(n) < 0.5, shared > 0)[2:]],
            method=pick("ascent", "sgd", "newton"),
            eta=pick(None, 1e30, 1e-300),
            iterations=pick(0, 3, 20),
            standardize=pick(True, True, False),
            degree=degree,
            l2=pick(0, 0, 1, 1e30, 1e-30),
            start=pick(None, "random", start),
            holdout=pick(0, 0, 0.5),
        )
    except InputError as error:
        assert "limit" in str(error)
        return
    # Once there is a result, nothing about it may fail.
    assert parameters_json(result) and latex_formula(result) and compile(numpy_script(result), "script", "exec")
    assert np.isfinite(result.predict_proba(x)).all() and np.isfinite(result.history.held_out).all()
    best = result.problem.best_theta
    assert result.problem.optimum.ceiling <= 0 and (best is None or np.isfinite(best).all())


@needs_rlimits
def test_each_limit_is_refused_before_the_memory_is_spent():
    refusals = run_with_memory_cap("""
for rows, features, options in [
    (2_000_001, 20, {}),
    (1_000_000, 100, {}),
    (1_000_000, 50, {}),
    (500_000, 4, {"degree": 5}),
    (1_900_000, 2, {"degree": 6}),
    (10, 99, {"iterations": 1_000_001}),
]:
    try:
        logreg_app.fit(np.broadcast_to(np.int8(1), (rows, features)), np.arange(rows) % 2 == 0, **options)
    except logreg_app.InputError as error:
        print(error)
""")
    limits = ["2,000,000", "100 terms", "50,000,000", "100 terms", "50,000,000", "1,000,000"]
    assert all(f"limit of {limit}" in refusal for limit, refusal in zip(limits, refusals, strict=True))


def test_a_sample_with_a_missing_value_is_given_no_class():
    result = fit([1, 2, 3, 4], [0, 1, 0, 1])
    with pytest.raises(InputError, match="Sample 2 has a missing"):
        result.predict([1, np.nan])
