"""Check my code: a place for a program's output, and what was found in it."""

from math import isfinite

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from logreg_app.core.code_check import Finding
from logreg_app.core.digits import brief, subscript
from logreg_app.text import Text, msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.panels.cards.card import Card
from logreg_app.ui.widgets import STRETCH, Button, label, row, set_role, worded

_MOST_SHOWN = 100_000  # characters of a file; the rest is checked without being shown
_MOST_TERMS = 6


class CodeCard(Card):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent, "codeCard", msg("Check my code"), controller.actions["leaveLesson"])
        self._finding: Finding | None = None
        self._whole: str | None = None
        guide = msg(
            "Train on these samples with your own program, and print θ at every iteration, θ₀ first. "
            "Set η and the rest here as your program has them, then paste its output."
        )
        self.output = worded(QPlainTextEdit(tabChangesFocus=True), accessibleName=msg("Your program’s output"))
        self.output.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.output.setPlaceholderText("0.0000, 0.0000, 0.0000\n0.0120, 0.1873, −0.1544\n…")
        self.output.textChanged.connect(self._forget_file)
        self.verdict, self.numbers, self.notes = label(wrap=True), label(role="muted", wrap=True), label(wrap=True)
        self.numbers.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.load, self.check = Button(msg("Load a file…")), Button(msg("Check"), role="primary")
        promise = label(msg("Only the numbers are compared. Your code is never run."), "small", wrap=True)
        self.lay_out(
            *(label(guide, wrap=True), self.output, promise, self.verdict, self.numbers, self.notes),
            footer=row(self.load, STRETCH, self.check),
        )
        self.restyle()

    @property
    def text(self) -> str:
        return self._whole or self.output.toPlainText()

    def show_file(self, text: str) -> None:
        self.output.setPlainText(text if len(text) <= _MOST_SHOWN else text[:_MOST_SHOWN].rpartition("\n")[0] + "\n…")
        self._whole = text

    def _forget_file(self) -> None:
        self._whole = None

    def say(self, text: Text | None, role: str = "muted") -> None:
        self._finding = None
        worded(self.verdict, text=text or "")
        set_role(self.verdict, role)
        self.restyle()

    def show_finding(self, finding: Finding) -> None:
        if finding.departure is None:
            self.say(msg("✓ Your θ agrees with ours through iteration {last:,}.", last=finding.last), "good")
        else:
            self.say(msg("Your θ first departs at iteration {iteration:,}.", iteration=finding.departure), "strong")
        self._finding = finding
        self.restyle()
        self.show_end()

    def restyle(self) -> None:
        super().restyle()
        self.output.setFixedHeight(theme.px(130))
        self.check.setMinimumWidth(theme.px(96))
        for button in (self.load, self.check):
            button.setFixedHeight(theme.px(32))
        self.numbers.setText("\n".join(_differences(self._finding)) if self._finding else "")
        self.notes.setText("\n\n".join(map(str, _notes(self._finding))) if self._finding else "")
        for part in (self.verdict, self.numbers, self.notes):
            part.setVisible(bool(part.text()))


def _differences(finding: Finding) -> list[str]:
    """Of many terms, those that differ most."""
    if finding.found is None or finding.expected is None:
        return []
    worst = sorted(abs(finding.found - finding.expected).argsort()[-_MOST_TERMS:].tolist())
    return [
        tr(
            "{symbol}: yours {found}, expected {expected}",
            symbol=subscript("θ", j),
            found=_written(finding.found[j]),
            expected=_written(finding.expected[j]),
        )
        for j in worst
    ]


def _written(value: float) -> str:
    return brief(value, 7) if isfinite(value) else tr("not a finite number")


def _notes(finding: Finding) -> list[Text]:
    notes: list[Text] = [mistake.value for mistake in finding.mistakes]
    if finding.eta is not None:
        rates = {"theirs": brief(finding.eta), "ours": brief(finding.ours.eta)}
        notes.append(msg("Your steps are right for η = {theirs}, but η is {ours} here.", **rates))
    elif finding.found is not None and not notes:
        notes.append(_unexplained(finding))
    if finding.own_start:
        notes.append(msg("Your first θ is not the start that was set here, so our run starts from yours."))
    return notes


def _unexplained(finding: Finding) -> Text:
    if finding.found is not None and not all(map(isfinite, finding.found)):
        return msg("A number overflowed. Look at exp(−z) for a large negative z, and at any log of 0.")
    if finding.ours.settings.method == "sgd":
        return msg("Stochastic steps agree only if the batches come in the same order as ours, and yours may not.")
    return msg(
        "It matches none of the usual mistakes. Check that your samples, labels and settings are the same as here."
    )
