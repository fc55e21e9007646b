"""What a lesson's page waits for: conditions on things that the window shows."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import inf

import numpy as np

from logreg_app.core.likelihood import sigmoid
from logreg_app.core.settings import METHODS
from logreg_app.state.snapshot import Phase, Snapshot

Observed = Mapping[str, object]  # what the tab in front reports of itself
DIAGNOSES = (
    "separable",
    "quasi_separable",
    "rate_too_large",
    "rate_too_small",
    "slow",
    "unscaled",
    "collinear",
    "constant_feature",
    "one_class",
)
TAB_PAGES = {
    "why_log": ("product", "underflow", "less_work", "same_peak", "five_lines"),
    "chain_rule": ("diagram", "sigmoid", "cancel", "sum"),
    "evaluate": ("confusion", "roc", "coefficients"),
}


@dataclass(frozen=True)
class Reading:
    """`read` gives None while there is nothing to read, and a tuple where several words hold at once."""

    read: Callable[[Snapshot, Observed], object]
    kind: type = float
    words: tuple[str, ...] = ()
    tabs: tuple[str, ...] = ()  # it can be read only with one of these in front


@dataclass(frozen=True)
class Between:
    least: float = -inf
    most: float = inf


Wanted = Between | bool | str
Goal = Mapping[str, Wanted]


def _number(read: Callable[[Snapshot], object]) -> Reading:
    return Reading(lambda snapshot, _: read(snapshot))


def _flag(read: Callable[[Snapshot], object]) -> Reading:
    return Reading(lambda snapshot, _: read(snapshot), bool)


def _word(read: Callable[[Snapshot], object], *words: str) -> Reading:
    return Reading(lambda snapshot, _: read(snapshot), str, words)


def _selected(read: Callable[[float, bool], float]) -> Reading:
    """From the selected sample's f and y."""

    def of(snapshot: Snapshot) -> float | None:
        fit, row = snapshot.fit, snapshot.selected_row
        return None if row is None else read(float(sigmoid(fit.scores[[row]])[0]), bool(fit.dataset.y[row]))

    return _number(of)


def _held_out(snapshot: Snapshot) -> float | None:
    fit = snapshot.fit
    total = fit.held_out_log_likelihood
    return None if total is None else total / (len(fit.dataset) - fit.problem.n)


READINGS = {
    "iteration": _number(lambda now: now.fit.iteration),
    "log_likelihood": _number(lambda now: now.fit.log_likelihood),
    "held_out_per_sample": _number(_held_out),
    "misclassified": _number(lambda now: np.count_nonzero(now.fit.predicted != now.fit.dataset.y)),
    "samples": _number(lambda now: len(now.fit.dataset)),
    "largest_theta": _number(lambda now: np.abs(now.fit.trained_theta).max()),
    "selected": _number(lambda now: None if now.selected_row is None else now.selected_row + 1),
    "selected_y": _selected(lambda _, y: y),
    "selected_f": _selected(lambda f, _: f),
    "selected_pull": _selected(lambda f, y: abs(y - f)),
    "eta": _number(lambda now: now.fit.eta),
    "l2": _number(lambda now: now.fit.settings.l2),
    "degree": _number(lambda now: now.fit.settings.degree),
    "holdout": _number(lambda now: now.fit.settings.holdout),
    "threshold": _number(lambda now: now.fit.threshold),
    "kept_runs": _number(lambda now: len(now.kept)),
    "standardize": _flag(lambda now: now.fit.settings.standardize),
    "has_maximum": _flag(lambda now: now.optimum and now.optimum.kind == "maximum"),
    "method": _word(lambda now: now.fit.settings.method, *METHODS),
    "status": _word(lambda now: now.optimum and now.fit.status, "converged", "no_maximum", "not_converged"),
    "diagnosis": _word(lambda now: tuple(found.code for found in now.diagnoses), *DIAGNOSES),
    "phase": _word(
        lambda now: None if now.focus.phase is None else now.focus.phase.name.lower(),
        *(phase.name.lower() for phase in Phase),
    ),
    "tab_page": Reading(
        lambda _, seen: seen.get("page"), str, TAB_PAGES["why_log"] + TAB_PAGES["chain_rule"], ("why_log", "chain_rule")
    ),
    "repeat_n": Reading(lambda _, seen: seen.get("repeat_n"), tabs=("why_log",)),
    "lines_revealed": Reading(lambda _, seen: seen.get("lines_revealed"), tabs=("why_log",)),
    "minus_eta": Reading(lambda _, seen: seen.get("minus_eta"), bool, tabs=("update",)),
}


def reading(name: str) -> Reading | None:
    if not (match := re.fullmatch(r"theta_(\d\d?)", name)):
        return READINGS.get(name)
    j = int(match[1])
    return _number(lambda now: now.fit.trained_theta[j] if j < len(now.fit.trained_theta) else None)


def is_met(goal: Goal, snapshot: Snapshot, observed: Observed) -> bool:
    """All its conditions at once."""
    return all(_holds(reading(name), wanted, snapshot, observed) for name, wanted in goal.items())


def _holds(source: Reading | None, wanted: Wanted, snapshot: Snapshot, observed: Observed) -> bool:
    value = source and source.read(snapshot, observed)
    if isinstance(wanted, Between):
        return isinstance(value, int | float | np.number) and wanted.least <= float(value) <= wanted.most
    return wanted in value if isinstance(value, tuple) else value == wanted
