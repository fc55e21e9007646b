"""The tabs beside the canvas. A tab is imported and built when it is first shown."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg
from logreg_app.ui.controller import Controller
from logreg_app.ui.pages import Deck
from logreg_app.ui.view import Region
from logreg_app.ui.widgets import row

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
        self._deck = Deck(self.title, {name: (title, partial(self._build, name)) for name, (_, title) in TABS.items()})
        self._deck.setLayout(self._deck.stack)
        self._deck.setContentsMargins(0, 3, 4, 0)
        self.bar = self._deck.bar
        self.bar.setElideMode(Qt.TextElideMode.ElideRight)
        self.lay_out(row(self.bar), (self._deck, 1))
        controller.tab_wanted.connect(self.show_tab)
        self.restyle()
        self._deck.show_current()

    def _build(self, name: str) -> QWidget:
        panel: QWidget = getattr(import_module(f"logreg_app.ui.panels.{name}"), TABS[name][0])(self.controller)
        panel.setObjectName(f"{name}Tab")
        return panel

    @property
    def current_name(self) -> str:
        return self._deck.current

    def panel(self, name: str) -> QWidget:
        return self._deck.page(name)

    def show_tab(self, name: str) -> None:
        self._deck.show_page(name)

    def restyle(self) -> None:
        for index, (_, title) in enumerate(TABS.values()):
            self.bar.setTabToolTip(index, str(title))

    def draw(self, snapshot: Snapshot) -> None:
        """The tab in front draws itself."""
