"""The part of a picture that stays the same from frame to frame."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform

from logreg_app.ui import theme
from logreg_app.ui.widgets import is_raster


class Layer:
    """Painted once and then copied, pixel for pixel. An SVG or a PDF is given the shapes themselves."""

    def __init__(self) -> None:
        self._key: object = None
        self._picture = QPixmap()

    def paint(self, painter: QPainter, area: QRectF, paint: Callable[[QPainter], None], key: object = None) -> None:
        """`paint` stays within the area, and paints the same for as long as the key, the area and the theme do."""
        if not is_raster(painter):
            paint(painter)
            return
        to_pixels = painter.deviceTransform()
        pixels = to_pixels.mapRect(area).toAlignedRect()
        to_picture = to_pixels * QTransform.fromTranslate(-pixels.left(), -pixels.top())
        if (key := (key, to_picture, pixels.size(), theme.current())) != self._key:
            self._key, self._picture = key, QPixmap(pixels.size())
            self._picture.fill(Qt.GlobalColor.transparent)
            with QPainter(self._picture) as own:
                own.setRenderHints(painter.renderHints())
                own.setTransform(to_picture)
                paint(own)
        painter.save()
        painter.setTransform(to_picture.inverted()[0], combine=True)
        painter.drawPixmap(QPoint(), self._picture)
        painter.restore()
