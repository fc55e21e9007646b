"""The second process. It answers each request on its standard input, and ends when that is closed."""

import pickle
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.dataset import Dataset
from logreg_app.core.optimum import Optimum
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings
from logreg_app.core.training import Iteration, train
from logreg_app.ui.sprinter.line import send

_BATCH_SECONDS = 0.008


class _Server:
    """A request is the name of a method, and its arguments."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._work: tuple[Problem, Settings] | None = None
        self._steps: Iterator[Iteration] = iter(())

    def prepare(self, dataset: Dataset, settings: Settings, optimum: Optimum | None) -> None:
        problem = Problem(dataset, settings).built()
        problem.known_optimum = optimum
        self._work = problem, settings

    def start(self, theta: Floats, iteration: int, until: int, to_convergence: bool) -> None:
        assert self._work
        self._steps = train(*self._work, theta, iteration, until, to_convergence)

    def more(self) -> tuple[Any, ...] | None:
        """A few milliseconds' iterations, as columns: one large array is sent far faster than many small ones."""
        due, rows = time.perf_counter() + _BATCH_SECONDS, []
        for point, held_out in self._steps:
            rows.append((*point, held_out))
            if time.perf_counter() > due:
                break
        if not rows:
            return None
        theta, log_likelihood, value, gradient, curvature, tested = zip(*rows, strict=True)
        return np.array(theta), np.array(gradient), curvature, np.array([log_likelihood, value, tested])


if __name__ == "__main__":
    # A windowed program may have no sys.stdin, but it has the descriptors.
    with suppress(EOFError, OSError), open(0, "rb") as requests, open(1, "wb") as answers:
        server = _Server()
        send(None, answers)
        while True:
            name, *arguments = pickle.load(requests)
            send(getattr(server, name)(*arguments), answers)
