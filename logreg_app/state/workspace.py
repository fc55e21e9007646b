"""Data, settings, runs and the cursor, and every transition between them.

A transition that raises InputError has changed nothing.
"""

from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.core.fit import Fit
from logreg_app.core.limits import MAX_MAGNITUDE, term_count
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings, check_threshold
from logreg_app.state.run import Run, Segment
from logreg_app.state.snapshot import Focus, Snapshot
from logreg_app.state.undo import Entry, Scope, State, push
from logreg_app.text import Text, msg

MAX_KEPT = 6
_MOST_STD_GROWTH = 3.0
_READY_PROBLEMS = 3
_revisions = count(1)


def _new_run(problem: Problem, settings: Settings) -> Run:
    return Run((Segment.starting(problem, settings, problem.start(settings), 0),))


@dataclass
class _Gesture:
    """Its edits each start again from where it began, and make one undo entry and one segment."""

    run: Run
    cursor: int
    scope: Scope | None = None  # of its entry, once that is on top of the undo stack


class Workspace:
    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        self._problems: list[Problem] = []
        self._undo: list[Entry] = []
        self._redo: list[Entry] = []
        self._gesture: _Gesture | None = None
        self._fit: Fit | None = None
        self.run = _new_run(self.problem_for(dataset, settings), settings)
        self.cursor = 0
        self.threshold = 0.5
        self.kept: tuple[Run, ...] = ()
        self.path: Path | None = None
        self.revision = next(_revisions)
        self._unedited = {self.revision}
        self.notice: Text | None = None  # what the latest change did that the student did not ask for

    # What there is

    @property
    def dataset(self) -> Dataset:
        return self.run.latest.dataset

    @property
    def settings(self) -> Settings:
        """Those of the iteration on screen."""
        return self.run.segment_at(self.cursor).settings

    @property
    def state(self) -> State:
        return State(self.run, self.cursor, self.threshold, self.kept)

    def frozen_state(self) -> State:
        """A state that further steps do not change, for another thread to read."""
        return replace(self.state, run=self.run.through(self.run.last))

    @property
    def modified(self) -> bool:
        return self.revision not in self._unedited

    def ready_problem(self, dataset: Dataset, settings: Settings) -> Problem | None:
        return next((ready for ready in self._problems if ready.serves(dataset, settings)), None)

    def problem_for(self, dataset: Dataset, settings: Settings) -> Problem:
        return self.adopt(self.ready_problem(dataset, settings) or Problem(dataset, settings))

    def adopt(self, problem: Problem) -> Problem:
        self._problems = [problem, *(ready for ready in self._problems if ready is not problem)][:_READY_PROBLEMS]
        return problem

    @property
    def fit(self) -> Fit:
        segment, fit = self.run.segment_at(self.cursor), self._fit
        if fit is None or (fit.history, fit.iteration, fit.threshold) != (segment.history, self.cursor, self.threshold):
            problem = self.problem_for(segment.dataset, segment.settings)
            fit = self._fit = Fit(problem, segment.settings, segment.history, self.cursor, self.threshold)
        return fit

    def snapshot(self, focus: Focus) -> Snapshot:
        return Snapshot(self.fit, self.run, self.run.last, self.kept, focus, self.fit.problem.known_optimum)

    # Transitions

    def seek(self, iteration: int) -> None:
        self.cursor = max(0, min(iteration, self.run.last))

    def edit(self, dataset: Dataset | None = None, **settings: Any) -> None:
        """New data or settings from the cursor on. Giving a `start` always begins a run."""
        base, old = self.state, self.settings
        if self._gesture:
            base = replace(base, run=self._gesture.run, cursor=self._gesture.cursor)
        dataset = self.dataset if dataset is None else dataset
        new = replace(old, **settings)
        restart = "start" in settings
        if isinstance(old.start, tuple) and not restart:
            # Typed values mean nothing for other terms or in other units.
            same_terms = len(old.start) == term_count(len(dataset.features), new.degree)
            new = new if same_terms and new.standardize == old.standardize else replace(new, start="zeros")
        if restart or dataset is not self.dataset or new != old:
            self._change(Scope.EDIT, *self._edited(base, dataset, new, restart))

    def reset(self) -> None:
        latest = self.run.latest
        if self.run.last:
            run = _new_run(self.problem_for(latest.dataset, latest.settings), latest.settings)
            unedited = not self.modified
            self._change(Scope.WHOLE, replace(self.state, run=run, cursor=0))
            if unedited:
                self._unedited.add(self.revision)

    def load(self, dataset: Dataset, settings: Settings, edited: bool = False) -> None:
        self.restore(State(_new_run(self.problem_for(dataset, settings), settings)), edited=edited)

    def restore(self, state: State, path: Path | None = None, edited: bool = False) -> None:
        """Replaces the work. It is `edited` if no file holds it."""
        self._change(Scope.DOCUMENT, state)
        self.path = path
        if not edited:
            self._unedited.add(self.revision)

    def saved(self, path: Path, revision: int) -> None:
        self.path, self._unedited = path, {revision}

    def set_threshold(self, threshold: float) -> None:
        check_threshold(threshold)
        if threshold != self.threshold:
            self._change(Scope.ASIDE, replace(self.state, threshold=threshold))

    def check_room(self, runs: int) -> None:
        if len(self.kept) + runs > MAX_KEPT:
            raise InputError(msg("Up to {limit} runs can be kept. Remove some in the Compare tab.", limit=MAX_KEPT))

    def keep(self, *runs: Run) -> None:
        self.check_room(len(runs))
        self._change(Scope.ASIDE, replace(self.state, kept=(*self.kept, *runs)))

    def forget(self, *runs: Run) -> None:
        self._change(Scope.ASIDE, replace(self.state, kept=tuple(run for run in self.kept if run not in runs)))

    # Gestures

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    def begin_gesture(self) -> None:
        self._gesture = self._gesture or _Gesture(self.run, self.cursor)

    def end_gesture(self) -> None:
        self._gesture = None

    # Undo

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    @property
    def next_undo(self) -> Entry | None:
        return self._undo[-1] if self._undo else None

    @property
    def next_redo(self) -> Entry | None:
        return self._redo[-1] if self._redo else None

    def undo(self) -> None:
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        self._travel(self._redo, self._undo)

    def clear_undo(self) -> None:
        self._undo.clear()
        self._redo.clear()

    def _travel(self, source: list[Entry], target: list[Entry]) -> None:
        if not source:
            return
        self.end_gesture()
        entry, now = source[-1], self.state
        state, notice = entry.before, None
        if entry.scope is Scope.ASIDE:
            state = replace(state, run=now.run, cursor=now.cursor)
        elif entry.scope is Scope.EDIT and (entry.run_after is not now.run or entry.last_after != now.run.last):
            edited, notice = self._edited(now, state.run.latest.dataset, entry.settings, restart=False)
            state = replace(edited, kept=state.kept)
        source.pop()
        # The change being reversed is in the latest segment, even while the cursor is before it.
        push(target, self._entry(entry.scope, now.run.latest.settings, state))
        self._become(state, entry.revision, notice)
        if entry.scope is Scope.DOCUMENT:
            self.path = entry.path

    def _change(self, scope: Scope, state: State, notice: Text | None = None) -> None:
        entry = self._entry(scope, self.settings, state)
        if self._gesture and self._gesture.scope is scope:
            entry = replace(self._undo.pop(), run_after=state.run, last_after=state.run.last)
        if self._gesture:
            self._gesture.scope = scope
        push(self._undo, entry)
        self._redo.clear()
        self._become(state, next(_revisions), notice)

    def _entry(self, scope: Scope, settings: Settings, after: State) -> Entry:
        return Entry(scope, self.state, settings, self.revision, self.path, after.run, after.run.last)

    def _become(self, state: State, revision: int, notice: Text | None) -> None:
        self.run, self.cursor, self.threshold, self.kept = state.run, state.cursor, state.threshold, state.kept
        self.revision, self.notice = revision, notice

    def _edited(self, base: State, dataset: Dataset, settings: Settings, restart: bool) -> tuple[State, Text | None]:
        old = base.run.segment_at(base.cursor)
        problem = self.problem_for(dataset, settings)
        restart = (
            restart
            or not base.cursor
            or not len(dataset)
            or _run_key(old.dataset, old.settings) != _run_key(dataset, settings)
        )
        notice = None
        if not restart:
            theta = _carried_over(old, base.run.model_at(base.cursor)[1], problem)
            if theta is not None and np.abs(theta).max() <= MAX_MAGNITUDE:
                segment = Segment.starting(problem, settings, theta, base.cursor)
                return replace(base, run=base.run.continued_by(segment)), None
            notice = msg("That edit changed a feature’s spread too much to carry θ over, so a new run began.")
        kept = base.kept if dataset.features == old.dataset.features else ()
        return replace(base, run=_new_run(problem, settings), cursor=0, kept=kept), notice


def _run_key(dataset: Dataset, settings: Settings) -> tuple[object, ...]:
    """What a run keeps from start to end."""
    return dataset.features, settings.standardize, settings.degree, settings.start, settings.seed, settings.holdout


def _carried_over(segment: Segment, theta: Floats, problem: Problem) -> Floats | None:
    """The same f_θ in the problem's units; None where they differ too much from the segment's."""
    if problem.dataset is segment.dataset or not problem.standardized:
        return theta
    old, new = segment.basis, problem.basis
    alike = (
        np.array_equal(old.constant, new.constant)
        and np.array_equal(old.mean[old.constant], new.mean[new.constant])
        and np.all(new.std <= _MOST_STD_GROWTH * old.std)
    )
    return old.change_to(new) @ theta if alike else None
