"""Each figure of the coefficient table: its digits, and what it means in plain words."""

from math import floor, log10
from typing import NamedTuple

import numpy as np

from logreg_app.core.digits import brief, exact, shown
from logreg_app.core.fit import Fit
from logreg_app.core.inference import Coefficient
from logreg_app.core.wide import Wide
from logreg_app.text import Text, msg

_LEAST_P = 1e-300


class Figures(NamedTuple):
    estimate: str
    standard_error: str
    z: str
    p: str
    low: str
    high: str
    odds_ratio: str
    odds_low: str
    odds_high: str


def shown_figures(term: Coefficient) -> Figures:
    (low, high), error = term.interval, term.standard_error
    # Enough places that the interval's ends differ, and that a ratio near 1 differs from it.
    places = min(max(3, 1 - floor(log10(error))), 14) if error > 0 else 3
    return Figures(
        shown(term.estimate, places),
        shown(error, 3),
        shown(term.z, 2),
        brief(term.p, 3 if term.p >= 1e-4 else 2) if term.p >= _LEAST_P else f"< {brief(_LEAST_P)}",
        shown(low, places),
        shown(high, places),
        *(Wide.exp(value).text(places + 1 if abs(value) < 9 else 3) for value in (term.estimate, low, high)),
    )


def exact_figures(term: Coefficient) -> Figures:
    plain = (term.estimate, term.standard_error, term.z, term.p, *term.interval)
    return Figures(*map(exact, plain), *(Wide.exp(value).every_digit() for value in (term.estimate, *term.interval)))


def readings(fit: Fit, j: int, term: Coefficient) -> list[Text]:
    """Of the estimate, its standard error, z, p, the 95% interval and the odds ratio."""
    figures, (low, high) = shown_figures(term), term.interval
    estimate, odds = _meaning(fit, j, term.term, figures)
    if low <= 0 <= high:
        verdict = msg("It includes 0, so these samples leave the sign in doubt.")
    else:
        verdict = msg("It leaves out 0, so these samples are evidence of the sign.")
    return [
        estimate,
        msg(
            "With fresh samples like these, the estimate would typically be off by about {error}.",
            error=figures.standard_error,
        ),
        msg(
            "The estimate divided by its standard error: it lies {z} standard errors from 0. This z is not θᵀx.",
            z=shown(abs(term.z), 2),
        ),
        msg(
            "If the true coefficient were 0, an estimate at least this far from 0 would have a probability of {p}.",
            p=figures.p,
        ),
        msg(
            "From {low} to {high}. Intervals made this way hold the true value about 95 times in 100. {verdict}",
            low=figures.low,
            high=figures.high,
            verdict=verdict,
        ),
        msg(
            "{reading} Its 95% interval is {low} to {high}.", reading=odds, low=figures.odds_low, high=figures.odds_high
        ),
    ]


def _meaning(fit: Fit, j: int, name: str, figures: Figures) -> tuple[Text, Text]:
    """What the estimate and its exponential say about the odds, which depends on the kind of term."""
    one, value, ratio = fit.dataset.classes[1], figures.estimate, figures.odds_ratio
    if j == 0:
        low, high = fit.problem.training.bounds
        estimate = msg("The log-odds of “{one}” where every feature is 0 are {value}.", one=one, value=value)
        if np.any((low > 0) | (high < 0)):
            estimate = msg("{reading} That lies outside the samples, so it only places the boundary.", reading=estimate)
        return estimate, msg(
            "Not a ratio here: the odds of “{one}” where every feature is 0 are {odds}.", one=one, odds=ratio
        )
    if fit.settings.degree > 1:
        return (
            msg(
                "Each unit of the term “{name}” adds {value} to the log-odds of “{one}”. "
                "Other terms share its features and move with it, so this is no feature’s effect on its own.",
                name=name,
                value=value,
                one=one,
            ),
            msg(
                "One unit of this term alone would multiply the odds by {ratio}. "
                "It cannot change alone, so this is no feature’s odds ratio.",
                ratio=ratio,
            ),
        )
    change = (
        msg("One more unit of “{name}”, with the other features fixed,", name=name)
        if len(fit.dataset.features) > 1
        else msg("One more unit of “{name}”", name=name)
    )
    return (
        msg("{change} adds {value} to the log-odds of “{one}”.", change=change, value=value, one=one),
        msg("{change} multiplies the odds of “{one}”, f / (1 − f), by {ratio}.", change=change, one=one, ratio=ratio),
    )
