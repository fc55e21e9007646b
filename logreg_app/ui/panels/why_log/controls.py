"""The two controls that a lesson watches: how many factors to multiply, and how many lines to show."""

from math import log10

from logreg_app.core.why_log import LINES
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg
from logreg_app.ui.controller import Controller
from logreg_app.ui.derivation import compact
from logreg_app.ui.inputs import NumberField, Slider
from logreg_app.ui.view import View
from logreg_app.ui.widgets import Button, label, row, worded

_MOST_FACTORS = 1_000_000
_STOPS = 40  # of the slider, to a decade


class RepeatControl(View):
    """n follows the number of training samples until the student sets it."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._chosen: int | None = None
        name = msg("How many factors to multiply")
        self.field, self.slider = NumberField(name), Slider(name)
        self.slider.setSingleStep(_STOPS // 5)
        self.field.entered.connect(self._type)
        self.field.refused.connect(controller.refuse)
        self.slider.moved.connect(self._slide)
        controller.opened.connect(self.reset)
        self.setLayout(row(worded(label("n =", "muted"), toolTip=name), self.field, (self.slider, 1), spacing=4))
        self.restyle()

    @property
    def n(self) -> int:
        return self._chosen or max(1, self.controller.snapshot.fit.problem.n)

    @property
    def _most(self) -> int:
        return max(_MOST_FACTORS, self.controller.snapshot.fit.problem.n)

    def reset(self) -> None:
        self._choose(None)

    def restyle(self) -> None:
        compact(self.field, 74)

    def draw(self, snapshot: Snapshot) -> None:
        self.field.show_value(self.n, str(self.n))
        if self._at(self.slider.value()) != self.n or self.slider.maximum() != self._stop(self._most):
            self.slider.show_value(self._stop(self.n), self._stop(self._most))
        self.setEnabled(snapshot.fit.problem.n > 0)

    def _stop(self, n: int) -> int:
        return round(_STOPS * log10(n))

    def _at(self, stop: int) -> int:
        return min(round(float(f"{10 ** (stop / _STOPS):.1e}")), self._most)

    def _slide(self, stop: int) -> None:
        self._choose(self._at(stop))

    def _type(self, n: float) -> None:
        if n.is_integer() and 1 <= n <= self._most:
            self._choose(int(n))
        else:
            self.controller.refuse(msg("n must be a whole number from 1 to {most:,}.", most=self._most))

    def _choose(self, n: int | None) -> None:
        self._chosen = n
        self.controller.invalidate()


class LineStepper(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.revealed = 1
        self.fewer = Button(clicked=self._fewer, role="link", picture="left", tip=msg("Hide the last line"))
        self.more = Button(msg("Next line"), self._more, "primary")
        self.setLayout(row(self.fewer, self.more, spacing=2))
        self.restyle()

    def restyle(self) -> None:
        compact(self.more)

    def reveal(self, count: int) -> None:
        self.revealed = max(1, min(count, LINES))
        self.controller.invalidate()

    def draw(self, snapshot: Snapshot) -> None:
        self.fewer.setEnabled(self.revealed > 1)
        self.more.setEnabled(self.revealed < LINES)

    def _fewer(self) -> None:
        self.reveal(self.revealed - 1)

    def _more(self) -> None:
        self.reveal(self.revealed + 1)
