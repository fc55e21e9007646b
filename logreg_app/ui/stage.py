"""Where everything stands in the window."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from logreg_app.ui import theme
from logreg_app.ui.canvas.panel import CanvasPanel
from logreg_app.ui.commands import Commands
from logreg_app.ui.controller import Controller
from logreg_app.ui.panels.likelihood import LikelihoodPanel
from logreg_app.ui.panels.parameters import ParameterPanel
from logreg_app.ui.panels.strip import Strip
from logreg_app.ui.panels.toolbar import Toolbar
from logreg_app.ui.panels.transport import Transport
from logreg_app.ui.tabs import Tabs
from logreg_app.ui.view import Region
from logreg_app.ui.widgets import column

_GAP = 8


def _splitter(orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=_GAP)
    for index, (widget, stretch) in enumerate(parts):
        splitter.addWidget(widget)
        splitter.setStretchFactor(index, stretch)
    return splitter


class Stage(QWidget):
    def __init__(self, controller: Controller, commands: Commands) -> None:
        super().__init__()
        self.toolbar = Toolbar(controller, commands.menus)
        self.parameters = ParameterPanel(controller)
        self.canvas = CanvasPanel(controller)
        self.likelihood = LikelihoodPanel(controller)
        self.tabs = Tabs(controller)
        self.strip = Strip(controller)
        self.transport = Transport(controller)
        self.regions: list[Region] = [self.parameters, self.canvas, self.likelihood, self.tabs]
        self.enlarged: Region | None = None

        self._right = _splitter(Qt.Orientation.Vertical, (self.likelihood, 1), (self.tabs, 1))
        self._columns = _splitter(Qt.Orientation.Horizontal, (self.parameters, 0), (self.canvas, 1), (self._right, 1))
        body = column((self._columns, 1), self.strip, self.transport, spacing=_GAP - 1, margins=(10, _GAP, 10, _GAP))
        self.setLayout(column(self.toolbar, (body, 1), spacing=0))
        for region in self.regions:
            region.enlarge.clicked.connect(partial(self.toggle_enlarged, region))
        self.restyle()

    def restyle(self) -> None:
        self.parameters.setMinimumWidth(theme.px(226))
        self._columns.setSizes([theme.px(232), 1330 - theme.px(232) - theme.px(540), theme.px(540)])
        self._right.setSizes([205, 355])

    def toggle_enlarged(self, region: Region | None = None) -> None:
        """Fills the window with one region, or puts it back."""
        self.enlarged = None if self.enlarged else region
        for each in self.regions:
            each.setVisible(self.enlarged in (None, each))
            each.enlarge.set_picture("shrink" if each is self.enlarged else "enlarge")
        self._right.setVisible(self.enlarged in (None, self.likelihood, self.tabs))
