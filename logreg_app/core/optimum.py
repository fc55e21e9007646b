"""The exact fit: the top of the objective, or the height that it approaches where it has no top."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.conditioning import Conditioned, condition, unchanged
from logreg_app.core.likelihood import Objective, Point
from logreg_app.core.newton import newton_direction, newton_step
from logreg_app.core.progress import checkpoint
from logreg_app.core.separation import overlapping_rows

_MOST_STEPS = 2000  # a faint penalty on separable samples puts margins near 700, and a step adds about 1
_LAST_STEP = 1e-6  # the error after it is about its square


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
    for _ in range(_MOST_STEPS):
        checkpoint()
        direction = newton_direction(objective, point.theta)
        theta = conditioned.outward @ (point.theta + direction)
        if np.abs(conditioned.outward @ direction).max() <= _LAST_STEP * max(1.0, np.abs(theta).max()):
            return point._replace(value=min(point.value + float(point.gradient @ direction) / 2, 0.0)), theta
        point = objective.recall(newton_step(objective, point, direction, safe_eta).point.theta, curved=True)
    return point, theta
