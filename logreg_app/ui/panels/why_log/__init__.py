"""The Why log tab: the product, three reasons to take its log, and the five lines that lead to the objective."""

from functools import partial

from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg
from logreg_app.ui.controller import Controller
from logreg_app.ui.derivation import SamplePicker, TermPicker
from logreg_app.ui.pages import PageMakers, Pages
from logreg_app.ui.panels.why_log.controls import LineStepper, RepeatControl
from logreg_app.ui.panels.why_log.five_lines import FiveLinesPage
from logreg_app.ui.panels.why_log.less_work import LessWorkPage
from logreg_app.ui.panels.why_log.product import ProductPage
from logreg_app.ui.panels.why_log.same_peak import SamePeakPage
from logreg_app.ui.panels.why_log.underflow import UnderflowPage
from logreg_app.ui.view import View
from logreg_app.ui.widgets import column


class WhyLogPanel(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.sample, self.term = SamplePicker(controller), TermPicker(controller)
        self.repeat, self.stepper = RepeatControl(controller), LineStepper(controller)
        self.repeat.setParent(self)  # until its page is built
        self.repeat.hide()
        pages: PageMakers = {
            "product": (msg("Product"), partial(ProductPage, controller)),
            "underflow": (msg("Underflow"), partial(UnderflowPage, controller, self.repeat)),
            "less_work": (msg("Less work"), partial(LessWorkPage, controller)),
            "same_peak": (msg("Same peak"), partial(SamePeakPage, controller)),
            "five_lines": (msg("Five lines"), partial(FiveLinesPage, controller, self.stepper)),
        }
        self._beside = {"product": self.sample, "same_peak": self.term, "five_lines": self.stepper}
        self.pages = Pages(msg("Parts of why we take the log"), pages, *self._beside.values())
        self.pages.changed.connect(self._turned)
        self.setLayout(column(self.pages))
        self._turned(self.pages.current)

    def show_page(self, name: str) -> None:
        """With the page's own controls as they were at first."""
        if name == "underflow":
            self.repeat.reset()
        elif name == "five_lines":
            self.stepper.reveal(1)
        self.pages.show_page(name)

    def observed(self) -> dict[str, float | str]:
        """What a lesson may notice."""
        return {"page": self.pages.current, "repeat_n": self.repeat.n, "lines_revealed": self.stepper.revealed}

    def _turned(self, name: str) -> None:
        for control in self._beside.values():
            control.hide()
        if name in self._beside:
            self._beside[name].show()
        self.controller.invalidate()

    def draw(self, snapshot: Snapshot) -> None:
        """The page in front draws itself."""
