"""The fitted model as a LaTeX display. It needs only amsmath."""

from math import ceil, log10

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.digits import exact
from logreg_app.core.features import Basis
from logreg_app.core.fit import Fit

_TERMS_A_LINE = 3
_LEAST_DIGITS = 5
_PLACES_OF_Z = 4
_ESCAPES = {
    **{character: "\\" + character for character in "{}$&#_%"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


def latex_formula(fit: Fit) -> str:
    """In the data's own units where float64 can hold θ in them, else in the trained form."""
    basis, dataset = fit.problem.basis, fit.dataset
    theta, units, symbol = (fit.trained_theta, basis, "u") if fit.theta is None else (fit.theta, basis.own, "x")
    digits = _digits_needed(theta, units, dataset.bounds)
    terms = [
        _signed(f"{value + 0.0:.{digits}g}") + _monomial(symbol, powers)
        for value, powers in zip(theta.tolist(), basis.exponents.tolist(), strict=True)
    ]
    first, *rest = (" ".join(terms[at : at + _TERMS_A_LINE]) for at in range(0, len(terms), _TERMS_A_LINE))
    lines = [
        rf"f_\theta(x) &= P({_text(dataset.label)} = {_text(dataset.classes[1])} \mid x) = \frac{{1}}{{1 + e^{{-z}}}}",
        f"z &= {first.removeprefix('+ ')}",
        *(rf"&\quad {{}} {line}" for line in rest),
    ]
    for j, name in enumerate(dataset.features):
        meaning = _text(name)
        if fit.theta is None:
            meaning = rf"\frac{{{meaning} {_signed(exact(-basis.mean[j]))}}}{{{_number(exact(basis.std[j]))}}}"
        lines.append(f"{symbol}_{{{j + 1}}} &= {meaning}")
    return "\\[\n\\begin{aligned}\n" + " \\\\\n".join(f"  {line}" for line in lines) + "\n\\end{aligned}\n\\]\n"


@np.errstate(all="ignore")
def _digits_needed(theta: Floats, basis: Basis, bounds: tuple[Floats, Floats]) -> int:
    """Large terms that cancel need more digits, if the formula as printed is to give the same z."""
    reach = float(np.abs(theta) @ np.abs(basis.terms(np.array(bounds))).max(axis=1))
    return max(_LEAST_DIGITS, _PLACES_OF_Z + ceil(log10(max(reach, 1.0)))) if reach < 1e13 else 17


def _number(digits: str) -> str:
    mantissa, _, exponent = digits.partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa


def _signed(digits: str) -> str:
    return ("- " if digits.startswith("-") else "+ ") + _number(digits.removeprefix("-"))


def _monomial(symbol: str, powers: list[int]) -> str:
    factors = [f"{symbol}_{{{j}}}" + f"^{power}" * (power > 1) for j, power in enumerate(powers, 1) if power]
    return r"\," + " ".join(factors) if factors else ""


def _text(name: object) -> str:
    spelled = (_ESCAPES.get(character, character) if character.isprintable() else " " for character in str(name))
    return rf"\text{{{''.join(spelled)}}}"
