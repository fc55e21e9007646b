"""A NumPy script that repeats a run: the training function, then the samples, then the lines that use them.

Names appear only through `repr`, so none can end a comment and become code.
"""

import textwrap
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from logreg_app.core.features import monomials
from logreg_app.core.fit import Fit
from logreg_app.files.atomic import replacing
from logreg_app.files.exports.script_training import INDENT, array_literal, caveats, comment, training_code
from logreg_app.files.exports.sheets import chunks, encoded, number_lines
from logreg_app.text import tr

_LEAST_PLAIN_STD = 1e-100  # below it, np.std's squares may underflow


def numpy_script(fit: Fit) -> str:
    return b"".join(_parts(fit)).decode()


def write_script(path: Path, fit: Fit) -> None:
    with replacing(path) as stream:
        stream.writelines(_parts(fit))


def _parts(fit: Fit) -> Iterator[bytes]:
    dataset, held_out = fit.dataset, fit.problem.held_out
    opening = [_heading(fit), _sigmoid(), _terms(fit), *training_code(fit), _legend(fit)]
    yield encoded("\n\n\n".join(map("\n".join, opening)) + '\nSAMPLES = """\n')
    columns = [dataset.x, dataset.y, *([] if held_out is None else [held_out])]
    for rows in chunks(len(dataset), len(dataset.features) + 2):
        yield number_lines(*(column[rows] for column in columns))
    yield encoded(
        '"""\n\n' + "\n".join([*_loading(fit), *_scaling(fit), "", *_result(fit), "", "", *_predict()]) + "\n"
    )


def _heading(fit: Fit) -> list[str]:
    lines = comment(tr("Logistic regression in NumPy, exported from Logistic Regression Lab."))
    lines += comment(tr("It trains to iteration {iteration:,} and prints θ.", iteration=fit.iteration))
    if fit.history.first:
        lines += comment(
            tr(
                "The samples or settings changed at iteration {iteration:,}, so it starts from the θ reached there.",
                iteration=fit.history.first,
            )
        )
    return [*lines, *caveats(fit), "", "import numpy as np"]


def _sigmoid() -> list[str]:
    return [
        "def sigmoid(z):",
        *comment(tr("1 / (1 + exp(−z)), in a form that cannot overflow."), 1),
        "    return np.exp(-np.logaddexp(0, -z))",
    ]


def _terms(fit: Fit) -> list[str]:
    degree, features = fit.settings.degree, len(fit.dataset.features)
    lines = ["def terms(x):", *comment(tr("A row for each sample, and a column for each θⱼ. The first is x₀ = 1."), 1)]
    if fit.settings.standardize:
        lines.append("    x = (x - mean) / std")
    if degree == 1:
        return [*lines, "    return np.column_stack([np.ones(len(x)), x])"]
    products = [
        "*".join(f"x{j + 1}" + f"**{term.count(j)}" * (term.count(j) > 1) for j in sorted(set(term)))
        for term in monomials(features, degree)[1:]
    ]
    names = ", ".join(f"x{j + 1}" for j in range(features))
    columns = textwrap.wrap(", ".join(["np.ones(len(x))", *products]) + ",", 80)
    return [
        *lines,
        f"    {names} = x.T" if features > 1 else "    x1 = x[:, 0]",
        "    return np.column_stack([",
        *(2 * INDENT + line for line in columns),
        "    ])",
    ]


def _legend(fit: Fit) -> list[str]:
    negative, positive = fit.classes
    lines = [tr("One sample a line. The columns are:")]
    lines += [f"  x{j}: {str(name)!r}" for j, name in enumerate(fit.dataset.features, 1)]
    lines.append(f"  y: {str(fit.dataset.label)!r} (1 = {positive!r}, 0 = {negative!r})")
    if fit.problem.held_out is not None:
        lines.append("  " + tr("1 if the sample is held out of training"))
    return [f"# {line}" for line in lines]


def _loading(fit: Fit) -> list[str]:
    features = len(fit.dataset.features)
    if not len(fit.dataset):
        return [f"x, y = np.empty((0, {features})), np.empty(0)"]
    lines = ['data = np.loadtxt(SAMPLES.splitlines(), delimiter=",", ndmin=2)']
    if fit.problem.held_out is not None:
        lines.append("data = data[data[:, -1] == 0]")
    return [*lines, f"x, y = data[:, :{features}], data[:, {features}]"]


def _scaling(fit: Fit) -> list[str]:
    basis = fit.problem.basis
    if not fit.settings.standardize:
        return []
    if not fit.problem.n or basis.std.min() < _LEAST_PLAIN_STD:
        return [f"mean = {array_literal(basis.mean)}", f"std = {array_literal(basis.std)}"]
    # Column by column, numpy adds in pairs as the application does; mean(axis=0) would round differently.
    lines = ["mean = np.array([column.mean() for column in x.T])", "std = np.array([column.std() for column in x.T])"]
    if constant := np.flatnonzero(basis.constant).tolist():
        lines += comment(tr("A constant feature has no spread to divide by. It becomes 0."))
        lines += [f"constant = {constant}", "mean[constant], std[constant] = x[0, constant], 1"]
    return lines


def _start(fit: Fit) -> list[str]:
    settings, size = fit.settings, fit.problem.basis.size
    if fit.history.first or isinstance(settings.start, tuple):
        return [f"start = {array_literal(fit.history.theta[0])}"]
    if settings.start == "zeros":
        return [f"start = np.zeros({size})"]
    idle = np.flatnonzero(fit.problem.idle_terms).tolist()
    return [f"start = np.random.default_rng({settings.seed}).random({size})", *[f"start[{idle}] = 0"] * bool(idle)]


def _result(fit: Fit) -> list[str]:
    lines = [*_start(fit), "theta = train(terms(x), y, start)", 'print("theta =", theta.tolist())']
    if fit.settings.standardize and fit.settings.degree == 1 and fit.theta is not None:
        lines += [
            "",
            *comment(tr("The same boundary in the data’s own units.")),
            "slopes = theta[1:] / std",
            "own_theta = np.append(theta[0] - slopes @ mean, slopes)",
            'print("own_theta =", own_theta.tolist())',
        ]
    return lines


def _predict() -> list[str]:
    return [
        "def predict(x):",
        *comment(tr("P(y = 1 | x) for each row of x, given in the data’s own units."), 1),
        "    return sigmoid(terms(np.array(x, dtype=float, ndmin=2)) @ theta)",
    ]
