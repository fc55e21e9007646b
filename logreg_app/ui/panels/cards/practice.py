"""Predict, then reveal: the question, and the choice of what to be asked."""

from PySide6.QtWidgets import QWidget

from logreg_app.core.questions import Quantity, Question
from logreg_app.files.glossary import symbols_in
from logreg_app.text import Text, msg
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.formula import Formula
from logreg_app.ui.inputs import Choice, NumberField, Switch
from logreg_app.ui.panels.cards.answer import AnswerForm
from logreg_app.ui.panels.cards.card import Card
from logreg_app.ui.widgets import STRETCH, ActionButton, Button, boxed, label, plain_tip, row, set_role, worded

QUANTITIES: dict[Quantity, Text] = {
    "z": msg("The score z"),
    "f": msg("The probability f"),
    "log_likelihood": msg("The log-likelihood"),
    "gradient": msg("The gradient"),
    "next_theta": msg("The next θ"),
}


def _wording(question: Question) -> Text:
    number, iteration = question.row + 1, question.fit.iteration
    return {
        "z": msg("What is z for sample {number:,}? To ask about another, click it.", number=number),
        "f": msg("What is f for sample {number:,}? To ask about another, click it.", number=number),
        "log_likelihood": msg("What is log L at iteration {iteration:,}?", iteration=iteration),
        "gradient": msg("What is the gradient at iteration {iteration:,}?", iteration=iteration),
        "next_theta": msg("What will θ be after the step from iteration {iteration:,}?", iteration=iteration),
    }[question.quantity]


def rule_of(question: Question) -> str:
    """The formula that answers it, as TeX."""
    fit = question.fit
    over, share = (r"\sum_{i=1}^{n}", "") if fit.batch is None else (r"\sum_{i \in B}", r"\tfrac{b}{n}")
    gradient = rf"{over} \bigl(y^{{(i)}} - f^{{(i)}}\bigr)\, x_j^{{(i)}}"
    if fit.problem.l2:
        gradient = rf"\Bigl({gradient} - {share}\lambda\theta_j\Bigr)"
    newton = r"\boldsymbol{\theta} := \boldsymbol{\theta} - t\,\boldsymbol{H}^{-1}\boldsymbol{g}"
    return {
        "z": r"z = \theta_0 x_0 + \theta_1 x_1 + \cdots",
        "f": r"f = \frac{1}{1 + \exp(-z)}",
        "log_likelihood": r"\sum_{i=1}^{n} \bigl(y^{(i)} \log f^{(i)} + (1 - y^{(i)}) \log(1 - f^{(i)})\bigr)",
        "gradient": f"g_j = {gradient}",
        "next_theta": newton if fit.settings.method == "newton" else rf"\theta_j := \theta_j + \eta {gradient}",
    }[question.quantity]


class PracticeCard(Card):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        actions = controller.actions
        super().__init__(parent, "practiceCard", msg("Predict, then reveal"), actions["leaveLesson"])
        self.quantity = Choice(msg("What to predict"), list(QUANTITIES.items()))
        self.number = NumberField(msg("Exercise number"))
        self.number.refused.connect(controller.refuse)
        self._numbered = boxed(row(label(msg("Exercise"), "muted"), self.number))
        self.wording = label(role="strong", wrap=True)
        self.rule = Formula(size=17)
        self.answer = AnswerForm(controller)
        self.answer.grew.connect(self.show_end)
        self.show_tabs = Switch(msg("Show the tabs"), msg("They hold the answers to the later questions too"))
        self.next = Button(msg("Next question"))
        self.new = ActionButton(actions["newExercise"], msg("New exercise"), role="")
        self.lay_out(
            *(row(self.quantity, STRETCH, self._numbered), self.wording, self.rule, self.answer, self.show_tabs),
            footer=row(self.new, STRETCH, self.next),
        )
        self.restyle()

    def restyle(self) -> None:
        super().restyle()
        self._explain_rule()
        self.number.setFixedWidth(theme.px(56))
        for button in (self.new, self.next):
            button.setFixedHeight(theme.px(32))

    def _explain_rule(self) -> None:
        self.rule.setToolTip(plain_tip(symbols_in(self.rule.tex)))

    def show_question(self, quantity: Quantity, question: Question | None, exercise: int | None) -> None:
        """There is no question until both classes have a sample."""
        self.quantity.show_value(quantity)
        self._numbered.setVisible(exercise is not None)
        if exercise is not None:
            self.number.show_value(exercise, str(exercise))
        lacking = msg("Add a sample of each class on the canvas, or take a new exercise.")
        worded(self.wording, text=_wording(question) if question else lacking)
        self.rule.setVisible(question is not None)
        if question:
            self.rule.set_tex(rule_of(question))
            self._explain_rule()
        self.answer.pose(question)
        self.next.setEnabled(question is not None)
        self.show_answered(False)

    def show_answered(self, answered: bool) -> None:
        self.show_tabs.setVisible(answered)
        self.show_tabs.setChecked(answered and self.quantity.value == "next_theta")
        set_role(self.next, "primary" if answered else "")
