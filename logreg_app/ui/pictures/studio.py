"""The canvas and the log-likelihood plot off screen, at any size and any iteration, while the window stays as it is."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QWidget

from logreg_app.state.snapshot import Snapshot
from logreg_app.ui.canvas.panel import CanvasPanel
from logreg_app.ui.controller import Controller
from logreg_app.ui.inputs import Choice
from logreg_app.ui.panels.likelihood import LikelihoodPanel
from logreg_app.ui.stage import Stage
from logreg_app.ui.widgets import Line


class Studio(QWidget):
    """The canvas has the axes and the view of the one on stage. Use it in a `with` block, or call `dismiss`."""

    def __init__(self, stage: Stage, snapshot: Snapshot, canvas_size: QSize, likelihood_size: QSize) -> None:
        super().__init__(stage, Qt.WindowType.Tool)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        real = stage.canvas.controller
        # The panels follow a controller of their own, which only ever hands them snapshots.
        self._director = Controller(real.workspace, self)
        self._director.actions = {name: QAction(self) for name in real.actions}
        self._director.snapshot = snapshot
        self.canvas, self.likelihood = CanvasPanel(self._director), LikelihoodPanel(self._director)
        for panel, size in ((self.canvas, canvas_size), (self.likelihood, likelihood_size)):
            panel.setParent(self)
            panel.setFixedSize(size)
        for button in self.findChildren(QAbstractButton):
            button.hide()  # the headings can use their room
        self.show()
        self._look_like(stage.canvas)
        self._hide_pickers()
        self.pose(snapshot)

    def _hide_pickers(self) -> None:
        """The axes have their names already. The note beside the pickers stays, and takes their room."""
        picker = self.canvas.findChild(Choice)
        if picker and (row := picker.parentWidget()):
            for neighbour in row.children():
                if isinstance(neighbour, QWidget) and not isinstance(neighbour, Line):
                    neighbour.hide()

    def _look_like(self, original: CanvasPanel) -> None:
        if len(original.plot.plane.held) != len(self.canvas.plot.plane.held):  # it is hidden, and has older samples
            return
        pickers = self.canvas.findChildren(Choice)
        for picker, theirs in zip(pickers, original.findChildren(Choice), strict=True):
            picker.setCurrentIndex(theirs.currentIndex())
        if pickers and pickers[0].isVisible():
            pickers[0].chosen.emit(pickers[0].value)
        if original.isVisible():
            self.canvas.plot.set_range(original.plot.frame.x, original.plot.frame.y)
            self.canvas.plot.fit_y_axis()

    def pose(self, snapshot: Snapshot) -> None:
        self._director.snapshot = snapshot
        self._director.frame.emit()
        for panel in (self.canvas, self.likelihood):
            if layout := panel.layout():
                layout.activate()

    def dismiss(self) -> None:
        self._director.close()
        self.hide()
        self.deleteLater()

    def __enter__(self) -> "Studio":
        return self

    def __exit__(self, *_: object) -> None:
        self.dismiss()
