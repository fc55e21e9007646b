"""Unsaved work that something else was opened over. Undo brings it back, but closing the window would lose it."""

import weakref
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject

from logreg_app.core.dataset import Dataset
from logreg_app.state.undo import State
from logreg_app.state.workspace import Workspace
from logreg_app.ui.controller import Controller
from logreg_app.ui.features.opening import PASTED

_FEW_SAMPLES = 10  # changing fewer than this in an example is only trying it out


@dataclass(frozen=True, eq=False)
class Version:
    """The student's own workspace at one moment."""

    state: State
    revision: int
    path: Path | None
    modified: bool

    @classmethod
    def of(cls, workspace: Workspace) -> "Version":
        return cls(workspace.state, workspace.revision, workspace.path, workspace.modified)

    @property
    def dataset(self) -> Dataset:
        return self.state.run.latest.dataset

    def frozen_state(self) -> State:
        """For another thread to read."""
        return replace(self.state, run=self.state.run.through(self.state.run.last))


class ReplacedWork(QObject):
    """Revisions rise along the undo stack, so they tell an undo from a redo, and which opening an edit follows."""

    def __init__(self, controller: Controller, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._before = self._now = Version.of(controller.own_workspace)
        self._newest, self._is_new = self._now.revision, False
        # By the revision of each opening, its samples; None if they cannot be opened again.
        self._origins: dict[int, weakref.ref[Dataset] | None] = {self._newest: weakref.ref(self._now.dataset)}
        self.unsaved: list[Version] = []  # the oldest first
        controller.frame.connect(self._follow)
        controller.opened.connect(self._opened)

    def saved(self, revision: int) -> None:
        self.unsaved = [version for version in self.unsaved if version.revision != revision]

    def _follow(self) -> None:
        before, now = self._before, self._now = self._now, Version.of(self._controller.own_workspace)
        self._is_new = now.revision > self._newest
        if now.revision < before.revision:
            self.unsaved = [version for version in self.unsaved if version.revision < now.revision]
        elif self._is_new:  # and so nothing can be redone
            self._newest = now.revision
            self._origins = {began: origin for began, origin in self._origins.items() if began <= before.revision}
        elif any(before.revision < began <= now.revision for began in self._origins):
            self._note(before)

    def _opened(self) -> None:
        now = self._now
        if self._is_new:  # or it was a lesson, an undo or a redo
            self._note(self._before)
            at_hand = not now.modified or now.dataset.title is PASTED  # just now, and not before a crash
            self._origins[now.revision] = weakref.ref(now.dataset) if at_hand else None

    def _note(self, version: Version) -> None:
        origin = self._origins[max(began for began in self._origins if began <= version.revision)]
        if version.modified and _would_be_missed(version, origin() if origin else None):
            self.unsaved.append(version)


def _would_be_missed(version: Version, origin: Dataset | None) -> bool:
    if version.path or origin is None:
        return True
    if isinstance(origin.title, str) or origin.title == PASTED:  # the student's own table, and not an example
        return version.dataset is not origin or bool(version.state.kept)
    return _samples_changed(origin, version.dataset) >= _FEW_SAMPLES


def _samples_changed(old: Dataset, new: Dataset) -> int:
    """Added, moved or flipped. Erasing is no work to do again."""
    _, was, now = np.intersect1d(old.ids, new.ids, assume_unique=True, return_indices=True)
    same = old.y[was] == new.y[now]
    if old.features == new.features:
        same &= (old.x[was] == new.x[now]).all(axis=1)
    return len(new) - int(np.count_nonzero(same))
