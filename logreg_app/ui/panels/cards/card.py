"""What every card has: a heading, a way out, a body that scrolls if it must, and a footer that never moves."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QLayout, QPushButton, QScrollArea, QWidget

from logreg_app.text import Text
from logreg_app.ui import theme
from logreg_app.ui.widgets import STRETCH, ActionButton, Line, boxed, column, paint_card, row, scrolling, worded

_WIDTH = 372


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat()


class Card(QWidget):
    def __init__(self, parent: QWidget, name: str, title: Text, leave: QAction) -> None:
        super().__init__(parent, visible=False)
        self.setObjectName(name)
        worded(self, accessibleName=title)
        self.heading = worded(Line("title"), text=title)
        self.leave = ActionButton(leave, role="link", picture="close")
        self._scroll_soon = QTimer(self, singleShot=True, interval=0)  # once the layout has caught up
        self._scroll_soon.timeout.connect(self._scroll_to_end)
        Card.restyle(self)

    def lay_out(self, *body: object, footer: QLayout) -> None:
        self.body = scrolling(boxed(column(*body, STRETCH, spacing=11, margins=(0, 0, 6, 0))))
        self.body.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        worded(self.body, accessibleName=self.accessibleName())
        top, bottom = row((self.heading, 1), self.leave), row((footer, 1), margins=(0, 0, 6, 0))
        self.setLayout(column(top, (self.body, 1), bottom, spacing=6, margins=(15, 7, 8, 10)))

    def show_end(self) -> None:
        """For what has just appeared at the bottom of the body."""
        self._scroll_soon.start()

    def _scroll_to_end(self) -> None:
        self.body.verticalScrollBar().setValue(self.body.verticalScrollBar().maximum())

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Fields and options are made as they are needed, so the order of Tab is taken from the layout."""
        stops = [widget for widget in _laid_out(self.layout()) if widget.focusPolicy() & Qt.FocusPolicy.TabFocus]
        for before, after in pairwise(stops):
            QWidget.setTabOrder(before, after)
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Outside a dialog, Qt leaves a button deaf to Enter."""
        focused = self.focusWidget()
        if is_enter(event) and isinstance(focused, QPushButton) and focused.hasFocus():
            focused.click()
        else:
            super().keyPressEvent(event)

    def restyle(self) -> None:
        # It grows less than its text does, so that a projector still has room for the views.
        self.setFixedWidth((_WIDTH + theme.px(_WIDTH)) // 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_card(self, event)


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count())) if layout else ()):
        widget = item.widget()
        if widget:
            yield widget
        inner = widget.widget() if isinstance(widget, QScrollArea) else widget
        yield from _laid_out(inner.layout() if inner else item.layout())
