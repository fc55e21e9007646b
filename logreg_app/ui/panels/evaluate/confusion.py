"""The confusion matrix, and the scores that follow from its four counts."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from logreg_app.core.digits import exact
from logreg_app.core.evaluation import Confusion
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.panels.evaluate.parts import confusions, part_colour, part_name, ratio_text, why_none_held_out
from logreg_app.ui.view import View
from logreg_app.ui.widgets import Line, column, label, plain_tip, row

_LEFT, _RIGHT, _CENTRE = (
    Qt.AlignmentFlag.AlignVCenter | side
    for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter)
)
_WIDTH, _HEIGHT, _MOST_GROWTH = 244, 204, 1.7


class Score(NamedTuple):
    name: str
    part: int
    whole: int
    value: float | None
    meaning: str


def scores(counts: Confusion) -> list[Score]:
    hits, alarms, misses = counts.true_positives, counts.false_positives, counts.false_negatives
    meanings = (
        tr("(TP + TN) / all: the share of samples that are predicted correctly"),
        tr("TP / (TP + FP): of the samples predicted 1, the share that are 1"),
        tr("TP / (TP + FN): of the samples that are 1, the share predicted 1"),
        tr("2 TP / (2 TP + FP + FN): the harmonic mean of precision and recall"),
    )
    return [
        Score(tr("accuracy"), counts.correct, counts.total, counts.accuracy, meanings[0]),
        Score(tr("precision"), hits, hits + alarms, counts.precision, meanings[1]),
        Score(tr("recall"), hits, hits + misses, counts.recall, meanings[2]),
        Score("F1", 2 * hits, 2 * hits + alarms + misses, counts.f1, meanings[3]),
    ]


class Scorecard(QWidget):
    """For the training samples or the held-out ones. It is drawn at one size, and grows with its room."""

    def __init__(self, held_out: bool) -> None:
        super().__init__()
        self.held_out = held_out
        self.counts: Confusion | None = None
        self.lines: list[str] = []
        self._tips: list[tuple[QRectF, str]] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_counts(self, counts: Confusion | None) -> None:
        if counts != self.counts or not self.lines:
            self.counts = counts
            found = scores(counts) if counts else []
            self.lines = [f"{s.name} {s.part:,} / {s.whole:,} = {ratio_text(s.value)}" for s in found]
            cells = [f"{meaning}: {count:,}" for _, count, meaning in self._cells()] if counts else []
            self.setAccessibleName("; ".join([part_name(self.held_out), *cells, *self.lines]))
            self.update()

    def restyle(self) -> None:
        self.lines = []

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 110)

    def _cells(self) -> list[tuple[str, int | None, str]]:
        counts = self.counts
        return [
            ("TP", counts.true_positives if counts else None, tr("true positives: y = 1, predicted 1")),
            ("FN", counts.false_negatives if counts else None, tr("false negatives: y = 1, predicted 0")),
            ("FP", counts.false_positives if counts else None, tr("false positives: y = 0, predicted 1")),
            ("TN", counts.true_negatives if counts else None, tr("true negatives: y = 0, predicted 0")),
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, counts = theme.current(), self.counts
        growth = min(self.width() / _WIDTH, self.height() / _HEIGHT, _MOST_GROWTH * colours.scale)
        left, top = (self.width() - growth * _WIDTH) / 2, (self.height() - growth * _HEIGHT) / 3

        def box(x: float, y: float, width: float, height: float) -> QRectF:
            return QRectF(left + growth * x, top + growth * y, growth * width, growth * height)

        def write(area: QRectF, text: str, size: float, ink: str, align: Qt.AlignmentFlag, bold: bool = False) -> None:
            painter.setFont(theme.font(size * growth / colours.scale, bold))
            painter.setPen(QColor(ink))
            painter.drawText(area, align | Qt.TextFlag.TextDontClip, text)

        self._tips = []
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            write(box(0, 0, _WIDTH, 20), part_name(self.held_out), 13, part_colour(self.held_out), _LEFT, True)
            if counts:
                write(box(0, 0, _WIDTH, 20), f"n = {counts.total:,}", 12, colours.muted, _RIGHT)
            for at, y in enumerate((1, 0)):
                write(box(42 + 102 * at, 20, 100, 18), tr("predicted {label}", label=y), 12, colours.muted, _CENTRE)
                write(box(0, 39 + 40 * at, 40, 38), f"y = {y}", 13, colours.classes[y], _LEFT)
            for at, (short, count, meaning) in enumerate(self._cells()):
                cell = box(42 + 102 * (at % 2), 39 + 40 * (at // 2), 100, 38)
                colour = colours.good if at in (0, 3) else colours.bad
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(
                    theme.blend(colour, 0.08 + 0.3 * count / counts.total) if counts and count else QColor(colours.page)
                )
                painter.drawRoundedRect(cell, 5, 5)
                write(cell.adjusted(5 * growth, 0, 0, -20 * growth), short, 10, colours.muted, _LEFT)
                write(
                    cell.adjusted(0, 3 * growth, 0, 0),
                    "…" if count is None else f"{count:,}",
                    17,
                    colours.ink,
                    _CENTRE,
                    True,
                )
                self._tips.append((cell, meaning))
            for at, score in enumerate(scores(counts) if counts else []):
                line, value = box(0, 124 + 20 * at, _WIDTH, 20), ratio_text(score.value)
                write(line, score.name, 13, colours.ink, _LEFT)
                write(line, value, 13, colours.ink if score.whole else colours.muted, _RIGHT, bool(score.whole))
                taken = painter.fontMetrics().horizontalAdvance(value) + 4 * growth
                fraction = f"{score.part:,} / {score.whole:,}" + (" =" if score.whole else ":")
                write(line.adjusted(0, 0, -taken, 0), fraction, 12, colours.muted, _RIGHT)
                self._tips.append((line, score.meaning + ("" if score.value is None else f"\n{exact(score.value)}")))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            tip = next((tip for area, tip in self._tips if area.contains(event.pos())), "")
            QToolTip.showText(event.globalPos(), plain_tip(tip), self)
            return True
        return super().event(event)


class ConfusionPage(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.cards = Scorecard(held_out=False), Scorecard(held_out=True)
        self.hint = label(role="muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.note = Line("small")
        cards = row(*((widget, 1) for widget in (*self.cards, self.hint)), spacing=22)
        self.setLayout(column((cards, 1), self.note, spacing=0))

    def draw(self, snapshot: Snapshot) -> None:
        fit = snapshot.fit
        counts, tested = confusions(self, fit), fit.problem.held_out is not None
        self.cards[0].show_counts(counts[0] if counts else None)
        self.cards[1].show_counts(counts[1] if counts and tested else None)
        self.cards[1].setVisible(tested)
        self.hint.setVisible(not tested)
        self.hint.setText(
            why_none_held_out(fit) if len(fit.dataset) else tr("Add samples on the canvas to score them.")
        )
        zero, one = fit.dataset.classes
        classes = tr("Positive (1) is “{one}”, and negative (0) is “{zero}”.", one=one, zero=zero)
        self.note.setText(classes if counts else str(self.waiting_text))
