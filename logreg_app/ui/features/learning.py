"""The Lessons and Help menus."""

from PySide6.QtCore import QObject

from logreg_app.ui.commands import Commands
from logreg_app.ui.controller import Controller
from logreg_app.ui.stage import Stage


class Learning(QObject):
    def __init__(self, controller: Controller, commands: Commands, stage: Stage) -> None:
        super().__init__(commands.window)
