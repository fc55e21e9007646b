"""The base of every plot: pyqtgraph's view and axes, with the data painted in pixels on top.

Painting in pixels keeps lines exact at any zoom, and draws the same on screen, in SVG and in PDF.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Any
from unicodedata import east_asian_width

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QPolygonF, QResizeEvent, QWheelEvent

from logreg_app.core.arrays import Floats
from logreg_app.core.digits import brief, fixed
from logreg_app.ui import theme
from logreg_app.ui.widgets import Words, worded

Range = tuple[float, float]
_AXIS_GAP = 4  # pixels between the data and the axes, so that repainting one leaves the other alone
_FAR = 1e5  # pixels; Qt's rasteriser overflows on coordinates much larger


@dataclass(frozen=True)
class Frame:
    """The data area: where it is in pixels, and what range it shows."""

    left: float
    top: float
    width: float
    height: float
    x: Range
    y: Range

    @property
    def rect(self) -> QRectF:
        return QRectF(self.left, self.top, self.width, self.height)

    @np.errstate(over="ignore")
    def to_pixels(self, x: Any, y: Any) -> tuple[Any, Any]:
        across = (x - self.x[0]) / (self.x[1] - self.x[0]) * self.width + self.left
        down = (self.y[1] - y) / (self.y[1] - self.y[0]) * self.height + self.top
        return across, down

    def point(self, x: float, y: float) -> QPointF:
        across, down = self.to_pixels(float(x), float(y))
        return QPointF(max(-_FAR, min(across, _FAR)), max(-_FAR, min(down, _FAR)))

    def to_data(self, position: QPointF) -> tuple[float, float]:
        return (
            self.x[0] + (position.x() - self.left) / self.width * (self.x[1] - self.x[0]),
            self.y[1] - (position.y() - self.top) / self.height * (self.y[1] - self.y[0]),
        )


def polygon(across: Floats, down: Floats) -> QPolygonF:
    result: QPolygonF = pg.functions.create_qpolygonf(len(across))
    if len(across):
        points = pg.functions.ndarray_from_qpolygonf(result)
        np.clip(across, -_FAR, _FAR, out=points[:, 0])
        np.clip(down, -_FAR, _FAR, out=points[:, 1])
    return result


def draw_curve(painter: QPainter, frame: Frame, x: Floats, y: Floats, pen: QPen) -> None:
    if len(x) < 2:
        return
    across, down = frame.to_pixels(x, y)
    painter.setPen(pen)
    if pen.style() != Qt.PenStyle.SolidLine:
        # Qt lays out every dash, even those far outside the view.
        painter.drawPolyline(polygon(across, np.clip(down, frame.top - 4000, frame.top + 4000)))
        return
    # Separate segments skip the joins, which make a wide zigzag a hundred times slower.
    lines = pg.Qt.internals.PrimitiveArray(QLineF, 4)
    lines.resize(len(x) - 1)
    np.clip(np.column_stack([across[:-1], down[:-1], across[1:], down[1:]]), -_FAR, _FAR, out=lines.ndarray())
    painter.drawLines(*lines.drawargs())


def draw_dot(painter: QPainter, centre: QPointF, colour: str | QColor, radius: float = 5) -> None:
    painter.setPen(theme.pen(theme.current().card, 1.5))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(centre, theme.px(radius), theme.px(radius))


def peaks(values: Floats, per_column: int) -> tuple[Floats, Floats]:
    """(index, value) of a long curve, thinned to the lowest and highest of every so many values."""
    if per_column < 3 or len(values) < 3 * per_column:
        return np.arange(len(values), dtype=np.float64), values
    whole = len(values) // per_column * per_column
    columns = values[:whole].reshape(-1, per_column)
    ends = np.sort(np.column_stack([columns.argmin(axis=1), columns.argmax(axis=1)]), axis=1)
    index = (ends + np.arange(0, whole, per_column)[:, None]).ravel()
    tail = np.sort([values[whole - 1 :].argmin(), values[whole - 1 :].argmax()]) + whole - 1
    index = np.concatenate([[0], index, tail, [len(values) - 1]])
    return index.astype(np.float64), values[index]


def round_step(at_least: float) -> float:
    """The first of 1, 2, 5, 10, 20, … that is at least so large."""
    power = 10.0 ** floor(log10(at_least))
    return next(step * power for step in (1, 2, 5, 10, 20) if step * power >= at_least)


def round_range(low: float, high: float, steps: int = 8) -> Range:
    """A range with round ends that holds these, and so changes seldom as they move."""
    step = round_step(max(high - low, 1e-9 * max(abs(low), abs(high)), 1e-12) / steps)
    first = floor(low / step)
    return first * step, max(ceil(high / step), first + 1) * step


def _tick_labels(values: Sequence[float], step: float) -> list[str]:
    power, largest = floor(log10(step)), max(map(abs, values), default=0.0)
    if largest >= 1e7 or power < -4:
        return [brief(value, max(1, floor(log10(largest or step)) - power + 1)) for value in values]
    return [fixed(value, max(0, -power)) for value in values]


def _tick_step(shown: Range, pixels: float, vertical: bool) -> float:
    span = abs(shown[1] - shown[0])
    if vertical:
        room = 24 if pixels < 250 else 42
    else:
        room = max(48, 12 + 9 * max(map(len, _tick_labels(shown, round_step(span / 5)))))
    return round_step(span * min(0.45, theme.px(room) / max(pixels, 1)))


class _Axis(pg.AxisItem):
    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=4)
        self.whole = False
        # Either would lay the axis out again for each new range.
        self.enableAutoSIPrefix(False)
        self.setStyle(autoExpandTextSpace=False)

    def tickSpacing(self, low: float, high: float, pixels: float) -> list[tuple[float, float]]:
        step = _tick_step((low, high), pixels, self.orientation == "left")
        return [(max(step, 1.0) if self.whole else step, 0.0)]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return _tick_labels(values, spacing)


class Plot(pg.GraphicsView):
    """Subclasses implement `paint_data`, call `repaint_data` when it would differ, and handle the mouse themselves."""

    def __init__(self, name: Words, y_axis_width: int = 44) -> None:
        super().__init__(background=None)
        worded(self, accessibleName=name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(120, 80)
        self.setOptimizationFlag(self.OptimizationFlag.DontAdjustForAntialiasing)
        # The scene would ask again for what is asked for here, and two plots side by side be painted twice.
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.x_axis, self.y_axis = _Axis("bottom"), _Axis("left")
        self.titles: tuple[Words, Words] = ("", "")
        self.grid = False
        self._y_axis_width = y_axis_width
        self.frame = Frame(0, 0, 1, 1, (0, 1), (0, 1))
        for axis in (self.x_axis, self.y_axis):
            self.addItem(axis)
        Plot.restyle(self)

    def restyle(self) -> None:
        colours = theme.current()
        self.setBackground(colours.card)
        for axis in (self.x_axis, self.y_axis):
            axis.setPen(QPen(QColor(colours.faint), 0))
            axis.setTextPen(QColor(colours.muted))
            axis.setStyle(tickFont=theme.font(12), tickAlpha=255, maxTextLevel=0, hideOverlappingLabels=False)
        self._lay_out()

    def set_titles(self, x: Words, y: Words = "") -> None:
        if (x, y) != self.titles:
            self.titles = (x, y)
            self._lay_out()

    def set_range(self, x: Range, y: Range) -> None:
        if (x, y) != (self.frame.x, self.frame.y):
            before = self.frame
            self.frame = Frame(before.left, before.top, before.width, before.height, x, y)
            for axis, now, old in ((self.x_axis, x, before.x), (self.y_axis, y, before.y)):
                if now != old:
                    axis.setRange(*now)
            self.viewport().update()

    def set_y_axis_width(self, width: int) -> None:
        if width != self._y_axis_width:
            self._y_axis_width = width
            self._lay_out()

    def fit_y_axis(self) -> None:
        """Makes room for the labels of the range now shown."""
        labels = _tick_labels(self.frame.y, _tick_step(self.frame.y, self.frame.height, vertical=True))
        self.set_y_axis_width(max(44, 16 + 7 * max(map(len, labels))))

    def _lay_out(self) -> None:
        title = theme.px(18)
        left = theme.px(self._y_axis_width) + (title if self.titles[1] else 0)
        bottom = theme.px(22) + (title if self.titles[0] else _AXIS_GAP)
        top, right = theme.px(8), theme.px(12)
        width, height = max(1, self.width() - left - right), max(1, self.height() - top - bottom)
        self.frame = Frame(left, top, width, height, self.frame.x, self.frame.y)
        self.x_axis.setHeight(theme.px(20))
        self.y_axis.setWidth(theme.px(self._y_axis_width))
        self.x_axis.setGeometry(QRectF(left, top + height + _AXIS_GAP, width, theme.px(20)))
        self.y_axis.setGeometry(
            QRectF(left - theme.px(self._y_axis_width) - _AXIS_GAP, top, theme.px(self._y_axis_width), height)
        )
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if "frame" in vars(self):  # pyqtgraph calls this while it is still being built
            self._lay_out()

    def repaint_data(self) -> None:
        self.viewport().update(self.frame.rect.toRect())

    def paint_data(self, painter: QPainter, frame: Frame) -> None:
        """The painter is antialiased, and clipped to the frame."""

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        frame, colours = self.frame, theme.current()
        painter.setFont(theme.font(13))
        painter.setPen(QColor(colours.muted))
        if not frame.rect.adjusted(-2, -2, 2, 2).contains(rect):
            self._paint_titles(painter, frame)
        if self.grid:
            painter.setPen(QColor(colours.grid))
            step = _tick_step(frame.y, frame.height, vertical=True)
            for level in range(ceil(frame.y[0] / step), floor(frame.y[1] / step) + 1):
                down = round(frame.point(0, level * step).y())
                painter.drawLine(QLineF(frame.left, down, frame.left + frame.width - 1, down))
        painter.save()
        painter.setClipRect(frame.rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        try:
            self.paint_data(painter, frame)
        finally:
            painter.restore()

    def _paint_titles(self, painter: QPainter, frame: Frame) -> None:
        line, centre = theme.px(18), Qt.AlignmentFlag.AlignCenter
        x, y = (
            painter.fontMetrics().elidedText(str(title), Qt.TextElideMode.ElideRight, int(room))
            for title, room in zip(self.titles, (frame.width, frame.height), strict=True)
        )
        painter.drawText(QRectF(frame.left, self.height() - line - 1, frame.width, line), centre, x)
        # Chinese is set upright, in a column. So is one letter: a v on its side reads as a sign.
        if len(y) == 1 or (y and all(east_asian_width(character) == "W" for character in y)):
            painter.drawText(QRectF(0, frame.top, line, frame.height), centre, "\n".join(y))
        elif y:
            painter.save()
            painter.rotate(-90)
            painter.drawText(QRectF(-frame.top - frame.height, 0, frame.height, line), centre, y)
            painter.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: Any) -> None:
        event.ignore()
