"""θ and log L at each iteration, on one dataset with one set of settings."""

import numpy as np
from numpy.typing import ArrayLike

from logreg_app.core.arrays import Floats, read_only


class History:
    """Row 0 is iteration `first`. Rows are only ever added, so a view of them stays true."""

    def __init__(self, first: int, theta: Floats, log_likelihood: Floats, held_out: Floats) -> None:
        self.first = first
        self._theta, self._log_likelihood, self._held_out = theta, log_likelihood, held_out
        self._length = self._capacity = len(theta)
        self._scanned = 1
        self._fall: int | None = None

    @classmethod
    def starting(cls, first: int, theta: Floats, log_likelihood: float, held_out: float) -> "History":
        return cls(first, np.array([theta]), np.array([log_likelihood]), np.array([held_out]))

    def __len__(self) -> int:
        return self._length

    @property
    def last(self) -> int:
        return self.first + self._length - 1

    @property
    def theta(self) -> Floats:
        """iterations × terms, in training units"""
        return read_only(self._theta[: self._length])

    @property
    def log_likelihood(self) -> Floats:
        return read_only(self._log_likelihood[: self._length])

    @property
    def held_out(self) -> Floats:
        """log L of the held-out samples; 0 where there are none."""
        return read_only(self._held_out[: self._length])

    @property
    def nbytes(self) -> int:
        return self._theta.nbytes + 2 * self._log_likelihood.nbytes

    def objective(self, l2: float, rows: slice = slice(None)) -> Floats:
        if not l2:
            return self.log_likelihood[rows]
        penalised = self.theta[rows, 1:]
        return np.asarray(self.log_likelihood[rows] - l2 / 2 * np.einsum("ij,ij->i", penalised, penalised))

    def objective_at(self, iteration: int, l2: float) -> float:
        row = iteration - self.first
        return float(self.objective(l2, slice(row, row + 1))[0])

    def append(self, theta: Floats, log_likelihood: float, held_out: float) -> None:
        self._write(self._length, self._length + 1, theta, log_likelihood, held_out)

    def extend(self, theta: Floats, log_likelihood: Floats, held_out: Floats) -> None:
        length = self._length + len(theta)
        self._write(slice(self._length, length), length, theta, log_likelihood, held_out)

    def _write(
        self, rows: int | slice, length: int, theta: ArrayLike, log_likelihood: ArrayLike, held_out: ArrayLike
    ) -> None:
        if length > self._capacity:
            self._capacity = max(64, 2 * self._length, length)
            self._theta = _grown(self._theta, self._capacity)
            self._log_likelihood = _grown(self._log_likelihood, self._capacity)
            self._held_out = _grown(self._held_out, self._capacity)
        self._theta[rows] = theta
        self._log_likelihood[rows] = log_likelihood
        self._held_out[rows] = held_out
        self._length = length

    def through(self, iteration: int) -> "History":
        """The rows up to an iteration, as a history of their own. They are shared until it grows."""
        rows = slice(iteration - self.first + 1)
        return History(self.first, self.theta[rows], self.log_likelihood[rows], self.held_out[rows])

    def first_fall(self, l2: float) -> int | None:
        """The first iteration whose objective is lower than the one before, beyond rounding."""
        length = self._length
        if self._fall is None and self._scanned < length:
            values = self.objective(l2, slice(self._scanned - 1, length))
            falls = np.flatnonzero(np.diff(values) < -1e-10 * np.abs(values[:-1]))
            self._fall = self.first + self._scanned + int(falls[0]) if len(falls) else None
            self._scanned = length
        return self._fall


def _grown(column: Floats, capacity: int) -> Floats:
    grown = np.empty((capacity, *column.shape[1:]))
    grown[: len(column)] = column
    return grown
