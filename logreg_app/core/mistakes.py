"""The usual mistakes, and the numbers that each one leads to."""

from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto
from math import log, sqrt

import numpy as np

from logreg_app.core.arrays import Floats, Ints
from logreg_app.core.likelihood import log_sigmoid, sigmoid
from logreg_app.core.methods import RULES, batch_at
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings
from logreg_app.text import msg


class Mistake(Enum):
    """Each is explained by its value."""

    SIGN = msg("It looks like the wrong sign. Check each plus and minus against the formula.")
    NO_INTERCEPT = msg("It looks as if x₀ = 1 was left out. θ₀ is part of every z, and is updated like any other θⱼ.")
    MEAN = msg("It looks like a mean in place of the sum. Add up the samples’ shares, and do not divide by n.")
    RAW = msg("It looks like raw features in place of standardised ones. This θ goes with (x − mean) / std.")
    ONE_BY_ONE = msg("It looks as if the θⱼ were updated one after another. Work out every sum from the old θ first.")
    BASE_TEN = msg("It looks like base 10. Here log is the natural logarithm (ln), and exp is a power of e.")
    NO_RATE = msg("It looks as if η was forgotten. Multiply the sum by η before adding it to θⱼ.")
    SAMPLE_STD = msg("It looks as if std was worked out with n − 1, as pandas does. Here it is worked out with n.")
    NO_PENALTY = msg("It looks as if the penalty was left out. Subtract λθⱼ from each sum, except for θ₀.")


class Slip(Enum):
    """One way of making a mistake. Where several explain the same numbers, the earliest is named."""

    NEGATED = auto()
    EXPONENT_NEGATED = auto()
    X0_NOWHERE = auto()
    X0_NOT_IN_Z = auto()
    X0_NOT_IN_SUM = auto()
    MEAN_OF_SUM = auto()
    MEAN_OF_ALL = auto()  # the penalty is divided by n too
    NO_RATE = auto()
    RAW = auto()
    RAW_IN_SUM = auto()
    LOG_TEN = auto()
    POWER_OF_TEN = auto()
    NO_PENALTY = auto()
    ONE_BY_ONE = auto()
    SAMPLE_STD = auto()

    @property
    def mistake(self) -> Mistake:
        return _MISTAKES[self]


_MISTAKES = {
    **dict.fromkeys((Slip.NEGATED, Slip.EXPONENT_NEGATED), Mistake.SIGN),
    **dict.fromkeys((Slip.X0_NOWHERE, Slip.X0_NOT_IN_Z, Slip.X0_NOT_IN_SUM), Mistake.NO_INTERCEPT),
    **dict.fromkeys((Slip.MEAN_OF_SUM, Slip.MEAN_OF_ALL), Mistake.MEAN),
    **dict.fromkeys((Slip.RAW, Slip.RAW_IN_SUM), Mistake.RAW),
    **dict.fromkeys((Slip.LOG_TEN, Slip.POWER_OF_TEN), Mistake.BASE_TEN),
    Slip.NO_RATE: Mistake.NO_RATE,
    Slip.NO_PENALTY: Mistake.NO_PENALTY,
    Slip.ONE_BY_ONE: Mistake.ONE_BY_ONE,
    Slip.SAMPLE_STD: Mistake.SAMPLE_STD,
}
Slips = Collection[Slip]
Summed = Ints | slice
_ALL = slice(None)


