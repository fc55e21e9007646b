"""The parameter panel: θ above, and the training settings below."""

from collections.abc import Collection

from PySide6.QtWidgets import QWidget

from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg
from logreg_app.ui.controller import Controller
from logreg_app.ui.panels.parameters.theta import ThetaEditor
from logreg_app.ui.panels.parameters.training import TrainingSettings
from logreg_app.ui.view import Region
from logreg_app.ui.widgets import ActionButton, boxed, column, label, row, scrolling, worded


class ParameterPanel(Region):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "parameterPanel", msg("Parameters θ"))
        self.theta, self.training = ThetaEditor(controller), TrainingSettings(controller)
        self.keep = ActionButton(controller.actions["keepRun"], msg("Keep this run to compare"), role="")
        self._heading = label(self.title, "title")
        self._filler = QWidget(visible=False)  # takes θ's room while θ is hidden
        body = column((self.theta, 1), self.training, (self._filler, 1), spacing=8, margins=(0, 0, 4, 0))
        self._body = scrolling(boxed(body))
        self._body.verticalScrollBar().rangeChanged.connect(self._reveal_more_settings)
        self.lay_out(row(self._heading), (self._body, 1), row(self.keep, margins=(0, 4, 4, 2)))

    def show_only(self, parts: Collection[str] | None) -> None:
        """Of "theta", "keep" and the settings. None brings back all of them."""
        self.theta.setVisible(parts is None or "theta" in parts)
        self._filler.setVisible(self.theta.isHidden())
        worded(self._heading, text=msg("Training") if self.theta.isHidden() else self.title)
        self.training.heading.setVisible(not self.theta.isHidden())
        self.keep.setVisible(parts is None or "keep" in parts)
        self.training.show_only(parts)
        self.training.setVisible(parts is None or any(part not in ("theta", "keep") for part in parts))

    def _reveal_more_settings(self, _: int, most: int) -> None:
        if self.training.more.isVisible():
            self._body.verticalScrollBar().setValue(most)

    def draw(self, snapshot: Snapshot) -> None:
        """Its two parts draw themselves."""
