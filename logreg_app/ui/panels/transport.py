"""Reset, Back, Step, Run, the timeline and the speed."""

from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy

from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.inputs import STEPPING, Choice, Slider
from logreg_app.ui.playback import SPEED_NAMES
from logreg_app.ui.view import View
from logreg_app.ui.widgets import ActionButton, Line, row, worded

_RESET, _BACK, _RUN, _PAUSE = msg("Reset"), msg("Back"), msg("Run"), msg("Pause")
_ROOMY = 860  # pixels, below which the timeline needs the room of two words


class Transport(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.setObjectName("transport")
        actions = controller.actions
        self._buttons = (
            ActionButton(actions["reset"], _RESET, "", "reset"),
            ActionButton(actions["stepBack"], _BACK, "", "back"),
            ActionButton(actions["stepForward"], msg("Step"), "primary", "step"),
            ActionButton(actions["runPause"], _RUN, "", "run"),
        )
        self.timeline = Slider(msg("Timeline"), 0, 0)
        self.timeline.setObjectName("timeline")
        self.timeline.moved.connect(controller.seek)
        self.timeline.grabbed.connect(controller.playback.pause)
        self.position = Line("strong", right=True)
        self.position.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._speed = Choice(msg("Speed"), list(SPEED_NAMES.items()))
        self._speed.chosen.connect(controller.playback.set_speed)
        self.setLayout(row(*self._buttons, 4, (self.timeline, 1), self.position, self._speed, spacing=8))
        self.restyle()

    def restyle(self) -> None:
        for button in self._buttons:
            button.setFixedSize(theme.px(104 if button.property("role") else 90), theme.px(34))
        self._make_room()
        self._speed.setFixedHeight(theme.px(34))
        self.position.setFixedWidth(theme.px(170))

    def _make_room(self) -> None:
        roomy = self.width() >= theme.px(_ROOMY)
        for button, words in zip(self._buttons, (_RESET, _BACK), strict=False):
            worded(button, text=words if roomy else "").setFixedWidth(theme.px(90 if roomy else 40))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def showEvent(self, event: QShowEvent) -> None:
        self.window().setProperty(STEPPING, True)
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.window().setProperty(STEPPING, False)
        super().hideEvent(event)

    def draw(self, snapshot: Snapshot) -> None:
        playback, fit = self.controller.playback, snapshot.fit
        run, words = self._buttons[-1], _PAUSE if playback.running else _RUN
        if run.text() != str(words):
            worded(run, text=words)
        run.set_picture("pause" if playback.running else "run")
        self.timeline.show_value(fit.iteration, snapshot.last)
        self.timeline.setEnabled(not snapshot.focus.concealed)
        text = tr("Iteration {now:,} of {last:,}", now=fit.iteration, last=snapshot.last)
        if fit.batch is not None:
            text = tr("Epoch {epoch:,}", epoch=fit.epoch + 1) + " · " + text
        self.position.setText(text)
        if not self.timeline.isSliderDown():  # the timeline must not change length under the mouse
            needed = self.position.fontMetrics().horizontalAdvance(text)
            self.position.setFixedWidth(max(theme.px(170), needed // 30 * 30 + 34))
        self._speed.show_value(playback.speed)
