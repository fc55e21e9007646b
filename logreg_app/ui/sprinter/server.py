"""The second process. It answers each request on its standard input, and ends when that is closed."""

import pickle
import time
from collections.abc import Iterator
from contextlib import suppress

from logreg_app.core.arrays import Floats
from logreg_app.core.dataset import Dataset
from logreg_app.core.optimum import Optimum
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings
from logreg_app.core.training import Iteration, train
from logreg_app.ui.sprinter.leg import Leg
from logreg_app.ui.sprinter.line import send

_LEG_SECONDS = 0.008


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

    def more(self) -> Leg | None:
        due, steps = time.perf_counter() + _LEG_SECONDS, []
        for step in self._steps:
            steps.append(step)
            if time.perf_counter() > due:
                break
        return Leg.of(steps) if steps else None


if __name__ == "__main__":
    # A windowed program may have no sys.stdin, but it has the descriptors.
    with suppress(EOFError, OSError), open(0, "rb") as requests, open(1, "wb") as answers:
        server = _Server()
        send(None, answers)
        while True:
            name, *arguments = pickle.load(requests)
            send(getattr(server, name)(*arguments), answers)
