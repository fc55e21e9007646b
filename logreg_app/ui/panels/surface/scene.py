"""What stands on the surface: θ, its gradient, the maximum and the paths. The map and the hill share it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import hypot

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from logreg_app.core.arrays import Floats
from logreg_app.core.relief import Relief
from logreg_app.core.slices import Pair
from logreg_app.core.trails import Trail
from logreg_app.state.snapshot import Snapshot
from logreg_app.ui import theme
from logreg_app.ui.plot import Frame, draw_curve, draw_dot, polygon

ToPixels = Callable[[Floats], Floats]  # places × 2, both ways
_PIXELS = Frame(0, 0, 1, 1, (0, 1), (1, 0))  # leaves pixels as they are
_ARROW = 38
_STEP_GAP = 7  # pixels between iterations that are each given a dot


@dataclass(frozen=True, eq=False)
class Path:
    places: Floats
    pen: QPen
    own: bool = False  # the run on screen, up to the cursor
    ends: bool = False  # a kept run ends here


@dataclass(frozen=True, eq=False)
class Scene:
    pair: Pair
    here: Floats
    gradient: Floats | None  # None where it is 0, or not known yet
    best: Floats | None
    paths: list[Path]
    skipped_runs: int  # kept runs with other terms

    @property
    def places(self) -> Floats:
        """All that the view must hold."""
        return np.vstack([self.here if self.best is None else self.best, *(path.places for path in self.paths)])


class Scenery:
    """Makes each frame's scene, and keeps the thinned paths from one frame to the next."""

    def __init__(self) -> None:
        self._trails: dict[tuple[object, ...], Trail] = {}

    def scene(self, snapshot: Snapshot, pair: Pair, gradient: Floats | None) -> Scene:
        fit, colours, basis = snapshot.fit, theme.current(), snapshot.fit.problem.basis
        known, self._trails = self._trails, {}
        runs = [(run, theme.pen(colour, 1.8)) for run, colour in zip(snapshot.kept, colours.runs, strict=False)]
        runs += [(run, theme.pen(colours.held_out, 3.5)) for run in filter(None, [snapshot.focus.overlay])]
        comparable = [(run, pen) for run, pen in runs if np.array_equal(run.latest.basis.exponents, basis.exponents)]
        paths, noisy = [], fit.settings.method == "sgd"
        for run, pen in [*comparable, (snapshot.run, theme.pen(colours.ink, 1.0 if noisy else 1.8))]:
            parts = []
            for segment in run.segments:
                key = (segment.history, basis, pair)
                trail = self._trails[key] = known.get(key) or Trail(segment.history, segment.basis, basis, pair)
                parts.append(trail.points(fit.iteration))
            iterations, places = (np.concatenate(columns) for columns in zip(*parts, strict=True))
            if run is not snapshot.run:
                paths.append(Path(places, pen, ends=True))
                continue
            split = int(np.searchsorted(iterations, fit.iteration, side="right"))
            if not snapshot.focus.concealed:
                paths.append(Path(places[split - 1 :], theme.pen(colours.faint, 1.5)))
            paths.append(Path(places[:split], pen, own=True))
        best = fit.problem.best_theta if snapshot.optimum else None
        slope = None if gradient is None or not gradient[list(pair)].any() else gradient[list(pair)]
        here = fit.trained_theta[list(pair)]
        return Scene(pair, here, slope, None if best is None else best[list(pair)], paths, len(runs) - len(comparable))


def shade(index: float, count: int) -> QColor:
    """Higher ground is deeper in colour."""
    return _accent(3 + 37 * index / max(count - 1, 1))


def edge(index: int, count: int) -> QColor:
    return _accent(35 + 37 * min(index / count, 1.3))


def _accent(percent: float) -> QColor:
    return theme.blend(theme.current().accent, round(percent) / 100)


def paint_best(painter: QPainter) -> None:
    """About the origin."""
    painter.setPen(theme.pen(theme.current().card, 1))
    painter.setBrush(QColor(theme.current().held_out))
    painter.drawPolygon(_star(theme.px(8)))


@cache
def _star(radius: int) -> QPolygonF:
    angles, radii = np.arange(10) * np.pi / 5, np.tile([radius, 0.45 * radius], 5)
    return polygon(radii * np.sin(angles), -radii * np.cos(angles))


def paint_top(painter: QPainter) -> None:
    arm = theme.px(4)
    painter.setPen(theme.pen(theme.current().ink, 1.3))
    painter.drawLine(-arm, 0, arm, 0)
    painter.drawLine(0, -arm, 0, arm)


def paint_arrow(painter: QPainter, tail: QPointF | None = None, tip: QPointF | None = None) -> None:
    """Without its ends, a short one about the origin."""
    if tail is None or tip is None:
        tail, tip = QPointF(-theme.px(7), 0), QPointF(theme.px(8), 0)
    way = tip - tail
    way *= theme.px(8) / hypot(way.x(), way.y())
    side, colour = QPointF(way.y(), -way.x()) / 2, theme.current().rate
    for pen in (theme.pen(theme.tint(theme.current().card, 0.7), 4), theme.pen(colour, 2.2)):
        painter.setPen(pen)
        painter.drawLine(tail, tip - way)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon([tip, tip - way + side, tip - way - side])


def paint_scene(painter: QPainter, scene: Scene, relief: Relief, to_pixels: ToPixels, marks_top: bool) -> None:
    """`to_pixels` takes places in the view's own units."""
    here, uphill = relief.inside(scene.here), np.zeros(2)
    if scene.gradient is not None:
        uphill = scene.gradient / np.diff(relief.box)[:, 0]
        uphill = 0.02 * uphill / (np.abs(uphill).max() or 1.0)
    marks = [here, here + uphill, relief.top, here if scene.best is None else relief.inside(scene.best)]
    lines = [_spaced(relief.inside(path.places)) for path in scene.paths]
    pixels = to_pixels(np.vstack([marks, *lines]).clip(-50, 50))
    dot, ahead, top, best = (QPointF(*place) for place in pixels[: len(marks)].tolist())
    starts = np.cumsum([len(marks), *map(len, lines)])
    for path, line in zip(scene.paths, np.split(pixels, starts)[1:], strict=False):
        draw_curve(painter, _PIXELS, line[:, 0], line[:, 1], path.pen)
        if path.ends:
            draw_dot(painter, QPointF(*line[-1]), path.pen.color(), 4)
        elif path.own and len(path.places) <= 60:
            apart = np.hypot(*np.diff(line, axis=0).T) >= theme.px(_STEP_GAP)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(path.pen.color())
            for place in line[:-1][apart].tolist():
                painter.drawEllipse(QPointF(*place), theme.px(2.5), theme.px(2.5))
    for paint, place, wanted in ((paint_top, top, marks_top), (paint_best, best, scene.best is not None)):
        if wanted:
            painter.translate(place)
            paint(painter)
            painter.translate(-place)
    if length := hypot((ahead - dot).x(), (ahead - dot).y()):
        paint_arrow(painter, dot, dot + (ahead - dot) * (theme.px(_ARROW) / length))
    draw_dot(painter, dot, theme.current().accent, 5.5)


def _spaced(places: Floats) -> Floats:
    """Without the places that fall on the one before, as most do near the top."""
    cells = np.floor(places * 300)
    keep = np.ones(len(places), dtype=bool)
    keep[1:-1] = (cells[1:-1] != cells[:-2]).any(axis=1)
    return places[keep]
