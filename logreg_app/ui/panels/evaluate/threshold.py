"""The threshold, as a slider and as a number."""

from PySide6.QtGui import QHideEvent

from logreg_app.core.digits import brief
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.inputs import NumberField, Slider
from logreg_app.ui.view import View
from logreg_app.ui.widgets import Button, label, row, worded

_STOPS = 100


class Threshold(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.slider, self.field = Slider(msg("Threshold"), 0, _STOPS), NumberField(msg("Threshold"))
        self.slider.setObjectName("thresholdSlider")
        self.field.setObjectName("threshold")
        self.slider.moved.connect(lambda stop: self._set(stop / _STOPS))
        self.slider.grabbed.connect(controller.begin_gesture)
        self.slider.dropped.connect(controller.end_gesture)
        self.field.entered.connect(self._set)
        self.field.refused.connect(controller.refuse)
        self.usual = Button("", lambda: self._set(0.5), "link", "reset", msg("Back to 0.5"))
        tip = msg("It moves the boundary and the predictions, but not θ or log L")
        name = worded(label(msg("Threshold")), toolTip=tip)
        self.setLayout(row(name, (self.slider, 1), label(msg("predict 1 if f ≥"), "muted"), self.field, self.usual))
        self.restyle()

    def restyle(self) -> None:
        self.field.setFixedWidth(theme.px(62))

    def draw(self, snapshot: Snapshot) -> None:
        threshold = snapshot.fit.threshold
        self.slider.show_value(round(threshold * _STOPS))
        self.field.show_value(threshold, brief(threshold, 12))
        self.usual.setEnabled(threshold != 0.5)

    def _set(self, threshold: float) -> None:
        self.controller.change(lambda: self.controller.workspace.set_threshold(threshold))

    def hideEvent(self, event: QHideEvent) -> None:
        self.slider.setSliderDown(False)
        super().hideEvent(event)
