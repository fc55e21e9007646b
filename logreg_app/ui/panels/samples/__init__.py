"""The Samples tab: a row for each sample, and the totals that the update uses."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QHideEvent, QPainter

from logreg_app.core.arrays import Ints
from logreg_app.core.fit import Fit
from logreg_app.core.problem import Problem
from logreg_app.core.sample_table import Quantity, batch_rows, quantities, sorted_rows, totals
from logreg_app.state.snapshot import Phase, Snapshot
from logreg_app.text import msg, tr
from logreg_app.ui.controller import Controller
from logreg_app.ui.inputs import Switch
from logreg_app.ui.legend import Legend, Swatch
from logreg_app.ui.number_table import Column, NumberTable
from logreg_app.ui.panels.samples.headings import heading
from logreg_app.ui.panels.samples.sheet import LIT, SamplesSheet, paint_batch, paint_sample
from logreg_app.ui.view import QUICK, View
from logreg_app.ui.widgets import Button, column, label, row

_UNSORTED = (Quantity("i"), False)
_SORT_COST = 12  # sample-evaluations a row
_TOTALS_COST = 0.04  # a cell; it is small because the trainer has usually summed them already


def _paint_held_out(painter: QPainter) -> None:
    paint_sample(painter, 1, held_out=True)


class SamplesPanel(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.table = NumberTable(msg("Each sample’s part in the step"))
        self.table.setObjectName("samplesTable")
        self.table.picked.connect(self._pick)
        self.table.heading_picked.connect(self._sort_by)
        self.table.copy_wanted.connect(self._copy_selection)
        self.table.row_opened.connect(self._edit)
        self.sheet: SamplesSheet | None = None
        self.empty = label(msg("Add samples on the canvas, and each gets a row here."), "muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.legend = Legend()
        self.batch_only = Switch(msg("Batch only"), msg("Show only the samples that the next step sums over"))
        self.batch_only.clicked.connect(self.redraw)
        self.copy = Button(clicked=self._copy, role="link", picture="copy", tip=msg("Copy the table with every digit"))
        self._sort = _UNSORTED
        self._problem: Problem | None = None
        self._quantities: list[Quantity] = []
        self._columns: list[Column] = []
        self._last_order: tuple[object, Ints] | None = None
        self._followed_row: object = None
        self._followed_columns: object = None
        bottom = row((self.legend, 1), self.batch_only, self.copy)
        self.setLayout(column((self.table, 1), (self.empty, 1), bottom, spacing=2))
        controller.opened.connect(self._start_afresh)

    def _start_afresh(self) -> None:
        self._sort, self._followed_columns = _UNSORTED, None
        self.table.verticalScrollBar().setValue(0)
        self.redraw()

    def restyle(self) -> None:
        self._problem = None

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._followed_row = self._followed_columns = self._last_order = None

    def draw(self, snapshot: Snapshot) -> None:
        fit, problem = snapshot.fit, snapshot.fit.problem
        self.table.setVisible(problem.n > 0)
        self.copy.setVisible(problem.n > 0)
        self.empty.setVisible(not problem.n)
        self.batch_only.setVisible(problem.n > 0 and fit.settings.method == "sgd")
        if not problem.n:
            self.legend.set_keys([])
            return
        if problem is not self._problem:
            self._problem, self._quantities, names = problem, quantities(problem), fit.terms
            self._columns = [heading(problem, quantity, names) for quantity in self._quantities]
            self._sort = self._sort if self._sort[0] in self._quantities else _UNSORTED
        order, in_order = self._order(fit)
        sums = self.computed("totals", fit, problem.n * problem.basis.size * _TOTALS_COST, lambda: totals(fit))
        phase = None if self.controller.playback.running else snapshot.focus.phase
        sorted_by = None if self._sort == _UNSORTED else (self._quantities.index(self._sort[0]), self._sort[1])
        self.sheet = SamplesSheet(snapshot, self._quantities, self._columns, order, sums, phase, sorted_by)
        self.table.show_sheet(self.sheet)
        self._follow(self.sheet, phase)
        self.legend.set_keys(self._keys(fit, in_order, sums is not None))

    def _order(self, fit: Fit) -> tuple[Ints | None, bool]:
        """And whether it is up to date. Until it is, the rows stay where they were, with their new numbers."""
        quantity, descending = self._sort
        among = batch_rows(fit) if self.batch_only.isChecked() else None
        if among is None and self._sort == _UNSORTED:
            self._last_order = None
            return None, True
        key = (fit if quantity.follows_theta or among is not None else fit.problem, self._sort, among is None)
        cost = len(fit.dataset if among is None else among) * _SORT_COST
        order = self.computed("order", key, cost, lambda: sorted_rows(fit, quantity, descending, among))
        if among is not None:
            return (among, False) if order is None else (order, True)
        if order is not None:
            self._last_order = (fit.dataset, order)
            return order, True
        return self._last_order[1] if self._last_order and self._last_order[0] is fit.dataset else None, False

    def _follow(self, sheet: SamplesSheet, phase: Phase | None) -> None:
        """Brings the sample and the columns in focus into view, each time that they change."""
        snapshot, table = sheet.snapshot, self.table
        table.position = sheet.position_of(snapshot.selected_row)
        batch = batch_rows(snapshot.fit) if phase is not None else None
        subject = (snapshot.focus.sample, None if batch is None else snapshot.fit.iteration)
        if subject != self._followed_row:
            self._followed_row = subject
            position = table.position if batch is None else sheet.position_of(int(batch.min()))
            if snapshot.focus.sample is None or (table.span and table.position not in table.span):
                table.span = None
            if position is not None:
                table.reveal_row(position)
        if (snapshot.term, phase, len(self._columns)) != self._followed_columns:
            self._followed_columns = (snapshot.term, phase, len(self._columns))
            lit = [at for at, quantity in enumerate(self._quantities) if quantity.kind in LIT[phase]]
            marked = self._quantities.index(Quantity("share", snapshot.term))
            if phase in (Phase.PREDICT, Phase.RESIDUAL):
                table.reveal_columns(self._quantities.index(Quantity("term", 1)), lit[-1])
                table.reveal_columns(self._quantities.index(Quantity("y")), lit[-1])
            else:
                table.reveal_columns(marked, lit[-1] if lit else marked)

    def _keys(self, fit: Fit, in_order: bool, summed: bool) -> list[tuple[Swatch, str]]:
        keys: list[tuple[Swatch, str]] = []
        if not in_order:
            running = self.controller.playback.running
            keys.append((None, tr("Not in order: pause to sort this many.") if running else tr("Sorting…")))
        elif not summed:
            keys.append((None, str(self.waiting_text)))
        if fit.batch is not None:
            keys.append((paint_batch, tr("batch: only its shares are summed")))
        if fit.problem.held_out is not None:
            keys.append((_paint_held_out, tr("held out: in no total")))
        if fit.settings.method == "newton":
            keys.append((None, tr("The last row is the gradient g in Update.")))
        return keys or [(None, tr("The totals are L, log L and the sums in Update. Hover for every digit."))]

    def _pick(self, position: int, column: int) -> None:
        assert self.sheet
        sample = int(self.sheet.fit.dataset.ids[self.sheet.rows_at(range(position, position + 1))[0]])
        kind, j = self._quantities[column]
        self.controller.look_at(sample=sample, term=j if kind == "share" else self.controller.focus.term)

    def _edit(self) -> None:
        self.controller.actions["editSamples"].trigger()

    def _sort_by(self, column: int) -> None:
        quantity = self._quantities[column]
        self._sort = (quantity, self._sort == (quantity, False))
        self.table.verticalScrollBar().setValue(0)
        self.redraw()

    def _copy_selection(self) -> None:
        table = self.table
        self._copy(table.span or (None if table.position is None else range(table.position, table.position + 1)))

    def _copy(self, positions: range | None = None) -> None:
        from logreg_app.ui.panels.samples.copying import table_text

        if (sheet := self.sheet) is None:
            return
        whole = positions is None or len(positions) == sheet.rows
        rows = sheet.rows_at(positions or range(sheet.rows))

        def text() -> str:
            return table_text(sheet.fit, sheet.quantities, sheet.columns, rows, whole)

        if len(rows) * len(sheet.columns) <= QUICK:
            self._copied(text())
        else:
            self.controller.tasks.run("copySamples", text, self._copied, msg("Copying the table…"))

    def _copied(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self.controller.say(msg("Copied, with every digit."))
