"""The probability field and the boundaries, from z on a grid over the view."""

from functools import cache
from itertools import pairwise
from math import hypot

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QPen

from logreg_app.core.arrays import Floats
from logreg_app.core.features import Basis
from logreg_app.core.likelihood import sigmoid
from logreg_app.ui import theme
from logreg_app.ui.canvas.plane import Plane
from logreg_app.ui.plot import Frame, draw_curve

Model = tuple[Basis, Floats]
_SHADES = 255


@cache
def _shades(colours: theme.Theme) -> np.typing.NDArray[np.uint32]:
    leaning = np.linspace(-1, 1, _SHADES)
    return np.array([theme.blend(colours.classes[int(v > 0)], 0.26 * abs(v)).rgb() for v in leaning], dtype=np.uint32)


def _crossings(rect: QRectF, scores: Floats, level: float) -> list[QPointF]:
    """Where a straight boundary meets the edges of the view."""
    corners = rect.topLeft(), rect.topRight(), rect.bottomRight(), rect.bottomLeft(), rect.topLeft()
    heights = [float(scores[at]) - level for at in ((0, 0), (0, -1), (-1, -1), (-1, 0), (0, 0))]
    edges = zip(pairwise(corners), pairwise(heights), strict=True)
    return [start + (end - start) * (a / (a - b)) for (start, end), (a, b) in edges if (a < 0) != (b < 0)]


class Field:
    def __init__(self, plane: Plane, frame: Frame, degree: int) -> None:
        self.plane, self.frame, self.degree = plane, frame, degree
        cells = 48 if degree == 1 else 112
        self._across = np.linspace(*frame.x, cells if plane.up is not None else max(2, int(frame.width)))
        self._up = np.linspace(*frame.y, cells if plane.up is not None else 2)[::-1]
        self._grid = plane.rows(np.tile(self._across, len(self._up)), np.repeat(self._up, len(self._across)))
        self._terms: dict[Basis, Floats] = {}

    @np.errstate(all="ignore")
    def scores(self, model: Model) -> Floats:
        basis, theta = model
        if basis not in self._terms:
            self._terms = {**dict(list(self._terms.items())[-7:]), basis: basis.terms(self._grid)}
        scores: Floats = (theta @ self._terms[basis]).reshape(len(self._up), -1)
        return scores if np.isfinite(scores.sum()) else np.nan_to_num(scores, posinf=1e300, neginf=-1e300)

    def coincide(self, first: Floats, second: Floats) -> bool:
        """Whether two straight boundaries are within a quarter of a pixel, so that one would hide the other."""
        if self.degree > 1 or self.plane.up is None:
            return False
        slope = hypot((first[0, -1] - first[0, 0]) / self.frame.width, (first[-1, 0] - first[0, 0]) / self.frame.height)
        return bool(np.abs(first - second).max() <= slope / 4)

    def paint(self, painter: QPainter, scores: Floats) -> None:
        # 2f − 1 = tanh(z / 2)
        pixels = _shades(theme.current())[np.rint((np.tanh(scores / 2) + 1) * (_SHADES // 2)).astype(np.intp)]
        rows, columns = scores.shape
        image = QImage(pixels.data, columns, rows, QImage.Format.Format_RGB32)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        # The grid's points are the centres of the image's pixels.
        cell_width, cell_height = self.frame.width / (columns - 1), self.frame.height / (rows - 1)
        target = QRectF(self.frame.rect).adjusted(-cell_width / 2, -cell_height / 2, cell_width / 2, cell_height / 2)
        painter.drawImage(target, image.copy())
        painter.restore()

    def paint_boundary(self, painter: QPainter, scores: Floats, level: float, pen: QPen) -> None:
        if self.degree == 1:
            if ends := _crossings(self.frame.rect, scores, level):
                painter.setPen(pen)
                painter.drawLine(ends[0], ends[-1])
        elif scores.min() < level < scores.max():
            import contourpy

            for line in contourpy.contour_generator(self._across, self._up, scores, line_type="Separate").lines(level):
                points = np.asarray(line)
                draw_curve(painter, self.frame, points[:, 0], points[:, 1], pen)

    def paint_sigmoid(self, painter: QPainter, scores: Floats, pen: QPen) -> None:
        draw_curve(painter, self.frame, self._across, sigmoid(scores[0]), pen)
