"""log L, its gradient and its curvature.

With s = +1 where y = 1 and s = −1 where y = 0, a sample's margin is m = s·z, and for either label

    its factor of L is σ(m),   its term of log L is −log(1 + e⁻ᵐ),   y − f = s·σ(−m).

Storing the signed terms s·x therefore removes y from the loop, and 1 − f is never formed by subtraction.
"""

from typing import NamedTuple

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.limits import MAX_MAGNITUDE

_BLOCK = 8192  # samples at a time: the temporaries stay in the processor's cache
_REMEMBERED = 128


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
        self._blocks = [signed[:, at : at + _BLOCK] for at in range(0, max(signed.shape[1], 1), _BLOCK)]
        self._memory: dict[bytes, Point] = {}

    @np.errstate(all="ignore")
    def at(self, theta: Floats, curved: bool = False) -> Point:
        """log L = Σ log σ(m);  gradient = Σ (y − f) x;  curvature = Σ f (1 − f) x xᵀ, if asked for."""
        if not theta.dot(theta) <= len(theta) * MAX_MAGNITUDE**2:
            return Point(theta, -np.inf, -np.inf, theta, None)
        log_likelihood, gradient, curvature = _sums(self._blocks[0], theta, curved)
        for block in self._blocks[1:]:
            more = _sums(block, theta, curved)
            log_likelihood, gradient = log_likelihood + more[0], gradient + more[1]
            if curvature is not None and more[2] is not None:
                curvature += more[2]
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
        self._memory[point.theta.tobytes()] = point
        return point


def _sums(signed: Floats, theta: Floats, curved: bool) -> tuple[float, Floats, Floats | None]:
    odds = np.exp(-theta @ signed)  # e⁻ᵐ, the odds against the true label
    log_likelihood = 0.0 - float(np.add.reduce(np.log1p(odds)))
    if log_likelihood > -np.inf:
        inverse = odds + 1.0  # 1 / σ(m)
        pull = odds / inverse  # |y − f|
    else:  # some e⁻ᵐ overflowed
        margins = theta @ signed
        log_likelihood, inverse, pull = float(log_sigmoid(margins).sum()), odds + 1.0, sigmoid(-margins)
    return log_likelihood, signed @ pull, (signed * (pull / inverse)) @ signed.T if curved else None


def gram(signed: Floats) -> Floats:
    """XᵀX. The signs square away."""
    total = np.zeros((len(signed), len(signed)))
    for at in range(0, signed.shape[1], _BLOCK):
        block = signed[:, at : at + _BLOCK]
        total += block.copy() @ block.T  # the copy avoids BLAS's symmetric routine, slow for few terms
    return total
