"""A sheet of exercises for a class, with the worked answers on pages of their own."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QFormLayout, QSpinBox, QWidget

from logreg_app.core.digits import brief, subscript
from logreg_app.core.errors import InputError
from logreg_app.core.exercises import LAST_EXERCISE, exercise
from logreg_app.core.fit import Fit
from logreg_app.core.questions import Quantity, Question
from logreg_app.core.working import working
from logreg_app.text import msg, tr
from logreg_app.ui.controller import Controller
from logreg_app.ui.dialogs.files import ask_save
from logreg_app.ui.panels.cards.practice import rule_of
from logreg_app.ui.pdf import ROW, Pages, pdf_pages
from logreg_app.ui.widgets import STRETCH, Button, column, label, row, worded

_MOST_EXERCISES = 60
_TITLE = msg("Exercises: one step of gradient ascent")
_HANDWRITING = 30  # a row about 8 mm high
_OF_ALL: tuple[Quantity, ...] = ("log_likelihood", "gradient", "next_theta")


class SheetDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("sheetDialog")
        worded(self, windowTitle=msg("Export a sheet of exercises"))
        self.count = QSpinBox(minimum=1, maximum=_MOST_EXERCISES, value=6)
        self.first = QSpinBox(minimum=1, maximum=LAST_EXERCISE - _MOST_EXERCISES + 1)
        form = QFormLayout()
        for box, words in ((self.count, msg("How many")), (self.first, msg("First exercise number"))):
            form.addRow(label(words), worded(box, accessibleName=words))
        note = msg("The worked answers begin on a new page. A student can type an exercise’s number to open it here.")
        self.export = Button(msg("Export…"), self.accept, "primary")
        buttons = row(STRETCH, Button(msg("Cancel"), self.reject), self.export)
        self.setLayout(column(form, label(note, "muted", wrap=True), buttons, spacing=12, margins=(18, 16, 18, 14)))
        self.export.setDefault(True)
        self.setMinimumWidth(380)
        self.count.selectAll()


def export_sheet(controller: Controller, window: QWidget) -> None:
    dialog = SheetDialog(window)
    accepted, first, count = dialog.exec(), dialog.first.value(), dialog.count.value()
    dialog.deleteLater()
    path = accepted and ask_save(window, tr("Export a sheet of exercises"), tr("exercises") + ".pdf", "PDF (*.pdf)")
    if path:
        try:
            write_sheet(path, range(first, first + count))
        except InputError as error:
            controller.refuse(error.message)
        else:
            controller.say(msg("The exercises and their answers are in “{name}”.", name=path.name))


def write_sheet(path: Path, numbers: range) -> None:
    fits = [exercise(number) for number in numbers]
    with pdf_pages(path, _TITLE) as pages:
        pages.title(_TITLE)
        pages.gap(8)
        pages.paragraph(
            msg(
                "In each exercise, work out z and f for every sample, then log L, the gradient and the next θ. "
                "x₀ = 1, log is the natural logarithm, and the features are used as they stand."
            )
        )
        rule = {quantity: rule_of(Question(fits[0], quantity)) for quantity in _OF_ALL}
        score = r"z = \theta_0 x_0 + \theta_1 x_1 + \theta_2 x_2"
        pages.formula(rf"{score} \qquad {rule_of(Question(fits[0], 'f'))} \qquad \theta_j := \theta_j + \eta\, g_j", 14)
        pages.formula(rf"\log L = {rule['log_likelihood']} \qquad {rule['gradient']}", 14)
        for fit in fits:
            _write_problem(pages, fit)
        pages.new_page()
        pages.title(
            msg("Worked answers"), msg("Each number is rounded from the exact one, so a last digit may differ.")
        )
        for fit in fits:
            _write_answer(pages, fit)


def _write_problem(pages: Pages, fit: Fit) -> None:
    dataset = fit.dataset
    pages.heading(dataset.title, following=(len(dataset) + 1) * _HANDWRITING + 4 * ROW)
    given = [f"{subscript('θ', j)} = {brief(value)}" for j, value in enumerate(fit.trained_theta.tolist())]
    pages.paragraph(",    ".join([*given, f"η = {brief(fit.eta)}"]))
    header = ["i", "x₁", "x₂", "y", "z", "f", tr("term of log L"), "y − f", "(y − f) x₁", "(y − f) x₂"]
    rows = [[str(i + 1), *map(brief, dataset.x[i]), str(int(dataset.y[i])), *[""] * 6] for i in range(len(dataset))]
    pages.table(header, rows, [1, 1, 1, 1, 2.5, 2.5, 3.5, 2.5, 3, 3], _HANDWRITING)
    pages.gap(8)
    box = pages.take(_HANDWRITING)
    for index, blank in enumerate(("log L =", "g =", tr("next θ ="))):
        pages.write(box.adjusted((0, 150, 410)[index], 0, 0, 0), blank)


def _write_answer(pages: Pages, fit: Fit) -> None:
    n = len(fit.dataset)
    pages.heading(fit.dataset.title, following=(n + 8) * (ROW - 2))
    for sample in range(n):
        box = pages.take(ROW - 2)
        pages.write(box, working(Question(fit, "z", sample))[0])
        pages.write(box.adjusted(box.width() / 2, 0, 0, 0), working(Question(fit, "f", sample))[0])
    for quantity in _OF_ALL:
        pages.gap(4)
        for line in working(Question(fit, quantity)):
            pages.write(pages.take(ROW - 2), line, 11 if quantity == "log_likelihood" else 12)
