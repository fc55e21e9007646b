"""Files are written off the GUI thread, and the window does not close under them."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QEventLoop

from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.core.notice import Remedy
from logreg_app.text import msg, tr
from logreg_app.ui.controller import Controller
from logreg_app.ui.tasks import Tasks


class Named(Protocol):
    @property
    def path(self) -> Path | None: ...
    @property
    def dataset(self) -> Dataset: ...


def name_of(work: Named) -> str:
    return work.path.name if work.path else str(work.dataset.title) or tr("Untitled")


def file_stem(work: Named) -> str:
    """How the names suggested for its files begin."""
    return re.sub(r"\.[A-Za-z]{2,6}$", "", name_of(work)) or tr("Untitled")


def write_file(
    controller: Controller,
    path: Path,
    write: Callable[[], object],
    written: Callable[[], object] | None = None,
    remedy: Remedy | None = None,
) -> None:
    def done(_: object) -> None:
        if written:
            written()
        announce_saved(controller, path)

    def refused(error: InputError) -> None:
        controller.say(error.message, remedy, "error")

    # The path is the task's key: of two writes to one file the later wins, and `finish_writing` knows them by it.
    controller.tasks.run(path, write, done, msg("Saving “{name}”…", name=path.name), refused)


def announce_saved(controller: Controller, path: Path) -> None:
    controller.say(msg("Saved “{name}” in “{folder}”.", name=path.name, folder=str(path.parent)))


def finish_writing(tasks: Tasks) -> bool:
    """Waits for each file that is being written, and cancels whatever else shows progress. False if one failed."""
    succeeded = True
    while task := tasks.announced:
        if isinstance(task.key, Path):
            loop = QEventLoop()
            tasks.changed.connect(loop.quit)
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            succeeded &= task.error is None
        else:
            tasks.cancel(task.key)
    return succeeded
