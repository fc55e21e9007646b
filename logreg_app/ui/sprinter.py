"""A second process that does the trainer's arithmetic at full speed.

Painting and arithmetic both need the GIL, so in one process each gets only what the other leaves. Both sides call
`train`, and either can take over from the other at any iteration without changing a digit.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import repeat
from queue import Empty, SimpleQueue
from typing import IO, Any

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.likelihood import Point
from logreg_app.core.problem import Problem
from logreg_app.core.progress import checkpoint
from logreg_app.core.settings import Settings
from logreg_app.core.training import Iteration, train

COMMAND = (sys.executable, "-P", "-m", "logreg_app.ui.sprinter")  # -P: a student's own numpy.py is not imported
_HEAD_START_SECONDS = 0.03  # most runs are over by then, and never need the process
_BATCH_SECONDS = 0.008
_BATCHES_AHEAD = 5  # enough to keep it busy through a frame
_MOST_CELLS = 10_000_000  # rows × terms, since the process needs its own copy


def environment() -> dict[str, str]:
    """The process must find this very package, even in a checkout that was never installed."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}


class _Gone(Exception):
    """The process did not start, or has ended."""


class _Line:
    """The process, and the pipes to it. It answers once when it has started, and then once for each request."""

    def __init__(self) -> None:
        try:
            self.process = subprocess.Popen(
                COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment()
            )
        except OSError as error:
            raise _Gone from error
        self._owed = 1
        self._answers: SimpleQueue[Any] = SimpleQueue()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        assert self.process.stdout
        with suppress(Exception), self.process.stdout as answers:  # whatever is not an answer ends the line
            while True:
                self._answers.put(pickle.load(answers))
        self._answers.put(_Gone)

    def ask(self, *request: object) -> None:
        assert self.process.stdin
        self._owed += 1
        with suppress(OSError):  # its end is reported in place of the answer
            _send(request, self.process.stdin)

    def answer(self) -> Any:
        while True:
            with suppress(Empty):
                answer = self._answers.get(timeout=0.005)
                break
            checkpoint()
        if answer is _Gone:
            raise _Gone
        self._owed -= 1
        return answer

    @property
    def has_answer(self) -> bool:
        return not self._answers.empty()

    def is_idle(self) -> bool:
        """Drops the answers that have come, without waiting for any."""
        while self.has_answer:
            self.answer()
        return not self._owed

    def close(self) -> None:
        assert self.process.stdin
        self.process.kill()
        self.process.wait()
        self._listener.join()
        with suppress(OSError):
            self.process.stdin.close()


class Sprinter:
    """For one thread. The process starts with the first long run, and ends with `close` or with this process."""

    def __init__(self) -> None:
        self.has_taken_over = False
        self.caught_up = threading.Event()  # every iteration that has come back has been handed on
        self._line: _Line | None = None

    def train(
        self, problem: Problem, settings: Settings, theta: Floats, iteration: int, until: int, to_convergence: bool
    ) -> Generator[Iteration, None, None]:
        """The iterations of `train`: computed here until the process is ready, and again if it should end."""

        def noted(steps: Iterator[Iteration]) -> Iterator[Iteration]:
            nonlocal theta, iteration
            for step in steps:
                theta, iteration = step[0].theta, iteration + 1
                yield step

        if len(problem.dataset) * problem.basis.size <= _MOST_CELLS:
            here = noted(train(problem, settings, theta, iteration, until, to_convergence))
            try:
                for _ in self._until_ready(problem, settings):
                    if (step := next(here, None)) is None:
                        return
                    yield step
                self.has_taken_over = True
                yield from noted(self._received(theta, iteration, until, to_convergence))
                return
            except _Gone:
                self.close()
            finally:
                self.has_taken_over = False
                if self._line:
                    self._line.ask("forget")
        yield from train(problem, settings, theta, iteration, until, to_convergence)

    def _until_ready(self, problem: Problem, settings: Settings) -> Iterator[None]:
        """Yields where it would have to wait, and ends once the process has the problem."""
        due = time.perf_counter() + _HEAD_START_SECONDS
        while time.perf_counter() < due:
            yield
        line = self._line = self._line or _Line()
        while not line.is_idle():
            yield
        line.ask("prepare", problem.dataset, settings, problem.known_optimum)
        while not line.is_idle():
            yield

    def _received(self, theta: Floats, iteration: int, until: int, to_convergence: bool) -> Iterator[Iteration]:
        assert self._line
        self._line.ask("start", theta, iteration, until, to_convergence)
        for _ in range(_BATCHES_AHEAD):
            self._line.ask("more")
        self._line.answer()
        while batch := self._line.answer():
            self.caught_up.clear()
            self._line.ask("more")
            theta, gradient, curvature, numbers = batch
            log_likelihood, value, held_out = numbers.tolist()
            fields = zip(theta, log_likelihood, value, gradient, curvature, strict=True)
            yield from zip(map(tuple.__new__, repeat(Point), fields), held_out, strict=True)  # Point(…), but quicker
            if not self._line.has_answer:
                self.caught_up.set()

    def close(self) -> None:
        if self._line:
            self._line.close()
        self._line = None


def _batch(steps: Iterator[Iteration]) -> tuple[Any, ...] | None:
    """A few milliseconds' iterations, as columns: one large array is sent far faster than many small ones."""
    due, rows = time.perf_counter() + _BATCH_SECONDS, []
    for point, held_out in steps:
        rows.append((*point, held_out))
        if time.perf_counter() > due:
            break
    if not rows:
        return None
    theta, log_likelihood, value, gradient, curvature, tested = zip(*rows, strict=True)
    return np.array(theta), np.array(gradient), curvature, np.array([log_likelihood, value, tested])


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _serve(requests: IO[bytes], answers: IO[bytes]) -> None:
    held: dict[str, Any] = {}
    answer = None
    while True:
        _send(answer, answers)
        answer = None
        match pickle.load(requests):
            case "prepare", dataset, settings, optimum:
                problem = Problem(dataset, settings)
                problem.known_optimum = optimum
                problem.eta(settings)  # builds the terms, while the other side is still training
                held = {"what": (problem, settings)}
            case "start", *where:
                held["steps"] = train(*held["what"], *where)
            case ("more",):
                answer = _batch(held["steps"])
            case _:
                held = {}


if __name__ == "__main__":
    # A windowed program may have no sys.stdin, but it has the descriptors.
    with suppress(EOFError, OSError), open(0, "rb") as requests, open(1, "wb") as answers:
        _serve(requests, answers)
