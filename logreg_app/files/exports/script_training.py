"""The script's `train` function, as lines of code. It has only the parts that the run uses."""

import textwrap

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.conditioning import COLLINEAR, is_round
from logreg_app.core.fit import Fit
from logreg_app.core.limits import MAX_MAGNITUDE
from logreg_app.core.methods import batches_per_epoch
from logreg_app.core.newton import FLAT, ROUNDING
from logreg_app.text import tr

INDENT = "    "
_SATURATED = 37  # the z from which f rounds to 1


def comment(text: str, depth: int = 0) -> list[str]:
    return [f"{depth * INDENT}# {text}"]


def array_literal(values: Floats, depth: int = 0) -> str:
    if values.ndim == 1 and len(values) <= 4:
        return f"np.array({values.tolist()})"
    rows = values.tolist()
    lines = textwrap.wrap(str(rows)[1:-1] + ",", 90) if values.ndim == 1 else [f"{row}," for row in rows]
    return "\n".join(["np.array([", *((depth + 1) * INDENT + line for line in lines), depth * INDENT + "])"])


def training_code(fit: Fit) -> list[list[str]]:
    """The lines of each function."""
    if fit.settings.method == "newton":
        return [_objective(fit), _train(fit, _newton(fit))]
    return [_train(fit, _sgd(fit) if fit.settings.method == "sgd" else _ascent(fit))]


def caveats(fit: Fit) -> list[str]:
    """Where the last digits of one step decide the next, no other program can be sure to retrace the run."""
    if fit.eta > fit.problem.automatic_eta(fit.settings):
        return comment(tr("η is above the safe rate. If steps overshoot, rounding can send θ along another path."))
    if fit.settings.method == "newton" and (fit.status == "no_maximum" or _began_saturated(fit)):
        return comment(tr("While f is all but 0 or 1, rounding can send Newton’s steps along another path."))
    return []


def _began_saturated(fit: Fit) -> bool:
    return bool(np.abs(fit.history.theta[0] @ fit.problem.objective.signed).max(initial=0.0) > _SATURATED)


def _train(fit: Fit, body: list[str]) -> list[str]:
    penalty = [f"    l2 = {_strengths(fit)}"] if fit.problem.l2 else []
    return ["def train(X, y, theta):", f"    eta = {fit.eta!r}", *penalty, *body, "    return theta"]


def _strengths(fit: Fit) -> str:
    strengths = f"np.array([0] + [{fit.problem.l2!r}] * {fit.problem.basis.size - 1})"
    return f"{strengths}  # {tr('λ for each θⱼ: θ₀ is not penalised')}"


def _loop(fit: Fit) -> str:
    first = f"{fit.history.first}, " if fit.history.first else ""
    return f"    for iteration in range({first}{fit.iteration}):"


def _ascent(fit: Fit) -> list[str]:
    return [
        _loop(fit),
        "        f = sigmoid(X @ theta)",
        *comment(tr("The gradient of log L is Σ (y − f) x, a sum over all samples."), 2),
        "        gradient = (y - f) @ X" + " - l2 * theta" * bool(fit.problem.l2),
        "        theta = theta + eta * gradient",
    ]


def _sgd(fit: Fit) -> list[str]:
    settings = fit.settings
    batches = batches_per_epoch(fit.problem.n, settings)
    mid_epoch = f" or iteration == {fit.history.first}" if fit.history.first % batches else ""
    return [
        f"    batch_size, batches_per_epoch = {settings.batch_size}, {batches}",
        _loop(fit),
        "        epoch, batch = divmod(iteration, batches_per_epoch)",
        f"        if batch == 0{mid_epoch}:",
        f"            order = np.random.default_rng([{settings.seed}, epoch]).permutation(len(y))",
        "        rows = order[batch * batch_size : (batch + 1) * batch_size]",
        "        f = sigmoid(X[rows] @ theta)",
        *comment(tr("Σ (y − f) x, over this batch alone."), 2),
        "        gradient = (y[rows] - f) @ X[rows]" + " - len(rows) / len(y) * l2 * theta" * bool(fit.problem.l2),
        "        theta = theta + eta * gradient",
    ]


