"""log L, its gradient and its curvature.

With s = +1 where y = 1 and s = −1 where y = 0, a sample's margin is m = s·z, and for either label

    its factor of L is σ(m),   its term of log L is −log(1 + e⁻ᵐ),   y − f = s·σ(−m).

Storing the signed terms s·x therefore removes y from the loop, and 1 − f is never formed by subtraction.
"""

from itertools import count
from math import log
from typing import NamedTuple

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.lazy import lazy
from logreg_app.core.limits import MAX_MAGNITUDE

_BLOCK = 10_000  # samples at a time: temporaries stay in the processor's cache, and BLAS's dot in one thread
_REMEMBERED = 128
_MOST_SQUARE = MAX_MAGNITUDE**2
_FEW_TERMS = 16
_MANY = 1024  # samples: from here on the arithmetic costs more than the calls to numpy
_FACTORS = 32  # in one product: so few seldom overflow
_LEAST_MEAN_LOG = 0.01  # below it, rounding 1 + odds would cost digits that log1p keeps


def sigmoid(z: Floats) -> Floats:
    """σ(z) = 1 / (1 + e⁻ᶻ), to full relative precision on both sides."""
    small = np.exp(-np.abs(z))
    return np.asarray(np.where(z >= 0, 1.0, small) / (1.0 + small))


def log_sigmoid(z: Floats) -> Floats:
    """log σ(z), finite at any z."""
    return np.asarray(np.minimum(z, 0.0) - np.log1p(np.exp(-np.abs(z))))


class Point(NamedTuple):
    """The objective at one θ."""

    theta: Floats
    log_likelihood: float
    value: float  # log L less the penalty; −∞ where θ is out of range
    gradient: Floats  # of the value
    curvature: Floats | None  # minus the Hessian of the value


class Objective:
    """log L(θ) − ½ θᵀPθ, for signed terms laid out terms × n. P is None without a penalty."""

    def __init__(self, signed: Floats, penalty: Floats | None = None) -> None:
        self.signed = signed
        self.penalty = penalty
        self._blocks = _blocks(signed)
        self._memory: dict[bytes, Point] = {}
        self.directions: dict[bytes, tuple[Floats, float]] = {}  # Newton's, at remembered points

    @lazy
    def xtx(self) -> Floats:
        return gram(self.signed)

    def scores(self, theta: Floats) -> Floats:
        """z = s·m. Row 0 of the signed terms is s, because x₀ = 1."""
        scores = np.empty(self.signed.shape[1])
        for at, block in zip(count(0, _BLOCK), self._blocks):
            np.multiply(theta @ block, block[0], out=scores[at : at + _BLOCK])
        return scores

    @np.errstate(all="ignore")
    def at(self, theta: Floats, curved: bool = False) -> Point:
        """log L = Σ log σ(m);  gradient = Σ (y − f) x;  curvature = Σ f (1 − f) x xᵀ, if asked for."""
        square = theta.dot(theta)
        if not square <= len(theta) * _MOST_SQUARE:
            return Point(theta, -np.inf, -np.inf, theta, None)
        if square:
            log_likelihood, gradient, curvature = _sums(self._blocks[0], theta, curved)
            for block in self._blocks[1:]:
                more = _sums(block, theta, curved)
                log_likelihood, gradient = log_likelihood + more[0], gradient + more[1]
                if curvature is not None and more[2] is not None:
                    curvature += more[2]
        else:  # every f is ½
            log_likelihood, gradient = 0.0 - self.signed.shape[1] * log(2), self.signed.sum(axis=1) / 2
            curvature = self.xtx / 4 if curved else None
        if self.penalty is None:
            return Point(theta, log_likelihood, log_likelihood, gradient, curvature)
        drag = self.penalty @ theta
        curvature = None if curvature is None else curvature + self.penalty
        return Point(theta, log_likelihood, log_likelihood - float(theta @ drag) / 2, gradient - drag, curvature)

    def recall(self, theta: Floats, curved: bool = False) -> Point:
        """`at`, for a θ that is likely to be asked about again."""
        point = self._memory.get(theta.tobytes())
        if point is None or (curved and point.curvature is None):
            point = self.remember(self.at(theta, curved))
        return point

    def remember(self, point: Point) -> Point:
        if len(self._memory) >= _REMEMBERED:
            self._memory.clear()
            self.directions.clear()
        self._memory[point.theta.tobytes()] = point
        return point


def _sums(signed: Floats, theta: Floats, curved: bool) -> tuple[float, Floats, Floats | None]:
    odds = np.exp(-theta @ signed)  # e⁻ᵐ, the odds against the true label
    inverse = odds + 1.0  # 1 / σ(m)
    log_likelihood = 0.0 - _sum_of_logs(odds, inverse)
    if log_likelihood > -np.inf:
        pull = odds / inverse  # |y − f|
    else:  # some e⁻ᵐ overflowed
        margins = theta @ signed
        log_likelihood, pull = float(log_sigmoid(margins).sum()), sigmoid(-margins)
    return log_likelihood, signed @ pull, _outer_sum(signed, pull / inverse) if curved else None


def _sum_of_logs(odds: Floats, inverse: Floats) -> float:
    """Σ log(1 + odds). Logs are the dearest part of a step, and log a + log b = log ab saves most of them."""
    if len(odds) >= _MANY:
        total = float(np.log(np.multiply.reduceat(inverse, np.arange(0, len(odds), _FACTORS))).sum())
        if len(odds) * _LEAST_MEAN_LOG < total < np.inf:
            return total
    return float(np.add.reduce(np.log1p(odds)))


def _outer_sum(signed: Floats, weights: Floats | None = None) -> Floats:
    """Σ weight · x xᵀ"""
    size, n = signed.shape
    if n < _MANY:
        return (signed if weights is None else signed * weights) @ signed.T
    if size > _FEW_TERMS:  # BLAS works out only half of a matrix times its own transpose
        root = signed if weights is None else signed * np.sqrt(weights)
        return root @ root.T
    # BLAS's matrix product is slow for few long rows, so each half row is a few dot products.
    total = np.empty((size, size))
    for j, row in enumerate(signed):
        total[j, j:] = total[j:, j] = np.vecdot(signed[j:], row if weights is None else row * weights)
    return total


def _blocks(signed: Floats) -> list[Floats]:
    return [signed[:, at : at + _BLOCK] for at in range(0, max(signed.shape[1], 1), _BLOCK)]


def gram(signed: Floats) -> Floats:
    """XᵀX. The signs square away."""
    return np.asarray(sum(map(_outer_sum, _blocks(signed))))
