"""Step, Back, Run and the timeline. All move one goal; the cursor follows it as far as iterations exist."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from logreg_app.core.errors import InputError
from logreg_app.state.workspace import Workspace
from logreg_app.text import Text, msg
from logreg_app.ui.worker import Job, Trainer

SPEED_NAMES: dict[int | None, Text] = {
    1: msg("1 step/s"),
    **{speed: msg("{speed:,} steps/s", speed=speed) for speed in (2, 5, 10, 30, 100, 1000)},
    None: msg("Full speed"),
}
_TICK_MS = 16
_TURN_SECONDS = 0.003
_GIL_BOUND_CELLS = 100_000
_MOST_AHEAD = 3000  # iterations permitted beyond the cursor, so that collecting them stays a small part of a frame


class Playback(QObject):
    refused = Signal(object)  # a Text

    def __init__(self, workspace: Workspace, changed: Callable[[], None], parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self._changed = changed
        self.speed: int | None = 10
        self.running = False
        self.resting = False  # the run paused by itself, and an edit resumes it
        self._goal = workspace.cursor
        self._past_convergence = self._rushing = False
        self._owed, self._ticked = 0.0, 0.0
        self._job: Job | None = None
        self.trainer = Trainer(self)
        self.trainer.arrived.connect(self._wake)
        self.trainer.ended.connect(self._end)
        self.trainer.failed.connect(self._fail)
        self._clock = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)
        self._painted = QTimer(self, singleShot=True, interval=0)  # it fires after the paint events already posted
        self._painted.timeout.connect(self._permit)

    @property
    def owed_steps(self) -> int:
        """Presses of Step that the worker has yet to answer."""
        return 0 if self.running else self._goal - self.workspace.cursor

    @property
    def pace(self) -> int | None:
        """Steps a second; None at full speed."""
        return None if self._rushing else self.speed

    def step(self, by: int = 1) -> None:
        if self.running:
            self.pause()
        self.resting = False
        self._aim(self._goal + by)

    def seek(self, iteration: int) -> None:
        self.pause()
        self._aim(min(iteration, self.workspace.run.last))

    def run(self) -> None:
        workspace = self.workspace
        fit = workspace.fit
        at_end = workspace.cursor == workspace.run.last
        self._drop_job()
        self._past_convergence = at_end and fit.problem.known_optimum is not None and fit.status == "converged"
        self.running, self.resting = True, False
        self._owed, self._ticked = 1.0, time.perf_counter()
        self._clock.start()
        self._tick()
        self._changed()

    def rush(self) -> None:
        """Runs at full speed until the next pause, whatever speed is chosen."""
        self._rushing = True
        self.run()

    def pause(self) -> None:
        if self.running or self.resting:
            self._changed()
        self._drop_job()
        self._clock.stop()
        self._painted.stop()
        self.running = self.resting = self._rushing = False
        self._goal = self.workspace.cursor

    def set_speed(self, speed: int | None) -> None:
        self.speed = speed
        if self.running:
            self.resume(0)
        self._changed()

    def resume(self, owed_steps: int, edited: bool = False) -> None:
        """Carries on from wherever a transition has left the workspace."""
        self._drop_job()
        self._past_convergence &= not edited
        self._aim(self.workspace.cursor + owed_steps)
        if edited and self.resting:
            self.run()
            self._past_convergence = False

    def collect(self) -> None:
        """Moves the iterations that have arrived into the run, and the cursor after them."""
        job = self._job
        if (legs := self.trainer.take(job)) and job:
            history = self.workspace.run.latest.history
            for leg, rows in legs:
                history.extend(leg.theta[rows], leg.log_likelihood[rows], leg.held_out[rows])
            job.problem.objective.remember(leg.end)  # spares the views its gradient
            self.workspace.seek(self._goal)

    def give_way(self) -> None:
        """Holds the worker until the frame is painted.

        On small data both threads need the GIL all the time, and taking turns is faster for both than contending.
        """
        job, sprinter = self._job, self.trainer.sprinter
        if job and self.running and job.problem.n * job.problem.basis.size <= _GIL_BOUND_CELLS:
            if sprinter.has_taken_over:  # late frames come back to back, and would never leave it a turn
                self.trainer.permit(job, self._goal)
                sprinter.caught_up.wait(_TURN_SECONDS)
            self.trainer.permit(job, 0)
            self._painted.start()

    def _permit(self) -> None:
        if self._job and not self._painted.isActive():
            self.trainer.permit(self._job, self._goal)

    def close(self) -> None:
        self.pause()
        self.trainer.stop()

    def _tick(self) -> None:
        now = time.perf_counter()
        cursor = self.workspace.cursor
        if self.workspace.in_gesture:  # one gesture makes one segment, so training waits for its end
            self._ticked = now
        elif self.pace is None:
            self._aim(cursor + _MOST_AHEAD)
        else:
            self._owed += min(now - self._ticked, 0.1) * self.pace
            due, self._owed, self._ticked = int(self._owed), self._owed % 1, now
            self._aim(min(self._goal + due, cursor + 1 + self.pace // 10))

    def _aim(self, goal: int) -> None:
        workspace, before = self.workspace, self.workspace.cursor
        self._goal = max(goal, 0)
        if workspace.in_gesture:
            return
        workspace.seek(self._goal)
        if workspace.cursor != before:
            self._changed()
        if self._goal > workspace.run.last and not self._job:
            self._job = self._new_job()
            if self._job:
                self._job.permitted = self._goal
                self.trainer.submit(self._job)
            else:
                self._goal = workspace.cursor
        else:
            self._permit()

    def _new_job(self) -> Job | None:
        fit = self.workspace.fit
        if not fit.problem.trainable:
            return None
        converges = self.running and not self._past_convergence
        return Job(
            fit.problem,
            fit.settings,
            fit.trained_theta,
            fit.iteration,
            fit.history.first,
            self.running,
            converges,
            self.running and self.pace is None,
        )

    def _drop_job(self) -> None:
        if self._job:
            self.trainer.cancel(self._job)
        self._job = None

    def _wake(self) -> None:
        self._changed()

    def _end(self, job: Job) -> None:
        if job is self._job:
            self.collect()
            self.pause()
            self.resting = job.pauses
            self._changed()

    def _fail(self, failure: tuple[Job, Exception]) -> None:
        job, error = failure
        if job is self._job:
            self.pause()
            if not isinstance(error, InputError):
                raise error
            self.refused.emit(error.message)
