"""Predict, then reveal: a question about one iteration, and the verdict on what a student typed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from logreg_app.core.arrays import Flags, Floats
from logreg_app.core.figures import Figure
from logreg_app.core.fit import Fit
from logreg_app.core.lazy import lazy
from logreg_app.core.likelihood import sigmoid
from logreg_app.core.methods import batch_gradient
from logreg_app.core.mistakes import Imitator, Mistake, Slip
from logreg_app.core.progress import checkpoint
from logreg_app.text import Text, msg

Quantity = Literal["z", "f", "log_likelihood", "gradient", "next_theta"]
Outcome = Literal["right", "right_so_far", "too_coarse", "wrong"]
_ROUNDING = 0.005  # along the way, a student may keep only two decimals
_GIVEN_ROUNDING = 5e-6  # relative: θ, the means and the stds are given to at least six digits
_OUTCOMES: dict[Outcome, Text] = {
    "right": msg("Right."),
    "right_so_far": msg("Right so far. Fill in the rest."),
    "too_coarse": msg("That may be right, but it is rounded too far to tell. Give more digits."),
    "wrong": msg("Not yet, and it matches none of the usual mistakes. Check the arithmetic one line at a time."),
}


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    marks: tuple[bool | None, ...]  # for each number; None where it is blank or too coarse
    mistake: Mistake | None = None  # with a right answer: one that fits its digits better than the truth does

    @property
    def text(self) -> Text:
        if self.mistake is None:
            return _OUTCOMES[self.outcome]
        if self.outcome == "wrong":
            return self.mistake.value
        return msg("Right within rounding, but look at your last digits. {mistake}", mistake=self.mistake.value)


@dataclass(frozen=True, eq=False)
class Question:
    fit: Fit
    quantity: Quantity
    sample: int = 0  # the training sample that z and f are asked of

    @property
    def of_one_sample(self) -> bool:
        return self.quantity in ("z", "f")

    @property
    def size(self) -> int:
        """How many numbers the answer has."""
        return self.fit.problem.basis.size if self.quantity in ("gradient", "next_theta") else 1

    @property
    def row(self) -> int:
        """The sample's row in the dataset."""
        return int(self.fit.problem.training_rows[self.sample])

    @lazy
    def imitator(self) -> Imitator:
        return Imitator(self.fit.problem, self.fit.settings)

    @lazy
    def answer(self) -> Floats:
        """The trainer's own numbers."""
        fit = self.fit
        match self.quantity:
            case "z":
                return fit.scores[[self.row]]
            case "f":
                return sigmoid(fit.scores[[self.row]])
            case "log_likelihood":
                return np.array([fit.log_likelihood])
            case "gradient":
                batch = fit.batch
                return fit.point.gradient if batch is None else batch_gradient(fit.problem, batch, fit.trained_theta)
        return fit.next_point.theta

    def slipped(self, slip: Slip) -> Floats:
        """The answer of a student who makes this slip."""
        imitator, theta, iteration = self.imitator, self.fit.trained_theta, self.fit.iteration
        one = slice(self.sample, self.sample + 1)
        match self.quantity:
            case "z":
                return imitator.scores(theta, [slip], one) * (-1 if slip is Slip.NEGATED else 1)
            case "f":
                return imitator.probabilities(theta, [slip], one)
            case "log_likelihood":
                return np.array([imitator.log_likelihood(theta, [slip])])
            case "gradient":
                return imitator.gradient(theta, [slip], imitator.summed(iteration))
        return imitator.next_theta(theta, [slip], iteration)

    @lazy
    @np.errstate(all="ignore")
    def slack(self) -> Floats:
        """How far rounding along the way can carry a right answer."""
        fit, theta = self.fit, self.fit.trained_theta
        rows = slice(self.sample, self.sample + 1) if self.of_one_sample else self.imitator.summed(fit.iteration)
        rows = slice(None) if self.quantity == "log_likelihood" else rows
        x, y = self.imitator.terms()[:, rows], fit.problem.training.y[rows]
        x_error = _error(x) if fit.problem.standardized or fit.settings.degree > 1 else np.zeros_like(x)
        shares = theta[:, None] * x
        z = shares.sum(axis=0)
        share_error = np.abs(theta)[:, None] * x_error
        share_error += np.where(share_error > 0, _ROUNDING, _error(shares)) + _GIVEN_ROUNDING * np.abs(shares)
        z_error, f = share_error.sum(axis=0), sigmoid(z)
        f_error = np.maximum(sigmoid(z + z_error) - f, f - sigmoid(z - z_error))
        if self.quantity == "z":
            return np.asarray(z_error)
        if self.quantity == "f":
            return np.asarray(f_error + _ROUNDING * f * f)  # e⁻ᶻ may be rounded too
        f_error += _ROUNDING * (f != 0.5)
        if self.quantity == "log_likelihood":
            # No one takes the log of a factor that has rounded to nothing.
            factors = np.maximum(np.where(y, f, 1 - f), 0.04)
            alike = abs(float(np.sum(np.log(factors.round(2)).round(2) - np.log(factors))))
            return _of_sum((f_error / factors + _ROUNDING)[None, :]) + alike
        slack = _of_sum(f_error * np.abs(x) + np.abs(y - f) * x_error + _ROUNDING * (x != 1))
        slack = np.maximum(slack, np.abs(x @ (f.round(2) - f)))  # where many f are alike, their errors add up
        if self.quantity == "gradient":
            return slack
        if fit.settings.method == "newton":
            return np.full(len(theta), 0.02 * np.abs(self.answer - theta).max())
        return np.asarray(fit.eta * slack + _GIVEN_ROUNDING * np.abs(theta))

    @np.errstate(all="ignore")
    def coarsest_unit(self, values: Floats) -> Floats:
        """Two decimals or two significant digits will do, so long as the step still shows."""
        unit = np.maximum(0.01, _magnitude(values) / 10)
        step = np.abs(self.answer - self.fit.trained_theta).max() if self.quantity == "next_theta" else 0.0
        return np.asarray(np.minimum(unit, _magnitude(step)) if step > 1e-12 * np.abs(values).max() else unit)

    @np.errstate(all="ignore")
    def judge(self, figures: Sequence[Figure | None]) -> Verdict:
        """None is a blank. At least one number must be given."""
        given = np.array([figure is not None for figure in figures])
        values = np.array([figure.value if figure else 0.0 for figure in figures])
        units = np.array([figure.unit if figure else 0.0 for figure in figures])

        def near(target: Floats, slack: Floats | float, any_rounding: bool = False) -> Flags:
            unit = units if any_rounding else np.minimum(units, self.coarsest_unit(target))
            miss = np.abs(values - target) - 1e-9 * np.abs(target)
            cut_off = (np.abs(values) <= np.abs(target)) & (values * target >= 0) & (miss < unit * (1 - 1e-6))
            return np.asarray(~given | (np.isfinite(target) & (cut_off | (miss <= unit / 2 + slack))))

        def marked(right: Flags, unsure: Flags) -> tuple[bool | None, ...]:
            return tuple(None if blank else bool(mark) for mark, blank in zip(right, unsure | ~given, strict=True))

        right = near(self.answer, self.slack)
        plausible = near(self.answer, self.slack + units / 20, any_rounding=True)  # 0.047 may become 0.05, then 0.1
        marks = marked(right, plausible & ~right)
        accepted: Outcome = "right" if given.all() else "right_so_far"
        if near(self.answer, 0.0).all():
            return Verdict(accepted, marks)

        misses = {}
        for slip in self.imitator.slips:
            checkpoint()
            target = self.slipped(slip)
            # Rounding errors grow and shrink with the numbers that they are made on.
            growth = np.abs(target - self._origin).max() / np.abs(self.answer - self._origin).max()
            slack = 0.0 if right.all() else np.nan_to_num(growth, nan=1.0, posinf=1.0) if growth > 1 else 1.0
            if near(target, slack * self.slack).all() and not np.allclose(target, self.answer, rtol=1e-9, atol=0):
                misses[slip] = float(np.abs(values - target)[given].max())
        likeliest = min(misses, key=lambda slip: float(f"{misses[slip]:.6g}"), default=None)
        if right.all():
            telling = np.abs(values - self.answer)[given].max() > 10 * units[given].max()
            return Verdict(accepted, marks, likeliest.mistake if likeliest and telling else None)
        if plausible.all() and not (likeliest and misses[likeliest] < 1e-12):
            return Verdict("too_coarse", marks)
        return Verdict("wrong", marks, likeliest.mistake if likeliest else None)

    @property
    def _origin(self) -> Floats | float:
        return self.fit.trained_theta if self.quantity == "next_theta" else 0.0


def _error(values: Floats) -> Floats:
    """A number of two decimals or fewer loses nothing by rounding."""
    return np.asarray(_ROUNDING * (np.abs(values - values.round(2)) > 1e-12))


def _of_sum(errors: Floats) -> Floats:
    """Along each row. A few errors may all fall the same way; many mostly cancel."""
    return np.asarray(np.minimum(errors.sum(axis=1), 2.5 * np.hypot.reduce(errors, axis=1)))


def _magnitude(values: Floats | float) -> Floats:
    return np.asarray(10.0 ** np.floor(np.log10(np.abs(values))))
