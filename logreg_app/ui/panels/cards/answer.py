"""Where a student types a prediction, and is told how it went."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from logreg_app.core.figures import Figure
from logreg_app.core.questions import Question, Verdict
from logreg_app.core.working import answer_names, working
from logreg_app.text import msg
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.icons import icon
from logreg_app.ui.widgets import STRETCH, Button, Words, boxed, column, label, row, set_role, worded

_MARKS = {
    True: ("tick", "good", msg("This number is right.")),
    False: ("close", "bad", msg("This number is not right.")),
}


class _Blank(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.field, self._picture = label(role="symbol"), QLineEdit(maxLength=40), label()
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.mark: bool | None = None
        self.field.textEdited.connect(self._unmark)
        self.setLayout(row(self.name, self.field, self._picture, STRETCH))
        self.restyle()

    def show_mark(self, mark: bool | None) -> None:
        self.mark = mark
        self.restyle()

    def _unmark(self) -> None:
        self.show_mark(None)

    def restyle(self) -> None:
        self.name.setMinimumWidth(theme.px(42))
        self.field.setFixedWidth(theme.px(130))
        self._picture.setVisible(self.mark is not None)
        self.field.setAccessibleDescription("" if self.mark is None else str(_MARKS[self.mark][2]))
        if self.mark is not None:
            picture, ink, _ = _MARKS[self.mark]
            self._picture.setPixmap(icon(picture, getattr(theme.current(), ink)).pixmap(theme.px(18)))


class AnswerForm(QWidget):
    answered = Signal(bool)  # the answer is on show; True if the student had it right
    grew = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._tasks = controller.tasks
        self.question: Question | None = None
        self.open = False
        self._blanks: list[_Blank] = []
        self._rows = column(spacing=3)
        self.check = Button(msg("Check"), self._check, "primary")
        self.reveal = Button(msg("Reveal"), partial(self._finish, False))
        self._buttons = boxed(row(self.check, self.reveal, STRETCH))
        self.verdict, self.working = label(wrap=True), label(role="muted", wrap=True)
        self.working.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(column(self._rows, self._buttons, self.verdict, self.working))

    @property
    def fields(self) -> list[QLineEdit]:
        return [blank.field for blank in self._blanks if not blank.isHidden()]

    def pose(self, question: Question | None) -> None:
        self._tasks.cancel(self)
        self.question, self.open = question, question is not None
        names = answer_names(question) if question else []
        while len(self._blanks) < len(names):
            blank = _Blank()
            blank.field.returnPressed.connect(self._go_on)
            self._rows.addWidget(blank)
            self._blanks.append(blank)
        for index, blank in enumerate(self._blanks):
            blank.setVisible(index < len(names))
            blank.field.clear()
            blank.field.setEnabled(True)
            blank.show_mark(None)
        for blank, name in zip(self._blanks, names, strict=False):
            blank.name.setText(name)
            blank.field.setAccessibleName(name)
        self._buttons.show()
        self._say("")
        self.working.clear()
        self.working.hide()
        self.setVisible(self.open)

    def take_focus(self) -> None:
        if self.open:
            self.fields[0].setFocus()

    def _go_on(self) -> None:
        """Enter goes to the next empty field, and checks when there is none."""
        later = self.fields[[field.hasFocus() for field in self.fields].index(True) + 1 :] if self._typing else []
        empty = next((field for field in later if not field.text()), None)
        empty.setFocus() if empty else self._check()

    @property
    def _typing(self) -> bool:
        return any(field.hasFocus() for field in self.fields)

    def _check(self) -> None:
        texts = [field.text().strip() for field in self.fields]
        figures = [Figure.read(text) for text in texts]
        if unread := [text for text, figure in zip(texts, figures, strict=True) if text and figure is None]:
            self._say(msg("“{text}” is not a number. Write it like 0.25, −3 or 1e-4.", text=unread[0]), "bad")
        elif not any(figures):
            self._say(msg("Type your answer first."), "muted")
        elif self.question:
            self._tasks.run(self, partial(self.question.judge, figures), self._judged)

    def _judged(self, verdict: Verdict) -> None:
        for blank, mark in zip(self._blanks, verdict.marks, strict=False):
            blank.show_mark(mark)
        self._say(verdict.text, {"wrong": "bad", "too_coarse": "muted"}.get(verdict.outcome, "good"))
        if verdict.outcome == "right":
            self._finish(True)

    def _finish(self, right: bool) -> None:
        if self.question:
            self._tasks.run(self, partial(working, self.question), partial(self._show_working, right))

    def _show_working(self, right: bool, lines: list[str]) -> None:
        self.open = False
        self.working.setText("\n".join(lines))
        self.working.show()
        self.answered.emit(right)  # first, so that the card can take the focus from what is about to be disabled
        self._buttons.hide()
        for blank in self._blanks:
            blank.field.setEnabled(False)
            blank.setVisible(bool(blank.field.text()))
        if not right and self.verdict.property("role") != "bad":
            self._say("")
        self.grew.emit()

    def _say(self, words: Words, role: str = "") -> None:
        worded(self.verdict, text=words)
        set_role(self.verdict, role)
        self.verdict.setVisible(bool(words))
        if words:
            self.grew.emit()
