"""Runs made to be compared."""

from dataclasses import replace

from logreg_app.core.fit import Fit, fit_dataset
from logreg_app.state.run import Run, Segment

RATE_FACTORS = (0.1, 1, 10)
_LEAST_ITERATIONS = 50


def runs_at_three_rates(fit: Fit) -> list[Run]:
    """η/10, η and 10η from the same start, each for as many iterations as the run on screen has had."""
    runs = []
    for factor in RATE_FACTORS:
        settings = replace(fit.settings, eta=float(f"{fit.eta * factor:.12g}"))
        result = fit_dataset(fit.dataset, settings, max(fit.iteration, _LEAST_ITERATIONS))
        runs.append(Run((Segment(fit.dataset, settings, result.problem.basis, result.history),)))
    return runs
