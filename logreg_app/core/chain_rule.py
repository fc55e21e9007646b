"""One sample's way from θⱼ to its term of log L and back, and the sum of all such ways."""

from dataclasses import dataclass
from math import floor, log10

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.likelihood import Objective, sigmoid
from logreg_app.core.problem import Problem
from logreg_app.core.wide import Wide, log_of_product

_NUDGE = 2e-3  # the most by which the finite difference moves any z
_AGREEMENT = 1e-4


@dataclass(frozen=True)
class Chain:
    """θⱼ → z → v → u for one sample, where v = f_θ(x) and u is its term of log L."""

    theta: float
    x: float  # xⱼ, which is also ∂z/∂θⱼ
    y: int
    z: float
    v: Wide
    rest: Wide  # 1 − v, never formed by subtraction
    u: Wide
    others: float  # what the other terms add to z

    @classmethod
    def of(cls, problem: Problem, theta: Floats, sample: int, j: int) -> "Chain":
        signed = problem.objective.signed[:, sample]
        sign, margin = float(signed[0]), float(theta @ signed)
        z, x = sign * margin + 0.0, sign * float(signed[j]) + 0.0
        u, others = log_of_product(np.array([margin])), sign * float(np.delete(theta * signed, j).sum())
        return cls(float(theta[j]), x, int(sign > 0), z, Wide.sigmoid(z), Wide.sigmoid(-z), u, others)

    @property
    def factor(self) -> Wide:
        """vʸ (1 − v)¹⁻ʸ, its factor of L."""
        return self.v if self.y else self.rest

    @property
    def du_dv(self) -> Wide:
        """y/v − (1 − y)/(1 − v), of which the label leaves one part."""
        return self.factor.inverse() * Wide.of(2 * self.y - 1)

    @property
    def dv_dz(self) -> Wide:
        return self.v * self.rest

    @property
    def dv_dtheta(self) -> Wide:
        return self.dv_dz * Wide.of(self.x)

    @property
    def residual(self) -> Wide:
        """y − v"""
        return self.rest if self.y else self.v * Wide.of(-1)

    @property
    def du_dtheta(self) -> Wide:
        return self.residual * Wide.of(self.x)

    @property
    def rounded_to(self) -> int | None:
        """0 or 1, where float64 cannot tell v from it."""
        return int(self.v.value) if self.v.value in (0.0, 1.0) else None


def shares(problem: Problem, theta: Floats, j: int, samples: slice = slice(None)) -> Floats:
    """(y − v) xⱼ for those training samples."""
    signed = problem.objective.signed[:, samples]
    return np.asarray(sigmoid(-(theta @ signed)) * signed[j])


@dataclass(frozen=True)
class Slope:
    """∂ log L / ∂θⱼ twice over: by the chain rule, and by nudging θⱼ up and down by h. No penalty is in it."""

    total: float
    h: float
    above: float  # log L at θⱼ + h
    below: float
    size: float  # Σ |share|, the scale on which the two are compared

    @classmethod
    def of(cls, problem: Problem, theta: Floats, j: int) -> "Slope":
        signed = problem.objective.signed
        at = Objective(signed).at
        reach = float(np.abs(signed[j]).max(initial=0.0)) or 1.0
        h = float(f"1e{min(floor(log10(_NUDGE) - log10(reach)), 90)}")
        nudge = np.where(np.arange(len(theta)) == j, h, 0.0)
        above, below = at(theta + nudge).log_likelihood, at(theta - nudge).log_likelihood
        return cls(float(at(theta).gradient[j]), h, above, below, float(np.abs(shares(problem, theta, j)).sum()))

    @property
    def measured(self) -> float:
        return (self.above - self.below) / (2 * self.h)

    @property
    def gap(self) -> float:
        return abs(self.measured - self.total)

    @property
    def agrees(self) -> bool:
        """False where float64 rounds much of the nudge away."""
        return self.gap <= _AGREEMENT * self.size

    @property
    def digits(self) -> int:
        """How many digits of the two log L a calculator needs, since the leading ones cancel."""
        rise, size = abs(self.above - self.below), max(abs(self.above), abs(self.below))
        return min(17, 7 + floor(log10(size)) - floor(log10(rise))) if rise else 7
