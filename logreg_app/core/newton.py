"""One step of Newton's method, shared by the trainer and the exact fit."""

from math import ldexp
from typing import NamedTuple

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.likelihood import Objective, Point

ROUNDING = 1e-14  # of the objective, relative to its size
FLAT = 1e-15  # curvature that is lost in rounding, relative to the greatest, or to the gradient over θ
_MOST_HALVINGS = 1100  # enough to bring any float64 down to nothing


class NewtonStep(NamedTuple):
    point: Point  # where it lands
    direction: Floats  # the full step, −H⁻¹ g
    halvings: int
    by_gradient: bool  # a safe gradient step gained more, and was taken instead


def rounding_of(value: float) -> float:
    """A change in the objective that is too small to be real."""
    return ROUNDING * abs(value)


def newton_direction(objective: Objective, theta: Floats) -> tuple[Floats, float]:
    """Solves −H d = g, and gives H's least curvature over its greatest.

    Both are remembered, since a run from 0 retraces the steps of the exact fit.
    """
    solved = objective.directions.get(theta.tobytes())
    if solved is None:
        solved = objective.directions[theta.tobytes()] = _solved(objective.recall(theta, curved=True))
    return solved


@np.errstate(all="ignore")
def _solved(point: Point) -> tuple[Floats, float]:
    """A flat direction is given the least curvature that is not lost in rounding.

    From a saturated θ the step along it is then very long, and halving finds how far to go.
    """
    if point.curvature is None:  # θ is out of range
        return np.zeros(len(point.theta)), 1.0
    eigenvalues, axes = np.linalg.eigh(point.curvature)
    least = FLAT * max(eigenvalues[-1], np.abs(point.gradient).max() / max(1.0, np.abs(point.theta).max()))
    direction: Floats = axes @ (point.gradient @ axes / np.maximum(eigenvalues, least))
    roundness = float(eigenvalues[0] / eigenvalues[-1]) if eigenvalues[-1] > 0 else 1.0
    return direction if np.isfinite(direction).all() else np.zeros_like(direction), roundness


@np.errstate(all="ignore")
def newton_step(objective: Objective, here: Point, direction: Floats, safe_eta: float) -> NewtonStep:
    floor = here.value - rounding_of(here.value)

    def halved(times: int) -> Point:
        return objective.recall(here.theta + ldexp(1.0, -times) * direction, curved=times == 0)

    # The objective is concave, so the least number of halvings can be found by bisection.
    too_few, enough = -1, 0
    while enough < _MOST_HALVINGS and not halved(enough).value >= floor:
        too_few, enough = enough, 2 * enough + 1
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if halved(middle).value >= floor else (middle, enough)
    there = halved(enough)

    to_beat = there.value + 2 * rounding_of(here.value)
    safe = here.theta + safe_eta * here.gradient
    # Every tangent lies above the objective, so one that is too low there spares a pass over the samples.
    tangents = (point.value + point.gradient @ (safe - point.theta) for point in (here, there))
    if not any(-np.inf < height <= to_beat for height in tangents):
        climbed = objective.recall(safe)
        if climbed.value > to_beat:
            return NewtonStep(climbed, direction, enough, True)
    return NewtonStep(there, direction, enough, False)
