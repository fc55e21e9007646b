"""A run as an animated GIF. A thread computes and compresses; the GUI thread only paints, one frame at a time."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue

import numpy as np
from PIL import Image
from PySide6.QtCore import QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter

from logreg_app.core.digits import shown, subscript
from logreg_app.core.fit import Fit
from logreg_app.core.problem import Problem
from logreg_app.core.progress import checkpoint
from logreg_app.files.atomic import replacing
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import tr
from logreg_app.ui import theme
from logreg_app.ui.pictures.palette import Palette, Pixels
from logreg_app.ui.pictures.stills import paint_widget
from logreg_app.ui.pictures.studio import Studio
from logreg_app.ui.stage import Stage

MOST_FRAMES = 80
_FIRST_MS, _LAST_MS, _RUN_MS = 800, 2000, 7000
_STEP_MS = (80, 400)
_MOST_THETAS = 6


def iterations_shown(last: int) -> list[int]:
    """All of a short run. Of a long one, each early step and then ever longer strides, as θ moves ever less."""
    if last < MOST_FRAMES:
        return list(range(last + 1))
    spread = np.rint(np.geomspace(1, last, MOST_FRAMES - 1)).astype(int)
    return [0, *np.maximum(spread, np.arange(1, MOST_FRAMES)).tolist()]


class Animation(QObject):
    """Made on the GUI thread, and `write` is then called once in another."""

    _wanted = Signal(object)  # a Snapshot
    _ended = Signal()

    def __init__(self, stage: Stage, snapshot: Snapshot) -> None:
        super().__init__(stage)
        self._stage = stage
        self._snapshot = replace(snapshot, focus=replace(snapshot.focus, sample=None, phase=None))
        self._problem = snapshot.fit.problem
        self._painted: SimpleQueue[QImage | None] = SimpleQueue()
        self._studio = Studio(stage, snapshot, QSize(theme.px(560), theme.px(500)), QSize(theme.px(440), theme.px(330)))
        self._wanted.connect(self._paint, Qt.ConnectionType.QueuedConnection)
        self._ended.connect(self._clear_up, Qt.ConnectionType.QueuedConnection)

    def write(self, path: Path) -> None:
        try:
            iterations = iterations_shown(self._snapshot.last)
            frames = self._frames(iterations)
            step = int(np.clip(_RUN_MS // len(iterations), *_STEP_MS))
            durations = [_FIRST_MS, *[step] * (len(iterations) - 2), _LAST_MS]
            with replacing(path) as stream:
                next(frames).save(stream, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)
                checkpoint(1.0)
        finally:
            self._ended.emit()

    def _frames(self, iterations: list[int]) -> Iterator[Image.Image]:
        palette = Palette([self._frame(iterations[at]) for at in (0, len(iterations) // 4, -1)])
        for done, iteration in enumerate(iterations):
            checkpoint(done / len(iterations))
            yield palette.indexed(self._frame(iteration))

    def _frame(self, iteration: int) -> Pixels:
        self._wanted.emit(self._at(iteration))
        while True:
            checkpoint()
            with suppress(Empty):
                image = self._painted.get(timeout=0.02)
                break
        if image is None:
            raise RuntimeError("a frame could not be painted")
        return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1) & np.uint32(0xFFFFFF)

    def _at(self, iteration: int) -> Snapshot:
        """With the work that grows with the samples done already."""
        snapshot = self._snapshot
        segment = snapshot.run.segment_at(iteration)
        if not self._problem.serves(segment.dataset, segment.settings):
            self._problem = Problem(segment.dataset, segment.settings)
        fit = Fit(self._problem, segment.settings, segment.history, iteration, snapshot.fit.threshold)
        _ = fit.predicted
        return replace(snapshot, fit=fit, optimum=fit.problem.optimum if fit.problem.trainable else None)

    def _paint(self, snapshot: Snapshot) -> None:
        image = None
        try:
            image = self._picture(snapshot)
        finally:
            self._painted.put(image)

    def _picture(self, snapshot: Snapshot) -> QImage:
        canvas, likelihood = self._studio.canvas, self._studio.likelihood
        self._studio.pose(snapshot)
        image = QImage(canvas.width() + likelihood.width(), canvas.height(), QImage.Format.Format_RGB32)
        image.fill(QColor(theme.current().card))
        with QPainter(image) as painter:
            paint_widget(painter, canvas)
            painter.translate(canvas.width(), 0)
            paint_widget(painter, likelihood)
            _paint_caption(painter, snapshot.fit, QRectF(likelihood.rect()).translated(0, likelihood.height()))
        return image

    def _clear_up(self) -> None:
        self._studio.dismiss()
        self.deleteLater()


def _paint_caption(painter: QPainter, fit: Fit, area: QRectF) -> None:
    colours, line, left = theme.current(), theme.px(28), area.left() + theme.px(56)
    width = (area.right() - left) / 2
    painter.setPen(QColor(colours.ink))
    painter.setFont(theme.font(20, bold=True))
    painter.drawText(
        QRectF(left, area.top() + 6, 2 * width, line), tr("Iteration {iteration:,}", iteration=fit.iteration)
    )
    painter.setFont(theme.font(16))
    values = [f"{subscript('θ', j)} = {shown(value)}" for j, value in enumerate(fit.trained_theta.tolist())]
    values = values if len(values) <= _MOST_THETAS else [*values[: _MOST_THETAS - 1], "…"]
    for j, text in enumerate(values):
        painter.drawText(QRectF(left + j // 3 * width, area.top() + line * (1.5 + j % 3), width, line), text)
    if fit.settings.standardize:
        painter.setPen(QColor(colours.muted))
        painter.setFont(theme.font(12))
        painter.drawText(
            QRectF(left, area.top() + line * (1.6 + min(3, len(values))), 2 * width, line), tr("in standardised units")
        )
