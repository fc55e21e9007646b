"""All that a question needs, and nothing that answers it. It stands where the tabs would."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from logreg_app.core.arrays import Ints
from logreg_app.core.dataset import Dataset
from logreg_app.core.digits import MINUS, brief, exact, subscript
from logreg_app.core.questions import Question
from logreg_app.files.exports.sheets import number_lines
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.number_table import Cell, Column, NumberTable, Sheet
from logreg_app.ui.widgets import STRETCH, Button, boxed, column, label, paint_card, row, scrolling, worded

_GAP = " \N{NBSP}\N{NBSP}\N{NBSP} "


class _Samples(Sheet):
    def __init__(self, dataset: Dataset, rows: Ints, chosen: int | None) -> None:
        self.dataset, self.listed, self._chosen = dataset, rows, chosen
        self.rows = len(rows)
        self.columns = [
            Column("i", tip=tr("The sample’s number"), width=40),
            *(Column(str(name), tip=tr("A feature, in the data’s own units")) for name in dataset.features),
            Column("y", tip=tr("The label")),
        ]

    def _values(self, column: int, positions: range) -> list[float]:
        rows = self.listed[positions.start : positions.stop]
        last = column == len(self.columns) - 1
        values = rows + 1 if not column else self.dataset.y[rows] if last else self.dataset.x[rows, column - 1]
        return [float(value) for value in values]

    def cells(self, column: int, positions: range) -> list[Cell]:
        return [Cell(brief(value, 10)) for value in self._values(column, positions)]

    def selected(self, positions: range) -> list[bool]:
        return [self.listed[position] == self._chosen for position in positions]

    def tip(self, column: int, position: int) -> str:
        return exact(self._values(column, range(position, position + 1))[0])


class Givens(QWidget):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent, visible=False)
        self.setObjectName("givens")
        self._controller = controller
        self._question: Question | None = None
        self._samples: _Samples | None = None
        title = msg("What you are given")
        worded(self, accessibleName=title)
        self.numbers, self.terms = label(wrap=True), label(role="muted", wrap=True)
        self.numbers.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.table = NumberTable(msg("Samples"))
        self.table.picked.connect(self._pick)
        self.table.copy_wanted.connect(self._copy)
        copy = Button(clicked=self._copy, role="link", picture="copy", tip=msg("Copy these samples for a spreadsheet"))
        self._fact_rows = column(self.numbers, self.terms, STRETCH, spacing=8)
        self._facts = scrolling(boxed(self._fact_rows))
        top = row(label(title, "title"), STRETCH, copy)
        self.setLayout(column(top, self._facts, (self.table, 1), margins=(14, 7, 10, 10)))

    def show_question(self, question: Question) -> None:
        self._question = question
        self.restyle()
        if question.of_one_sample and self._samples:
            self.table.reveal_row(int(np.searchsorted(self._samples.listed, question.row)))

    def restyle(self) -> None:
        if (question := self._question) is None:
            return
        fit, problem = question.fit, question.fit.problem
        thetas = [_equals(subscript("θ", j), brief(value)) for j, value in enumerate(fit.trained_theta.tolist())]
        rates = [_equals("η", brief(fit.eta, 12))] * (
            question.quantity == "next_theta" and fit.settings.method != "newton"
        )
        rates += [_equals("λ", brief(problem.l2, 12))] * bool(problem.l2) + [_equals("n", f"{problem.n:,}")]
        batch = fit.batch if question.quantity in ("gradient", "next_theta") else None
        rates += [] if batch is None else [_equals("b", f"{len(batch):,}")]
        self.numbers.setText(f"{_GAP.join(thetas)}\n{_GAP.join(rates)}")
        self.terms.setText("\n".join(_definitions(question) + [tr("θ₀ is not penalised.")] * bool(problem.l2)))
        rows = problem.training_rows if batch is None else np.sort(problem.training_rows[batch])
        self._samples = _Samples(fit.dataset, rows, question.row if question.of_one_sample else None)
        self.table.show_sheet(self._samples)
        self._fit_facts()

    def _fit_facts(self) -> None:
        """They scroll only when there are so many terms that the samples would have no room."""
        needed = self._fact_rows.heightForWidth(self.width() - 36)
        self._facts.setFixedHeight(min(needed + 8, theme.px(260)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_facts()

    def _pick(self, position: int, _: int) -> None:
        if self._samples:
            self._controller.look_at(sample=int(self._samples.dataset.ids[self._samples.listed[position]]))

    def _copy(self) -> None:
        if samples := self._samples:
            rows, dataset = samples.listed, samples.dataset
            lines = number_lines(rows + 1, dataset.x[rows], dataset.y[rows]).decode()
            QGuiApplication.clipboard().setText(lines.replace(",", "\t"))
            self._controller.say(msg("Copied, with every digit."))

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_card(self, event)


def _equals(symbol: str, value: str) -> str:
    return f"{symbol}\N{NBSP}=\N{NBSP}{value}"


def _definitions(question: Question) -> list[str]:
    """Each xⱼ, from the features in the table."""
    problem = question.fit.problem
    basis, features = problem.basis, problem.dataset.features
    symbols = [subscript("x", j) for j in range(basis.size)]
    lines = ["x₀ = 1"]
    for symbol, name, mean, std in zip(symbols[1:], features, basis.mean.tolist(), basis.std.tolist(), strict=False):
        if problem.standardized:
            lines.append(f"{symbol} = ({name} {'+' if mean < 0 else MINUS} {brief(abs(mean), 9)}) / {brief(std)}")
        elif symbol != str(name):
            lines.append(f"{symbol} = {name}")
    products = [*map(_equals, symbols, basis.names(symbols[1 : len(features) + 1]))][len(features) + 1 :]
    return lines + [_GAP.join(products)] * bool(products)
