"""θ as a statistician reads it: Wald tests and intervals, as in R's glm and statsmodels."""

from dataclasses import dataclass
from math import erfc, exp, inf, sqrt

_Z_95 = 1.959963984540054  # the normal distribution's 97.5% point


def _exp(value: float) -> float:
    return exp(value) if value < 709 else inf


@dataclass(frozen=True)
class Coefficient:
    """One term, in the data's own units."""

    term: str
    estimate: float
    standard_error: float

    @property
    def z(self) -> float:
        return self.estimate / self.standard_error

    @property
    def p(self) -> float:
        return erfc(abs(self.z) / sqrt(2))

    @property
    def interval(self) -> tuple[float, float]:
        return self.estimate - _Z_95 * self.standard_error, self.estimate + _Z_95 * self.standard_error

    @property
    def odds_ratio(self) -> float:
        return _exp(self.estimate)

    @property
    def odds_ratio_interval(self) -> tuple[float, float]:
        low, high = self.interval
        return _exp(low), _exp(high)
