"""The training loop. The window, the command and the API all draw their iterations from `train`."""

from collections.abc import Generator
from math import inf

from logreg_app.core.arrays import Floats
from logreg_app.core.history import History
from logreg_app.core.likelihood import Point
from logreg_app.core.limits import MAX_ITERATIONS
from logreg_app.core.methods import RULES
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings

PATIENCE = 100_000
PATIENCE_WITHOUT_MAXIMUM = 5_000

Iteration = tuple[Point, float]  # the objective at the new θ, and log L of the held-out samples


def begin(problem: Problem, theta: Floats, iteration: int = 0) -> History:
    held_out = problem.held_out_objective
    tested = held_out.at(theta).log_likelihood if held_out else 0.0
    return History.starting(iteration, theta, problem.objective.recall(theta).log_likelihood, tested)


def train(
    problem: Problem, settings: Settings, theta: Floats, iteration: int, until: int, to_convergence: bool = False
) -> Generator[Iteration, None, None]:
    """The iterations after the given one, up to `until`. They also end if θ would leave the range of float64."""
    update = RULES[settings.method](problem, settings)
    held_out = problem.held_out_objective
    near_top = problem.lowest_converged_value if to_convergence else inf
    point = problem.objective.recall(theta, curved=settings.method == "newton")
    for done in range(iteration, min(until, MAX_ITERATIONS)):
        if point.value >= near_top and problem.converged(point.theta):
            return
        point = update(point, done)
        if not point.value > -inf:
            return
        yield point, held_out.at(point.theta).log_likelihood if held_out else 0.0


def next_pause(problem: Problem, first: int, iteration: int) -> int:
    """Where a run that does not converge pauses, counted from the last change of data or settings."""
    patience = PATIENCE if problem.optimum.kind == "maximum" else PATIENCE_WITHOUT_MAXIMUM
    return first + ((iteration - first) // patience + 1) * patience
