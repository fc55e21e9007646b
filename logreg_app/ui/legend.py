"""A line of keys under a plot."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from logreg_app.ui import theme
from logreg_app.ui.widgets import plain_tip

Swatch = QPen | Callable[[QPainter], None] | None  # a line's pen, or something that paints about the origin


class Legend(QWidget):
    """Keys that do not fit are left to the tool tip, so the most needed come first."""

    def __init__(self) -> None:
        super().__init__()
        self._keys: Sequence[tuple[Swatch, str]] = ()
        self._lines = 1
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_keys(self, keys: Sequence[tuple[Swatch, str]], lines: int = 1) -> None:
        if lines != self._lines:
            self._lines = lines
            self.updateGeometry()
        if keys != self._keys:
            self._keys = keys
            self.setToolTip(plain_tip("\n".join(text for _, text in keys)))
            self.update()

    def restyle(self) -> None:
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(100, theme.px(2 + 17 * self._lines))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(12))
            left, top, height = 0, 0.0, self.height() / self._lines
            for swatch, text in self._keys:
                mark = 0 if swatch is None else theme.px(20)
                width = painter.fontMetrics().horizontalAdvance(text)
                if left and left + mark + width > self.width():
                    left, top = 0, top + height
                if top >= self.height():
                    return
                middle = top + height / 2
                if isinstance(swatch, QPen):
                    painter.setPen(swatch)
                    painter.drawLine(QPointF(left + 2, middle), QPointF(left + theme.px(15), middle))
                elif swatch:
                    painter.save()
                    painter.translate(left + theme.px(9), middle)
                    swatch(painter)
                    painter.restore()
                painter.setPen(QColor(theme.current().muted))
                painter.drawText(QRectF(left + mark, top, width + 2, height), Qt.AlignmentFlag.AlignVCenter, text)
                left += mark + width + theme.px(12)
