"""Each sample's part in log L and in the step about to be taken, and the totals of those parts.

Rows are worked out only when they are asked for, so a screenful costs the same at any n.
"""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from logreg_app.core.arrays import Flags, Floats, Ints
from logreg_app.core.fit import Fit
from logreg_app.core.lazy import lazy
from logreg_app.core.likelihood import log_sigmoid, sigmoid
from logreg_app.core.problem import Problem
from logreg_app.core.progress import checkpoint
from logreg_app.core.worked_step import WorkedStep, worked_step

Kind = Literal["i", "feature", "term", "y", "z", "f", "residual", "factor", "log", "share"]
_BLOCK = 1 << 14


class Quantity(NamedTuple):
    """A column of the table."""

    kind: Kind
    j: int = 0  # which feature or term

    @property
    def follows_theta(self) -> bool:
        return self.kind not in ("i", "feature", "term", "y")


def quantities(problem: Problem) -> list[Quantity]:
    """In the order in which they are computed. A feature that is a term as it stands appears once, as the term."""
    features, size = len(problem.dataset.features), problem.basis.size
    middle: tuple[Kind, ...] = ("y", "z", "f", "residual", "factor", "log")
    return [
        Quantity("i"),
        *(Quantity("feature", j) for j in range(features if problem.standardized else 0)),
        *(Quantity("term", j) for j in range(1, size)),
        *map(Quantity, middle),
        *(Quantity("share", j) for j in range(size)),
    ]


class SampleRows:
    """Some rows of the dataset, at the iteration of a fit."""

    def __init__(self, fit: Fit, rows: Ints) -> None:
        self.fit, self.rows = fit, rows
        self.y: Flags = fit.dataset.y[rows]

    @lazy
    def held_out(self) -> Flags:
        mask = self.fit.problem.held_out
        return np.zeros(len(self.rows), dtype=bool) if mask is None else mask[self.rows]

    @lazy
    def in_step(self) -> Flags:
        """Whether the next step sums over each."""
        batch = batch_rows(self.fit)
        return ~self.held_out if batch is None else np.isin(self.rows, batch)

    @lazy
    def _terms(self) -> Floats:
        return self.fit.problem.basis.terms(self.fit.dataset.x[self.rows])

    @lazy
    def _z(self) -> Floats:
        return self.fit.trained_theta @ self._terms

    @lazy
    def _margin(self) -> Floats:
        return np.where(self.y, self._z, -self._z)

    @lazy
    def _residual(self) -> Floats:
        return np.where(self.y, 1.0, -1.0) * sigmoid(-self._margin)

    def values(self, quantity: Quantity) -> Floats:
        match quantity.kind:
            case "i":
                return (self.rows + 1).astype(np.float64)
            case "feature":
                return np.asarray(self.fit.dataset.x[self.rows, quantity.j])
            case "term":
                return np.asarray(self._terms[quantity.j])
            case "y":
                return self.y.astype(np.float64)
            case "z":
                return self._z
            case "f":
                return sigmoid(self._z)
            case "residual":
                return self._residual
            case "factor":
                return sigmoid(self._margin)
            case "log":
                return log_sigmoid(self._margin)
            case "share":
                return np.asarray(self._residual * self._terms[quantity.j])

    def ranks(self, quantity: Quantity) -> Floats:
        """In the order of the true values, even where those have rounded to 0 or 1."""
        if quantity.kind in ("factor", "log"):
            return self._margin
        return self._z if quantity.kind == "f" else self.values(quantity)


def batch_rows(fit: Fit) -> Ints | None:
    """The dataset rows of the next step's batch; None where it sums over every training sample."""
    return None if fit.batch is None else fit.problem.training_rows[fit.batch]


def sorted_rows(fit: Fit, quantity: Quantity, descending: bool, among: Ints | None = None) -> Ints:
    """Ties keep the dataset's order. Held-out samples have no share, and come last by one."""
    rows = np.arange(len(fit.dataset)) if among is None else np.sort(among)
    keys = np.empty(len(rows))
    for at in range(0, len(rows), _BLOCK):
        checkpoint()
        block = SampleRows(fit, rows[at : at + _BLOCK])
        ranks = -block.ranks(quantity) if descending else block.ranks(quantity)
        keys[at : at + _BLOCK] = np.where(block.held_out, np.inf, ranks) if quantity.kind == "share" else ranks
    return rows[np.argsort(keys, kind="stable")]


@dataclass(frozen=True, eq=False)
class Totals:
    """log L is over every training sample. The gradient's sums are over those of the next step."""

    log_likelihood: float
    objective: float
    penalty: float  # (λ/2) Σ θⱼ²
    step: WorkedStep  # its `total` holds the sums, and its `drag` the penalty's share

    @property
    def gradient(self) -> Floats:
        return self.step.total if self.step.drag is None else self.step.total - self.step.drag


def totals(fit: Fit) -> Totals:
    # Newton's step starts from the same sums as a gradient step, though it goes elsewhere.
    plain = replace(fit, settings=replace(fit.settings, method="ascent")) if fit.settings.method == "newton" else fit
    penalised = fit.trained_theta[1:]
    penalty = fit.problem.l2 / 2 * float(penalised @ penalised)
    return Totals(fit.log_likelihood, fit.objective, penalty, worked_step(plain))
