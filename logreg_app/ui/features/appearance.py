"""The View menu: the canvas's view, the tabs, the language, the theme and presentation mode."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence

from logreg_app.text import language, msg
from logreg_app.ui import preferences, theme
from logreg_app.ui.commands import Commands
from logreg_app.ui.controller import Controller
from logreg_app.ui.language import use_language
from logreg_app.ui.tabs import TABS
from logreg_app.ui.widgets import restyle

_Key = QKeySequence.StandardKey


def prefers_dark() -> bool:
    """As the system does, until the user picks."""
    system = "dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    return (preferences.read("theme") or system) == "dark"


class Appearance(QObject):
    def __init__(self, controller: Controller, commands: Commands) -> None:
        super().__init__(commands.window)
        self._controller, self._window = controller, commands.window
        self._was_maximized = False
        add = partial(commands.add, "view")
        add("zoomIn", msg("Zoom in"), keys=[_Key.ZoomIn, "Ctrl+="])
        add("zoomOut", msg("Zoom out"), keys=[_Key.ZoomOut])
        add(
            "fitView",
            msg("Fit to the samples"),
            keys=["Ctrl+0"],
            hint=msg("The wheel zooms, and a drag on empty space pans."),
        )
        commands.separate("view")
        for number, (name, (_, title)) in enumerate(TABS.items(), 1):
            add(f"show_{name}", title, partial(controller.tab_wanted.emit, name), [f"Ctrl+{number}"])
        commands.separate("view")
        add("putBack", msg("Back to the usual layout"), keys=["Esc"])
        self._dark = add("darkTheme", msg("Dark theme"), self._choose_theme, ["Ctrl+D"], checkable=True)
        self._dark.setChecked(theme.current().dark)
        self._presenting = add(
            "presentation", msg("Presentation mode"), self._present, ["F5", "Shift+F5"], checkable=True
        )
        add("switchLanguage", "English / 中文", self._switch_language, ["Ctrl+L"])

    def _switch_language(self) -> None:
        use_language("zh" if language() == "en" else "en")
        preferences.write("language", language())
        self._refresh()

    def _choose_theme(self) -> None:
        preferences.write("theme", "dark" if self._dark.isChecked() else "light")
        self._refresh()

    def _present(self) -> None:
        presenting, window = self._presenting.isChecked(), self._window
        window.menuBar().setVisible(not presenting)
        self._refresh()
        if presenting:
            self._was_maximized = window.isMaximized()
            window.showFullScreen()
            self._controller.say(msg("A clicker’s buttons step forward and back. F5 or Esc ends the presentation."))
        else:
            window.showMaximized() if self._was_maximized else window.showNormal()
            self._controller.say(None)

    def _refresh(self) -> None:
        theme.apply(self._dark.isChecked(), self._presenting.isChecked())
        restyle(self._window)
        self._controller.invalidate()
        self._controller.flush()
        self._window.update()
