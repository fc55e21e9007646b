"""The strip above the controls: one sentence at a time, with its remedy. Its height never changes."""

import time
from collections.abc import Iterator

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy

from logreg_app.core.limits import MAX_ITERATIONS
from logreg_app.core.notice import Diagnosis, Remedy
from logreg_app.state.snapshot import Phase, Snapshot
from logreg_app.text import Text, msg
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller, Message
from logreg_app.ui.view import View
from logreg_app.ui.widgets import Button, label, paint_card, plain_tip, row, worded

_PHASES = {
    Phase.PREDICT: msg("1 of 4, predict: each sample gets its probability f from the present θ."),
    Phase.RESIDUAL: msg("2 of 4, residual: y − f says how far off each prediction is, and which way."),
    Phase.SUM: msg("3 of 4, sum: each residual is multiplied by the sample’s xⱼ, and the products are added up."),
    Phase.UPDATE: msg("4 of 4, update: every θⱼ moves at the same time. The next Step takes the new θ."),
}
_HOLD_SECONDS = 0.25


class _RemedyButton(Button):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would land on “Take it back”."""


def _told(diagnosis: Diagnosis) -> Message:
    return Message(diagnosis.text, diagnosis.remedy, "calm" if diagnosis.code == "one_class" else "notice")


class Strip(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.setObjectName("messageStrip")
        self.message = Message(Text(""))
        self._messages: list[Message] = []
        self._page = 0
        self._settled_at = 0.0
        self.text = label(wrap=True)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.remedy = _RemedyButton(clicked=self._apply)
        self.remedy.setObjectName("remedy")
        self._more = Button(clicked=self._turn, role="link", picture="right", tip=msg("Next message"))
        self._progress = QProgressBar(textVisible=False)
        self._progress.setFixedWidth(180)
        self._cancel = Button(msg("Cancel"), self._cancel_task)
        items = (self.text, 1), self._more, self.remedy, self._progress, self._cancel
        self.setLayout(row(*items, spacing=8, margins=(12, 0, 5, 0)))
        self._soon = QTimer(self, singleShot=True, interval=120)
        self._soon.timeout.connect(self.redraw)
        controller.tasks.changed.connect(self._soon.start)  # quick tasks end before they are shown
        self.restyle()

    def restyle(self) -> None:
        self.setFixedHeight(theme.px(40))

    def draw(self, snapshot: Snapshot) -> None:
        task = self.controller.tasks.announced
        busy = task is not None and not (self._soon.isActive() and self._progress.isHidden())
        self._progress.setVisible(busy)
        self._cancel.setVisible(busy and task is not None and not task.awaited)
        solving = snapshot.optimum is None and snapshot.fit.problem.trainable
        if task and task.title and busy:
            self._progress.setRange(0, 0 if task.fraction is None else 1000)
            self._progress.setValue(round(1000 * (task.fraction or 0)))
            self._soon.start()
            messages = [Message(task.title)]
        elif (
            solving
            and self._messages
            and not self.controller.message
            and time.monotonic() < self._settled_at + _HOLD_SECONDS
        ):
            self._soon.start()  # the diagnoses are a moment away, and the strip should not blink meanwhile
            messages = self._messages
        else:
            messages = self._gather(snapshot)
        if not solving:
            self._settled_at = time.monotonic()
        if [message.text.template for message in messages] != [message.text.template for message in self._messages]:
            self._page = 0
        self._messages = messages
        self._show(messages[self._page])

    def _gather(self, snapshot: Snapshot) -> list[Message]:
        fit, said = snapshot.fit, self.controller.message
        messages = [said] if said else []
        if snapshot.focus.concealed:
            return messages or [
                Message(msg("Work it out first. The answer stays hidden until you check or reveal it."))
            ]
        if snapshot.focus.phase is not None and fit.problem.trainable and not self.controller.playback.running:
            messages.append(Message(_PHASES[snapshot.focus.phase]))
        if snapshot.current is not fit.dataset:
            text = msg(
                "These are the samples as they were at iteration {iteration:,}; later ones are ghosted. "
                "An edit here keeps them all, and drops the later iterations.",
                iteration=fit.iteration,
            )
            messages.append(Message(text, Remedy(msg("Go to the end"), action="seekEnd")))
        # What was skipped is told on opening, and then yields to news of the run.
        notes, told = fit.dataset.notes, str(said.text) if said else ""
        messages += [_told(diagnosis) for diagnosis in snapshot.diagnoses if diagnosis not in notes]
        messages += [
            *map(Message, self._remarks(snapshot)),
            *(_told(note) for note in notes if note.message not in told),
        ]
        return messages or [Message(self._hint(snapshot))]

    def _remarks(self, snapshot: Snapshot) -> Iterator[Text]:
        """Where the run stands, and what to expect of its settings."""
        fit, optimum = snapshot.fit, snapshot.optimum
        converged = optimum is not None and fit.status == "converged"
        if converged:
            what = msg("the objective") if fit.problem.l2 else "log L"
            yield msg("Converged: θ is at the maximum of {what}, to about six digits.", what=what)
        elif fit.iteration >= MAX_ITERATIONS:
            yield msg("This run has reached the limit of {limit:,} iterations.", limit=MAX_ITERATIONS)
        elif self.controller.playback.resting:
            yield msg("Paused at iteration {iteration:,}. Run carries on.", iteration=fit.iteration)
        noisy = fit.batch is not None and fit.settings.batch_size < fit.problem.n
        if noisy and optimum and optimum.kind == "maximum" and not converged:
            yield msg("Each step sees only its batch, so θ hovers near the maximum and never converges.")
        if fit.problem.l2:
            yield msg(
                "The run climbs log L minus the penalty, so log L itself may fall. "
                "The penalty acts on the θ being trained, so standardising changes this maximum."
            )

    def _hint(self, snapshot: Snapshot) -> Text:
        actions = self.controller.actions
        if not self.controller.editable:
            return msg("Press Step to take one update, or Run to watch.")
        if actions["erase"].isChecked():
            return msg("Click or drag over samples to erase them.")
        if actions["brush"].isChecked():
            return msg("Drag to spray samples of the chosen class; the right button sprays the other.")
        if not snapshot.last:
            return msg("Press Step to take one update, or Run to watch. Click on the canvas to add a sample.")
        return msg(
            "Click to add a sample, right-click for the other class. Drag one to move it; double-click to flip it."
        )

    def _show(self, message: Message) -> None:
        if message.tone != self.message.tone:
            self.update()
        self.message = message
        text = str(message.text)
        if text != self.text.text():
            self.text.setText(text)
            self.text.setToolTip(plain_tip(text))
        self.remedy.setVisible(message.remedy is not None)
        if message.remedy:
            name = self.remedy.fontMetrics().elidedText(
                str(message.remedy.label), Qt.TextElideMode.ElideRight, theme.px(260)
            )
            if name != self.remedy.text():
                worded(self.remedy, text=name)
        self._more.setVisible(len(self._messages) > 1)
        self._more.setText(f"{self._page + 1}/{len(self._messages)}")

    def _turn(self) -> None:
        self._page = (self._page + 1) % len(self._messages)
        self._show(self._messages[self._page])

    def _apply(self) -> None:
        if self.message.remedy:
            self.controller.apply(self.message.remedy)

    def _cancel_task(self) -> None:
        if task := self.controller.tasks.announced:
            self.controller.tasks.cancel(task.key)
            self.controller.say(msg("Cancelled. Nothing has changed."))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        fill = {"calm": colours.card, "notice": colours.notice, "error": colours.bad_soft}[self.message.tone]
        paint_card(self, event, fill, colours.border if self.message.tone == "calm" else fill)
