"""Keeps the student's work in a recovery folder, and brings back what a dead window left in its own."""

import secrets
import shutil
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer

from logreg_app.core.errors import InputError
from logreg_app.core.notice import Remedy
from logreg_app.files.recovery import Recovery, Work, recover, workspaces_in
from logreg_app.text import msg
from logreg_app.ui.controller import Controller
from logreg_app.ui.features.replaced import ReplacedWork

_DELAY_MS = 500
_RETRY_SECONDS = 5.0
# The system's own lock guards a live window's file at any age. The age settles only what a process id cannot.
_STALE_MS = 5000


def _data_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))


class _Claim:
    """A recovery folder, and the lock that keeps other windows from it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = QLockFile(f"{folder}.lock")
        self._lock.setStaleLockTime(_STALE_MS)

    def take(self) -> bool:
        with suppress(OSError):
            self.folder.parent.mkdir(parents=True, exist_ok=True)
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.release()


class Autosave(QObject):
    def __init__(self, controller: Controller, replaced: ReplacedWork, parent: QObject) -> None:
        super().__init__(parent)
        self._controller, self._replaced = controller, replaced
        self._claim = _Claim(_data_folder() / "recovery" / secrets.token_hex(8))
        self._recovery = Recovery(self._claim.folder)
        self._kept: object = (Work.of(controller.own_workspace).outline, ())
        self._orphan: _Claim | None = None  # a dead window's, while it is being read
        self._superseded: _Claim | None = None  # the same once restored, until this window's folder has the work
        self._writing = self._warned = self._closed = False
        self._rest_until = 0.0
        self._clock = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._clock.timeout.connect(self._save)
        controller.frame.connect(self.soon)

    def soon(self) -> None:
        if not (self._clock.isActive() or self._closed):
            self._clock.start()

    def close(self) -> None:
        """The student has saved the work or let it go. Its thread must have ended."""
        self._closed = True
        self._clock.stop()
        self._claim.discard()
        if self._superseded:
            self._superseded.discard()
        if self._orphan:
            self._orphan.release()

    # Keeping

    def _save(self) -> None:
        work = Work.of(self._controller.own_workspace)
        outline = work.outline, tuple(self._replaced.unsaved)
        if outline == self._kept:
            return
        if self._writing or time.monotonic() < self._rest_until:
            self.soon()
        elif self._claim.take():
            self._writing = True
            replaced = {old.revision: Work(old.frozen_state(), old.path, old.modified) for old in outline[1]}
            saved = partial(self._saved, self._superseded, outline)
            self._controller.tasks.run("autosave", partial(self._write, work, replaced), saved, refused=self._failed)
        else:
            cause = msg("The folder “{path}” cannot be written to.", path=str(self._claim.folder.parent))
            self._failed(InputError(cause))

    def _write(self, work: Work, replaced: dict[int, Work]) -> None:
        began = time.monotonic()
        try:
            self._recovery.keep(work, replaced)
        finally:
            # Resting as long as it took leaves the disk mostly free, even while a huge table is edited without pause.
            self._rest_until, self._writing = 2 * time.monotonic() - began, False

    def _saved(self, superseded: _Claim | None, outline: object, _: None) -> None:
        self._kept, self._warned = outline, False
        if superseded:
            superseded.discard()
            self._superseded = None

    def _failed(self, error: InputError) -> None:
        self._rest_until = time.monotonic() + _RETRY_SECONDS
        self.soon()
        if not self._warned:
            self._warned = True
            text = msg("Autosave is not working, so save your work yourself. {cause}", cause=error.message)
            self._controller.say(text, Remedy(msg("Save"), action="save"), "error")

    # Bringing back

    def restore(self) -> None:
        """The latest work that no living window owns. Any other waits for a later launch."""
        for folder in _newest_first(self._claim.folder.parent):
            claim = _Claim(folder)
            if not claim.take():
                continue
            if files := workspaces_in(folder):
                self._orphan = claim
                title = msg("Restoring your work…")
                self._controller.tasks.run(
                    "open", partial(_recover_each, files), self._restored, title, partial(self._set_aside, claim)
                )
                return
            claim.discard()

    def _restored(self, works: list[Work]) -> None:
        """Each is opened over the one before, as it was."""
        controller = self._controller
        controller.come_home()
        if not all(controller.restore(work.state, work.path, edited=work.modified) for work in works):
            return
        self._superseded, self._orphan = self._orphan, None
        text = msg("The application did not close properly last time. Your work has been restored.")
        remedy = msg("Start afresh") if len(works) == 1 else msg("Back to earlier unsaved work")
        controller.say(text, Remedy(remedy, action="undo"), "notice")

    def _set_aside(self, claim: _Claim, _: InputError) -> None:
        place = _data_folder() / "damaged" / claim.folder.name
        try:
            place.parent.mkdir(exist_ok=True)
            claim.folder.rename(place)
        except OSError:
            place = claim.folder
        claim.release()
        self._orphan = None
        text = msg("Work from last time could not be restored. Its files are kept in “{path}”.", path=str(place))
        self._controller.say(text, tone="notice")


def _recover_each(files: list[Path]) -> list[Work]:
    return list(map(recover, files))


def _newest_first(parent: Path) -> list[Path]:
    changed: dict[Path, float] = {}
    for path in parent.glob("*/*"):
        with suppress(OSError):  # its window may be writing, or closing
            changed[path.parent] = max(changed.get(path.parent, 0.0), path.stat().st_mtime)
    return sorted(changed, key=changed.__getitem__, reverse=True)
