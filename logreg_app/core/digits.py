"""Numbers as they are written on screen, and as students type them."""

import unicodedata
from math import floor, isfinite, log10

MINUS = "−"
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def _signed(digits: str) -> str:
    mantissa, _, exponent = digits.partition("e")
    if mantissa.startswith("-") and not mantissa.strip("-0."):
        mantissa = mantissa[1:]
    return (f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", MINUS).replace("inf", "∞")


def fixed(value: float, places: int) -> str:
    return _signed(f"{value:.{places}f}")


def shown(value: float, places: int = 4) -> str:
    """That many decimal places, or three significant digits where those would hide a small number."""
    size = abs(value)
    if not isfinite(size) or size >= 1e9 or 0 < size < 1e-5:
        return _signed(f"{value:.{min(places, 3)}e}")
    return fixed(value, max(places, min(places, 3) - 1 - floor(log10(size))) if size else places)


def brief(value: float, digits: int = 6) -> str:
    """At most that many significant digits, with no trailing zeros."""
    return _signed(f"{value:.{digits}g}")


def exact(value: float) -> str:
    """Every digit, in a form that a calculator, a spreadsheet or Python reads back to the same float."""
    return repr(float(value) + 0.0).removesuffix(".0")


def with_power(digits: str) -> str:
    """1.5e−7 as 1.5×10⁻⁷, for a sentence."""
    mantissa, _, power = digits.partition("e")
    return f"{mantissa}×10{superscript(int(power.replace(MINUS, '-')))}" if power else mantissa


def typed(text: str) -> float | None:
    """The number in what a student typed, with any keyboard's minus sign and digits; None if there is none."""
    plain = unicodedata.normalize("NFKC", text).replace(MINUS, "-").replace("。", ".").strip()
    try:
        value = float(plain)
    except ValueError:
        return None
    return value if isfinite(value) else None


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def subscript(symbol: str, index: int) -> str:
    return symbol + str(index).translate(_SUBSCRIPTS)
