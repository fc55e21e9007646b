"""One step of Newton's method, shared by the trainer and the exact fit."""

from math import ldexp
from typing import NamedTuple

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.likelihood import Objective, Point

ROUNDING = 1e-14  # of the objective, relative to its size
FLAT = 1e-15  # curvature that is lost in rounding, relative to the greatest
_MOST_HALVINGS = 1100  # enough to bring any float64 down to nothing


class NewtonStep(NamedTuple):
    point: Point  # where it lands
    direction: Floats  # the full step, −H⁻¹ g
    halvings: int
    by_gradient: bool  # a safe gradient step gained more, and was taken instead


def rounding_of(value: float) -> float:
    """A change in the objective that is too small to be real."""
    return ROUNDING * abs(value)


@np.errstate(all="ignore")
def newton_direction(point: Point) -> Floats:
    """Solves −H d = g. Where H is singular, d has no part along its flat directions."""
    assert point.curvature is not None
    eigenvalues, axes = np.linalg.eigh(point.curvature)
    curved = eigenvalues > FLAT * eigenvalues[-1]
    direction: Floats = axes[:, curved] @ (point.gradient @ axes[:, curved] / eigenvalues[curved])
    return direction if np.isfinite(direction).all() else np.zeros_like(direction)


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
    most_gain = safe_eta * float(here.gradient @ here.gradient)  # the tangent lies above the objective
    if here.value + most_gain > to_beat:
        climbed = objective.recall(here.theta + safe_eta * here.gradient)
        if climbed.value > to_beat:
            return NewtonStep(climbed, direction, enough, True)
    return NewtonStep(there, direction, enough, False)
