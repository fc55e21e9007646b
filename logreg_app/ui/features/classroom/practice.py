"""Predict, then reveal: on the work that is on screen, or on an exercise."""

from random import randint

from PySide6.QtCore import QObject

from logreg_app.core.errors import InputError
from logreg_app.core.exercises import LAST_EXERCISE, exercise
from logreg_app.core.questions import Quantity, Question
from logreg_app.core.settings import check_whole
from logreg_app.state.lessons import workspace_at
from logreg_app.text import msg
from logreg_app.ui.features.classroom.room import Room
from logreg_app.ui.panels.cards.givens import Givens
from logreg_app.ui.panels.cards.practice import QUANTITIES, PracticeCard
from logreg_app.ui.stage import Arrangement


class Practice(QObject):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._room, self._controller = room, room.controller
        self.exercise: int | None = None
        self._quantity: Quantity = "z"
        self._asked_of: object = None  # None while no question is posed
        self.card, self.givens = PracticeCard(room.controller, room.stage), Givens(room.controller, room.stage)
        self.card.quantity.chosen.connect(self._ask)
        self.card.number.entered.connect(self._take_number)
        self.card.next.clicked.connect(self._next)
        self.card.show_tabs.clicked.connect(self._arrange)
        self.card.answer.answered.connect(self._answered)
        room.controller.frame.connect(self._follow)

    def start(self) -> None:
        """On the student's own work."""
        self._room.leave()
        self._room.enter(self, self._end)
        self.exercise = None
        self._controller.say(None)
        self._ask(self._quantity)

    def start_exercise(self, number: int | None = None) -> None:
        self._room.enter(self, self._end)
        self._asked_of, self.exercise = None, number or randint(1, LAST_EXERCISE)
        self._controller.editable = False
        self._controller.look_at(concealed=True)
        self._controller.visit(workspace_at(exercise(self.exercise), 0))
        self._ask("z")

    def _end(self) -> None:
        self._asked_of = None
        self.card.answer.pose(None)

    def _take_number(self, value: float) -> None:
        try:
            check_whole(msg("The exercise number"), int(value) if value.is_integer() else value, 1, LAST_EXERCISE)
        except InputError as error:
            self._controller.refuse(error.message)
        else:
            self.start_exercise(int(value))

    def _ask(self, quantity: Quantity) -> None:
        self._quantity = quantity
        self._pose()
        self.card.answer.take_focus()

    def _pose(self) -> None:
        controller = self._controller
        controller.playback.pause()
        fit, question = controller.workspace.fit, None
        if fit.problem.trainable:
            question = Question(fit, self._quantity, controller.workspace.snapshot(controller.focus).worked_sample or 0)
            self.givens.show_question(question)
            if question.of_one_sample:
                controller.look_at(sample=int(fit.dataset.ids[question.row]))
        controller.look_at(concealed=True, phase=None)
        self._asked_of = (fit.history, fit.iteration)
        self.card.show_question(self._quantity, question, self.exercise)
        self._arrange()

    def _arrange(self) -> None:
        # A stray Step would trade an exercise's hand-sized numbers for long ones, with no way back.
        parts = {"canvas", "likelihood", *["steps"] * (self.exercise is None), *["tools"] * self._controller.editable}
        tabs = ("update", "samples") if self._quantity in ("gradient", "next_theta") else ("samples", "update")
        if self.card.answer.question is None:
            self._room.arrange(Arrangement(self.card, parts - {"likelihood"}))
        else:
            self._room.arrange(
                Arrangement(self.card, parts, tabs, None if self.card.show_tabs.isChecked() else self.givens)
            )

    def _follow(self) -> None:
        """Another iteration, other samples or another chosen sample make another question."""
        controller, form = self._controller, self.card.answer
        if self._asked_of is None or (self.exercise is None) != (controller.workspace is controller.own_workspace):
            return
        fit, chosen = controller.snapshot.fit, controller.snapshot.worked_sample
        about_another = form.open and form.question and form.question.of_one_sample and form.question.sample != chosen
        if (fit.history, fit.iteration) != self._asked_of:
            self._ask(self._quantity) if not form.open and form.question else self._pose()
        elif about_another and controller.focus.sample is not None:
            self._pose()

    def _answered(self) -> None:
        self._controller.look_at(concealed=False)
        self.card.show_answered(True)
        self.card.next.setFocus()
        self._arrange()

    def _next(self) -> None:
        order = list(QUANTITIES)
        if self._quantity != order[-1]:
            self._ask(order[order.index(self._quantity) + 1])
        else:  # the step is taken, and the questions begin again from the new θ
            self._ask(order[0])
            self._controller.playback.step()
