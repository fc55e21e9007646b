"""Numbers that may be too small or too large for float64, such as e⁻¹⁰⁰⁰, carried by their logarithm."""

import sys
from dataclasses import dataclass
from math import copysign, exp, floor, inf, isinf, log, ulp

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.digits import MINUS, brief, exact, fixed
from logreg_app.core.likelihood import log_sigmoid, sigmoid

LOG_10 = log(10)
_LARGEST_LOG = log(sys.float_info.max)
_LAST_MANTISSA = 1e9  # a larger logarithm has too few decimals left to give leading digits
_LEAST_PLAIN, _MOST_PLAIN = 1e-4, 1e9


@dataclass(frozen=True)
class Wide:
    value: float  # as float64 has it, so perhaps ±0 or ±∞
    log: float  # of its size; −∞ only for a true 0

    @classmethod
    def of(cls, value: float) -> "Wide":
        return cls(float(value), log(abs(value)) if value else -inf)

    @classmethod
    def exp(cls, power: float, sign: float = 1.0) -> "Wide":
        return cls(copysign(exp(power) if power < _LARGEST_LOG else inf, sign), power)

    @classmethod
    def sigmoid(cls, z: float) -> "Wide":
        return cls(float(sigmoid(np.array(z))), min(float(log_sigmoid(np.array(z))), -ulp(0)))  # never truly 1

    @property
    def sign(self) -> float:
        return copysign(1.0, self.value)

    @property
    def held(self) -> bool:
        """Whether float64 holds it with all its digits."""
        return self.log == -inf or sys.float_info.min <= abs(self.value) < inf

    def __mul__(self, other: "Wide") -> "Wide":
        product = Wide(self.value * other.value, self.log + other.log)
        return product if self.held and other.held and product.held else Wide.exp(product.log, self.sign * other.sign)

    def inverse(self) -> "Wide":
        return Wide(1 / self.value, -self.log) if self.held else Wide.exp(-self.log, self.sign)

    @property
    def scientific(self) -> tuple[float | None, int]:
        """Its size as (mantissa, power of ten). The mantissa is None where it cannot be known."""
        power = floor(self.log / LOG_10)
        return None if abs(self.log) > _LAST_MANTISSA else 10 ** (self.log / LOG_10 - power), power

    def text(self, digits: int = 5) -> str:
        """That many significant digits, as 0.25, −1.2346 or 5.0760e−435. With no known mantissa, e−4.343e20."""
        if abs(self.value) == 1 and self.log:  # only rounded to 1
            return fixed(self.value, digits - 1)
        if self.held:
            return significant(self.value, digits)
        sign = MINUS * (self.sign < 0)
        mantissa, power = self.scientific
        if mantissa is None:
            return f"{sign}e{brief(power, 4)}"
        if round(mantissa, digits - 1) >= 10:
            mantissa, power = 1.0, power + 1
        return f"{sign}{fixed(mantissa, digits - 1)}e{power}".replace("-", MINUS)

    def every_digit(self) -> str:
        return exact(self.value) if self.held else f"{'-' * (self.sign < 0)}exp({exact(self.log)})"


def significant(value: float, digits: int = 5) -> str:
    """Trailing zeros stay, unless the number is exactly so short."""
    if isinf(value):
        return brief(value)
    mantissa, power = f"{value:.{digits - 1}e}".split("e")
    if value and not _LEAST_PLAIN <= abs(value) < _MOST_PLAIN:
        is_exact = float(f"{mantissa}e{power}") == value and abs(value) >= sys.float_info.min
        return f"{mantissa.rstrip('0').rstrip('.') if is_exact else mantissa}e{int(power)}".replace("-", MINUS)
    places = max(0, digits - 1 - int(power))
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if places and round(value, places) == value else text


def probability_text(p: Wide, rest: Wide, digits: int = 5) -> str:
    """p, with the digits that `rest` = 1 − p needs. Very near 1 that is “1 − 4.2484e−18”."""
    if rest.value < _LEAST_PLAIN:
        return f"1 {MINUS} {rest.text(digits)}"
    return p.text(digits - 1 - floor(rest.log / LOG_10) if rest.value < 0.1 else digits)


def log_sum_exp(logs: Floats) -> float:
    top = float(logs.max())
    return top + log(float(np.exp(logs - top).sum()))


def log_of_product(margins: Floats) -> Wide:
    """Σ log σ(m), even where every factor is so near 1 that the sum itself underflows."""
    total = Wide.of(float(log_sigmoid(margins).sum()))
    if len(margins) and abs(total.value) < sys.float_info.min:
        return Wide.exp(log_sum_exp(-margins), -1.0)  # log σ(m) = −e⁻ᵐ there
    return total
