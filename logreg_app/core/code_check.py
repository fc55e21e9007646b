"""Check my code: where a student's θ per iteration leaves the trainer's, and which mistake would explain it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.dataset import Dataset
from logreg_app.core.diagnosis import missing_class
from logreg_app.core.errors import InputError
from logreg_app.core.features import Basis
from logreg_app.core.fit import Fit, fit_dataset
from logreg_app.core.history import History
from logreg_app.core.limits import MAX_MAGNITUDE
from logreg_app.core.mistakes import Imitator, Mistake, Slip, Slips
from logreg_app.core.problem import Problem
from logreg_app.core.progress import checkpoint
from logreg_app.core.settings import Settings
from logreg_app.text import msg

_SINGLE_PRECISION = 1.2e-7  # their code may work in float32
_CONFIRMING_STEPS = 8


@dataclass(frozen=True, eq=False)
class Trace:
    theta: Floats  # iterations × terms; the last row may hold NaN or ∞
    units: Floats  # the worth of each number's last printed digit


@dataclass(frozen=True, eq=False)
class Finding:
    ours: Fit  # the trainer, from their start and for as many iterations
    theirs: History  # as far as it stays in range
    basis: Basis  # the units of their θ
    own_start: bool  # they did not start where the settings do
    last: int  # their last iteration
    departure: int | None = None
    expected: Floats | None = None  # θ at the departure
    found: Floats | None = None
    mistakes: tuple[Mistake, ...] = ()
    eta: float | None = None  # another η that explains their steps


def check_code(dataset: Dataset, settings: Settings, trace: Trace) -> Finding:
    problem = Problem(dataset, settings)
    if not problem.trainable:
        raise InputError(missing_class(dataset).text)
    imitator, start = Imitator(problem, settings), problem.start(settings)
    steps = _Steps(imitator, *_from_iteration_zero(imitator, start, trace))
    if len(steps.theta) < 2 or not np.abs(steps.theta[0]).max() <= MAX_MAGNITUDE:
        raise InputError(msg("Give θ at the start and after at least one update, one iteration to a line."))
    own_start = not np.array_equal(steps.theta[0], start)
    last = len(steps.theta) - 1
    ours = fit_dataset(
        dataset, replace(settings, start=tuple(steps.theta[0].tolist())) if own_start else settings, last
    )

    span = steps.first_bad_step() or steps.first_drift(ours)
    slips = span and steps.explanation(*span)
    basis = problem.basis.own if slips and Slip.RAW in slips else problem.basis
    theirs = _history(problem if basis is problem.basis else _unscaled(dataset, settings) or problem, steps.theta)
    finding = Finding(ours, theirs, basis, own_start, last)
    if span is None:
        return finding
    return replace(
        finding,
        departure=span[1],
        expected=steps.walk(imitator, steps.theta[span[0]], (), *span),
        found=steps.theta[span[1]],
        mistakes=tuple(slip.mistake for slip in slips or ()),
        eta=None if slips else steps.other_rate(*span),
    )


def _unscaled(dataset: Dataset, settings: Settings) -> Problem | None:
    try:
        return Problem(dataset, replace(settings, standardize=False))
    except InputError:
        return None


def _from_iteration_zero(imitator: Imitator, start: Floats, trace: Trace) -> tuple[Floats, Floats]:
    """Many programs print θ only after each update. The start is then put before their rows."""
    theta, units = trace.theta.copy(), trace.units.copy()
    if np.all(np.abs(theta[0] - start) <= units[0] / 2 + _SINGLE_PRECISION * np.abs(start)):
        theta[0], units[0] = start, 0.0
        return theta, units
    longer = _Steps(imitator, np.vstack([start, theta]), np.vstack([np.zeros(len(start)), units]))
    if longer.follows((), 0, 1) or longer.explanation(0, 1) or longer.other_rate(0, 1):
        return longer.theta, longer.units
    return theta, units


def _history(problem: Problem, theta: Floats) -> History:
    values, tested = [], []
    for done, row in enumerate(theta):
        checkpoint(done / len(theta))
        if not np.abs(row).max() <= MAX_MAGNITUDE:
            break
        values.append(problem.objective.at(row).log_likelihood)
        tested.append(problem.held_out_objective.at(row).log_likelihood if problem.held_out_objective else 0.0)
    return History(0, theta[: len(values)], np.array(values), np.array(tested))


@dataclass(frozen=True, eq=False)
class _Steps:
    """Each step is judged from their own θ before it, so that rounding never builds up."""

    imitator: Imitator
    theta: Floats
    units: Floats

    @staticmethod
    def walk(imitator: Imitator, theta: Floats, slips: Slips, begin: int, end: int) -> Floats:
        for iteration in range(begin, end):
            checkpoint()
            theta = imitator.next_theta(theta, slips, iteration)
        return theta

    @np.errstate(all="ignore")
    def follows(self, slips: Slips, begin: int, end: int, imitator: Imitator | None = None) -> bool:
        """Whether those slips lead from one row to another, within what printing has rounded away."""
        imitator, before, after = imitator or self.imitator, self.theta[begin], self.theta[end]
        expected = self.walk(imitator, before, slips, begin, end)
        miss, size = np.abs(after - expected), max(np.abs(before).max(), np.abs(after).max())
        room = self.units[end] / 2 + (20 + end - begin) * _SINGLE_PRECISION * size + 1e-15
        if not np.isfinite(miss).all():
            return False
        for nudge in np.diag(self.units[begin] / 2 + _SINGLE_PRECISION * np.abs(before)):
            if np.all(miss <= room):
                return True
            room = room + 1.5 * np.abs(self.walk(imitator, before + nudge, slips, begin, end) - expected)
        return bool(np.all(miss <= room))

    def first_bad_step(self) -> tuple[int, int] | None:
        return next(((k - 1, k) for k in range(1, len(self.theta)) if not self.follows((), k - 1, k)), None)

    def first_drift(self, ours: Fit) -> tuple[int, int] | None:
        """Errors too small to see in one step add up. At a safe η, rounding does not: ascent never spreads two θ."""
        if ours.settings.method != "ascent" or ours.eta > ours.problem.safe_eta:
            return None
        right = ours.history.theta
        count = len(right)
        rounding = (20 + np.arange(count)) * _SINGLE_PRECISION * np.maximum.accumulate(np.abs(right).max(axis=1))
        room = self.units[:count] + np.linalg.norm(self.units[0]) + rounding[:, None] + 1e-15
        apart = np.flatnonzero((np.abs(self.theta[:count] - right) > room).any(axis=1))
        return (0, int(apart[0])) if len(apart) else None

    def _holds(self, slips: Slips, begin: int, end: int, imitator: Imitator | None = None) -> bool:
        """At the departure, and over the next steps too."""
        later = range(end + 1, min(end + 1 + _CONFIRMING_STEPS, len(self.theta)))
        spans = [(begin, end), *((k - 1, k) for k in later if np.abs(self.theta[k]).max() <= MAX_MAGNITUDE)]
        return all(self.follows(slips, *span, imitator) for span in spans)

    def _suspects(self) -> Iterator[tuple[Slip, ...]]:
        slips = self.imitator.slips
        yield from ((slip,) for slip in slips)
        yield from (pair for pair in combinations(slips, 2) if pair[0].mistake is not pair[1].mistake)

    def explanation(self, begin: int, end: int) -> tuple[Slip, ...] | None:
        """One slip if one will do, else two. A plain change of η is likelier than two."""
        found = next((slips for slips in self._suspects() if self._holds(slips, begin, end)), None)
        return None if found and len(found) > 1 and self.other_rate(begin, end, digits=1) else found

    @np.errstate(all="ignore")
    def other_rate(self, begin: int, end: int, digits: int = 4) -> float | None:
        """The roundest η with which the right rule takes their steps."""
        problem, settings = self.imitator.problem, self.imitator.settings
        ours = self.walk(self.imitator, self.theta[begin], (), begin, end) - self.theta[begin]
        eta = self.imitator.eta * float(ours @ (self.theta[end] - self.theta[begin]) / (ours @ ours))
        if settings.method == "newton" or not 0 < eta < 1e20:
            return None
        rates = (float(f"{eta:.{count}g}") for count in range(1, digits + 1))
        return next((rate for rate in rates if self._holds((), begin, end, _at_rate(problem, settings, rate))), None)


def _at_rate(problem: Problem, settings: Settings, eta: float) -> Imitator:
    return Imitator(problem, replace(settings, eta=eta))
