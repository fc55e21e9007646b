"""The surface from above, as a contour map. A click or a drag sets θ."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)

from logreg_app.core.arrays import Floats
from logreg_app.core.digits import brief, subscript
from logreg_app.core.relief import Relief
from logreg_app.text import msg
from logreg_app.ui import theme
from logreg_app.ui.layer import Layer
from logreg_app.ui.panels.surface.keys import ARROWS, claims_arrows, paint_focus
from logreg_app.ui.panels.surface.scene import Scene, edge, paint_scene, shade
from logreg_app.ui.plot import Frame, Plot, polygon, round_step

_KEY_STEP = 8  # pixels


class ContourMap(Plot):
    grabbed = Signal()
    placed = Signal(float, float)
    dropped = Signal()
    zoomed = Signal(float, object)  # by how much, and about which place
    resized = Signal()

    def __init__(self) -> None:
        super().__init__(msg("Contour map. A click, a drag or the arrow keys set θ."))
        self.scene_shown: Scene | None = None
        self.relief: Relief | None = None
        self.dragging = self._sketched = self._marks_top = self._unchanged = False
        self._rings = Layer()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)

    def show_relief(self, relief: Relief, scene: Scene, sketched: bool, marks_top: bool) -> None:
        self._unchanged = relief is self.relief
        self.relief, self.scene_shown, self._sketched, self._marks_top = relief, scene, sketched, marks_top
        self.repaint_data()

    def _to_pixels(self, places: Floats) -> Floats:
        frame = self.frame
        return np.asarray(places * (frame.width, -frame.height) + (frame.left, frame.top + frame.height))

    def paint_data(self, painter: QPainter, frame: Frame) -> None:
        if self.relief is None or self.scene_shown is None:
            return
        if self._unchanged:
            self._rings.paint(painter, frame.rect, partial(self._paint_rings, relief=self.relief), self.relief)
        else:
            self._paint_rings(painter, self.relief)
        self._paint_words(painter, frame, self.relief, self.scene_shown)
        paint_scene(painter, self.scene_shown, self.relief, self._to_pixels, self._marks_top)
        if self.hasFocus():
            paint_focus(painter, frame.rect)

    def _paint_rings(self, painter: QPainter, relief: Relief) -> None:
        count = len(relief.rings)
        rings = [self._to_pixels(ring) for ring in relief.rings]
        shapes = [polygon(*ring.T) for ring in rings]
        # The contours hide the edges of the fills, which are much quicker without antialiasing.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        for index, shape in enumerate(shapes):
            painter.setBrush(shade(index, count))
            painter.drawConvexPolygon(shape)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for index, shape in enumerate(shapes[1:], 1):
            painter.setPen(edge(index, count))
            painter.drawPolygon(shape)

    def _paint_words(self, painter: QPainter, frame: Frame, relief: Relief, scene: Scene) -> None:
        """The axes' names, and each contour's height where it crosses a line from the top, if there is room."""
        painter.setPen(QColor(theme.current().ink))
        painter.setFont(theme.font(14))
        area, align = frame.rect.adjusted(5, 1, -5, -2), Qt.AlignmentFlag
        dot = frame.point(*scene.here)
        taken = [QRectF(dot, dot).adjusted(-1, -theme.px(4), 1, theme.px(4))]
        for j, corner in zip(scene.pair, (align.AlignRight | align.AlignBottom, align.AlignTop), strict=True):
            painter.drawText(area, corner, subscript("θ", j))
            taken.append(painter.boundingRect(area, corner, subscript("θ", j)))
        if relief.hasty:  # nobody could read them
            return
        painter.setFont(theme.font(11))
        painter.setPen(QColor(theme.current().muted))
        goal = np.where(relief.top > 0.5, (0.0, 0.2), (1.0, 0.8))
        for index in range(1, len(relief.rings)):
            place = _crossing(relief.rings[index], relief.top, goal - relief.top)
            text = "≈ " * self._sketched + brief(relief.levels[index], 7)
            box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 4, theme.px(13))
            box.moveCenter(QPointF(*self._to_pixels(place)))
            if area.contains(box) and not any(box.adjusted(-6, -2, 6, 2).intersects(other) for other in taken):
                taken.append(box)
                painter.fillRect(box, shade(index, len(relief.rings)))
                painter.drawText(box, align.AlignCenter, text)

    def _place(self, position: QPointF) -> None:
        """To the digits that a pixel can tell apart, so that θ stays easy to work with by hand."""
        frame, area = self.frame, self.frame.rect.adjusted(1, 1, -1, -1)
        inside = QPointF(
            min(max(position.x(), area.left()), area.right()), min(max(position.y(), area.top()), area.bottom())
        )
        units = (
            round_step((high - low) / pixels / 3)
            for (low, high), pixels in ((frame.x, frame.width), (frame.y, frame.height))
        )
        place = (round(value / unit) * unit for value, unit in zip(frame.to_data(inside), units, strict=True))
        self.placed.emit(*(float(f"{value:.13g}") for value in place))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.frame.rect.contains(event.position()):
            self.dragging = True
            self.grabbed.emit()
            self._place(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.dragging:
            self._place(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.drop()

    def drop(self) -> None:
        if self.dragging:
            self.dragging = False
            self.dropped.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        self.drop()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.dragging:
            self.zoomed.emit(1.2 ** (event.angleDelta().y() / 120), np.array(self.frame.to_data(event.position())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        factor = {"+": 1.3, "=": 1.3, "-": 1 / 1.3}.get(event.text())
        if self.scene_shown and event.key() in ARROWS:
            self._place(self.frame.point(*self.scene_shown.here) + QPointF(*ARROWS[event.key()]) * _KEY_STEP)
        elif self.scene_shown and factor:
            self.zoomed.emit(factor, self.scene_shown.here)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        return claims_arrows(event) or bool(super().event(event))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if "relief" in vars(self):
            self.resized.emit()


@np.errstate(all="ignore")
def _crossing(ring: Floats, start: Floats, way: Floats) -> Floats:
    """Where a ray from inside a convex ring leaves it."""
    sides = np.concatenate([ring[1:], ring[:1]]) - ring
    outward = sides[:, ::-1] * (1, -1)
    speeds = outward @ way
    times = ((ring - start) * outward).sum(axis=1)[speeds > 1e-15] / speeds[speeds > 1e-15]
    return np.asarray(start + way * times.min(initial=2.0))
