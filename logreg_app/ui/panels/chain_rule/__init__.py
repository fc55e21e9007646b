"""The Chain rule tab: from one sample's three derivatives to the sum that the update uses."""

from functools import partial

from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg
from logreg_app.ui.controller import Controller
from logreg_app.ui.derivation import SamplePicker, TermPicker
from logreg_app.ui.pages import PageMakers, Pages
from logreg_app.ui.panels.chain_rule.cancel import CancelPage
from logreg_app.ui.panels.chain_rule.diagram import DiagramPage
from logreg_app.ui.panels.chain_rule.tangent import SigmoidPage
from logreg_app.ui.panels.chain_rule.total import SumPage
from logreg_app.ui.view import View
from logreg_app.ui.widgets import column


class ChainRulePanel(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.sample, self.term = SamplePicker(controller), TermPicker(controller)
        pages: PageMakers = {
            "diagram": (msg("The chain"), partial(DiagramPage, controller)),
            "sigmoid": (msg("Sigmoid"), partial(SigmoidPage, controller)),
            "cancel": (msg("Cancelling"), partial(CancelPage, controller)),
            "sum": (msg("The sum"), partial(SumPage, controller)),
        }
        self.pages = Pages(msg("Parts of the chain rule"), pages, self.sample, self.term)
        self.pages.changed.connect(controller.invalidate)
        self.setLayout(column(self.pages))

    def show_page(self, name: str) -> None:
        self.pages.show_page(name)

    def observed(self) -> dict[str, float | str]:
        """What a lesson may notice."""
        return {"page": self.pages.current}

    def draw(self, snapshot: Snapshot) -> None:
        """The page in front draws itself."""
