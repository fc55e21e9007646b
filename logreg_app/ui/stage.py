"""Where everything stands in the window."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from logreg_app.state.parts import PARAMETER_PARTS
from logreg_app.ui import theme
from logreg_app.ui.canvas.panel import CanvasPanel
from logreg_app.ui.commands import Commands
from logreg_app.ui.controller import Controller
from logreg_app.ui.panels.likelihood import LikelihoodPanel
from logreg_app.ui.panels.parameters import ParameterPanel
from logreg_app.ui.panels.strip import Strip
from logreg_app.ui.panels.toolbar import Toolbar
from logreg_app.ui.panels.transport import Transport
from logreg_app.ui.tabs import TABS, Tabs
from logreg_app.ui.view import Region
from logreg_app.ui.widgets import column, row

_GAP = 8


@dataclass(frozen=True)
class Arrangement:
    """A card at the left, and beside it only what the card needs."""

    card: QWidget
    parts: Collection[str]  # of `state.parts.PARTS`
    tabs: Collection[str] = ()
    cover: QWidget | None = None  # stands where log L and the tabs would

    @property
    def parameters(self) -> list[str]:
        return [part for part in self.parts if part in PARAMETER_PARTS]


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
        self.arrangement: Arrangement | None = None
        self._controller = controller
        self._before_enlarging = self._first_sizes()
        self._usual: tuple[str, list[int], list[int]] | None = None  # the tab and the sizes to come back to

        self._right = _splitter(Qt.Orientation.Vertical, (self.likelihood, 1), (self.tabs, 1))
        self._columns = _splitter(Qt.Orientation.Horizontal, (self.parameters, 0), (self.canvas, 1), (self._right, 1))
        views = column((self._columns, 1), self.strip, self.transport, spacing=_GAP - 1)
        self._body = row((views, 1), spacing=_GAP, margins=(10, _GAP, 10, _GAP))
        self.setLayout(column(self.toolbar, (self._body, 1), spacing=0))
        for region in self.regions:
            region.enlarge.clicked.connect(partial(self.toggle_enlarged, region))
        self.tabs.bar.currentChanged.connect(self._offer_tab)  # a link may lead to a tab that was left out
        controller.frame.connect(self._show_strip)
        controller.tasks.changed.connect(self._show_strip)
        self.restyle()

    def restyle(self) -> None:
        self.parameters.setMinimumWidth(theme.px(216))
        if self._usual:
            self._usual = (self._usual[0], *self._first_sizes())
            self._share_out()
        else:
            self._set_sizes(*self._first_sizes())

    def _first_sizes(self) -> tuple[list[int], list[int]]:
        return ([232, 558, 540] if theme.current().scale == 1 else [theme.px(216), 455, 605]), [205, 355]

    def _set_sizes(self, columns: list[int], right: list[int]) -> None:
        self._columns.setSizes(columns)
        self._right.setSizes(right)

    def toggle_enlarged(self, region: Region | None = None) -> None:
        """Fills the window with one region, or puts it back."""
        if not self.enlarged:
            self._before_enlarging = self._columns.sizes(), self._right.sizes()
        self.enlarged = None if self.enlarged else region
        self._show_regions()

    def arrange(self, arrangement: Arrangement | None) -> None:
        """None brings back the usual layout, as the student left it."""
        before, self.arrangement = self.arrangement, arrangement
        if arrangement == before:
            return
        # While a region is enlarged, and until the next layout, the splitters give 0 for the hidden ones.
        sizes = self._before_enlarging if self.enlarged else (self._columns.sizes(), self._right.sizes())
        if self.enlarged:
            self.toggle_enlarged()
        self._usual = self._usual or (self.tabs.current_name, *sizes)
        if before and not (arrangement and arrangement.card is before.card):
            before.card.hide()
            self._body.removeWidget(before.card)
        if before and before.cover and not (arrangement and arrangement.cover is before.cover):
            before.cover.hide()
            before.cover.setParent(self)
        self._show_regions()
        self._place_canvas()
        self.parameters.show_only(arrangement.parameters if arrangement else None)
        self.toolbar.tools.setVisible(self._has("tools"))
        self.transport.setVisible(self._has("steps"))
        self._show_strip()
        if arrangement:
            self._bring_in(arrangement)
        else:
            (tab, columns, right), self._usual = self._usual, None
            self._show_tabs(TABS, tab)
            self._set_sizes(columns, right)

    def _bring_in(self, arrangement: Arrangement) -> None:
        if self._body.indexOf(arrangement.card) < 0:
            self._body.insertWidget(0, arrangement.card)
            arrangement.card.show()
        if arrangement.cover:
            self._columns.addWidget(arrangement.cover)
            arrangement.cover.show()
        if arrangement.tabs:
            self._show_tabs(arrangement.tabs, next(iter(arrangement.tabs)))
        self._share_out()

    def _has(self, part: str) -> bool:
        return self.arrangement is None or part in self.arrangement.parts

    def _wanted(self) -> list[Region]:
        now = self.arrangement
        if now is None:
            return self.regions
        likelihood, tabs = (False, False) if now.cover else (self._has("likelihood"), bool(now.tabs))
        wanted = bool(now.parameters), self._has("canvas"), likelihood, tabs
        return [region for region, shown in zip(self.regions, wanted, strict=True) if shown]

    @property
    def _stacked(self) -> bool:
        """Beside a card and the parameters there is no width for two plots, so the canvas goes above log L."""
        return self._wanted() == [self.parameters, self.canvas, self.likelihood]

    def _place_canvas(self) -> None:
        splitter, index = (self._right, 0) if self._stacked else (self._columns, 1)
        if self.canvas.parent() is not splitter:
            splitter.insertWidget(index, self.canvas)
            splitter.setStretchFactor(index, 1)

    def _show_regions(self) -> None:
        shown = [self.enlarged] if self.enlarged else self._wanted()
        for region in sorted(self.regions, key=shown.__contains__):  # hiding first, so that the window need not grow
            region.setVisible(region in shown)
            region.enlarge.set_picture("shrink" if region is self.enlarged else "enlarge")
        on_the_right = [self.likelihood, self.tabs, *[self.canvas] * self._stacked]
        self._right.setVisible(any(region in shown for region in on_the_right))

    def _share_out(self) -> None:
        assert self.arrangement
        room = self.width() - self.arrangement.card.maximumWidth() - 20 - 2 * _GAP
        left = max(theme.px(216), 264) if self.arrangement.parameters else 0
        if self._stacked:
            self._set_sizes([left, room - left], [360, 215, 0])
            return
        right = min(theme.px(540), int(0.62 * (room - left))) if self._has("canvas") else room - left
        right = (room - left) // 2 if self.tabs.isHidden() and self._has("canvas") else right
        self._set_sizes([left, room - left - right, right, right][: self._columns.count()], [205, 355])

    def _show_tabs(self, names: Collection[str], current: str) -> None:
        self.tabs.show_tab(current)
        for index, name in enumerate(TABS):
            self._offer_tab(index, name in names)

    def _offer_tab(self, index: int, offered: bool = True) -> None:
        if self.tabs.bar.isTabVisible(index) != offered:  # a call that changes nothing cancels Qt's pending layout
            self.tabs.bar.setTabVisible(index, offered)

    def _show_strip(self) -> None:
        """A refusal or a wait is shown whatever the card asks for."""
        self.strip.setVisible(
            self._has("messages") or bool(self._controller.message or self._controller.tasks.announced)
        )
