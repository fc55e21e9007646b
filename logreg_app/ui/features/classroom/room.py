"""One activity at a time has the window, and leaving it gives the student's own work back."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from logreg_app.ui.commands import Commands
from logreg_app.ui.controller import Controller
from logreg_app.ui.stage import Arrangement, Stage
from logreg_app.ui.tabs import TABS

# The actions that go with each part, and are withheld without it.
_ACTIONS = {
    "steps": ("stepForward", "stepBack", "runPause", "reset", "seekEnd", "slowStep"),
    "method": ("jumpToMaximum",),
    "keep": ("keepRun", "compareRates"),
}


class Room(QObject):
    def __init__(self, controller: Controller, commands: Commands, stage: Stage) -> None:
        super().__init__(commands.window)
        self.controller, self.commands, self.stage = controller, commands, stage
        self.activity: object | None = None
        self._ended: Callable[[], object] | None = None
        # A disabled group outvotes the features that enable their own actions at every frame.
        self._withheld = QActionGroup(self)
        self._withheld.setExclusive(False)
        controller.left_visit.connect(self.leave)

    def enter(self, activity: object, ended: Callable[[], object]) -> None:
        if activity is not self.activity:
            self.leave()
            self.activity, self._ended = activity, ended
            self.controller.actions["leaveLesson"].setEnabled(True)

    def arrange(self, arrangement: Arrangement, *withheld: str) -> None:
        """`withheld` names actions to disable, besides those of the parts that are left out."""
        self.stage.arrange(arrangement)
        names = [name for part, names in _ACTIONS.items() if part not in arrangement.parts for name in names]
        names += [f"show_{tab}" for tab in TABS if arrangement.cover or tab not in arrangement.tabs]
        actions = [self.controller.actions[name] for name in (*names, *withheld)]
        self._withhold(
            actions + (_actions_in(self.commands.menus["export"]) if self.controller.focus.concealed else [])
        )

    def leave(self) -> None:
        ended, self.activity, self._ended = self._ended, None, None
        if ended:
            ended()
            self._withhold([])
            self.controller.actions["leaveLesson"].setEnabled(False)
            self.controller.come_home()
            self.controller.look_at(concealed=False)
            self.controller.flush()
            self.stage.arrange(None)
            self.stage.canvas.setFocus()

    def _withhold(self, actions: list[QAction]) -> None:
        self._withheld.setEnabled(True)
        for action in self._withheld.actions():
            self._withheld.removeAction(action)
        for action in actions:
            if action.actionGroup() is None:
                self._withheld.addAction(action)
        self._withheld.setEnabled(False)


def _actions_in(menu: QMenu) -> list[QAction]:
    """Those of its submenus too."""
    actions = []
    for action in menu.actions():
        submenu = QMenu.menuInAction(action)
        actions += _actions_in(submenu) if submenu else [action]
    return actions
