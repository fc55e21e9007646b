"""The exact fit: the top of the objective, or the height that it approaches where it has no top."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.conditioning import Conditioned, condition, root_of_gram, unchanged
from logreg_app.core.likelihood import Objective, Point, sigmoid
from logreg_app.core.newton import newton_direction, newton_step
from logreg_app.core.progress import checkpoint
from logreg_app.core.separation import overlapping_rows

_MOST_STEPS = 2000  # a faint penalty on separable samples puts margins near 700, and a step adds about 1
_MOST_STALLS = 10  # halved steps that gain nothing: float64 cannot tell the way on
_LAST_STEP = 1e-6  # the error after it is about its square
_NO_GAIN = 1e-11  # of the objective
_NARROW = 1e-6  # least over greatest curvature, below which one sample may be all that holds θ back
_BLURRED = 1e-13  # and below which few digits of the least are left


@dataclass(frozen=True, eq=False)
class Optimum:
    """Vectors are in standardised units."""

    kind: Literal["maximum", "separable", "quasi_separable"]
    ceiling: float  # the supremum of the objective
    theta: Floats | None = None
    spread: Floats | None = None  # S, where S Sᵀ is the inverse of the curvature at the maximum
    runaway: Floats | None = None  # quasi-separable: the directions along which θ runs off, as columns


def find_optimum(conditioned: Conditioned) -> Optimum:
    objective = conditioned.objective
    if objective.penalty is None:
        overlapping = overlapping_rows(objective.signed)
        if not overlapping.any():
            return Optimum("separable", 0.0)
        if not overlapping.all():
            # The other samples can be fitted perfectly, and add 0.
            signed = objective.signed.compress(overlapping, axis=1)
            noise = np.abs(signed).max(axis=1) < 1e-12 * np.abs(signed).max()
            signed[noise] = 0.0
            rest = condition(signed) or unchanged(Objective(signed))
            return Optimum("quasi_separable", _summit(rest)[0].value, runaway=conditioned.outward @ rest.flat)

    top, theta = _summit(conditioned)
    assert top.curvature is not None
    eigenvalues, axes = np.linalg.eigh(top.curvature)
    spread = conditioned.outward @ axes / np.sqrt(eigenvalues) if eigenvalues[0] > 0 else None
    return Optimum("maximum", top.value, theta, spread)


def _summit(conditioned: Conditioned) -> tuple[Point, Floats]:
    """Newton's method from 0. The last step is so short that it is added to θ and to the height without a check."""
    objective = conditioned.objective
    point = objective.recall(np.zeros(len(objective.signed)), curved=True)
    assert point.curvature is not None
    safe_eta = 1 / float(np.linalg.eigvalsh(point.curvature)[-1])  # nowhere does it curve more than at 0
    stalls = 0
    for _ in range(_MOST_STEPS):
        checkpoint()
        plain, roundness = newton_direction(objective, point.theta)
        direction = _sharp_direction(objective, point) if roundness < _BLURRED else plain
        theta = conditioned.outward @ (point.theta + direction)
        short = np.abs(conditioned.outward @ direction).max() <= _LAST_STEP * max(1.0, np.abs(theta).max())
        if short and not (roundness < _NARROW and _on_a_ledge(objective, point, direction)):
            return point._replace(value=min(point.value + float(point.gradient @ direction) / 2, 0.0)), theta
        step = newton_step(objective, point, direction, safe_eta)
        if direction is not plain and step.halvings:  # the plain direction is damped, and so may get further
            step = max(step, newton_step(objective, point, plain, safe_eta), key=lambda tried: tried.point.value)
        stalls += bool(step.halvings) and step.point.value - point.value <= _NO_GAIN * -point.value
        point = objective.recall(step.point.theta, curved=True)
        if stalls == _MOST_STALLS:
            break
    return point, theta


def _on_a_ledge(objective: Objective, point: Point, direction: Floats) -> bool:
    """A far outlier holds the steps short, long before the top, while each still adds about 1 to its own margin."""
    margins, changes = point.theta @ objective.signed, direction @ objective.signed
    return bool((np.abs(changes) > 1e-3 * np.maximum(1.0, np.abs(margins))).any())


@np.errstate(all="ignore")
def _sharp_direction(objective: Objective, point: Point) -> Floats:
    """Newton's direction from the square root of the curvature, which keeps the digits that the curvature has lost."""
    margins = point.theta @ objective.signed
    weights = np.sqrt(sigmoid(margins) * sigmoid(-margins))
    extra = np.zeros((0, len(point.theta)))
    if objective.penalty is not None:
        eigenvalues, axes = np.linalg.eigh(objective.penalty)
        extra = (axes * np.sqrt(np.maximum(eigenvalues, 0.0))).T
    _, singular, axes = np.linalg.svd(root_of_gram(objective.signed * weights, extra))
    direction: Floats = (axes @ point.gradient / np.maximum(singular, _BLURRED * singular[0]) ** 2) @ axes
    return direction if np.isfinite(direction).all() else newton_direction(objective, point.theta)[0]
