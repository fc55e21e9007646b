"""The File menu."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog

from logreg_app.core.dataset import Dataset
from logreg_app.text import msg, tr
from logreg_app.ui.commands import Commands
from logreg_app.ui.controller import Controller
from logreg_app.ui.widgets import worded


class Documents(QObject):
    def __init__(self, controller: Controller, commands: Commands) -> None:
        super().__init__(commands.window)
        self._controller, self._window = controller, commands.window
        worded(self._window, windowTitle=msg("Logistic Regression Lab"))
        commands.add("file", "open", msg("Open…"), self._ask, [QKeySequence.StandardKey.Open])
        commands.add("file", "quit", msg("Quit"), self._window.close, ["Ctrl+Q"])

    def start(self, path: Path | None) -> None:
        if path:
            self.open(path)

    def open(self, path: Path) -> None:
        def read() -> Dataset:
            from logreg_app.files.tables import load_dataset

            return load_dataset(path)

        self._controller.tasks.run("open", read, self._controller.load, msg("Opening “{name}”…", name=path.name))

    def _ask(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window, tr("Open"))[0]:
            self.open(Path(name))

    def may_close(self) -> bool:
        return True

    def close(self) -> None:
        """Called once the window is sure to close, and its threads have ended."""
