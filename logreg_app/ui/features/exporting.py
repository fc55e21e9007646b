"""The Export menu."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from logreg_app.files.parameters import parameters_json
from logreg_app.text import msg
from logreg_app.ui.commands import Commands
from logreg_app.ui.controller import Controller
from logreg_app.ui.stage import Stage


class Exporting(QObject):
    def __init__(self, controller: Controller, commands: Commands, stage: Stage) -> None:
        super().__init__(commands.window)
        self._controller = controller
        commands.add("export", "copyParameters", msg("Copy parameters"), self._copy_parameters, ["Ctrl+Shift+C"])

    def _copy_parameters(self) -> None:
        QGuiApplication.clipboard().setText(parameters_json(self._controller.flush().fit))
