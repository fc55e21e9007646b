"""What floating point makes of the likelihood: the running product and sum, and the five lines as written."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from math import floor, isfinite, isnan, log, log10
from typing import Any, Literal

import numpy as np

from logreg_app.core.arrays import Floats, Ints
from logreg_app.core.likelihood import log_sigmoid, sigmoid
from logreg_app.core.problem import Problem
from logreg_app.core.wide import LOG_10, Wide, log_of_product

LINES = 5
_CURVE_POINTS = 160
_SAME = 1e-10  # a relative error that ordinary rounding stays below


def margins(problem: Problem, theta: Floats, samples: slice = slice(None)) -> Floats:
    """±z for those training samples, signed so that σ of it is the sample's factor of L."""
    return theta @ problem.objective.signed[:, samples]


@dataclass(frozen=True, eq=False)
class Running:
    """The product of n factors and the sum of their logs, one operation at a time in one precision."""

    name: str
    product: float
    total: float
    fate: Literal["right", "fading", "stuck", "zero"]  # fading: so small that it has few digits left
    since: int  # the n from which the product has not changed
    counts: Ints  # for a plot: some n, up to the last at which the product is above 0
    powers: Floats  # log₁₀ of the product at each
    floor: float  # log₁₀ of the least positive number

    @classmethod
    @np.errstate(over="ignore", under="ignore")
    def of(cls, kind: type[np.floating], factors: Floats, logs: Floats, truth: float) -> "Running":
        products = np.cumprod(factors.astype(kind), dtype=kind)
        total = float(np.cumsum(logs.astype(kind), dtype=kind)[-1])
        product, limits = float(products[-1]), np.finfo(kind)
        since = int(np.argmax(products == products[-1])) + 1
        fate: Literal["right", "fading", "stuck", "zero"] = "right"
        if product < limits.smallest_normal:
            fate = "zero" if not product else "stuck" if truth < log(product) - log(2) else "fading"
        last = len(products) if product else since - 1
        counts = np.union1d(_spread(min(since, last)), [last])
        powers = np.log10(np.append(1.0, products[counts[1:] - 1].astype(np.float64)))
        return cls(limits.dtype.name, product, total, fate, since, counts, powers, log10(limits.smallest_subnormal))


def _spread(last: int) -> Ints:
    return np.linspace(0, last, min(last + 1, _CURVE_POINTS)).round().astype(np.int64)


@dataclass(frozen=True, eq=False)
class Underflow:
    """The first n factors. Past the last training sample, the samples repeat."""

    n: int
    log_likelihood: Wide
    counts: Ints
    powers: Floats  # log₁₀ of the true L at each count
    float64: Running
    float32: Running

    @classmethod
    def of(cls, problem: Problem, theta: Floats, n: int) -> "Underflow":
        once = margins(problem, theta, slice(n))
        rounds, more = divmod(n, len(once))
        factors, logs = (np.tile(values, rounds + 1)[:n] for values in (sigmoid(once), log_sigmoid(once)))
        truth = Wide.of(float(logs.sum()))
        if abs(truth.value) < 1e-300:
            truth = log_of_product(np.append(np.tile(once, rounds), once[:more]))
        counts = _spread(n)
        powers = np.append(0.0, np.cumsum(logs)[counts[1:] - 1]) / LOG_10
        double, single = (Running.of(kind, factors, logs, truth.value) for kind in (np.float64, np.float32))
        return cls(n, truth, counts, powers, double, single)

    @property
    def likelihood(self) -> Wide:
        return Wide.exp(self.log_likelihood.value)


@np.errstate(all="ignore")
def as_written(z: Any, y: Any, exp: Callable[[Any], Any] = np.exp, log: Callable[[Any], Any] = np.log) -> list[Any]:
    """The five lines, with no care for floating point, in the arithmetic of the arrays and functions given."""
    f = 1 / (1 + exp(-z))
    p1, p0 = f, 1 / (1 + exp(z))
    return [
        log(np.prod(p1**y * p0 ** (1 - y))),
        np.sum(log(p1**y) + log(p0 ** (1 - y))),
        np.sum(y * log(p1) + (1 - y) * log(p0)),
        np.sum(y * log(p1) + (1 - y) * log(1 - p1)),
        np.sum(y * log(f) + (1 - y) * log(1 - f)),
    ]


@dataclass(frozen=True)
class Line:
    """What float64 makes of one line."""

    value: float | None  # None where it has none, because it meets 0 × log 0
    fate: Literal["right", "inexact", "underflow", "log_of_zero", "undefined"]
    good_digits: int = 0  # of a value that is not right

    @classmethod
    def judged(cls, value: float, truth: Wide, is_product: bool) -> "Line":
        if isnan(value):
            return cls(None, "undefined")
        error = abs(value / truth.value - 1) if truth.value else 1.0
        if error <= _SAME:
            return cls(value, "right")
        good_digits = floor(-log10(error)) if error < 1 else 0
        if is_product and value < log(sys.float_info.min):
            return cls(value, "underflow", good_digits)
        return cls(value, "inexact" if isfinite(value) else "log_of_zero", good_digits)


@dataclass(frozen=True)
class FiveLines:
    truth: Wide
    lines: tuple[Line, ...]

    @classmethod
    def of(cls, problem: Problem, theta: Floats) -> "FiveLines":
        signed, y = margins(problem, theta), problem.training.y
        truth = log_of_product(signed)
        values = as_written(np.where(y, signed, -signed), y.astype(np.float64))
        return cls(truth, tuple(Line.judged(float(value), truth, k == 0) for k, value in enumerate(values)))
