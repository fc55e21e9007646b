"""The row of tools at the top."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from logreg_app.state.snapshot import Snapshot
from logreg_app.text import Text, msg
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.view import View
from logreg_app.ui.widgets import STRETCH, ActionButton, Button, boxed, row, worded


class _Rule(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(9, 20)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(4, 0, 1, self.height(), theme.current().border)


def _menu_button(words: Text, picture: str, menu: QMenu) -> Button:
    button = Button(words, role="flat", picture=picture)
    button.setMenu(menu)
    # The menu takes the mouse, so the button never hears that it has left.
    menu.aboutToHide.connect(button.forget_mouse)
    return button


class Toolbar(View):
    def __init__(self, controller: Controller, menus: Mapping[str, QMenu]) -> None:
        super().__init__(controller)
        self.setObjectName("toolbar")
        actions = controller.actions
        self._classes: object = None
        self.classes = [ActionButton(actions[f"addClass{label}"], picture=f"class{label}") for label in (0, 1)]
        sources = boxed(
            row(
                _menu_button(msg("Examples"), "examples", menus["examples"]),
                ActionButton(actions["open"], msg("Open"), picture="open"),
                spacing=2,
            )
        )
        self.tools = boxed(
            row(
                _Rule(),
                *reversed(self.classes),
                _Rule(),
                ActionButton(actions["brush"], msg("Brush"), picture="brush"),
                ActionButton(actions["erase"], msg("Erase"), picture="erase"),
                _Rule(),
                ActionButton(actions["undo"], picture="undo"),
                ActionButton(actions["redo"], picture="redo"),
                spacing=2,
            )
        )
        self.lessons = _menu_button(msg("Lessons"), "lessons", menus["lessons"])
        other_language = Text.written({"en": "中文", "zh": "English"})
        self.setLayout(
            row(
                sources,
                self.tools,
                STRETCH,
                self.lessons,
                _menu_button(msg("Export"), "export", menus["export"]),
                ActionButton(actions["switchLanguage"], other_language, picture="language"),
                spacing=2,
                margins=(8, 1, 8, 5),
            )
        )

    def restyle(self) -> None:
        self._classes = None

    def draw(self, snapshot: Snapshot) -> None:
        if snapshot.current.classes != self._classes:
            self._classes = snapshot.current.classes
            for label, (button, name) in enumerate(zip(self.classes, snapshot.current.classes, strict=True)):
                short = self.fontMetrics().elidedText(
                    " ".join(str(name).split()), Qt.TextElideMode.ElideRight, theme.px(110)
                )
                worded(button, text=f"y = {label}" if short == str(label) else f"{short} (y = {label})")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.current().card)
            painter.fillRect(0, self.height() - 1, self.width(), 1, theme.current().border)
