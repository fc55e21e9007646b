"""The arrow keys, which belong to the map or the hill while Tab has given it the focus."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from logreg_app.ui import theme

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def claims_arrows(event: QEvent) -> bool:
    claimed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and event.key() in ARROWS
    if claimed:
        event.accept()
    return claimed


def paint_focus(painter: QPainter, area: QRectF) -> None:
    painter.setPen(theme.pen(theme.current().accent, 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(area.adjusted(1, 1, -1, -1))
