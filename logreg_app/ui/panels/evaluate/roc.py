"""The ROC curve, its area, and the threshold's point on it."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QResizeEvent

from logreg_app.core.digits import exact
from logreg_app.core.evaluation import Confusion, Roc
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.legend import Legend
from logreg_app.ui.panels.evaluate.parts import confusions, part_colour, part_name, parts, ratio_text
from logreg_app.ui.plot import Frame, Plot, draw_curve, draw_dot, polygon
from logreg_app.ui.view import View
from logreg_app.ui.widgets import STRETCH, Line, boxed, column, label, plain_tip, row, scrolling

_MOST_CORNERS = 400
_SORT_COST = 8  # sample-evaluations a row
_RANGE = (-0.03, 1.03)


def _thinned(curve: Roc | None) -> Roc | None:
    """Corners a pixel or two apart are left out of the drawing. The area is still that of them all."""
    if curve is None:
        return None
    across, up = curve.false_positive_rate, curve.true_positive_rate
    turns = np.concatenate([[True], across[:-2] != across[2:], [True]])  # not halfway up a rise
    across, up = across[turns], up[turns]
    reached = np.searchsorted(across + up, np.linspace(0, 2, _MOST_CORNERS))
    keep = np.unique(np.concatenate([reached, reached - 1, [len(across)]]).clip(0, len(across) - 1))
    return replace(curve, false_positive_rate=across[keep], true_positive_rate=up[keep])


class RocPlot(Plot):
    def __init__(self) -> None:
        super().__init__(msg("ROC curve"), y_axis_width=30)
        self.curves: list[Roc | None] = []
        self.points: list[tuple[float, float] | None] = []
        self.set_titles(msg("false positive rate"), msg("recall"))
        self.set_range(_RANGE, _RANGE)

    def paint_data(self, painter: QPainter, frame: Frame) -> None:
        ends = np.array([0.0, 1.0])
        draw_curve(painter, frame, ends, ends, theme.pen(theme.current().faint, 1, Qt.PenStyle.DashLine))
        for index, curve in enumerate(self.curves):
            if curve:
                across, up, colour = curve.false_positive_rate, curve.true_positive_rate, part_colour(bool(index))
                if index == len(self.curves) - 1:
                    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(theme.tint(colour, 0.1))
                    painter.drawPolygon(polygon(*frame.to_pixels(np.append(across, 1.0), np.append(up, 0.0))))
                    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                draw_curve(painter, frame, across, up, theme.pen(colour, 2))
        for index, point in enumerate(self.points):
            if point:
                draw_dot(painter, frame.point(*point), part_colour(bool(index)))


class _Summary:
    def __init__(self, held_out: bool) -> None:
        self.held_out = held_out
        self.name, self.area, self.point = Legend(), Line("strong"), Line("small")
        self.box = boxed(column(self.name, self.area, self.point, spacing=0))

    def show(self, area: float | None, counts: Confusion | None, known: bool) -> None:
        self.name.set_keys([(theme.pen(part_colour(self.held_out), 2), part_name(self.held_out))])
        self.area.setText(tr("area (AUC) = {area}", area=ratio_text(area) if known else "…"))
        self.area.setToolTip("" if area is None else exact(area))
        recall, rate = (ratio_text(counts.recall), ratio_text(counts.false_positive_rate)) if counts else ("…", "…")
        self.point.setText(tr("recall {recall}, false positive rate {rate}", recall=recall, rate=rate))
        meaning = tr("At this threshold. Recall is TP / (TP + FN), and the false positive rate is FP / (FP + TN).")
        self.point.setToolTip(plain_tip(f"{self.point.text()}\n{meaning}"))


class RocPage(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.plot = RocPlot()
        self.summaries = _Summary(held_out=False), _Summary(held_out=True)
        self.note = label(role="small", wrap=True)
        words = boxed(column(*(summary.box for summary in self.summaries), self.note, STRETCH, spacing=6))
        self._aside = scrolling(words)
        self.setLayout(row(STRETCH, (self.plot, 1000), (self._aside, 1000), STRETCH, spacing=4))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.plot.setMaximumWidth(self.height() + theme.px(14))  # which keeps its frame square
        self._aside.setMaximumWidth(theme.px(340))

    def draw(self, snapshot: Snapshot) -> None:
        fit = snapshot.fit
        key, cost = (fit.problem, fit.trained_theta.tobytes()), len(fit.dataset) * _SORT_COST
        curves = self.computed("curves", key, cost, lambda: [_thinned(fit.roc(part)) for part in parts(fit)])
        counts = confusions(self, fit)
        self.plot.curves, self.plot.points = curves or [], [_point(each) for each in counts or []]
        self.plot.repaint_data()
        self.summaries[1].box.setVisible(fit.problem.held_out is not None)
        for index in range(len(parts(fit))):
            curve = curves[index] if curves else None
            self.summaries[index].show(curve.area if curve else None, counts[index] if counts else None, bool(curves))
        self.note.setText(str(self.waiting_text) if curves is None else _explanation(curves))


def _point(counts: Confusion) -> tuple[float, float] | None:
    across, up = counts.false_positive_rate, counts.recall
    return None if across is None or up is None else (across, up)


def _explanation(curves: list[Roc | None]) -> str:
    if None in curves:
        return tr("A curve needs samples of both classes.")
    return tr(
        "The curve tries every threshold, and the dot is this one. The area is the chance that a sample with y = 1 "
        "has a higher f than one with y = 0, ties counting half. Guessing gives 0.5."
    )
