"""The tabs beside the canvas. A tab is imported and built when it is first shown."""

from importlib import import_module

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar

from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg
from logreg_app.ui.controller import Controller
from logreg_app.ui.view import Region, View
from logreg_app.ui.widgets import column, row, worded

# The module in `panels`: its class, and its title.
TABS = {
    "update": ("UpdatePanel", msg("Update")),
    "samples": ("SamplesPanel", msg("Samples")),
    "chain_rule": ("ChainRulePanel", msg("Chain rule")),
    "why_log": ("WhyLogPanel", msg("Why log")),
    "surface": ("SurfacePanel", msg("Surface")),
    "evaluate": ("EvaluatePanel", msg("Evaluate")),
    "compare": ("ComparePanel", msg("Compare")),
}


class Tabs(Region):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "tabs", msg("The derivation"))
        self._panels: dict[str, View] = {}
        self.bar = worded(QTabBar(expanding=False, drawBase=False), accessibleName=self.title)
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.bar.setUsesScrollButtons(False)
        self.bar.setElideMode(Qt.TextElideMode.ElideRight)
        for _, title in TABS.values():
            self.bar.addTab(str(title))
        self._stack = column(margins=(0, 3, 4, 0))
        self.lay_out(row(self.bar), (self._stack, 1))
        self.bar.currentChanged.connect(self._show_current)
        controller.tab_wanted.connect(self.show_tab)
        self._show_current()

    @property
    def current_name(self) -> str:
        return list(TABS)[self.bar.currentIndex()]

    def panel(self, name: str) -> View:
        if name not in self._panels:
            panel: View = getattr(import_module(f"logreg_app.ui.panels.{name}"), TABS[name][0])(self.controller)
            panel.setObjectName(f"{name}Tab")
            panel.hide()
            self._stack.addWidget(panel)
            self._panels[name] = panel
        return self._panels[name]

    def show_tab(self, name: str) -> None:
        self.bar.setCurrentIndex(list(TABS).index(name))

    def _show_current(self) -> None:
        current = self.panel(self.current_name)
        for panel in self._panels.values():
            if panel is not current:
                panel.hide()
        current.show()

    def restyle(self) -> None:
        for index, (_, title) in enumerate(TABS.values()):
            self.bar.setTabText(index, str(title))
            self.bar.setTabToolTip(index, str(title))

    def draw(self, snapshot: Snapshot) -> None:
        """The tab in front draws itself."""
