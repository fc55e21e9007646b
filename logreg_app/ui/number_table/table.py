"""The mouse and the keys in a table."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHelpEvent,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QToolTip

from logreg_app.ui.number_table.grid import Grid
from logreg_app.ui.widgets import plain_tip

_Key = Qt.Key
_RUN_KEYS = (_Key.Key_Left, _Key.Key_Right, _Key.Key_PageUp, _Key.Key_PageDown, _Key.Key_Home, _Key.Key_End)


class NumberTable(Grid):
    picked = Signal(int, int)  # a position and a column
    heading_picked = Signal(int)
    copy_wanted = Signal()
    row_opened = Signal()  # by a double click, after it was picked

    _anchor = 0  # where a span of rows began

    def _pick(self, position: int, extending: bool) -> None:
        if not extending or self.span is None:
            self._anchor = self.position if extending and self.position is not None else position
        self.span = range(min(self._anchor, position), max(self._anchor, position) + 1) if extending else None
        self.position = position
        self.reveal_row(position)
        self.picked.emit(position, self.column)
        self._describe()

    def _describe(self) -> None:
        """For a screen reader."""
        spoken = self.sheet.columns[self.column].tip
        if self.position is not None and self.position < self.sheet.rows:
            spoken = f"{self.sheet.tip(self.column, self.position)}\n{spoken}"
        self.setAccessibleDescription(spoken)
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (found := self._at(event.position().toPoint())):
            self.column, position = found
            self._tabbed_to = False
            if position == "heading":
                self.heading_picked.emit(self.column)
            elif position < self.sheet.rows:
                self._pick(position, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        found = self._at(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and found and found[1] == self.position:
            self.row_opened.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self._tabbed_to = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def hideEvent(self, event: QHideEvent) -> None:
        self.clearFocus()  # or Qt would hand it to a button, which would then take Space from the run

    def keyPressEvent(self, event: QKeyEvent) -> None:
        rows, page, key = self.sheet.rows, self.verticalScrollBar().pageStep(), _Key(event.key())
        moves = {_Key.Key_Up: -1, _Key.Key_Down: 1, _Key.Key_PageUp: -page, _Key.Key_PageDown: page}
        moves |= {_Key.Key_Home: -rows, _Key.Key_End: rows}
        if not rows:
            event.ignore()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy_wanted.emit()
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.span = range(rows)
            self.viewport().update()
        elif key in moves:
            here = self.positions_in_view.start - (key == _Key.Key_Down) if self.position is None else self.position
            extending = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._pick(max(0, min(here + moves[key], rows - 1)), extending)
        elif key in (_Key.Key_Left, _Key.Key_Right):
            self.column = max(0, min(self.column + (1 if key == _Key.Key_Right else -1), len(self._widths) - 1))
            self.reveal_columns(self.column, self.column)
            self._describe()
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self.heading_picked.emit(self.column)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # After a click the arrows still step the run. They are the table's only when Tab led here.
            standard = (QKeySequence.StandardKey.Copy, QKeySequence.StandardKey.SelectAll)
            if any(map(event.matches, standard)) or (self._tabbed_to and event.key() in _RUN_KEYS):
                event.accept()
                return True
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            tip = ""
            if found := self._at(event.pos()):
                column, position = found
                tip = self.sheet.columns[column].tip if position == "heading" else self.sheet.tip(column, position)
            QToolTip.showText(event.globalPos(), plain_tip(tip), self.viewport())
            return True
        return super().viewportEvent(event)
