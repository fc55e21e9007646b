"""log L against the iteration: the curve so far, the cursor, the ceiling, and the marks of each change."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from logreg_app.core.arrays import Floats
from logreg_app.core.digits import exact, shown
from logreg_app.state.run import Run, Segment
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.legend import Legend, Swatch
from logreg_app.ui.plot import Frame, Plot, draw_curve, draw_dot, peaks, round_range
from logreg_app.ui.view import Region
from logreg_app.ui.widgets import Line, label, plain_tip, row

_MOST_MARKS = 100


@dataclass(frozen=True, eq=False)
class Trace:
    x: Floats
    y: Floats


class Thinned:
    """The traces of a run's segments, thinned to the plot's width. Only what has grown is thinned again."""

    def __init__(self) -> None:
        self._done: dict[tuple[object, ...], tuple[int, Trace]] = {}
        self._used: dict[tuple[object, ...], tuple[int, Trace]] = {}

    def next_frame(self) -> None:
        self._done, self._used = self._used, {}

    def trace(self, segment: Segment, what: str, per_column: int, per_sample: bool) -> Trace:
        history, key = segment.history, (segment.history, what, per_column, per_sample)
        length, trace = self._done.get(key, (0, Trace(np.zeros(0), np.zeros(0))))
        if length < len(history):
            start = max(0, length // per_column - 3) * per_column
            rows = slice(start, len(history))
            values = (
                history.held_out[rows]
                if what == "held_out"
                else history.objective(segment.settings.l2 if what == "objective" else 0.0, rows)
            )
            count = segment.held_out_count if what == "held_out" else len(segment.dataset) - segment.held_out_count
            x, y = peaks(values, per_column)
            old = trace.x < history.first + start
            trace = Trace(
                np.concatenate([trace.x[old], x + history.first + start]),
                np.concatenate([trace.y[old], y / max(count, 1) if per_sample else y]),
            )
        self._used[key] = len(history), trace
        return trace


class LikelihoodPlot(Plot):
    def __init__(self, controller: Controller) -> None:
        super().__init__(msg("Log-likelihood by iteration"))
        self._controller = controller
        self._snapshot = controller.snapshot
        self._thinned = Thinned()
        self._traces: list[tuple[Trace, QPen, bool]] = []  # and whether it fades after the cursor
        self._divisor = 1
        self._ceiling: float | None = None
        self._last_ceiling = 0.0
        self.grid = self.x_axis.whole = True
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        self._snapshot, colours, problem = snapshot, theme.current(), snapshot.fit.problem
        per_sample = problem.held_out is not None
        self._divisor = problem.n if per_sample else 1
        reach = round_range(0, max(10, *(run.last for run in snapshot.runs)), 4)[1]
        per_column = max(1, int(reach // max(self.frame.width, 100)))

        def traces(run: Run, what: str) -> Iterator[Trace]:
            for segment in run.segments:
                if {"objective": segment.settings.l2, "held_out": segment.held_out_count}.get(what, True):
                    yield self._thinned.trace(segment, what, per_column, per_sample)

        self._thinned.next_frame()
        self._traces = []
        for run, colour in zip(snapshot.kept, colours.runs, strict=False):
            self._traces += [(trace, theme.pen(colour, 1.6), False) for trace in traces(run, "log L")]
        if theirs := snapshot.focus.overlay:
            self._traces += [(trace, theme.pen(colours.held_out, 3.5), False) for trace in traces(theirs, "log L")]
        own = [(trace, theme.pen(colours.accent, 2.2), True) for trace in traces(snapshot.run, "log L")]
        deepest = 3 * min(float(trace.y.min()) for trace, _, _ in (*self._traces, *own))
        for what, colour in (("objective", colours.penalty), ("held_out", colours.held_out)):
            self._traces += [(trace, theme.pen(colour, 2.2), True) for trace in traces(snapshot.run, what)]
        self._traces += own
        heights = np.concatenate([trace.y for trace, _, _ in self._traces])
        # An overfitted θ sends the other two curves far down, where they would flatten log L.
        low, high = max(float(heights.min()), deepest), float(heights.max())

        self._ceiling = snapshot.optimum.ceiling / self._divisor if snapshot.optimum else None
        self._last_ceiling = self._last_ceiling if self._ceiling is None else self._ceiling  # keeps the axis still
        low, high = min(low, self._ceiling or 0.0), max(high, self._last_ceiling)
        low, high = round_range(min(low, high - 0.05 * abs(high), -1e-3), high)
        margin = 0.05 * (high - low)
        self.set_range((-0.02 * reach, 1.02 * reach), (low - margin, high + margin))
        self.fit_y_axis()
        self.repaint_data()

    def paint_data(self, painter: QPainter, frame: Frame) -> None:
        snapshot, colours, fit = self._snapshot, theme.current(), self._snapshot.fit
        self._paint_marks(painter, frame)
        if self._ceiling is not None:
            latest = fit.history is snapshot.run.latest.history
            ends = np.array([fit.history.first or frame.x[0], frame.x[1] if latest else fit.history.last])
            draw_curve(
                painter, frame, ends, np.full(2, self._ceiling), theme.pen(colours.muted, 1, Qt.PenStyle.DashLine)
            )
        splits = [
            (trace, pen, int(np.searchsorted(trace.x, fit.iteration, side="right")) if fades else len(trace.x))
            for trace, pen, fades in self._traces
        ]
        for trace, pen, split in splits:  # the faded parts first, where they hide no other curve
            if split < len(trace.x) and not snapshot.focus.concealed:
                later = QPen(theme.blend(pen.color().name(), 0.3), pen.widthF())
                draw_curve(painter, frame, trace.x[max(split - 1, 0) :], trace.y[max(split - 1, 0) :], later)
        for trace, pen, split in splits:
            draw_curve(painter, frame, trace.x[:split], trace.y[:split], pen)
        if fit.held_out_log_likelihood is not None:
            mean = fit.held_out_log_likelihood / (len(fit.dataset) - fit.problem.n)
            draw_dot(painter, frame.point(fit.iteration, mean), colours.held_out, 4)
        if fit.problem.l2:
            draw_dot(painter, frame.point(fit.iteration, fit.objective / self._divisor), colours.penalty, 4)
        draw_dot(painter, frame.point(fit.iteration, fit.log_likelihood / self._divisor), colours.accent)

    def _paint_marks(self, painter: QPainter, frame: Frame) -> None:
        painter.setFont(theme.font(11))
        free_from = 0.0
        for before, after in pairwise(self._snapshot.run.segments[-_MOST_MARKS:]):
            across = round(frame.point(after.history.first, 0).x()) + 0.5
            painter.setPen(theme.pen(theme.current().border))
            painter.drawLine(QPointF(across, frame.top), QPointF(across, frame.top + frame.height))
            if across >= free_from:
                text = _change(before, after)
                painter.setPen(QColor(theme.current().muted))
                painter.drawText(QPointF(across + 3, frame.top + frame.height - 4), text)
                free_from = across + painter.fontMetrics().horizontalAdvance(text) + 6

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._controller.seek(round(self.frame.to_data(event.position())[0]))


def _change(before: Segment, after: Segment) -> str:
    if before.dataset is not after.dataset:
        return tr("data")
    old, new = before.settings, after.settings
    names = {"method": tr("method"), "l2": "λ", "batch_size": tr("batch"), "eta": "η"}
    return next((name for field, name in names.items() if getattr(old, field) != getattr(new, field)), "")


class LikelihoodPanel(Region):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "likelihoodPlot", msg("Log-likelihood"))
        self.plot = LikelihoodPlot(controller)
        self.value = Line("figure", right=True)
        self._legend = Legend()
        self.lay_out(
            row(label(self.title, "title"), (self.value, 1)),
            (self.plot, 1),
            row((self._legend, 1), label(msg("iteration"), "small"), 10),
        )

    def draw(self, snapshot: Snapshot) -> None:
        fit, colours = snapshot.fit, theme.current()
        self.plot.show_snapshot(snapshot)
        self.value.setText(f"log L = {shown(fit.log_likelihood)}")
        self.value.setToolTip(plain_tip(exact(fit.log_likelihood)))

        keys: list[tuple[Swatch, str]] = []
        divisor = 1
        if fit.held_out_log_likelihood is not None:
            divisor = fit.problem.n
            tested = fit.held_out_log_likelihood / (len(fit.dataset) - divisor)
            keys += [
                (None, tr("per sample:")),
                (theme.pen(colours.accent, 2.2), tr("training {value}", value=shown(fit.log_likelihood / divisor, 3))),
                (theme.pen(colours.held_out, 2.2), tr("held out {value}", value=shown(tested, 3))),
            ]
        if snapshot.focus.overlay:
            keys.append((theme.pen(colours.held_out, 3.5), tr("your code")))
        if fit.problem.l2:
            text = tr("objective {value}", value=shown(fit.objective / divisor, 4 if divisor == 1 else 3))
            keys.append((theme.pen(colours.penalty, 2.2), text))
        if snapshot.optimum:
            value = shown(snapshot.optimum.ceiling / divisor) if snapshot.optimum.ceiling else "0"
            if snapshot.optimum.kind != "maximum":
                text = tr("ceiling {value}, never reached", value=value)
            else:  # with a penalty it is the objective's, and log L passes it
                text = tr("its maximum {value}", value=value) if fit.problem.l2 else tr("maximum {value}", value=value)
            keys.append((theme.pen(colours.muted, 1, Qt.PenStyle.DashLine), text))
        if snapshot.kept:
            keys.append((theme.pen(colours.runs[0], 1.6), tr("kept run")))
        # By the settings and not by the widths, so that the plot keeps still as the digits change.
        self._legend.set_keys(keys, lines=2 if fit.problem.l2 and fit.problem.held_out is not None else 1)
