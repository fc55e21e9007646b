"""θ as a statistician reads it, or why it cannot be read that way."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QGridLayout

from logreg_app.core.digits import subscript
from logreg_app.core.fit import Fit
from logreg_app.core.inference import Coefficient
from logreg_app.core.readings import exact_figures, readings, shown_figures
from logreg_app.files.exports.sheets import text_cell
from logreg_app.state.naming import shortened
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import Text, msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.number_table import Cell, Column, NumberTable, Sheet
from logreg_app.ui.view import View
from logreg_app.ui.widgets import STRETCH, ActionButton, Button, Line, boxed, column, label, row, scrolling

_FIGURES = (msg("estimate"), msg("std. error"), msg("z value"), msg("p value"), msg("95% interval"), msg("odds ratio"))
_FIGURE_OF_COLUMN = (0, 0, 1, 2, 3, 4, 4, 5)
_LONGEST_NAME = 18


def _name(terms: list[Coefficient], j: int) -> str:
    return terms[j].term if j else tr("intercept")


@dataclass(eq=False)
class _Coefficients(Sheet):
    fit: Fit
    terms: list[Coefficient]
    chosen: int

    def __post_init__(self) -> None:
        titles = [tr("term"), str(_FIGURES[0]), tr("SE"), "z", "p", "2.5%", "97.5%", str(_FIGURES[5])]
        tips = ["", *(str(_FIGURES[figure]) for figure in _FIGURE_OF_COLUMN[1:])]
        self.columns = [Column(title, tip=tip, width=36) for title, tip in zip(titles, tips, strict=True)]
        self.rows = len(self.terms)
        self._figures = list(map(shown_figures, self.terms))

    def cells(self, column: int, positions: range) -> list[Cell]:
        if column:
            return [Cell(self._figures[j][column - 1]) for j in positions]
        names = (_name(self.terms, j) for j in positions)
        return [Cell(str(shortened(name, _LONGEST_NAME))) for name in names]

    def selected(self, positions: range) -> list[bool]:
        return [j == self.chosen for j in positions]

    def tip(self, column: int, position: int) -> str:
        term = self.terms[position]
        if not column:
            return f"{subscript('θ', position)} {_name(self.terms, position)}"
        return f"{exact_figures(term)[column - 1]}\n{readings(self.fit, position, term)[_FIGURE_OF_COLUMN[column]]}"


class CoefficientsPage(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.table = NumberTable(msg("Coefficients"))
        self.table.setObjectName("coefficientsTable")
        self.table.picked.connect(self._pick)
        self.table.heading_picked.connect(self._explain)
        self.table.copy_wanted.connect(self._copy)
        self._terms: list[Coefficient] = []
        self._chosen: int | None = None
        self.readings = [label(role="muted", wrap=True) for _ in _FIGURES]
        lines = QGridLayout()
        lines.setColumnStretch(1, 1)
        lines.setHorizontalSpacing(10)
        lines.setVerticalSpacing(3)
        for at, (figure, reading) in enumerate(zip(_FIGURES, self.readings, strict=True)):
            lines.addWidget(label(figure, "accent"), at, 0, Qt.AlignmentFlag.AlignTop)
            lines.addWidget(reading, at, 1)
        self._area = scrolling(boxed(column(lines, STRETCH)))
        self._area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._caption = Line("small")
        self.copy = Button(clicked=self._copy, role="link", picture="copy", tip=msg("Copy the table with every digit"))
        self._found = boxed(column(self.table, row((self._caption, 1), self.copy), (self._area, 1), spacing=1))

        self.reason = label(wrap=True)
        purpose = label(msg("Standard errors, z, p, 95% intervals and odds ratios appear here."), "muted", wrap=True)
        for words in (self.reason, purpose):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.jump = ActionButton(controller.actions["jumpToMaximum"], msg("Jump to the maximum"), role="")
        self.unpenalise = Button(msg("Remove the penalty"), lambda: controller.edit(l2=0.0))
        buttons = row(STRETCH, self.jump, self.unpenalise, STRETCH)
        self._missing = boxed(
            column(STRETCH, purpose, self.reason, buttons, STRETCH, spacing=10, margins=(20, 0, 20, 0))
        )
        self.setLayout(column(self._found, self._missing))

    def draw(self, snapshot: Snapshot) -> None:
        fit, problem = snapshot.fit, snapshot.fit.problem
        # Asking before the exact fit is known would compute it here, and freeze the window.
        known = snapshot.optimum is not None or not problem.trainable or bool(problem.l2)
        reason: Text | None = fit.why_no_standard_errors if known else msg("Computing…")
        self._terms = [] if reason else fit.coefficients or []
        (self._found if reason else self._missing).hide()
        (self._missing if reason else self._found).show()
        if reason:
            self.reason.setText(str(reason))
            self.jump.setVisible(_jump_would_help(snapshot))
            self.unpenalise.setVisible(problem.trainable and bool(problem.l2))
            return
        j = self.table.position = snapshot.term
        self._size_table()
        self.table.show_sheet(_Coefficients(fit, self._terms, j))
        if j != self._chosen:
            self._chosen = j
            self.table.reveal_row(j)
        name = f"{subscript('θ', j)} ({_name(self._terms, j)})"
        self._caption.setText(tr("In the data’s own units. Reading the row of {name}:", name=name))
        for widget, reading in zip(self.readings, readings(fit, j, self._terms[j]), strict=True):
            widget.setText(str(reading))

    def _size_table(self) -> None:
        """To its rows, but to no more than half of the page."""
        table, fixed = self.table, self.table.heading_height + theme.px(11)
        fitting = max(2, (self.height() // 2 - fixed) // table.row_height)
        table.setFixedHeight(fixed + table.row_height * min(len(self._terms), fitting))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_table()

    def _pick(self, position: int, column: int) -> None:
        self.controller.look_at(term=position)
        self._explain(column)

    def _explain(self, column: int) -> None:
        self._area.verticalScrollBar().setValue(self.readings[_FIGURE_OF_COLUMN[column]].y())

    def _copy(self) -> None:
        titles = [column.title for column in self.table.sheet.columns]
        lines = [[*titles, *(f"{titles[-1]} {end}" for end in titles[-3:-1])]]
        lines += [[text_cell(_name(self._terms, j)), *exact_figures(term)] for j, term in enumerate(self._terms)]
        QGuiApplication.clipboard().setText("".join("\t".join(line) + "\n" for line in lines))
        self.controller.say(msg("Copied, with every digit."))


def _jump_would_help(snapshot: Snapshot) -> bool:
    problem, optimum = snapshot.fit.problem, snapshot.optimum
    if optimum is None or optimum.spread is None or problem.l2 or problem.conditioned.flat.size:
        return False
    return snapshot.fit.status == "not_converged"
