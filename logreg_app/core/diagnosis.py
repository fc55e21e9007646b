"""What is wrong, or worth knowing, about the data and the run: one sentence each, with a remedy."""

from collections.abc import Iterator

import numpy as np

from logreg_app.core.arrays import Flags, Floats
from logreg_app.core.dataset import Dataset
from logreg_app.core.digits import brief
from logreg_app.core.history import History
from logreg_app.core.notice import Diagnosis, Remedy
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings
from logreg_app.core.training import PATIENCE
from logreg_app.text import msg

_MANY_STEPS = 100
_FAR_BELOW = 20  # times smaller than the automatic η
_STRETCHED = 30  # times worse conditioned than the standardised features
_PENALISE = Remedy(msg("Add an L2 penalty"), {"l2": 1.0})


def missing_class(dataset: Dataset) -> Diagnosis:
    if not len(dataset):
        return Diagnosis("one_class", msg("Click on the canvas to add the first sample."))
    present, absent = dataset.classes[::-1] if dataset.positives else dataset.classes
    return Diagnosis(
        "one_class",
        msg(
            "Every sample is of one class, “{present}”: training needs a sample of the other class too.",
            present=present,
        ),
        Remedy(msg("Add “{absent}” samples", absent=absent), action="addClass0" if dataset.positives else "addClass1"),
    )


def own_units_inexact(degree: int) -> Diagnosis:
    return Diagnosis(
        "own_units_inexact",
        msg("Float64 cannot hold θ accurately in the data’s own units, so only the trained θ is given."),
        Remedy(msg("Lower the degree"), {"degree": degree - 1}) if degree > 1 else None,
    )


def of_data(problem: Problem) -> Iterator[Diagnosis]:
    """What holds at any θ."""
    features = problem.dataset.features
    names = np.array(problem.basis.names(features), dtype=object)
    optimum = problem.optimum
    live = ~problem.basis.constant_terms
    live[0] = False
    if optimum.kind == "separable":
        yield Diagnosis(
            "separable",
            msg(
                "A boundary separates the classes, so log L creeps toward 0 while θ for {terms} grows without end: "
                "there is no best θ.",
                terms=tuple(names[live]),
            ),
            _PENALISE,
        )
    if optimum.runaway is not None:
        involved = _involved(optimum.runaway) & live
        yield Diagnosis(
            "quasi_separable",
            msg(
                "A boundary separates the classes but for samples lying right on it, so θ for {terms} grows without "
                "end: there is no best θ.",
                terms=tuple(names[involved if involved.any() else live]),
            ),
            _PENALISE,
        )

    constant = tuple(np.flatnonzero(problem.basis.constant).tolist())
    if constant:
        yield Diagnosis(
            "constant_feature",
            msg(
                "Every sample has the same value of {names}, which therefore says nothing about the class.",
                names=tuple(features[j] for j in constant),
            ),
            _leave_out(problem, constant),
        )
    collinear = _involved(problem.conditioned.flat) & live
    if collinear.any():
        last = int(np.flatnonzero(collinear)[-1])
        yield Diagnosis(
            "collinear",
            msg(
                "The terms {terms} are collinear: one follows from the others, so θ is not unique and has no "
                "standard errors.",
                terms=tuple(names[collinear]),
            ),
            _leave_out(problem, (last - 1,)) if last <= len(features) else _PENALISE,
        )


def of_run(problem: Problem, settings: Settings, history: History, iteration: int, stuck: bool) -> Iterator[Diagnosis]:
    """What holds the run back, judged on its iterations so far. It is `stuck` if the next θ would overflow."""
    steps = iteration - history.first
    eta, automatic = problem.eta(settings), problem.automatic_eta(settings)
    rate = brief(eta, 12)  # as its field shows it
    use_automatic = Remedy(msg("Use η = {eta}", eta=brief(automatic)), {"eta": None})
    fall = history.first_fall(problem.l2) if settings.method == "ascent" and eta > automatic else None
    fell = fall is not None and fall <= iteration
    if stuck:
        text = msg("η = {eta} is too large: θ grew until the next step would overflow, so the run stopped.", eta=rate)
        yield Diagnosis("rate_too_large", text, use_automatic)
    elif fell:
        text = msg(
            "η = {eta} is too large: the step to iteration {iteration:,} overshot, and {what} fell.",
            eta=rate,
            iteration=fall,
            what=msg("the objective") if problem.l2 else "log L",
        )
        yield Diagnosis("rate_too_large", text, use_automatic)
    if (steps < _MANY_STEPS and not fell) or problem.converged(history.theta[steps]):
        return

    first_gap, gap = (problem.optimum.ceiling - history.objective_at(k, problem.l2) for k in (history.first, iteration))
    far = gap > max(0.05 * first_gap, 1e-3)
    exhausted = steps >= PATIENCE and problem.optimum.kind == "maximum" and settings.method != "sgd"
    if (far or fell or exhausted) and _stretched(problem):
        yield Diagnosis(
            "unscaled",
            msg(
                "The features’ scales or offsets differ so much that no one η suits them all, which holds the run back."
            ),
            Remedy(msg("Standardise"), {"standardize": True, "eta": None}),
        )
    elif (far or exhausted) and eta * _FAR_BELOW <= automatic:
        text = msg("η = {eta} is too small: after {steps:,} steps θ is still far from the top.", eta=rate, steps=steps)
        yield Diagnosis("rate_too_small", text, use_automatic)
    elif exhausted and settings.method == "ascent" and not fell:
        yield Diagnosis(
            "slow",
            msg(
                "A maximum exists, but the hill is a long ridge, and {steps:,} steps have not reached it.", steps=steps
            ),
            Remedy(msg("Use Newton’s method"), {"method": "newton"}),
        )


def _involved(directions: Floats) -> Flags:
    """The terms that some of these directions (columns) move."""
    size = np.abs(directions)
    return np.asarray((size > 1e-7 * size.max(axis=0, initial=0.0)).any(axis=1))


def _leave_out(problem: Problem, columns: tuple[int, ...]) -> Remedy | None:
    features = problem.dataset.features
    if len(columns) == len(features):
        return None
    return Remedy(msg("Leave out {names}", names=tuple(features[j] for j in columns)), drop_features=columns)


def _stretched(problem: Problem) -> bool:
    if problem.standardized:
        return False
    live = ~problem.basis.constant_terms
    raw, standard = (np.linalg.eigvalsh(xtx[np.ix_(live, live)]) for xtx in (problem.xtx, problem.standard_xtx))
    least = int(np.argmax(standard > 1e-12 * standard[-1]))  # collinear directions are flat in any units
    return bool(raw[-1] / _STRETCHED > raw[least] * (standard[-1] / standard[least]))
