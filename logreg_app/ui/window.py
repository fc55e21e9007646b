"""The main window: it puts the menus, the features and the stage together."""

from PySide6.QtCore import QByteArray, QEvent, QMargins, QSize, Qt
from PySide6.QtGui import QCloseEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QComboBox, QMainWindow, QSlider, QTabBar

from logreg_app.about import RESOURCES
from logreg_app.files.examples import EXAMPLES, OPENING
from logreg_app.state.workspace import Workspace
from logreg_app.ui import preferences, theme
from logreg_app.ui.commands import Commands
from logreg_app.ui.controller import Controller
from logreg_app.ui.features.appearance import Appearance, prefers_dark
from logreg_app.ui.features.documents import Documents
from logreg_app.ui.features.editing import Editing
from logreg_app.ui.features.exporting import Exporting
from logreg_app.ui.features.learning import Learning
from logreg_app.ui.features.training import Training
from logreg_app.ui.runtime import Runtime
from logreg_app.ui.stage import Stage

_TITLE_BAR = QMargins(0, 36, 0, 0)
_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right)
# A control that was reached by Tab keeps the keys that work it.
_OWN_KEYS = (
    (QAbstractButton | QComboBox, (Qt.Key.Key_Space,)),
    (QSlider | QTabBar, _ARROWS),
)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        theme.apply(prefers_dark())
        self.setWindowIcon(QIcon(str(RESOURCES / "style" / "icon.svg")))
        self._runtime = Runtime(self)
        example = EXAMPLES[OPENING]
        controller = self.controller = Controller(Workspace(example.dataset(), example.settings), self)
        commands = self.commands = Commands(self, controller.actions)
        Editing(controller, commands)
        Training(controller, commands)
        Appearance(controller, commands)
        self.documents = Documents(controller, commands)
        self.stage = Stage(controller, commands)
        self.setCentralWidget(self.stage)
        self.exporting = Exporting(controller, commands, self.stage)
        self.learning = Learning(controller, commands, self.stage)
        controller.actions["putBack"].triggered.connect(self._put_back)

        self.stage.canvas.setFocus()
        if not self.restoreGeometry(QByteArray.fromHex(preferences.read("geometry").encode())):
            self.resize(
                self.screen()
                .availableSize()
                .shrunkBy(_TITLE_BAR)
                .boundedTo(QSize(1440, 860))
                .expandedTo(QSize(1100, 640))
            )
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)
        controller.invalidate()

    def _put_back(self) -> None:
        if self.stage.enlarged:
            self.stage.toggle_enlarged()
        elif self.controller.actions["presentation"].isChecked():
            self.controller.actions["presentation"].trigger()
        else:
            self.controller.look_at(sample=None)
            self.stage.canvas.setFocus()

    def focusNextPrevChild(self, next: bool) -> bool:
        """Qt passes the focus on when its holder is hidden or disabled. A button that got it would take Space."""
        holder = self.focusWidget()
        if holder and not (holder.isVisible() and holder.isEnabled()):
            self.setFocus()
            return True
        return super().focusNextPrevChild(next)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            focused = self.focusWidget()
            if any(isinstance(focused, kind) and event.key() in keys for kind, keys in _OWN_KEYS):
                event.accept()
                return True
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.documents.may_close():
            event.ignore()
            return
        preferences.write("geometry", bytes(self.saveGeometry().toHex().data()).decode())
        self.controller.close()
        self.documents.close()
        self._runtime.stop()
