"""The Python API beside its peers, in one run."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter
from typing import NamedTuple

import numpy as np

import logreg_app
from logreg_app.core.arrays import Floats, Ints

NEWTON_SIZES = [(20_000, 2), (20_000, 6), (200_000, 2), (200_000, 6), (1_000_000, 2), (1_000_000, 6)]
NEWTON_TARGET = 2.0
ASCENT_RUNS = [(200, 5_000, 2.0), (20_000, 300, 5.0)]  # rows, iterations, target
TURNS, TURN_SECONDS = 6, 0.25
ACCURACY = 1e-6  # what `converged` promises


class Result(NamedTuple):
    what: str
    ours: float  # seconds
    peer: float
    ratio: float  # how many times faster we are
    target: float


def samples(rows: int, features: int) -> tuple[Floats, Ints]:
    """Already standardised, which spares the peers that work and lets every solver meet the same θ."""
    random = np.random.default_rng(rows + features)
    x = random.normal(size=(rows, features)) + 0.5 * random.normal(size=(rows, 1))
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    z = 0.4 + x @ np.linspace(1.5, -0.8, features)
    return x, (random.random(rows) < 1 / (1 + np.exp(-z))).astype(np.int64)


def best_times(*calls: Callable[[], object]) -> list[float]:
    """Each call's least time. They take turns, so that a busy moment of the machine favours none.

    A turn is long enough for the threads that the one before left spinning to fall asleep.
    """
    times = [np.inf] * len(calls)
    for _ in range(TURNS):
        for k, call in enumerate(calls):
            end = perf_counter() + TURN_SECONDS
            while (start := perf_counter()) < end:
                call()
                times[k] = min(times[k], perf_counter() - start)
    return times


def our_newton(x: Floats, y: Ints) -> Floats:
    fit = logreg_app.fit(x, y, method="newton")
    assert fit.status == "converged" and not fit.diagnoses and fit.theta is not None
    return fit.theta


def scikit_learn(solver: str, x: Floats, y: Ints, tolerance: float) -> Floats:
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(C=np.inf, solver=solver, tol=tolerance, max_iter=1000).fit(x, y)
    return np.append(model.intercept_, model.coef_)


def statsmodels(x: Floats, y: Ints, tolerance: float) -> Floats:
    from statsmodels.discrete.discrete_model import Logit

    return np.asarray(Logit(y, np.column_stack([np.ones(len(x)), x])).fit(tol=tolerance, disp=False).params)


PEERS: dict[str, Callable[[Floats, Ints, float], Floats]] = {
    "scikit-learn newton-cholesky": partial(scikit_learn, "newton-cholesky"),
    "scikit-learn lbfgs": partial(scikit_learn, "lbfgs"),
    "statsmodels": statsmodels,
}


def accurate_peers(x: Floats, y: Ints) -> Iterator[tuple[str, Callable[[], Floats]]]:
    """Each peer at the loosest tolerance that gives our accuracy."""
    best = statsmodels(x, y, 1e-12)

    def accurate(theta: Floats) -> bool:
        return bool(np.abs(theta - best).max() <= ACCURACY * max(1.0, np.abs(best).max()))

    assert accurate(our_newton(x, y))
    for name, peer in PEERS.items():
        for tolerance in 10.0 ** -np.arange(2, 11):
            if accurate(peer(x, y, tolerance)):
                yield name, partial(peer, x, y, tolerance)
                break


def newton(rows: int, features: int) -> Result:
    x, y = samples(rows, features)
    peers = dict(accurate_peers(x, y))
    ours, *times = best_times(partial(our_newton, x, y), *peers.values())
    peer, name = min(zip(times, peers, strict=True))
    return Result(f"Newton fit, {rows:,} × {features}, against {name}", ours, peer, peer / ours, NEWTON_TARGET)


def ascent(rows: int, iterations: int, target: float) -> Result:
    from mlxtend.classifier import LogisticRegression

    x, y = samples(rows, 2)
    eta = 1 / rows
    ours, peer = best_times(
        lambda: logreg_app.fit(x, y, eta=eta, iterations=iterations),
        lambda: LogisticRegression(eta=eta, epochs=iterations, random_seed=0).fit(x, y),
    )
    what = f"ascent iteration, {rows:,} rows, against mlxtend"
    return Result(what, ours / iterations, peer / iterations, peer / ours, target)


def measure() -> list[Result]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the peers warn at loose tolerances
        return [*(newton(*size) for size in NEWTON_SIZES), *(ascent(*run) for run in ASCENT_RUNS)]
