"""The objective over two of the θⱼ, with the others held still."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from logreg_app.core.arrays import Flags, Floats, Ints
from logreg_app.core.fit import Fit
from logreg_app.core.likelihood import Objective, log_sigmoid
from logreg_app.core.problem import Problem
from logreg_app.core.progress import checkpoint

Pair = tuple[int, int]
SKETCH_SAMPLES = 96
_MOST_FACTORS = 1000  # each is at most 2, so their product cannot overflow
_CELLS = 1 << 15  # at a time, which stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Slice:
    """At a place p = (θₐ, θᵦ):  weight · Σ log σ(margin) − ½ Σ λ p² + tilt · p + base.  It is concave."""

    signed: Floats  # 3 × samples: the two signed terms, and what the other terms add to each margin
    l2: Floats  # for each of the two
    base: float
    tilt: Floats
    weight: float = 1.0

    @np.errstate(all="ignore")
    def heights(self, places: Floats) -> Floats:
        """places × 2 in, one height each out."""
        lifted, total = np.column_stack([places, np.ones(len(places))]), np.zeros(len(places))
        step = min(max(1, _CELLS // len(places)), _MOST_FACTORS)
        for at in range(0, self.signed.shape[1], step):
            checkpoint()
            total += _column_log_likelihoods(self.signed[:, at : at + step].T @ lifted.T)
        return np.asarray(self.weight * total - np.square(places) @ self.l2 / 2 + places @ self.tilt + self.base)

    def slopes(self, place: Floats) -> tuple[Floats, Floats]:
        """The gradient, and minus the Hessian."""
        point = Objective(self.signed).at(np.append(place, 1.0), curved=True)
        if point.curvature is None:  # θ is out of range
            return np.zeros(2), np.zeros((2, 2))
        gradient = self.weight * point.gradient[:2] - self.l2 * place + self.tilt
        return gradient, self.weight * point.curvature[:2, :2] + np.diag(self.l2)


def _column_log_likelihoods(margins: Floats) -> Floats:
    """Σ log σ(m) down each column, with one log for each: log σ(m) = min(m, 0) − log(1 + e^−|m|)."""
    sums: Floats = np.minimum(margins, 0.0).sum(axis=0) - np.log((1.0 + np.exp(-np.abs(margins))).prod(axis=0))
    faint = np.flatnonzero(sums > -1e-3)  # there, rounding 1 + e^−|m| costs digits
    if len(faint):
        sums[faint] = log_sigmoid(margins[:, faint]).sum(axis=0)
    return sums


def held_values(theta: Floats, pair: Pair) -> Floats:
    held = theta.copy()
    held[list(pair)] = 0.0
    return held


def exact_slice(problem: Problem, theta: Floats, pair: Pair) -> Slice:
    return _slice(problem.objective.signed, problem.l2, theta, pair)


def sketched_slice(fit: Fit, pair: Pair) -> Slice:
    """From a few samples that stand for all, then tilted and raised to the true height and gradient at θ."""
    problem, theta, place = fit.problem, fit.trained_theta, fit.trained_theta[list(pair)]
    rows = _few_of(problem.n)
    rough = _slice(problem.objective.signed[:, rows], problem.l2, theta, pair)
    rough = replace(rough, weight=problem.n / len(rows))
    tilted = replace(rough, tilt=fit.point.gradient[list(pair)] - rough.slopes(place)[0])
    return replace(tilted, base=tilted.base + fit.objective - float(tilted.heights(place[None])[0]))


@lru_cache(maxsize=1)
def _few_of(n: int) -> Ints:
    return np.random.default_rng(0).choice(n, min(n, SKETCH_SAMPLES), replace=False)


def _slice(signed: Floats, l2: float, theta: Floats, pair: Pair) -> Slice:
    held = held_values(theta, pair)
    penalised: Flags = np.array(pair) > 0
    base = -l2 / 2 * float(held[1:] @ held[1:])
    return Slice(np.vstack([signed[list(pair)], held @ signed]), l2 * penalised.astype(np.float64), base, np.zeros(2))
