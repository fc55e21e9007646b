"""Files are written off the GUI thread, and the window does not close under them."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop

from logreg_app.state.workspace import Workspace
from logreg_app.text import msg, tr
from logreg_app.ui.controller import Controller
from logreg_app.ui.tasks import Tasks


def file_stem(workspace: Workspace) -> str:
    """How the names suggested for its files begin."""
    name = workspace.path.name if workspace.path else str(workspace.dataset.title)
    return re.sub(r"\.[A-Za-z]{2,6}$", "", name) or tr("Untitled")


def write_file(
    controller: Controller, path: Path, write: Callable[[], object], written: Callable[[], object] | None = None
) -> None:
    def done(_: object) -> None:
        if written:
            written()
        announce_saved(controller, path)

    # The path is the task's key: of two writes to one file the later wins, and `finish_writing` knows them by it.
    controller.tasks.run(path, write, done, msg("Saving “{name}”…", name=path.name))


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
