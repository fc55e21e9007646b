"""The training settings. The less common ones fold away, and those that are on stay named."""

from collections.abc import Callable, Collection, Sequence
from math import floor, log10
from typing import Any

from PySide6.QtWidgets import QHBoxLayout, QWidget

from logreg_app.core.digits import brief
from logreg_app.core.limits import MAX_DEGREE
from logreg_app.core.notice import Remedy
from logreg_app.core.settings import MAX_SEED, METHODS
from logreg_app.state.naming import extras, holdout_options
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import Text, msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.inputs import Choice, LogSlider, NumberField, Slider, Switch
from logreg_app.ui.view import View
from logreg_app.ui.widgets import STRETCH, Button, Words, boxed, column, label, row, worded, words_of

_STARTS = [("zeros", msg("zeros")), ("random", msg("random"))]


def _whole(value: float) -> float:
    """Settings refuses, by name, a number that had to be whole and is not."""
    return int(value) if value.is_integer() else value


class TrainingSettings(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.heading = label(msg("Training"), "title")
        edit = controller.edit
        self._sized: list[QWidget] = []
        self.eta = self._field("eta", msg("Learning rate η"), lambda value: edit(eta=value))
        self.eta_slider = LogSlider(msg("Learning rate η"), -4, 1)
        self.eta_slider.picked.connect(lambda value: edit(eta=value))
        self.automatic = Switch(msg("auto"), msg("Recompute a safe η at every change"))
        self.automatic.clicked.connect(lambda on: edit(eta=None if on else controller.workspace.fit.eta))
        self._safe = label(role="small", wrap=True)
        self.standardize = Switch(
            msg("Standardise features"), msg("Train on (x − mean) / std, so one η suits every θⱼ")
        )
        self.standardize.clicked.connect(lambda on: edit(standardize=on))
        self.start = self._choice("start", msg("Start from"), _STARTS, self._choose_start)

        self.method = Choice(msg("Method"), list(METHODS.items()))
        self.method.setObjectName("method")
        self.method.chosen.connect(lambda value: edit(method=value))
        self.batch = self._field("batchSize", msg("Batch size"), lambda value: edit(batch_size=_whole(value)))
        degrees = [(degree, str(degree)) for degree in range(1, MAX_DEGREE + 1)]
        self.degree = self._choice("degree", msg("Degree"), degrees, self._choose_degree)
        self.l2 = self._field("l2", msg("L2 penalty λ"), lambda value: edit(l2=value))
        self.l2_slider = LogSlider(msg("L2 penalty λ"), -3, 3)
        self.l2_slider.picked.connect(lambda value: edit(l2=value if value > 1e-3 else 0.0))
        self.holdout = self._choice("holdout", msg("Hold out"), [], lambda value: edit(holdout=value))
        self.seed = self._field("seed", msg("Seed"), lambda value: edit(seed=_whole(value)))
        for slider in (self.eta_slider, self.l2_slider):
            self._make_one_gesture(slider)

        self._batch_row = boxed(self._named(self.batch, msg("How many samples each stochastic step sums over")))
        self._parts: dict[str, QWidget] = {}
        self._was_unfolded: bool | None = None  # None unless only some parts are shown
        part, named = self._part, self._named
        self.more = boxed(
            column(
                part("method", self.method, self._batch_row),
                part(
                    "degree",
                    named(self.degree, msg("Adds products and powers of the features, so the boundary can curve")),
                ),
                part(
                    "l2",
                    named(self.l2, msg("Subtracts (λ/2) Σ θⱼ² from log L, which keeps θ small. 0 is off")),
                    self.l2_slider,
                ),
                part("holdout", named(self.holdout, msg("Keeps a share of each class out of training, to test on"))),
                part("seed", named(self.seed, msg("Fixes the random start, the shuffles and the hold-out"))),
                spacing=2,
            )
        )
        self.toggle = Button(msg("More settings"), self._toggle, "link", "right")
        self.toggle.setObjectName("moreSettings")
        self.active = label(role="accent", wrap=True)
        self.setLayout(
            column(
                self.heading,
                part(
                    "eta",
                    named(self.eta, msg("How far each step goes along the gradient")),
                    row((self.eta_slider, 1), self.automatic),
                    self._safe,
                ),
                part("standardize", self.standardize),
                part("start", named(self.start, msg("θ at iteration 0. You can also type it above"))),
                part("toggle", row(self.toggle, STRETCH)),
                self.active,
                self.more,
                spacing=2,
            )
        )
        self.more.hide()
        self.restyle()

    def _part(self, name: str, *items: QWidget | QHBoxLayout) -> QWidget:
        self._parts[name] = boxed(column(*items, spacing=4))
        return self._parts[name]

    def show_only(self, parts: Collection[str] | None) -> None:
        """Those parts, unfolded. None brings back all of them, folded as they were."""
        for name, part in self._parts.items():
            part.setVisible(parts is None or name in parts)
        if parts is not None:
            self._was_unfolded = not self.more.isHidden() if self._was_unfolded is None else self._was_unfolded
            self.show_more(True)
        elif self._was_unfolded is not None:
            self.show_more(self._was_unfolded)
            self._was_unfolded = None

    def _field(self, name: str, words: Text, entered: Callable[[float], object]) -> NumberField:
        field = NumberField(words)
        field.setObjectName(name)
        field.entered.connect(entered)
        field.refused.connect(self.controller.refuse)
        return field

    def _choice(
        self, name: str, words: Text, options: Sequence[tuple[Any, Words]], chosen: Callable[[Any], object]
    ) -> Choice:
        choice = Choice(words, options)
        choice.setObjectName(name)
        choice.chosen.connect(chosen)
        return choice

    def _named(self, control: QWidget, tip: Text) -> QHBoxLayout:
        self._sized.append(control)
        return row(worded(label(words_of(control, "accessibleName")), toolTip=tip), STRETCH, control, spacing=2)

    def _make_one_gesture(self, slider: Slider) -> None:
        slider.grabbed.connect(self.controller.begin_gesture)
        slider.dropped.connect(self.controller.end_gesture)

    def restyle(self) -> None:
        for control in self._sized:
            control.setFixedWidth(theme.px(92))

    def _toggle(self) -> None:
        self.show_more(self.more.isHidden())

    def show_more(self, shown: bool) -> None:
        self.more.setVisible(shown)
        self.toggle.set_picture("down" if shown else "right")
        self.redraw()

    def _choose_start(self, start: object) -> None:
        settings = self.controller.workspace.settings
        if start == "random" == settings.start:  # choosing it again draws again
            self.controller.edit(start=start, seed=(settings.seed + 1) % (MAX_SEED + 1))
        elif start != "typed":
            self.controller.edit(start=start)

    def _choose_degree(self, degree: int) -> None:
        if self.controller.edit(degree=degree) and degree > 2 and self.controller.workspace.settings.method != "newton":
            self.controller.say(
                msg("Above degree 2 the hill is a long ridge, and gradient ascent crawls along it."),
                Remedy(msg("Use Newton’s method"), {"method": "newton"}),
                "notice",
            )

    def draw(self, snapshot: Snapshot) -> None:
        fit, settings = snapshot.fit, snapshot.fit.settings
        automatic = fit.problem.automatic_eta(settings)
        self.eta.show_value(fit.eta, brief(fit.eta, 12))
        middle = floor(log10(automatic))
        self.eta_slider.show_number(fit.eta, (middle - 3, middle + 3))
        self.automatic.setChecked(settings.eta is None or settings.method == "newton")
        for control in (self.eta, self.eta_slider, self.automatic):
            control.setEnabled(settings.method != "newton")
        if settings.method == "newton":
            self._safe.setText(tr("Newton finds its own step size"))
        elif settings.method == "sgd":
            self._safe.setText(tr("a smaller η is calmer, and slower"))
        elif settings.l2:
            self._safe.setText(tr("no overshoot up to η = {eta}", eta=brief(automatic)))
        else:
            self._safe.setText(tr("log L cannot fall up to η = {eta}", eta=brief(automatic)))
        self.standardize.setChecked(settings.standardize)
        typed = isinstance(settings.start, tuple)
        self.start.set_options(_STARTS + [("typed", msg("typed"))] * typed)
        self.start.show_value("typed" if typed else settings.start)

        active = extras(settings, fit.threshold)
        self.active.setText(" · ".join(phrase.replace(" ", "\N{NO-BREAK SPACE}") for phrase in active))
        self.active.setVisible(bool(active) and self.more.isHidden())
        if not self.more.isHidden():
            self.method.show_value(settings.method)
            self._batch_row.setVisible(settings.method == "sgd")
            self.batch.show_value(settings.batch_size, str(settings.batch_size))
            self.degree.show_value(settings.degree)
            self.l2.show_value(settings.l2, brief(settings.l2, 12))
            self.l2_slider.show_number(settings.l2)
            self.holdout.set_options(holdout_options(settings.holdout))
            self.holdout.show_value(settings.holdout)
            self.seed.show_value(settings.seed, str(settings.seed))
