"""The Compare tab: the kept runs beside the one on screen. Their curves, boundaries and paths are in the plots."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from logreg_app.core.digits import exact, shown
from logreg_app.state.naming import run_names
from logreg_app.state.run import Run
from logreg_app.state.snapshot import Snapshot
from logreg_app.state.workspace import MAX_KEPT
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.view import View
from logreg_app.ui.widgets import STRETCH, ActionButton, Button, Line, boxed, column, label, plain_tip, row, scrolling


class _Swatch(QWidget):
    def __init__(self, index: int) -> None:
        super().__init__()
        self._index = index
        self.setFixedSize(16, 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), (theme.current().accent, *theme.current().runs)[self._index])


class _Row:
    def __init__(self, index: int, remove: Button | None) -> None:
        self.name = Line()
        self.numbers = [label() for _ in range(3)]
        self.widgets = [_Swatch(index), self.name, *self.numbers, *([remove] if remove else [])]

    def show_run(self, name: str, run: Run, iteration: int) -> None:
        segment = run.segment_at(iteration)
        history, at = segment.history, iteration - segment.history.first
        self.name.setText(name)
        self.name.setToolTip(plain_tip(name + "\nθ = " + ", ".join(shown(value) for value in history.theta[at])))
        self.numbers[0].setText(f"{iteration:,}")
        self.numbers[1].setText(shown(history.log_likelihood[at]))
        self.numbers[1].setToolTip(exact(history.log_likelihood[at]))
        self.numbers[2].setText(shown(history.held_out[at]) if segment.held_out_count else "")


class ComparePanel(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        table = QGridLayout()
        table.setHorizontalSpacing(12)
        table.setColumnStretch(1, 1)
        self._held_out = label(msg("held out"), "small")
        headings = label(msg("run"), "small"), label(msg("iteration"), "small"), label("log L", "small"), self._held_out
        for at, heading in enumerate(headings, 1):
            table.addWidget(heading, 0, at, Qt.AlignmentFlag.AlignRight if at > 1 else Qt.AlignmentFlag.AlignLeft)
        self.rows: list[_Row] = []
        for index in range(MAX_KEPT + 1):
            remove = (
                Button("", partial(self._forget, index - 1), "link", "close", msg("Remove this run")) if index else None
            )
            self.rows.append(_Row(index, remove))
            for at, widget in enumerate(self.rows[-1].widgets):
                table.addWidget(widget, index + 1, at, Qt.AlignmentFlag.AlignRight if at > 1 else Qt.AlignmentFlag(0))
        self._hint = label(role="small", wrap=True)
        keep = ActionButton(controller.actions["keepRun"], msg("Keep this run"), role="")
        rates = ActionButton(controller.actions["compareRates"], msg("Run η/10, η and 10η"), role="")
        self._clear = Button(msg("Remove all"), partial(self._forget, None), "link")
        body = scrolling(boxed(column(table, STRETCH, self._hint)))
        self.setLayout(column((body, 1), row(keep, rates, STRETCH, self._clear)))

    def draw(self, snapshot: Snapshot) -> None:
        runs = (snapshot.run.through(snapshot.fit.iteration), *snapshot.kept)
        names = run_names(runs)
        names[0] = tr("now: {name}", name=names[0])
        for index, line in enumerate(self.rows):
            for widget in line.widgets:
                widget.setVisible(index < len(runs))
            if index < len(runs):
                line.show_run(names[index], runs[index], runs[index].last)
        self._held_out.setVisible(any(run.latest.held_out_count for run in runs))
        self._clear.setVisible(bool(snapshot.kept))
        if not snapshot.kept:
            self._hint.setText(
                tr("Keep a run, change a setting and run again. Up to six stay on the plots, to compare.")
            )
        elif any(run.latest.dataset is not snapshot.fit.dataset for run in snapshot.kept):
            self._hint.setText(tr("These runs saw different samples, so their log L are not comparable."))
        else:
            self._hint.setText(
                tr("Each colour marks the run’s curve, its last boundary, and its path on the Surface tab.")
            )

    def _forget(self, index: int | None) -> None:
        workspace = self.controller.workspace
        runs = workspace.kept if index is None else workspace.kept[index : index + 1]
        self.controller.change(lambda: workspace.forget(*runs))
