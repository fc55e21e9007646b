"""A presenter's clicker has two buttons, and they must be enough to get through any lesson."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QKeySequence, QShortcut

from logreg_app.ui.features.classroom.room import Room

_KEYS = {"stepForward": "PgDown", "stepBack": "PgUp"}


class Clicker(QObject):
    """Borrows PageDown and PageUp from Step and Back."""

    forward = Signal()
    backward = Signal()

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._lent = []
        for (name, key), pressed in zip(_KEYS.items(), (self.forward, self.backward), strict=True):
            action, shortcut = room.controller.actions[name], QShortcut(QKeySequence(key), room.commands.window)
            shortcut.setEnabled(False)
            shortcut.setAutoRepeat(False)
            shortcut.activated.connect(pressed)
            self._lent.append((action, action.shortcuts(), shortcut))

    def take_keys(self, taken: bool) -> None:
        for action, usual, shortcut in self._lent:
            action.setShortcuts([keys for keys in usual if not (taken and keys == shortcut.key())])
            shortcut.setEnabled(taken)
