"""Turns intents into workspace transitions, and transitions into frames.

click → intent → Workspace transition → `invalidate` → one frame, which the visible views draw from one snapshot.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QAction

from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.core.notice import Remedy
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings
from logreg_app.state.snapshot import Focus, Phase, Snapshot
from logreg_app.state.undo import Entry, Scope, State
from logreg_app.state.workspace import Workspace
from logreg_app.text import Text, msg
from logreg_app.ui.playback import Playback
from logreg_app.ui.preparing import Edit, prepare
from logreg_app.ui.tasks import Tasks

FRAME_SECONDS = 1 / 60
Tone = Literal["calm", "notice", "error"]


@dataclass(frozen=True)
class Message:
    """A sentence for the strip above the controls."""

    text: Text
    remedy: Remedy | None = None
    tone: Tone = "calm"


class Controller(QObject):
    frame = Signal()  # `snapshot` is new
    editing = Signal()  # the samples are about to change, and a frame will follow
    opened = Signal()  # the work was replaced, so the views should frame it afresh
    left_visit = Signal()  # the student's own workspace is back on screen
    tab_wanted = Signal(str)

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = self.own_workspace = workspace
        self.focus = Focus()
        self.message: Message | None = None
        self.editable = True  # whether the samples may be changed by hand
        self.actions: dict[str, QAction] = {}
        self.snapshot: Snapshot = workspace.snapshot(self.focus)
        self.tasks = Tasks(self)
        self.playback = Playback(workspace, self.invalidate, self)
        self._stale = False
        self._next_tick = 0.0
        self._solving: Problem | None = None
        self._clock = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self.flush)
        # The exact fit starts once the frame is on screen, so the two do not compete.
        self._solver = QTimer(self, singleShot=True, interval=15)
        self._solver.timeout.connect(self._solve)
        self._fading = QTimer(self, singleShot=True, interval=6000)
        self._fading.timeout.connect(lambda: self.say(None))
        self.tasks.refused.connect(self.refuse)
        self.playback.refused.connect(self.refuse)

    # Frames

    def invalidate(self) -> None:
        if not self._stale:
            self._stale = True
            self._clock.start(max(0, int(1000 * (self._next_tick - time.perf_counter()))))

    def flush(self) -> Snapshot:
        """Draws now if a frame is due. What it returns is on screen."""
        if self._stale:
            self._stale, now = False, time.perf_counter()
            # A frame that is a little late keeps the beat, so that the next one is not late too.
            on_the_beat = -0.001 < now - self._next_tick < FRAME_SECONDS / 2
            self._next_tick = (self._next_tick if on_the_beat else now) + FRAME_SECONDS
            self._clock.stop()
            self.playback.give_way()
            self.playback.collect()
            self.snapshot = self.workspace.snapshot(self.focus)
            self.frame.emit()
            if self.snapshot.optimum is None and not self._solver.isActive():
                self._solver.start()
        return self.snapshot

    @property
    def settled(self) -> bool:
        """Nothing is on its way to the screen."""
        return not (self._stale or self._solver.isActive() or self.playback.owed_steps) and self.tasks.idle

    def _solve(self) -> None:
        problem = self.workspace.fit.problem
        if problem.known_optimum is not None:
            self.invalidate()
        elif problem.trainable and problem is not self._solving:
            self._solving = problem
            self.tasks.run("optimum", lambda: problem.optimum, self._solved)

    def _solved(self, _: object) -> None:
        self._solving = None
        self.invalidate()

    def close(self) -> None:
        self.playback.close()
        self.tasks.close()
        self._stale = True  # and so no frame is ever scheduled again
        self._clock.stop()
        self._solver.stop()
        self._fading.stop()

    # Messages. One stays until the student next does something; a mere confirmation gives way sooner.

    def say(self, text: Text | None, remedy: Remedy | None = None, tone: Tone = "calm") -> None:
        self.message = Message(text, remedy, tone) if text else None
        self._fading.start() if text and tone == "calm" and not remedy else self._fading.stop()
        self.invalidate()

    def refuse(self, text: Text) -> None:
        self.say(text, tone="error")

    # Changes

    def change(self, transition: Callable[[], object]) -> bool:
        """Runs a workspace transition. If it is refused, says why and returns False."""
        workspace, playback = self.workspace, self.playback
        revision, run, owed = workspace.revision, workspace.run, playback.owed_steps
        try:
            transition()
        except InputError as error:
            self.refuse(error.message)
            return False
        if workspace.run is not run:
            playback.resume(owed, edited=True)
        if workspace.revision != revision:
            self.say(workspace.notice, tone="notice")
        self.invalidate()
        return True

    def edit(self, dataset: Dataset | Edit | None = None, **settings: Any) -> bool:
        """New data or settings from the cursor on. A function is given the current dataset, and may refuse."""
        if dataset is not None:
            self.editing.emit()
        workspace, current = self.workspace, self.workspace.dataset
        base, edit = (current, dataset) if callable(dataset) else (current if dataset is None else dataset, None)
        with suppress(InputError):  # the transition refuses it again, and says why
            if ready := prepare(self.tasks, workspace, base, replace(workspace.settings, **settings), edit):
                base, edit = ready.dataset, None
        return self.change(lambda: workspace.edit(edit(base) if edit else base, **settings))

    def apply(self, remedy: Remedy) -> None:
        if remedy.action:
            self.actions[remedy.action].trigger()
        elif self.edit(
            (lambda dataset: dataset.without_features(remedy.drop_features)) if remedy.drop_features else None,
            **remedy.settings,
        ):
            self.say(msg("Done: {remedy}.", remedy=remedy.label), Remedy(msg("Take it back"), action="undo"))

    def begin_gesture(self) -> None:
        if not self.workspace.in_gesture:
            self.workspace.begin_gesture()
            self.playback.resume(self.playback.owed_steps)

    def end_gesture(self) -> None:
        if self.workspace.in_gesture:
            self.workspace.end_gesture()
            self.playback.resume(self.playback.owed_steps)

    def undo(self) -> None:
        self._travel(self.workspace.undo, self.workspace.next_undo)

    def redo(self) -> None:
        self._travel(self.workspace.redo, self.workspace.next_redo)

    def _travel(self, transition: Callable[[], object], entry: Entry | None) -> None:
        """Other work, or another run, comes back as it was left: it does not start to train."""
        self.end_gesture()
        scope = entry and entry.scope
        if entry and scope is not Scope.ASIDE:
            self._prepare(entry.before)
        if scope is Scope.DOCUMENT:
            self._replace(transition)
            return
        if scope is Scope.WHOLE:
            self._halt()
        self.change(transition)

    def reset(self) -> None:
        self._halt()
        self.change(self.workspace.reset)

    def load(self, dataset: Dataset, settings: Settings | None = None, edited: bool = False) -> bool:
        chosen = settings or Settings()
        prepare(self.tasks, self.workspace, dataset, chosen)
        return self._replace(lambda: self.workspace.load(dataset, chosen, edited))

    def restore(self, state: State, path: Path | None = None, edited: bool = False) -> bool:
        self._prepare(state)
        return self._replace(lambda: self.workspace.restore(state, path, edited))

    def _prepare(self, state: State) -> None:
        segment = state.run.segment_at(state.cursor)
        prepare(self.tasks, self.workspace, segment.dataset, segment.settings)

    def visit(self, workspace: Workspace) -> None:
        """Shows a lesson's or an exercise's workspace. The student's own waits, undo stack and all."""
        self._halt()
        self.workspace = self.playback.workspace = workspace
        self._replace(self.playback.pause)

    def come_home(self) -> None:
        if self.workspace is not self.own_workspace:
            self.editable, self.focus = True, Focus()
            self.visit(self.own_workspace)
            self.left_visit.emit()

    def _replace(self, transition: Callable[[], object]) -> bool:
        self._halt()
        if not self.change(transition):
            return False
        self.look_at(sample=None, term=1, overlay=None)
        self.flush()
        self.opened.emit()
        return True

    def _halt(self) -> None:
        self.workspace.end_gesture()
        self.playback.pause()
        self._moved()

    # Moving along the run

    def step(self) -> None:
        self._step(+1)

    def back(self) -> None:
        self._step(-1)

    def _step(self, by: int) -> None:
        phase = self.focus.phase
        if phase is None or self.playback.running:
            self._moved()
            self.playback.step(by)
        elif self.workspace.fit.problem.trainable or by < 0:
            steps, next_phase = divmod(phase + by, len(Phase))
            if self.workspace.cursor + self.playback.owed_steps + steps >= 0:
                self.playback.step(steps)
                self.look_at(phase=Phase(next_phase))
                self.say(None)

    def seek(self, iteration: int) -> None:
        if not self.focus.concealed:
            self._moved()
            self.playback.seek(iteration)

    def run_or_pause(self) -> None:
        self._moved()
        self.playback.pause() if self.playback.running else self.playback.run()

    def _moved(self) -> None:
        if self.message:
            self.say(None)
        if self.focus.phase:
            self.look_at(phase=Phase.PREDICT)

    def look_at(self, **changes: Any) -> None:
        self.focus = replace(self.focus, **changes)
        self.invalidate()
