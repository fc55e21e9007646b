"""The surface as a hill that turns under the mouse. It is built from the map's convex contours, so it has one top."""

from collections.abc import Callable
from functools import partial
from math import atan2, ceil, cos, pi, sin

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QLinearGradient, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from logreg_app.core.arrays import Floats
from logreg_app.core.digits import brief, subscript
from logreg_app.core.relief import SQUARE, Relief, hull
from logreg_app.text import msg
from logreg_app.ui import theme
from logreg_app.ui.layer import Layer
from logreg_app.ui.panels.surface.keys import ARROWS, claims_arrows, paint_focus
from logreg_app.ui.panels.surface.scene import Scene, edge, paint_scene, shade
from logreg_app.ui.plot import polygon, round_step
from logreg_app.ui.widgets import worded

Projection = Callable[[Floats, Floats | float], Floats]  # places and their heights → pixels
_TALL = 0.6  # the hill's height, where its base has sides of 1
_LOWEST_TILT, _HIGHEST_TILT = 0.08, 1.45
_TURN_A_PIXEL = 0.011
_KEY_STEP = 12  # pixels


class Hill(QWidget):
    def __init__(self) -> None:
        super().__init__()
        worded(self, accessibleName=msg("The hill in 3-D. A drag or the arrow keys turn it."))
        self.turn, self.tilt = 0.0, 0.4
        self._shown: tuple[Relief, Scene, bool, bool] | None = None
        self._grip = QPointF()
        self._aimed = self._unchanged = False
        self._ground = Layer()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setMinimumSize(120, 80)

    def show_relief(self, relief: Relief, scene: Scene, sketched: bool, marks_top: bool) -> None:
        self._unchanged = self._shown is not None and relief is self._shown[0]
        self._shown = relief, scene, sketched, marks_top
        if not self._aimed:  # from near the lowest corner, where the slope is in full view
            across, up = SQUARE[np.argmin([heights[0] for _, heights in relief.rim])] - 0.5
            self.turn, self._aimed = -pi / 2 - atan2(up, across) + 0.35, True
        self.update()

    def aim_afresh(self) -> None:
        self._aimed = False

    def _projection(self, relief: Relief) -> Projection:
        # Sizes that hold it at any turn, so that it does not swell and shrink under the mouse.
        below, above = 0.71 * sin(self.tilt), 0.71 * sin(self.tilt) + _TALL * cos(self.tilt)
        top, bottom = theme.px(10), self.height() - theme.px(16)
        upward = (bottom - top) / (below + above)
        sideways = min((self.width() - theme.px(130)) / 1.42, 1.7 * upward)
        turned = np.array([[cos(self.turn), sin(self.turn)], [-sin(self.turn), cos(self.turn)]])
        ground = turned * (sideways, -upward * sin(self.tilt))
        corner = (self.width() / 2, bottom - upward * below) - ground.sum(axis=0) / 2
        floor, tall = relief.levels[0], upward * _TALL * cos(self.tilt)

        def project(places: Floats, heights: Floats | float) -> Floats:
            pixels: Floats = places @ ground + corner
            if relief.levels[1:]:
                pixels[:, 1] -= tall * ((heights - floor) / (relief.height - floor))
            return pixels

        return project

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        relief, scene, sketched, marks_top = self._shown
        project = self._projection(relief)
        with QPainter(self) as painter:
            if self._unchanged:
                slopes = partial(self._paint_slopes, project=project, relief=relief)
                self._ground.paint(painter, QRectF(self.rect()), slopes, (relief, self.turn, self.tilt))
            else:
                self._paint_slopes(painter, project, relief)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_sides(painter, project, relief, scene)
            self._paint_scale(painter, project, relief, sketched)
            paint_scene(painter, scene, relief, lambda at: project(at, relief.drape(at)), marks_top)
            if self.hasFocus():
                paint_focus(painter, QRectF(self.rect()))

    def _paint_slopes(self, painter: QPainter, project: Projection, relief: Relief) -> None:
        """From the foot up: on a hill seen from above, higher ground is never hidden by lower."""
        rings = [project(*terrace) for terrace in zip(relief.rings, relief.levels, strict=True)]
        rings.append(project(relief.top[None], relief.height))
        places, heights = (np.concatenate(parts) for parts in zip(*relief.rim, strict=True))
        rim, bands = project(places, heights), np.searchsorted(relief.levels[1:], heights)
        count = len(relief.rings)
        for index in range(count):
            outline = hull(np.concatenate([*rings[index : index + 2], rim[bands == index]]), relief.hasty)
            light = QLinearGradient(outline[:, 0].min(), 0, outline[:, 0].max(), 0)
            light.setStops([(0.0, shade(index + 1, count + 1)), (1.0, shade(index + 1 + count / 2, count + 1))])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(light)
            painter.drawConvexPolygon(shape := polygon(*outline.T))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(edge(index + 3, count))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(shape)

    def _paint_sides(self, painter: QPainter, project: Projection, relief: Relief, scene: Scene) -> None:
        """Where the view cuts the hill, on the sides that face us, each with its axis."""
        colours, floor = theme.current(), relief.levels[0]
        for side, (places, heights) in enumerate(relief.rim):
            ends = project(places[[0, -1]], floor)
            if ends[1, 0] - ends[0, 0] < 1:
                continue
            wall = np.vstack([project(places, heights), ends[::-1]])
            painter.setPen(QColor(colours.faint))
            painter.setBrush(QColor(colours.page if side % 2 else colours.grid))
            painter.drawPolygon(polygon(*wall.T))
            if ends[1, 0] - ends[0, 0] < theme.px(60):
                continue
            axis, outward = side % 2, (places[0] + places[-1]) / 2 - 0.5
            low, high = relief.box[axis]
            step = round_step((high - low) / 12)
            ticks = (ceil((low + share * (high - low)) / step - 0.5) * step for share in (0.18, 0.82))
            marks = [((tick - low) / (high - low), brief(tick, 8)) for tick in ticks]
            for share, text in (*marks, (0.5, subscript("θ", scene.pair[axis]))):
                place, named = places[0].copy(), share == 0.5
                place[axis] = share
                foot, out = project(np.array([place, place + outward]), floor)
                way = (out - foot) / np.hypot(*(out - foot))
                painter.setFont(theme.font(14 if named else 11))
                painter.setPen(QColor(colours.ink if named else colours.muted))
                if not named:
                    painter.drawLine(QPointF(*foot), QPointF(*(foot + 4 * way)))
                centre = foot + np.array([theme.px(20) * way[0], theme.px(11)])
                painter.drawText(QRectF(centre[0] - 50, centre[1] - 15, 100, 30), Qt.AlignmentFlag.AlignCenter, text)

    def _paint_scale(self, painter: QPainter, project: Projection, relief: Relief, sketched: bool) -> None:
        """The heights, up the corner that is farthest left."""
        if len(relief.levels) < 2:
            return
        corner = SQUARE[project(SQUARE, relief.levels[0])[:, 0].argmin()]
        levels = np.array([*relief.levels, relief.height])
        marks = project(np.tile(corner, (len(levels), 1)), levels).tolist()
        painter.setFont(theme.font(11))
        painter.setPen(QColor(theme.current().faint))
        painter.drawLine(QPointF(*marks[0]), QPointF(*marks[-1]))
        painter.setPen(QColor(theme.current().muted))
        free_from = -np.inf
        for level, (across, down) in zip(levels[-2:0:-1].tolist(), marks[-2:0:-1], strict=True):
            if down >= free_from:
                free_from = down + theme.px(20)
                painter.drawLine(QPointF(across - 3, down), QPointF(across, down))
                text = "≈ " * sketched + brief(level, 7)
                painter.drawText(QPointF(across - 6 - painter.fontMetrics().horizontalAdvance(text), down + 4), text)

    def _turn_by(self, across: float, down: float) -> None:
        self.turn += across * _TURN_A_PIXEL
        self.tilt = min(max(self.tilt + down * _TURN_A_PIXEL, _LOWEST_TILT), _HIGHEST_TILT)
        self._unchanged = False
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved, self._grip = event.position() - self._grip, event.position()
        self._turn_by(moved.x(), moved.y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            self._turn_by(*(_KEY_STEP * step for step in ARROWS[event.key()]))
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        return claims_arrows(event) or super().event(event)