class Imitator:
    """Works as a student would who makes some slips. Its results may overflow, as theirs would."""

    def __init__(self, problem: Problem, settings: Settings) -> None:
        self.problem, self.settings = problem, settings
        self.eta = problem.eta(settings)
        self._update = RULES[settings.method](problem, settings)
        self._known_terms: dict[Slip | None, Floats] = {}

    @property
    def slips(self) -> list[Slip]:
        """Those that can be made with these settings."""
        impossible: set[Slip] = set()
        if not self.problem.standardized:
            impossible |= {Slip.RAW, Slip.RAW_IN_SUM, Slip.SAMPLE_STD}
        if not self.problem.l2:
            impossible |= {Slip.NO_PENALTY, Slip.MEAN_OF_ALL}
        return [slip for slip in Slip if slip not in impossible]

    def summed(self, iteration: int) -> Summed:
        """The training samples in the step from an iteration."""
        return batch_at(self.problem.n, self.settings, iteration) if self.settings.method == "sgd" else _ALL

    @np.errstate(all="ignore")
    def terms(self, slips: Slips = ()) -> Floats:
        """terms × n"""
        scaling = next((slip for slip in (Slip.RAW, Slip.SAMPLE_STD) if slip in slips), None)
        if scaling not in self._known_terms:
            basis, n = self.problem.basis, self.problem.n
            if scaling is Slip.SAMPLE_STD:
                basis = replace(basis, std=basis.std * sqrt(n / max(n - 1, 1)))
            self._known_terms[scaling] = (basis.own if scaling is Slip.RAW else basis).terms(self.problem.training.x)
        return self._known_terms[scaling]

    @np.errstate(all="ignore")
    def scores(self, theta: Floats, slips: Slips, rows: Summed = _ALL) -> Floats:
        first = int(Slip.X0_NOWHERE in slips or Slip.X0_NOT_IN_Z in slips)
        return theta[first:] @ self.terms(slips)[first:, rows]

    @np.errstate(all="ignore")
    def _exponents(self, theta: Floats, slips: Slips, rows: Summed) -> Floats:
        factor = (-1 if Slip.EXPONENT_NEGATED in slips else 1) * (log(10) if Slip.POWER_OF_TEN in slips else 1)
        return factor * self.scores(theta, slips, rows)

    @np.errstate(all="ignore")
    def probabilities(self, theta: Floats, slips: Slips, rows: Summed = _ALL) -> Floats:
        return sigmoid(self._exponents(theta, slips, rows))

    @np.errstate(all="ignore")
    def log_likelihood(self, theta: Floats, slips: Slips) -> float:
        exponents = self._exponents(theta, slips, _ALL)
        terms = log_sigmoid(np.where(self.problem.training.y, exponents, -exponents))
        return float(terms.sum()) * _factor(slips, len(terms)) * (-1 if Slip.NEGATED in slips else 1)

    @np.errstate(all="ignore")
    def gradient(self, theta: Floats, slips: Slips, rows: Summed = _ALL) -> Floats:
        residuals = self.problem.training.y[rows] - self.probabilities(theta, slips, rows)
        terms = self.terms([Slip.RAW] if Slip.RAW_IN_SUM in slips else slips)[:, rows]
        gradient = terms @ residuals * _factor(slips, len(residuals))
        if Slip.NO_PENALTY not in slips:
            share = (1 if Slip.MEAN_OF_ALL in slips else len(residuals)) / self.problem.n
            gradient[1:] -= share * self.problem.l2 * theta[1:]
        if Slip.X0_NOWHERE in slips or Slip.X0_NOT_IN_SUM in slips:
            gradient[0] = 0.0
        return -gradient if Slip.NEGATED in slips else gradient

    @np.errstate(all="ignore")
    def next_theta(self, theta: Floats, slips: Slips, iteration: int) -> Floats:
        """With no slips, the trainer's own step. Of Newton's step, only the sign is imitated."""
        if not slips or self.settings.method == "newton":
            here = self.problem.objective.at(theta)
            right = self._update(here, iteration).theta if here.value > -np.inf else np.full(len(theta), np.nan)
            return 2 * theta - right if Slip.NEGATED in slips else right
        rate, rows = 1.0 if Slip.NO_RATE in slips else self.eta, self.summed(iteration)
        if Slip.ONE_BY_ONE not in slips:
            return theta + rate * self.gradient(theta, slips, rows)
        theta = theta.copy()
        for j in range(len(theta)):
            theta[j] += rate * self.gradient(theta, slips, rows)[j]
        return theta


def _factor(slips: Slips, count: int) -> float:
    """What the slips multiply a sum over the samples by."""
    averaged = Slip.MEAN_OF_SUM in slips or Slip.MEAN_OF_ALL in slips
    return (1 / count if averaged else 1.0) / (log(10) if Slip.LOG_TEN in slips else 1.0)
