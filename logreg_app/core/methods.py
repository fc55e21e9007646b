"""The three update rules. Each takes the objective at θ to the objective at the next θ."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from logreg_app.core.arrays import Floats, Ints, read_only
from logreg_app.core.likelihood import Objective, Point
from logreg_app.core.newton import NewtonStep, newton_direction, newton_step
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings

Update = Callable[[Point, int], Point]  # (here, its iteration) → there


def ascent(problem: Problem, settings: Settings) -> Update:
    """θ := θ + η Σ (y − f) x"""
    at, eta = problem.objective.at, problem.eta(settings)
    return lambda here, _: at(here.theta + eta * here.gradient)


def sgd(problem: Problem, settings: Settings) -> Update:
    """The same rule, summed over one batch."""
    at, eta = problem.objective.at, problem.eta(settings)
    return lambda here, iteration: at(
        here.theta + eta * batch_gradient(problem, batch_at(problem.n, settings, iteration), here.theta)
    )


def newton(problem: Problem, settings: Settings) -> Update:
    """θ := θ − H⁻¹ g, halved until the objective does not fall."""
    resting: Point | None = None

    def update(here: Point, _: int) -> Point:
        nonlocal resting
        if here is not resting:
            there = newton_step_from(problem, here.theta).point
            if not np.array_equal(there.theta, here.theta):
                return there
            resting = here
        return here

    return update


RULES: dict[str, Callable[[Problem, Settings], Update]] = {"ascent": ascent, "sgd": sgd, "newton": newton}


def batches_per_epoch(n: int, settings: Settings) -> int:
    return max(1, -(-n // settings.batch_size))


def batch_at(n: int, settings: Settings, iteration: int) -> Ints:
    """The training samples that the step from this iteration sums over. An epoch's last batch may be short."""
    epoch, batch = divmod(iteration, batches_per_epoch(n, settings))
    return _shuffle(n, settings.seed, epoch)[batch * settings.batch_size : (batch + 1) * settings.batch_size]


@lru_cache(maxsize=2)
def _shuffle(n: int, seed: int, epoch: int) -> Ints:
    return read_only(np.random.default_rng([seed, epoch]).permutation(n))


def batch_gradient(problem: Problem, rows: Ints, theta: Floats) -> Floats:
    """A batch of b rows carries b/n of the penalty."""
    whole = problem.objective
    penalty = None if whole.penalty is None else whole.penalty * (len(rows) / problem.n)
    return Objective(whole.signed.take(rows, axis=1), penalty).at(theta).gradient


@np.errstate(all="ignore")
def newton_step_from(problem: Problem, theta: Floats) -> NewtonStep:
    # Newton's direction is the same in any coordinates, so it is solved for in the round ones.
    objective, round_ = problem.objective, problem.conditioned
    already_round = round_.objective is objective
    here = objective.recall(theta, curved=already_round)
    phi = theta if already_round else round_.inward @ (problem.to_standard @ theta)
    direction, _ = newton_direction(round_.objective, phi)
    if not already_round:
        direction = np.where(problem.idle_terms, 0.0, problem.from_standard @ (round_.outward @ direction))
        if not np.isfinite(direction).all():  # float64 cannot hold this step in the data's own units
            direction = np.zeros(len(theta))
    return newton_step(objective, here, direction, problem.safe_eta)
