"""One page of a lesson: its text, its task, and the way on."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QAction, QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from logreg_app.state.lessons import Lesson, Option, Progress
from logreg_app.text import msg
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.panels.cards.answer import AnswerForm
from logreg_app.ui.panels.cards.card import Card, is_enter
from logreg_app.ui.prose import Prose
from logreg_app.ui.widgets import (
    STRETCH,
    ActionButton,
    Button,
    column,
    label,
    paint_card,
    row,
    set_role,
    worded,
)

_NOT_THIS = msg("Not this one. Try again.")


class _Dots(QWidget):
    """One for each page: filled when it is done, ringed where the student is."""

    def __init__(self) -> None:
        super().__init__()
        self._count, self._progress = 0, Progress()

    def show_progress(self, count: int, progress: Progress) -> None:
        self._count, self._progress = count, progress
        words = msg("Page {number} of {count}", number=progress.page + 1, count=count)
        worded(self, accessibleName=words, toolTip=words)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, spacing = theme.current(), theme.px(14)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._count * spacing > self.width():
                painter.setPen(QColor(colours.muted))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, f"{self._progress.page + 1}/{self._count}")
                return
            for index in range(self._count):
                centre = QPointF(self.width() / 2 + (index - (self._count - 1) / 2) * spacing, self.height() / 2)
                here = index == self._progress.page
                painter.setPen(theme.pen(colours.ink, 1.4) if here else Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours.accent if index in self._progress.done else colours.border))
                painter.drawEllipse(centre, theme.px(4 + here), theme.px(4 + here))


class _Task(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.done = False
        self.status, self.text = label(), Prose()
        self.hint_button = Button(msg("Hint"), self._show_hint, "link")
        self.hint = Prose(size=14, ink="muted")
        self.setLayout(
            column(row(self.status, STRETCH, self.hint_button), self.text, self.hint, spacing=1, margins=(10, 6, 8, 8))
        )

    def show_done(self, done: bool, right: bool = True) -> None:
        self.done = done
        status = msg("Your turn") if not done else msg("✓ Done") if right else msg("Revealed")
        worded(self.status, text=status)
        set_role(self.status, "good" if done else "accent")
        self.hint.hide()
        self.hint_button.setVisible(not done and bool(self.hint.text()))
        self.update()

    def _show_hint(self) -> None:
        self.hint.setVisible(self.hint.isHidden())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        fill = theme.blend(colours.good if self.done else colours.accent, 0.1).name()
        paint_card(self, event, fill, fill)


class _OptionButton(Button):
    def __init__(self) -> None:
        super().__init__()
        self.prose = Prose()
        self.prose.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(column(self.prose, margins=(10, 4, 8, 4)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setCheckable(True)

    def minimumSizeHint(self) -> QSize:
        return QSize(40, theme.px(28))

    def restyle(self) -> None:
        self.prose.restyle()
        self.setAccessibleName(self.prose.accessibleName())


class LessonCard(Card):
    solved = Signal()  # the right option was picked

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        actions: Mapping[str, QAction] = controller.actions
        super().__init__(parent, "lessonCard", msg("Lesson"), actions["leaveLesson"])
        set_role(self.heading, "muted")
        self._options: tuple[Option, ...] = ()
        self._missed = False
        self.title, self.text, self.task, self.reply = label(role="title", wrap=True), Prose(), _Task(), Prose()
        self.answer = AnswerForm(controller)
        self.answer.grew.connect(self.show_end)
        self.options: list[_OptionButton] = []
        self._option_rows = column(spacing=4)
        self._dots = _Dots()
        self.back = ActionButton(actions["previousPage"], role="", picture="left")
        self.again = ActionButton(actions["restartPage"], role="flat", picture="reset")
        self.next = ActionButton(actions["nextPage"], msg("Next"), role="")
        self.lay_out(
            *(self.title, self.text, self.task, self._option_rows, self.answer, self.reply),
            footer=row(self.back, self.again, (self._dots, 1), self.next, spacing=4),
        )
        self.restyle()

    def restyle(self) -> None:
        super().restyle()
        self.title.setStyleSheet(f"font-size: {theme.px(18)}px")
        self.next.setMinimumWidth(theme.px(96))
        for button in (self.back, self.again, self.next):
            button.setFixedHeight(theme.px(32))

    def show_page(self, lesson: Lesson, progress: Progress, followed: bool) -> None:
        """`followed` says that another lesson comes after this one."""
        page = self._page = lesson.pages[progress.page]
        last = msg("Next lesson") if followed else msg("Finish")
        self._onward = last if progress.page == len(lesson.pages) - 1 else msg("Next")
        worded(self.heading, text=lesson.title, toolTip=lesson.title)
        worded(self.title, text=page.title)
        self.text.show_words(page.text)
        self.task.text.show_words(page.task)
        self.task.hint.show_words(page.hint)
        self.task.setVisible(page.task is not None)
        self.task.show_done(False)
        self._missed = False
        self.reply.show_words(None if page.waits else page.done, "ink")
        self._show_options(page.options)
        self._show_way_on(not page.waits)
        self.show_progress(lesson, progress)
        self.body.verticalScrollBar().setValue(0)

    def show_progress(self, lesson: Lesson, progress: Progress) -> None:
        self._dots.show_progress(len(lesson.pages), progress)

    def show_done(self, right: bool) -> None:
        self.task.show_done(True, right)
        if self._page.done or not self._options:
            self.reply.show_words(self._page.done, "ink")
        self._show_way_on(True)
        self.show_end()

    def show_miss(self, missed: bool) -> None:
        """The sample that is selected is not one that the task asks for."""
        if missed != self._missed:
            self._missed = missed
            self.reply.show_words(_NOT_THIS if missed else None, "bad")

    def reveal(self) -> None:
        """The answer to the page's question."""
        if self._options:
            self._pick([option.right for option in self._options].index(True))
        else:
            self.answer.reveal.click()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and self.hasFocus() and (self.task.done or not self._page.waits):
            self.next.click()
        else:
            super().keyPressEvent(event)

    def _show_way_on(self, ready: bool) -> None:
        """Nobody is held on a page, but the button says when its task is still open."""
        worded(self.next, text=self._onward if ready else msg("Skip"))
        set_role(self.next, "primary" if ready else "")

    def _show_options(self, options: tuple[Option, ...]) -> None:
        self._options = options
        while len(self.options) < len(options):
            button = _OptionButton()
            button.clicked.connect(partial(self._pick, len(self.options)))
            self._option_rows.addWidget(button)
            self.options.append(button)
        for index, button in enumerate(self.options):
            button.setVisible(index < len(options))
            button.setChecked(False)
            button.prose.show_words(options[index].text if index < len(options) else None)
            button.restyle()

    def _pick(self, picked: int, *_: object) -> None:
        option = self._options[picked]
        if option.right:
            self.setFocus()  # so that Enter goes on
        for index, button in enumerate(self.options):
            button.setChecked(index == picked)
            button.setVisible(index == picked or (index < len(self._options) and not option.right))
        if not self.task.done:
            self.reply.show_words(
                option.reply or (None if option.right else _NOT_THIS),
                "ink" if option.right else "bad",
            )
            self.solved.emit() if option.right else self.show_end()
