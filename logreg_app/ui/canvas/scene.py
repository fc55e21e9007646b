"""Paints one snapshot on the canvas, layer by layer."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from logreg_app.core.arrays import Floats, Ints
from logreg_app.core.dataset import Dataset
from logreg_app.core.digits import fixed
from logreg_app.core.evaluation import score_at
from logreg_app.core.likelihood import sigmoid
from logreg_app.state.snapshot import Phase, Snapshot
from logreg_app.ui import theme
from logreg_app.ui.canvas.field import Field, Model
from logreg_app.ui.canvas.markers import HALO_RADIUS, MOST_MARKERS, Markers
from logreg_app.ui.canvas.plane import Plane
from logreg_app.ui.plot import Frame

MOST_HALOS = 600
_MOST_LABELS = 40
_LABEL_WAYS = (0, -19), (0, 19), (29, 0), (-29, 0)  # from its sample; the first that covers least is taken
_BOUNDARY_WIDTH = 2.2


class Scene:
    """Keeps what does not change from one iteration to the next."""

    def __init__(self) -> None:
        self._field: Field | None = None
        self._markers: Markers | None = None
        self._later: tuple[Dataset, Dataset, Ints] | None = None

    def markers(self, snapshot: Snapshot, plane: Plane, frame: Frame) -> Markers:
        dataset, held_out, old = snapshot.fit.dataset, snapshot.fit.problem.held_out, self._markers
        same_view = old is not None and (old.frame, old.axes) == (frame, (plane.across, plane.up))
        if old is None or not (same_view and old.dataset is dataset and old.held_out is held_out):
            old = self._markers = Markers(dataset, held_out, plane, frame)
        return old

    def paint(self, painter: QPainter, snapshot: Snapshot, plane: Plane, frame: Frame) -> None:
        fit, colours = snapshot.fit, theme.current()
        field = self._field
        degree = max(run.latest.settings.degree for run in snapshot.runs)
        if field is None or (field.plane, field.frame, field.degree) != (plane, frame, degree):
            field = self._field = Field(plane, frame, degree)
        markers = self.markers(snapshot, plane, frame)
        scores = field.scores((fit.problem.basis, fit.trained_theta))
        revealed = not snapshot.focus.concealed

        field.paint(painter, scores)
        if markers.dense:
            markers.paint(painter)
            markers.paint_flagged(painter, "wrong", fit.mistaken)
        elif markers.count <= MOST_HALOS and revealed:
            self._paint_pulls(painter, snapshot, markers, plane)

        def paint_model(grid: Floats, colour: str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
            if plane.up is None:
                field.paint_sigmoid(painter, grid, theme.pen(colour, width, style))
            if plane.up is not None or grid is scores:
                pen = theme.pen(colour, 1 if plane.up is None else width, style)
                field.paint_boundary(painter, grid, score_at(fit.threshold), pen)

        for model, colour, width, style in _other_models(snapshot):
            other = field.scores(model)
            if width > _BOUNDARY_WIDTH or not field.coincide(other, scores):
                paint_model(other, colour, width, style)
        paint_model(scores, colours.ink, _BOUNDARY_WIDTH)

        if not markers.dense:
            markers.paint(painter)
            if fit.trained_theta.any():  # at θ = 0 there is no boundary to be on the wrong side of
                markers.paint_flagged(painter, "wrong", fit.mistaken)
        if fit.batch is not None and len(fit.batch) < fit.problem.n:
            in_batch = np.zeros(len(fit.dataset), dtype=bool)
            in_batch[fit.problem.training_rows[fit.batch]] = True
            markers.paint_flagged(painter, "batch", in_batch)
        if snapshot.current is not fit.dataset:
            self._paint_ghosts(painter, snapshot, plane, frame)
        if snapshot.selected_row is not None:
            markers.stamp(painter, "selected", np.array([snapshot.selected_row]))
        if snapshot.focus.phase in (Phase.PREDICT, Phase.RESIDUAL, Phase.SUM) and revealed:
            _paint_phase_labels(painter, snapshot, markers)

    def _paint_pulls(self, painter: QPainter, snapshot: Snapshot, markers: Markers, plane: Plane) -> None:
        fit = snapshot.fit
        if snapshot.focus.phase is Phase.PREDICT:
            return
        rows = markers.rows if fit.problem.held_out is None else markers.rows[~fit.problem.held_out[markers.rows]]
        f = sigmoid(fit.scores[rows])
        if plane.up is None:  # the pull is the gap between the sample and the curve
            across, down = markers.pixels(rows)
            _, on_curve = markers.frame.to_pixels(0.0, f)
            for label in (0, 1):
                ends = np.column_stack([across, down, across, on_curve])[fit.dataset.y[rows] == label]
                painter.setPen(theme.pen(theme.tint(theme.current().classes[label], 0.45), 2))
                painter.drawLines([QLineF(*line) for line in ends.tolist()])
            return
        inner = markers.radius / theme.px(HALO_RADIUS)
        sizes = inner + (1 - inner) * np.abs(fit.dataset.y[rows] - f) * min(1.0, 1.6 * inner + 60 / max(len(rows), 1))
        seen = sizes > inner + 0.02
        markers.stamp(painter, "halo", rows[seen], sizes[seen])

    def _paint_ghosts(self, painter: QPainter, snapshot: Snapshot, plane: Plane, frame: Frame) -> None:
        """The samples that were added, moved or flipped after this iteration."""
        shown, current = snapshot.fit.dataset, snapshot.current
        if self._later is None or self._later[0] is not shown or self._later[1] is not current:
            self._later = (shown, current, _changed_rows(shown, current)[:MOST_MARKERS])
        rows = self._later[2]
        later = Markers(Dataset.of(current.x[rows], current.y[rows]), None, plane, frame)
        later.stamp(painter, "ghost", later.rows)


def _changed_rows(old: Dataset, new: Dataset) -> Ints:
    if not len(old):
        return np.arange(len(new))
    match = np.minimum(np.searchsorted(old.ids, new.ids), len(old) - 1)
    return np.flatnonzero((old.y[match] != new.y) | (old.x[match] != new.x).any(axis=1))


def _other_models(snapshot: Snapshot) -> list[tuple[Model, str, float, Qt.PenStyle]]:
    fit, colours = snapshot.fit, theme.current()
    models = [
        (run.model_at(run.last), colour, 1.6, Qt.PenStyle.SolidLine)
        for run, colour in zip(snapshot.kept, colours.runs, strict=False)
    ]
    if (theirs := snapshot.focus.overlay) and theirs.latest.dataset.features == fit.dataset.features:
        models.append((theirs.model_at(min(fit.iteration, theirs.last)), colours.held_out, 3.5, Qt.PenStyle.SolidLine))
    if snapshot.focus.phase is Phase.UPDATE and not snapshot.focus.concealed:
        models.append(((fit.problem.basis, fit.next_point.theta), colours.accent, 2.2, Qt.PenStyle.SolidLine))
    elif fit.iteration:
        models.append((snapshot.run.model_at(fit.iteration - 1), colours.muted, 1.2, Qt.PenStyle.DashLine))
    return models


def _paint_phase_labels(painter: QPainter, snapshot: Snapshot, markers: Markers) -> None:
    """Beside each sample in the sum: its f, its y − f, or its share of the sum for the θⱼ in focus."""
    fit, problem = snapshot.fit, snapshot.fit.problem
    summed = np.arange(problem.n) if fit.batch is None else fit.batch
    if len(summed) > _MOST_LABELS:
        summed = np.array([snapshot.worked_sample] if snapshot.selected_row is not None else [], dtype=np.int64)
    rows, signed = problem.training_rows[summed], problem.objective.signed[:, summed]
    pull = sigmoid(-fit.trained_theta @ signed)
    term = 0 if snapshot.focus.phase is Phase.RESIDUAL else snapshot.term
    values = sigmoid(fit.scores[rows]) if snapshot.focus.phase is Phase.PREDICT else pull * signed[term]
    painter.setFont(theme.font(11))
    places = list(map(QPointF, *markers.pixels(rows)))
    taken = [_box(place, 2 * markers.radius, 2 * markers.radius) for place in places]
    for value, place in zip(values.tolist(), places, strict=True):
        if markers.frame.rect.contains(place):
            text = fixed(value, 2)
            spots = (_tag_box(painter, text, place + QPointF(*map(theme.px, way)), 2) for way in _LABEL_WAYS)
            taken.append(min(spots, key=lambda box: sum(map(box.intersects, taken))))
            paint_tag(painter, text, taken[-1].center(), theme.current().highlight, 2)


def _box(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def _tag_box(painter: QPainter, text: str, centre: QPointF, padding: int) -> QRectF:
    metrics = painter.fontMetrics()
    return _box(centre, metrics.horizontalAdvance(text) + 2 * padding + 2, metrics.height() + padding - 2)


def paint_tag(painter: QPainter, text: str, centre: QPointF, fill: str | QColor, padding: int) -> None:
    box = _tag_box(painter, text, centre, padding)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box, 4, 4)
    painter.setPen(QColor(theme.current().ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
