"""The trainer's thread. It emits one signal for each iteration, and only as far as it has been permitted."""

import threading
from collections import deque
from dataclasses import dataclass, field
from queue import SimpleQueue

from PySide6.QtCore import QObject, Qt, QThread, Signal

from logreg_app.core.arrays import Floats
from logreg_app.core.likelihood import Point
from logreg_app.core.limits import MAX_ITERATIONS
from logreg_app.core.problem import Problem
from logreg_app.core.progress import Cancelled, watched
from logreg_app.core.settings import Settings
from logreg_app.core.training import Iteration, next_pause, train


@dataclass(eq=False)
class Job:
    """Training on from one θ. Results go to their own job's inbox, so those for old data are never seen."""

    problem: Problem
    settings: Settings
    theta: Floats
    iteration: int
    first: int  # the iteration of the last change of data or settings
    pauses: bool  # a run pauses by itself; steps never do
    to_convergence: bool
    permitted: int = 0  # the last iteration that may be emitted
    cancelled: bool = False
    inbox: deque[Iteration] = field(default_factory=deque)  # emptied by the GUI thread, once a frame
    announced: bool = False

    def check(self, _: float | None = None) -> None:
        if self.cancelled:
            raise Cancelled


class Trainer(QThread):
    iterated = Signal(object)  # (job, point, held-out log L)
    arrived = Signal()  # a job's inbox is no longer empty
    ended = Signal(object)  # job
    failed = Signal(object)  # (job, exception)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._news = threading.Event()
        # Direct, so the slot runs in the worker: a queued event for each iteration would cost more than the iteration.
        self.iterated.connect(self._store, Qt.ConnectionType.DirectConnection)

    def _store(self, iteration: tuple[Job, Point, float]) -> None:
        job = iteration[0]
        job.inbox.append(iteration[1:])
        if not job.announced:
            job.announced = True
            self.arrived.emit()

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

    def _work(self, job: Job) -> None:
        job.check()
        until = next_pause(job.problem, job.first, job.iteration) if job.pauses else MAX_ITERATIONS
        steps = train(job.problem, job.settings, job.theta, job.iteration, until, job.to_convergence)
        emit = self.iterated.emit
        # Each iteration is computed before its permit comes, so that a press of Step finds it ready.
        for iteration, (point, held_out) in enumerate(steps, job.iteration + 1):
            while iteration > job.permitted:
                job.check()
                self._news.wait()
                self._news.clear()
            emit((job, point, held_out))
        self.ended.emit(job)
