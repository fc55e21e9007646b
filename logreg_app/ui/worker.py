"""The trainer's thread. It emits one signal for each iteration, and only as far as it has been permitted."""

import threading
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from queue import SimpleQueue

from PySide6.QtCore import QObject, Qt, QThread, Signal

from logreg_app.core.arrays import Floats
from logreg_app.core.limits import MAX_ITERATIONS
from logreg_app.core.problem import Problem
from logreg_app.core.progress import Cancelled, watched
from logreg_app.core.settings import Settings
from logreg_app.core.training import next_pause, train
from logreg_app.ui.sprinter import Sprinter
from logreg_app.ui.sprinter.leg import Leg, one_by_one


@dataclass(eq=False)
class Job:
    """Training on from one θ."""

    problem: Problem
    settings: Settings
    theta: Floats
    iteration: int
    first: int  # the iteration of the last change of data or settings
    pauses: bool  # a run pauses by itself; steps never do
    to_convergence: bool
    hurried: bool  # at full speed
    permitted: int = 0  # the last iteration that may be emitted
    cancelled: bool = False

    def check(self, _: float | None = None) -> None:
        if self.cancelled:
            raise Cancelled


Arrival = tuple[Job, Leg, int]  # the iteration is that row of the leg


class Trainer(QThread):
    iterated = Signal(object)  # an Arrival
    arrived = Signal()  # the inbox is no longer empty
    ended = Signal(object)  # job
    failed = Signal(object)  # (job, exception)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._news = threading.Event()
        self.sprinter = Sprinter()
        self._inbox: list[Arrival] = []
        self._announced = False
        # Direct, so the slot runs in the worker: a queued event for each iteration would cost more than the iteration.
        self.iterated.connect(self._inbox.append, Qt.ConnectionType.DirectConnection)

    def take(self, job: Job | None) -> list[tuple[Leg, slice]]:
        """Empties the inbox. What other jobs left there was for old data or settings, and is dropped."""
        self._announced = False
        arrivals = self._inbox.copy()
        del self._inbox[: len(arrivals)]  # more may have come meanwhile
        legs = [list(rows) for _, rows in groupby(arrivals, itemgetter(1))]
        return [(rows[0][1], slice(rows[0][2], rows[-1][2] + 1)) for rows in legs if rows[0][0] is job]

    def submit(self, job: Job) -> None:
        self._jobs.put(job)
        if not self.isRunning():
            self.start()

    def permit(self, job: Job, iteration: int) -> None:
        job.permitted = iteration
        self._news.set()

    def cancel(self, job: Job) -> None:
        job.cancelled = True
        self.permit(job, 0)

    def stop(self) -> None:
        """Cancel the job first."""
        if self.isRunning():
            self._jobs.put(None)
            self.wait()

    def run(self) -> None:
        while job := self._jobs.get():
            try:
                with watched(job.check):
                    self._work(job)
            except Cancelled:
                pass
            except Exception as error:
                self.failed.emit((job, error))
        self.sprinter.close()

    def _work(self, job: Job) -> None:
        job.check()
        until = next_pause(job.problem, job.first, job.iteration) if job.pauses else MAX_ITERATIONS
        work = job.problem, job.settings, job.theta, job.iteration, until, job.to_convergence
        legs = self.sprinter.train(*work) if job.hurried else one_by_one(train(*work))
        emit, iteration = self.iterated.emit, job.iteration
        # Each iteration is computed before its permit comes, so that a press of Step finds it ready.
        with closing(legs):
            for leg in legs:
                for row in range(len(leg)):
                    iteration += 1
                    while iteration > job.permitted:
                        job.check()
                        self._news.wait()
                        self._news.clear()
                    emit((job, leg, row))
                    if not self._announced:
                        self._announced = True
                        self.arrived.emit()
        self.ended.emit(job)
