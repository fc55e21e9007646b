"""The exact fit: the top of the objective, or the height that it approaches where it has no top."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.conditioning import Conditioned, condition, root_of_gram, unchanged
from logreg_app.core.likelihood import Objective, Point, sigmoid
from logreg_app.core.newton import newton_direction, newton_step
from logreg_app.core.progress import checkpoint
from logreg_app.core.separation import overlapping_rows, rules_out_separation

_USUAL_STEPS = 10  # most data has reached its maximum by then, and needs no linear program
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


class _Climb(NamedTuple):
    point: Point
    theta: Floats
    arrived: bool  # or it ran out of steps


def find_optimum(conditioned: Conditioned) -> Optimum:
    objective = conditioned.objective
    climb = _summit(conditioned, _USUAL_STEPS)
    doubtful = objective.penalty is None and not rules_out_separation(objective, climb.point)
    if doubtful and (without_top := _without_top(conditioned)):
        return without_top
    top, theta, _ = climb if climb.arrived else _summit(conditioned, _MOST_STEPS)
    assert top.curvature is not None
    eigenvalues, axes = np.linalg.eigh(top.curvature)
    spread = conditioned.outward @ axes / np.sqrt(eigenvalues) if eigenvalues[0] > 0 else None
    return Optimum("maximum", top.value, theta, spread)


def _without_top(conditioned: Conditioned) -> Optimum | None:
    overlapping = overlapping_rows(conditioned.objective.signed)
    if overlapping.all():
        return None
    if not overlapping.any():
        return Optimum("separable", 0.0)
    # The other samples can be fitted perfectly, and add 0.
    signed = conditioned.objective.signed.compress(overlapping, axis=1)
    noise = np.abs(signed).max(axis=1) < 1e-12 * np.abs(signed).max()
    signed[noise] = 0.0
    rest = condition(signed) or unchanged(Objective(signed))
    return Optimum("quasi_separable", _summit(rest, _MOST_STEPS).point.value, runaway=conditioned.outward @ rest.flat)


def _summit(conditioned: Conditioned, most_steps: int) -> _Climb:
    """Newton's method from 0. The last step is so short that it is added to θ and to the height without a check."""
    objective = conditioned.objective
    point = objective.recall(np.zeros(len(objective.signed)), curved=True)
    assert point.curvature is not None
    safe_eta = 1 / float(np.linalg.eigvalsh(point.curvature)[-1])  # nowhere does it curve more than at 0
    stalls = 0
    for _ in range(most_steps):
        checkpoint()
        plain, roundness = newton_direction(objective, point.theta)
        direction = _sharp_direction(objective, point) if roundness < _BLURRED else plain
        theta = conditioned.outward @ (point.theta + direction)
        short = np.abs(conditioned.outward @ direction).max() <= _LAST_STEP * max(1.0, np.abs(theta).max())
        if short and not (roundness < _NARROW and _on_a_ledge(objective, point, direction)):
            height = min(point.value + float(point.gradient @ direction) / 2, 0.0)
            return _Climb(point._replace(value=height), theta, True)
        step = newton_step(objective, point, direction, safe_eta)
        if direction is not plain and step.halvings:  # the plain direction is damped, and so may get further
            step = max(step, newton_step(objective, point, plain, safe_eta), key=lambda tried: tried.point.value)
        stalls += bool(step.halvings) and step.point.value - point.value <= _NO_GAIN * -point.value
        point = objective.recall(step.point.theta, curved=True)
        if stalls == _MOST_STALLS:
            break
    return _Climb(point, theta, False)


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
