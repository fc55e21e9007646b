"""The Evaluate tab: how well θ classifies, on training and held-out samples, and θ as a statistician reads it."""

from functools import partial

from logreg_app.state.naming import holdout_options
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg
from logreg_app.ui.controller import Controller
from logreg_app.ui.inputs import Choice
from logreg_app.ui.pages import Pages
from logreg_app.ui.panels.evaluate.coefficients import CoefficientsPage
from logreg_app.ui.panels.evaluate.confusion import ConfusionPage
from logreg_app.ui.panels.evaluate.roc import RocPage
from logreg_app.ui.panels.evaluate.threshold import Threshold
from logreg_app.ui.view import View
from logreg_app.ui.widgets import column, label, worded


class EvaluatePanel(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        tip = msg("Keeps a share of each class out of training, to test on")
        self.holdout = worded(Choice(msg("Hold out")), toolTip=tip)
        self.holdout.setObjectName("evaluateHoldout")
        self.holdout.chosen.connect(lambda share: controller.edit(holdout=share))
        self.threshold = Threshold(controller)
        self.pages = Pages(
            msg("Evaluate"),
            {
                "confusion": (msg("Confusion matrix"), partial(ConfusionPage, controller)),
                "roc": (msg("ROC curve"), partial(RocPage, controller)),
                "coefficients": (msg("Coefficients"), partial(CoefficientsPage, controller)),
            },
            worded(label(msg("Hold out"), "muted"), toolTip=tip),
            self.holdout,
        )
        self.pages.changed.connect(self._offer_threshold)
        self.setLayout(column((self.pages, 1), self.threshold, spacing=3))

    def show_page(self, name: str) -> None:
        """One of "confusion", "roc" and "coefficients"."""
        self.pages.show_page(name)

    def _offer_threshold(self, page: str) -> None:
        self.threshold.setVisible(page != "coefficients")

    def draw(self, snapshot: Snapshot) -> None:
        share = snapshot.fit.settings.holdout
        self.holdout.set_options(holdout_options(share))
        self.holdout.show_value(share)
