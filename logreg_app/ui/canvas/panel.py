"""The canvas's card: the plot, the choice of axes, the legend, and the actions on the selected sample."""

from collections.abc import Callable
from functools import cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QPainter, QResizeEvent

from logreg_app.core.dataset import Dataset
from logreg_app.core.digits import brief, subscript
from logreg_app.state.naming import shortened
from logreg_app.state.snapshot import Phase, Snapshot
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.canvas.markers import Look, paint_marker
from logreg_app.ui.canvas.plane import Plane
from logreg_app.ui.canvas.scatter import Scatter
from logreg_app.ui.canvas.scene import MOST_HALOS
from logreg_app.ui.controller import Controller
from logreg_app.ui.inputs import Choice
from logreg_app.ui.legend import Legend, Swatch
from logreg_app.ui.view import Region
from logreg_app.ui.widgets import ActionButton, Line, boxed, label, plain_tip, row

_USUAL_KEYS_WIDTH, _KEY_WIDTH = 530, 85


@cache
def _swatch(look: Look, size: float, label: int = 1) -> Callable[[QPainter], None]:
    def paint(painter: QPainter) -> None:
        painter.scale(size, size)
        paint_marker(painter, look, label, theme.px(5))

    return paint


class CanvasPanel(Region):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "scatterCanvas", msg("Samples"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.plot = Scatter(controller)
        self._axes = [0, 1]
        self._framed: object = None
        self._title, self._score = Line("title"), Line("muted", right=True)
        self._pickers = Choice(msg("Horizontal axis")), Choice(msg("Vertical axis"))
        self._held = Line("small")
        self._axis_row = boxed(
            row(label("→", "muted"), self._pickers[0], label("↑", "muted"), self._pickers[1], (self._held, 1))
        )
        for picker in self._pickers:
            picker.setMaximumWidth(170)
            picker.chosen.connect(self._pick_axes)
        self._legend = Legend()
        actions = controller.actions
        fit = ActionButton(actions["fitView"], role="link", picture="fit")
        self._header = row((self._title, 1), (self._score, 1), fit)
        self.lay_out(self._header, self._axis_row, (self.plot, 1), self._legend)

        controller.opened.connect(self._frame_afresh)
        actions["fitView"].triggered.connect(self._fit)
        actions["zoomIn"].triggered.connect(lambda: self.plot.zoom(1.3))
        actions["zoomOut"].triggered.connect(lambda: self.plot.zoom(1 / 1.3))

    def draw(self, snapshot: Snapshot) -> None:
        fit, dataset = snapshot.fit, snapshot.fit.dataset
        subject = (dataset.title, dataset.features)
        if subject != self._framed:
            self._axes = [0, 1]
            for picker in self._pickers:
                picker.set_options([(j, shortened(name, 18)) for j, name in enumerate(dataset.features)])
        means = tuple(fit.problem.standard_basis.mean.tolist())
        several = len(means) > 2
        plane = Plane(
            self._axes[0], self._axes[1] if len(means) > 1 else None, means if several else (0.0,) * len(means)
        )
        self.plot.show_snapshot(snapshot, plane)
        if subject != self._framed:
            self._framed = subject
            self.plot.fit_to_data()

        self._title.setText(str(dataset.title) or tr("Samples"))
        title_width = min(self._title.fontMetrics().horizontalAdvance(self._title.text()) + 4, self.width() // 2)
        room = max(1, self.width() - title_width - theme.px(90))
        for index, share in enumerate((title_width, room)):
            self._header.setStretch(index, share)
        self._score.setText(self._score_text(snapshot, room))
        self._axis_row.setVisible(several)
        if several:
            self._show_axes(dataset, means)
        # By the settings and not by the keys, so that the canvas keeps still as those come and go.
        extra_keys = bool(snapshot.kept) + (fit.problem.held_out is not None) + (fit.settings.method == "sgd")
        narrow = self.width() < theme.px(_USUAL_KEYS_WIDTH + _KEY_WIDTH * extra_keys)
        self._legend.set_keys(self._keys(snapshot, plane), lines=2 if narrow else 1)

    def _score_text(self, snapshot: Snapshot, room: int) -> str:
        fit = snapshot.fit
        if not len(fit.dataset):
            return ""
        right = ~fit.mistaken
        tested = 0 if fit.problem.held_out is None else int(np.count_nonzero(right & fit.problem.held_out))
        trained, n, m = int(np.count_nonzero(right)) - tested, fit.problem.n, len(right) - fit.problem.n
        if m:
            text = tr("correct: {right:,}/{n:,}, held out {tested:,}/{m:,}", right=trained, n=n, tested=tested, m=m)
        else:
            text = tr("{right:,} of {n:,} classified correctly", right=trained, n=n)
        fits = self._score.fontMetrics().horizontalAdvance(text) <= room
        return text if fits else tr("{right:,}/{n:,} correct", right=trained, n=n)

    def _show_axes(self, dataset: Dataset, means: tuple[float, ...]) -> None:
        for picker, axis in zip(self._pickers, self._axes, strict=True):
            picker.show_value(axis)
        held = [f"{name} = {brief(means[j])}" for j, name in enumerate(dataset.features) if j not in self._axes]
        self._held.setText(tr("others held at their means"))
        self._held.setToolTip(plain_tip("\n".join(held)))

    def _keys(self, snapshot: Snapshot, plane: Plane) -> list[tuple[Swatch, str]]:
        fit, colours, markers = snapshot.fit, theme.current(), self.plot.markers
        keys: list[tuple[Swatch, str]] = [(_swatch("solid", 1, label), f"y = {label}") for label in (1, 0)]
        if plane.up is None or fit.trained_theta.any():
            keys.append((theme.pen(colours.ink, 2.2), "f(x)" if plane.up is None else tr("boundary")))
        if snapshot.focus.phase is Phase.UPDATE:
            keys.append((theme.pen(colours.accent, 2.2), tr("after this step")))
        elif fit.iteration:
            keys.append((theme.pen(colours.muted, 1.2, Qt.PenStyle.DashLine), tr("a step ago")))
        if snapshot.kept:
            keys.append((theme.pen(colours.runs[0], 1.6), tr("kept run")))
        if snapshot.focus.phase in (Phase.PREDICT, Phase.RESIDUAL, Phase.SUM) and not markers.dense:
            labelled = ("f", "y − f", f"(y − f) {subscript('x', snapshot.term)}")[snapshot.focus.phase]
            keys.append((theme.pen(colours.highlight, 9), labelled))
        if snapshot.focus.overlay:
            keys.append((theme.pen(colours.held_out, 3.5), tr("your code")))
        if snapshot.current is not fit.dataset:
            keys.append((_swatch("ghost", 1), tr("added later")))
        if fit.problem.held_out is not None and not markers.dense:
            keys.append((_swatch("hollow", 1), tr("held out")))
        if fit.batch is not None:
            keys.append((_swatch("batch", 0.6), tr("batch")))
        if markers.dense:
            return [*keys, (None, tr("darker: misclassified")), (None, tr("zoom in for markers"))]
        if fit.trained_theta.any():
            keys.append((_swatch("wrong", 0.65), tr("misclassified")))
        if markers.count <= MOST_HALOS and not snapshot.focus.concealed:
            stem = theme.pen(theme.blend(colours.classes[1], 0.45), 2)
            keys.append((stem if plane.up is None else _swatch("halo", 0.35), tr("pull |y − f|")))
        return keys

    def _pick_axes(self) -> None:
        across, up = (picker.value for picker in self._pickers)
        self._axes = self._axes[::-1] if across == up else [across, up]
        self.redraw()
        self.plot.fit_to_data()

    def _fit(self) -> None:
        self.controller.flush()
        self.plot.fit_to_data()

    def _frame_afresh(self) -> None:
        self.plot.end_gesture(completed=False)
        self._framed = None
        self.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def hideEvent(self, event: QHideEvent) -> None:
        self.plot.end_gesture(completed=False)
        super().hideEvent(event)
