"""The parameter panel: θ above, and the training settings below."""

from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg
from logreg_app.ui.controller import Controller
from logreg_app.ui.panels.parameters.theta import ThetaEditor
from logreg_app.ui.panels.parameters.training import TrainingSettings
from logreg_app.ui.view import Region
from logreg_app.ui.widgets import ActionButton, boxed, column, label, row, scrolling


class ParameterPanel(Region):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "parameterPanel", msg("Parameters θ"))
        self.theta, self.training = ThetaEditor(controller), TrainingSettings(controller)
        self.keep = ActionButton(controller.actions["keepRun"], msg("Keep this run to compare"), role="")
        self._body = scrolling(boxed(column((self.theta, 1), self.training, spacing=8, margins=(0, 0, 4, 0))))
        self._body.verticalScrollBar().rangeChanged.connect(self._reveal_more_settings)
        self.lay_out(row(label(self.title, "title")), (self._body, 1), row(self.keep, margins=(0, 4, 4, 2)))

    def _reveal_more_settings(self, _: int, most: int) -> None:
        if self.training.more.isVisible():
            self._body.verticalScrollBar().setValue(most)

    def draw(self, snapshot: Snapshot) -> None:
        """Its two parts draw themselves."""
