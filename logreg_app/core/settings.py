"""How to train. Settings that exist are valid."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, cast

from logreg_app.core.errors import InputError
from logreg_app.core.limits import MAX_DEGREE, MAX_MAGNITUDE, MAX_RATE, MAX_ROWS
from logreg_app.text import Text, msg

METHODS = {"ascent": msg("Gradient ascent"), "sgd": msg("Stochastic ascent"), "newton": msg("Newton’s method")}
MAX_HOLDOUT = 0.9
MAX_SEED = 2**32 - 1
Start = Literal["zeros", "random"] | tuple[float, ...]


@dataclass(frozen=True)
class Settings:
    method: str = "ascent"
    eta: float | None = None  # None is automatic
    standardize: bool = True
    degree: int = 1
    l2: float = 0.0
    batch_size: int = 1
    seed: int = 0
    start: Start = "zeros"
    holdout: float = 0.0

    def __post_init__(self) -> None:
        if not isinstance(self.method, str) or self.method not in METHODS:
            raise InputError(msg("The method must be ascent, sgd or newton, not “{value}”.", value=str(self.method)))
        if self.eta is not None and not (isinstance(self.eta, Real) and 0 < self.eta <= MAX_RATE):
            raise InputError(
                msg("The learning rate η (eta) must be above 0 and at most 1e30, not {value}.", value=str(self.eta))
            )
        check_whole(msg("The degree"), self.degree, 1, MAX_DEGREE)
        check_whole(msg("The batch size"), self.batch_size, 1, MAX_ROWS)
        check_whole(msg("The seed"), self.seed, 0, MAX_SEED)
        check_between(msg("The L2 penalty λ (l2)"), self.l2, 0, MAX_RATE)
        check_between(msg("The hold-out share"), self.holdout, 0, MAX_HOLDOUT)
        if isinstance(self.start, tuple):
            for value in self.start:
                check_between(msg("Each start value of θ"), value, -MAX_MAGNITUDE, MAX_MAGNITUDE)
        elif self.start not in ("zeros", "random"):
            raise InputError(msg("The start must be zeros, random or numbers, not “{value}”.", value=str(self.start)))


def check_whole(what: Text, value: object, least: int, most: int) -> None:
    if not (isinstance(value, Integral) and least <= int(value) <= most):
        raise InputError(
            msg(
                "{what} must be a whole number from {least} to the limit of {most:,}, not {value}.",
                what=what,
                least=least,
                most=most,
                value=str(value),
            )
        )


def check_between(what: Text, value: object, least: float, most: float) -> None:
    if not (isinstance(value, Real) and least <= cast(float, value) <= most):
        raise InputError(
            msg(
                "{what} must be a number from {least:g} to {most:g}, not {value}.",
                what=what,
                least=least,
                most=most,
                value=str(value),
            )
        )


def check_threshold(threshold: float) -> None:
    check_between(msg("The threshold"), threshold, 0, 1)