def _objective(fit: Fit) -> list[str]:
    penalised = bool(fit.problem.l2)
    return [
        f"def objective(X, y, theta{', l2' * penalised}):",
        "    z = X @ theta",
        "    log_likelihood = -np.sum(y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z))",
        "    return log_likelihood" + " - l2 @ theta**2 / 2" * penalised,
    ]


def _newton(fit: Fit) -> list[str]:
    penalised = bool(fit.problem.l2)
    axes = _round_axes(fit)

    def objective(theta: str) -> str:
        return f"objective(X, y, {theta}{', l2' * penalised})"

    if axes:
        curvature = "(R.T * f * rest) @ R" + " + (axes.T * l2) @ axes" * penalised
        slope, back = "((y * rest - (1 - y) * f) @ R" + " - (l2 * theta) @ axes" * penalised + ")", "axes @ "
    else:
        curvature, slope, back = "(X.T * f * rest) @ X" + " + np.diag(l2)" * penalised, "gradient", ""
    return [
        *axes,
        _loop(fit),
        f"        height = {objective('theta')}",
        "        f, rest = sigmoid(X @ theta), sigmoid(-X @ theta)  # rest = 1 − f",
        *comment(tr("Σ (y − f) x, written so that it stays exact where f rounds to 1."), 2),
        "        gradient = (y * rest - (1 - y) * f) @ X" + " - l2 * theta" * penalised,
        f"        curvature = {curvature}  # −H",
        "        values, vectors = np.linalg.eigh(curvature)",
        "",
        *comment(tr("Solve −H · step = gradient. A flat direction gets a tiny curvature, so H has an inverse."), 2),
        f"        slope = {slope}",
        f"        least = {FLAT!r} * max(values[-1], np.abs(slope).max() / max(1, np.abs(theta).max()))",
        f"        step = {back}vectors @ (slope @ vectors / np.maximum(values, least)) if least else 0 * theta",
        "",
        *comment(tr("Halve the step until the objective does not fall."), 2),
        f"        rounding = {ROUNDING!r} * abs(height)",
        f"        while {objective('theta + step')} < height - rounding:",
        "            step = step / 2",
        "",
        *comment(tr("Far from the top, a safe gradient step may gain more."), 2),
        f"        if {objective('theta + eta * gradient')} > {objective('theta + step')} + 2 * rounding:",
        "            step = eta * gradient",
        "        theta = theta + step",
    ]


def _round_axes(fit: Fit) -> list[str]:
    """Where the terms are nearly collinear, or far apart in scale, the coordinates that the step is solved in."""
    problem = fit.problem
    if not problem.trainable or is_round(problem.xtx, problem.objective.penalty):
        return []
    lines = comment(tr("In θ’s own coordinates the hill is a thin ridge. Along these axes it is round."), 1)
    if problem.standardized:
        lines += [
            "    A = np.vstack([X, np.diag(np.sqrt(l2))])" if problem.l2 else "    A = X",
            "    lengths = np.where(A.any(axis=0), np.linalg.norm(A, axis=0), 1)",
            "    _, spreads, rotation = np.linalg.svd(A / lengths, full_matrices=False)",
            f"    kept = spreads > {COLLINEAR!r} * spreads[0]",
            "    axes = (rotation[kept] / lengths).T / spreads[kept] * np.sqrt(len(y))",
        ]
    else:
        with np.errstate(all="ignore"):
            axes = problem.from_standard @ problem.conditioned.outward
        if not np.abs(axes).max() <= MAX_MAGNITUDE:  # then every step was a gradient step
            axes = np.zeros((len(axes), 1))
        lines.append(f"    axes = {array_literal(axes, 1)}")
    return [*lines, "    R = X @ axes"]
