"""The worked answer to a question, as lines that a calculator can follow."""

from collections.abc import Iterable

import numpy as np

from logreg_app.core.digits import MINUS, brief, shown, subscript, superscript
from logreg_app.core.likelihood import log_sigmoid, sigmoid
from logreg_app.core.questions import Question
from logreg_app.core.worked_step import worked_step

_MOST_ADDENDS = 6


def of_sample(symbol: str, row: int) -> str:
    return f"{symbol}⁽{superscript(row + 1)}⁾"


def answer_names(question: Question) -> list[str]:
    """What each number of the answer is called."""
    match question.quantity:
        case "z" | "f":
            return [of_sample(question.quantity, question.row)]
        case "log_likelihood":
            return ["log L"]
    return [subscript("g" if question.quantity == "gradient" else "θ", j) for j in range(question.size)]


def working(question: Question) -> list[str]:
    """One line for each number of the answer."""
    if question.quantity == "next_theta":
        step = worked_step(question.fit)
        lines = (step.line(j) for j in range(question.size))
        return [
            f"{name} := {line.old} + {line.rate} × ({line.total}{_less(line.drag)}) = {line.new}"
            for name, line in zip(answer_names(question), lines, strict=True)
        ]
    parts = zip(answer_names(question), _arithmetic(question), question.answer.tolist(), strict=True)
    return [" = ".join(filter(None, (name, arithmetic, _short(value)))) for name, arithmetic, value in parts]


def _arithmetic(question: Question) -> list[str]:
    """Empty where a sum is too long to write out."""
    fit, theta, terms = question.fit, question.fit.trained_theta, question.imitator.terms()
    if question.quantity == "z":
        return [_products(theta, terms[:, question.sample]) if len(theta) <= _MOST_ADDENDS else ""]
    if question.quantity == "f":
        return [f"1 / (1 + exp({_short(-fit.scores[question.row])}))"]
    rows = question.imitator.summed(fit.iteration) if question.quantity == "gradient" else slice(None)
    terms, y = terms[:, rows], fit.problem.training.y[rows]
    if len(y) > _MOST_ADDENDS:
        return [""] * question.size
    margins = np.where(y, 1, -1) * (theta @ terms)
    if question.quantity == "log_likelihood":
        logs = " + ".join(_factor(value) for value in log_sigmoid(margins))
        factors = " + ".join(f"log {_short(value)}" for value in sigmoid(margins))
        return [f"{factors} = {logs}" if sigmoid(margins).all() else logs]
    residuals = np.where(y, 1, -1) * sigmoid(-margins)
    drags = fit.problem.l2 * len(y) / fit.problem.n * theta
    return [
        _products(residuals, term) + _less(_short(drags[j]) if j and fit.problem.l2 else None)
        for j, term in enumerate(terms)
    ]


def _short(value: float) -> str:
    """A round number as it is, any other to four places."""
    return brief(round(value, 3), 12) if abs(value - round(value, 3)) <= 1e-13 * abs(value) else shown(value)


def _factor(value: float) -> str:
    return f"({_short(value)})" if value < 0 else _short(value)


def _products(left: Iterable[float], right: Iterable[float]) -> str:
    return " + ".join(f"{_factor(a)}\N{NBSP}×\N{NBSP}{_factor(b)}" for a, b in zip(left, right, strict=True))


def _less(number: str | None) -> str:
    if number is None:
        return ""
    return f" + {number[1:]}" if number.startswith(MINUS) else f" {MINUS} {number}"
