"""The samples in view: a marker each, or a density image where they are too many to tell apart."""

from functools import lru_cache
from typing import Literal

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap, QTransform

from logreg_app.core.arrays import Flags, Floats, Ints
from logreg_app.core.dataset import Dataset
from logreg_app.core.lazy import lazy
from logreg_app.ui import theme
from logreg_app.ui.canvas.plane import Plane
from logreg_app.ui.icons import marker
from logreg_app.ui.layer import Layer
from logreg_app.ui.plot import Frame
from logreg_app.ui.widgets import is_raster

MOST_MARKERS = 2000
Look = Literal["solid", "hollow", "ghost", "halo", "wrong", "batch", "selected"]
HALO_RADIUS = 22
_HALO_SIZES = 44  # half a pixel apart
_BIN = 2  # pixels
_MIXES = 33
_REACH = 6  # pixels within which a click selects it


def paint_marker(painter: QPainter, look: Look, label: int, radius: float) -> None:
    """About the origin."""
    colours = theme.current()
    colour = colours.classes[label]
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if look == "halo":
        painter.fillPath(marker(1, theme.px(HALO_RADIUS)), theme.tint(colour, 0.22))
    elif look == "wrong":
        painter.strokePath(marker(1, radius * 1.45 + 1.5), theme.pen(colours.ink, 1.3 if radius > 4 else 0.8))
    elif look == "selected":
        painter.strokePath(marker(1, radius + theme.px(8)), theme.pen(colours.accent, 2.5))
    elif look == "batch":
        painter.setPen(theme.pen(colours.rate, 2))
        side = radius + theme.px(5)
        painter.drawRoundedRect(QRectF(-side, -side, 2 * side, 2 * side), 3, 3)
    else:
        edge, fill = {
            "solid": (theme.pen(colours.card, 1.1 if radius > 4 else 0.6), QColor(colour)),
            "hollow": (theme.pen(colour, 1.5), QColor(colours.card)),
            "ghost": (theme.pen(theme.tint(colour, 0.6), 1, Qt.PenStyle.DotLine), theme.tint(colour, 0.15)),
        }[look]
        painter.setPen(edge)
        painter.setBrush(fill)
        painter.drawPath(marker(label, radius - (look == "hollow")))


@lru_cache(maxsize=32)
def _sprites(look: Look, label: int, radius: float, scale: float, _: theme.Theme) -> QPixmap:
    """A row of squares, with one for each size that it comes in: copying is far quicker than scaling."""
    count = _HALO_SIZES if look == "halo" else 1
    half = int(((theme.px(HALO_RADIUS) if look == "halo" else radius + theme.px(9)) + 2) * scale) + 1
    sprites = QPixmap(2 * half * count, 2 * half)
    sprites.fill(Qt.GlobalColor.transparent)
    with QPainter(sprites) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for step in range(1, count + 1):
            size = scale * step / count
            painter.setTransform(QTransform(size, 0, 0, size, (2 * step - 1) * half, half))
            paint_marker(painter, look, label, radius)
    return sprites


