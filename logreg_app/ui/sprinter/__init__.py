"""A second process that does the trainer's arithmetic at full speed.

Painting and arithmetic both need the GIL, so in one process each gets only what the other leaves. Both sides call
`train`, and either can take over from the other at any iteration without changing a digit.
"""

import threading
import time
from collections.abc import Generator, Iterator

from logreg_app.core.arrays import Floats
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings
from logreg_app.core.training import train
from logreg_app.ui.sprinter.leg import Leg, one_by_one
from logreg_app.ui.sprinter.line import Gone, Line

_HEAD_START_SECONDS = 0.03  # most runs are over by then, and never need the process
_LEGS_AHEAD = 5  # enough to keep it busy through a frame
_MOST_CELLS = 10_000_000  # rows × terms, since the process needs its own copy


class Sprinter:
    """For one thread. The process starts with the first long run, and ends with `close` or with this process."""

    def __init__(self) -> None:
        self.has_taken_over = False
        self.caught_up = threading.Event()  # every iteration that has come back has been handed on
        self._line: Line | None = None

    def train(
        self, problem: Problem, settings: Settings, theta: Floats, iteration: int, until: int, to_convergence: bool
    ) -> Generator[Leg, None, None]:
        """The iterations of `train`: computed here until the process is ready, and again if it should end."""

        def noted(legs: Iterator[Leg]) -> Iterator[Leg]:
            nonlocal theta, iteration
            for leg in legs:
                theta, iteration = leg.end.theta, iteration + len(leg)
                yield leg

        if len(problem.dataset) * problem.basis.size <= _MOST_CELLS:
            here = noted(one_by_one(train(problem, settings, theta, iteration, until, to_convergence)))
            try:
                for _ in self._until_ready(problem, settings):
                    if (leg := next(here, None)) is None:
                        return
                    yield leg
                self.has_taken_over = True
                yield from noted(self._received(theta, iteration, until, to_convergence))
                return
            except Gone:
                self.close()
            finally:
                self.has_taken_over = False
                if self._line:
                    self._line.ask("forget")
        yield from one_by_one(train(problem, settings, theta, iteration, until, to_convergence))

    def _until_ready(self, problem: Problem, settings: Settings) -> Iterator[None]:
        """Yields where it would have to wait, and ends once the process has the problem."""
        due = time.perf_counter() + _HEAD_START_SECONDS
        while time.perf_counter() < due:
            yield
        line = self._line = self._line or Line()
        while not line.is_idle():
            yield
        line.ask("prepare", problem.dataset, settings, problem.known_optimum)
        while not line.is_idle():
            yield

    def _received(self, theta: Floats, iteration: int, until: int, to_convergence: bool) -> Iterator[Leg]:
        assert self._line
        self._line.ask("start", theta, iteration, until, to_convergence)
        for _ in range(_LEGS_AHEAD):
            self._line.ask("more")
        self._line.answer()
        while leg := self._line.answer():
            self.caught_up.clear()
            self._line.ask("more")
            yield leg
            if not self._line.has_answer:
                self.caught_up.set()

    def close(self) -> None:
        if self._line:
            self._line.close()
        self._line = None