class Markers:
    """One dataset, seen through one frame."""

    def __init__(self, dataset: Dataset, held_out: Flags | None, plane: Plane, frame: Frame) -> None:
        self.dataset, self.held_out, self.frame = dataset, held_out, frame
        self.axes = plane.across, plane.up
        self._x, self._y = plane.positions(dataset)
        self._inside = self._x >= frame.x[0]
        for within in (self._x <= frame.x[1], self._y >= frame.y[0], self._y <= frame.y[1]):
            self._inside &= within
        self.count = int(np.count_nonzero(self._inside))
        self.dense = self.count > MOST_MARKERS
        self.radius = theme.px(6 if self.count <= 150 else 4.5 if self.count <= 600 else 3)
        self._layer = Layer()

    @lazy
    def rows(self) -> Ints:
        """Those in view."""
        return np.flatnonzero(self._inside)

    def pixels(self, rows: Ints | slice) -> tuple[Floats, Floats]:
        return self.frame.to_pixels(self._x[rows], self._y[rows])

    def within(self, position: QPointF, reach: float) -> Ints:
        """The rows in view within so many pixels, the nearest first."""
        across, down = self.pixels(self.rows)
        squared = (across - position.x()) ** 2 + (down - position.y()) ** 2
        near = np.flatnonzero(squared <= reach**2)
        return self.rows[near[np.argsort(squared[near], kind="stable")]]

    def row_at(self, position: QPointF) -> int | None:
        rows = np.zeros(0) if self.dense else self.within(position, max(_REACH, self.radius))
        return int(rows[0]) if len(rows) else None

    def stamp(self, painter: QPainter, look: Look, rows: Ints, sizes: Floats | None = None) -> None:
        """Marks those rows, each scaled by its size."""
        for label in (0, 1):
            chosen = self.dataset.y[rows] == label
            if chosen.any():
                scales = np.ones(np.count_nonzero(chosen)) if sizes is None else sizes[chosen]
                self._stamp(painter, look, label, *self.pixels(rows[chosen]), scales)

    def _stamp(self, painter: QPainter, look: Look, label: int, across: Floats, down: Floats, sizes: Floats) -> None:
        if not is_raster(painter):
            for x, y, size in zip(across.tolist(), down.tolist(), sizes.tolist(), strict=True):
                painter.save()
                painter.translate(x, y)
                painter.scale(size, size)
                paint_marker(painter, look, label, self.radius)
                painter.restore()
            return
        scale = painter.deviceTransform().m11()
        sprites = _sprites(look, label, self.radius, scale, theme.current())
        side, count = sprites.height(), sprites.width() // sprites.height()
        steps = np.rint(sizes * count).clip(1, count)
        seen = 2 * np.ceil(steps / count * side / 2)  # a small one's margin is left out
        fragments = pg.Qt.internals.PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(across))
        table = fragments.ndarray()  # centre, source rectangle, scales, rotation, opacity
        table[:] = 0, 0, 0, 0, 0, 0, 1 / scale, 1 / scale, 0, 1
        table[:, 0], table[:, 1] = np.rint(across * scale) / scale, np.rint(down * scale) / scale
        table[:, 3] = (side - seen) / 2
        table[:, 2], table[:, 4], table[:, 5] = (steps - 1) * side + table[:, 3], seen, seen
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawPixmapFragments(*fragments.drawargs(), sprites)  # type: ignore[call-arg]
        painter.restore()

    def paint(self, painter: QPainter) -> None:
        if self.dense:
            self._paint_bins(painter, self._density)
        else:
            self._layer.paint(painter, self.frame.rect, self._paint_markers)

    def paint_flagged(self, painter: QPainter, look: Literal["wrong", "batch"], flags: Flags) -> None:
        if not self.dense:
            self.stamp(painter, look, self.rows[flags[self.rows]])
        elif look == "batch" and np.count_nonzero(flags) <= MOST_MARKERS:
            self.stamp(painter, look, np.flatnonzero(flags & self._inside))
        else:
            colours = theme.current()
            pixels = np.zeros(self._shape[0] * self._shape[1] + 1, dtype=np.uint32)
            pixels[self._bins.take(np.flatnonzero(flags))] = theme.tint(
                colours.ink if look == "wrong" else colours.rate, 0.35
            ).rgba()
            self._paint_bins(painter, pixels)

    def _paint_markers(self, painter: QPainter) -> None:
        hollow = np.zeros(self.count, dtype=bool) if self.held_out is None else self.held_out[self.rows]
        self.stamp(painter, "hollow", self.rows[hollow])
        self.stamp(painter, "solid", self.rows[~hollow])

    @property
    def _shape(self) -> tuple[int, int]:
        return int(self.frame.height) // _BIN + 1, int(self.frame.width) // _BIN + 1

    @lazy
    @np.errstate(all="ignore")
    def _bins(self) -> Ints:
        """Each sample's pixel of the density image. Those out of view share one past the end."""
        frame, (rows, columns) = self.frame, self._shape
        bins = np.empty(len(self._x), dtype=np.intp)
        wide, high = frame.width / _BIN / (frame.x[1] - frame.x[0]), frame.height / _BIN / (frame.y[1] - frame.y[0])
        for at in range(0, len(bins), 1 << 15):  # in blocks that stay in the processor's cache
            part = slice(at, at + (1 << 15))
            down = ((frame.y[1] - self._y[part]) * high).astype(np.int32)
            bins[part] = down * columns + ((self._x[part] - frame.x[0]) * wide).astype(np.int32)
        if self.count < len(bins):
            np.putmask(bins, ~self._inside, rows * columns)
        return bins

    @lazy
    def _density(self) -> np.typing.NDArray[np.uint32]:
        size = self._shape[0] * self._shape[1] + 1
        counts = np.bincount(2 * self._bins + self.dataset.y, minlength=2 * size).reshape(-1, 2)[:-1]
        total = counts[:, 0] + counts[:, 1]
        filled = np.flatnonzero(total)
        total = total[filled]
        share = counts[filled, 1] * (_MIXES - 1) // total
        opacity = (150 + 105 * np.log(np.arange(1, total.max() + 1)) / np.log(total.max() + 1)).astype(np.uint32)
        pixels = np.zeros(size, dtype=np.uint32)
        pixels[filled] = _mixes(theme.current())[share] | opacity[total - 1] << 24
        return pixels

    def _paint_bins(self, painter: QPainter, pixels: np.typing.NDArray[np.uint32]) -> None:
        rows, columns = self._shape
        image = QImage(pixels.data, columns, rows, QImage.Format.Format_ARGB32)
        # With one feature every sample lies on one of two lines, which are thickened to be seen.
        thickening = (0,) if self.axes[1] is not None else range(-2 * _BIN, 3 * _BIN, _BIN)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        ready = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        for shift in thickening:
            painter.drawImage(QRectF(self.frame.left, self.frame.top + shift, columns * _BIN, rows * _BIN), ready)
        painter.restore()


@lru_cache(maxsize=4)
def _mixes(colours: theme.Theme) -> np.typing.NDArray[np.uint32]:
    """From all of class 0 to all of class 1, without opacity."""
    ends = [np.array(QColor(colour).getRgb())[:3] for colour in colours.classes]
    return np.asarray(np.linspace(ends[0], ends[1], _MIXES).astype(int) @ [1 << 16, 1 << 8, 1], dtype=np.uint32)
