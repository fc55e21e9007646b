"""θ at the iteration on screen, in training units, where it can be typed, and in the data's own."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from logreg_app.core.digits import MINUS, brief, exact, shown, subscript
from logreg_app.core.fit import Fit
from logreg_app.state.naming import shortened
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.inputs import NumberField
from logreg_app.ui.view import View
from logreg_app.ui.widgets import STRETCH, Line, boxed, column, label, plain_tip, row, scrolling, worded

_LONGEST_NAME = 16


class _Term(QWidget):
    def __init__(self, index: int) -> None:
        super().__init__()
        symbol = subscript("θ", index)
        self.name = Line("muted")
        self.field = NumberField(symbol)
        self.field.setObjectName(f"theta{index}")
        self.field.setProperty("role", "theta")
        tip = (
            msg("x₀ is always 1, so θ₀ shifts z for every sample.")
            if index == 0
            else msg("What one unit of this term adds to z.")
        )
        self.setLayout(row(worded(label(symbol, "symbol"), toolTip=tip), (self.name, 1), self.field, spacing=4))
        self.restyle()

    def restyle(self) -> None:
        self.field.setFixedWidth(theme.px(98))


class ThetaEditor(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._units = Line("small")
        self._terms: list[_Term] = []
        self._rows = column(spacing=4)
        self._own_title = label(msg("In the data’s own units"), "small")
        self.own = label()
        self.own.setMinimumWidth(1)
        self._area = scrolling(boxed(column(self._rows, 6, self._own_title, self.own, STRETCH, spacing=2)))
        self._area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._described: object = None
        self._short_names: list[str] = []
        self.setLayout(column(self._units, (self._area, 1), spacing=3))
        self.restyle()

    def restyle(self) -> None:
        self._area.setMinimumHeight(theme.px(56))
        self._described = None

    @property
    def fields(self) -> list[NumberField]:
        return [term.field for term in self._terms if not term.isHidden()]

    def draw(self, snapshot: Snapshot) -> None:
        fit = snapshot.fit
        if fit.problem is not self._described:
            self._described = fit.problem
            self._describe(fit)
        for term, value in zip(self._terms, fit.trained_theta.tolist(), strict=False):
            term.field.show_value(value, shown(value, 4 if abs(value) < 1e4 else 1))
        if fit.problem.standardized:
            self._show_own_units(fit)

    def _describe(self, fit: Fit) -> None:
        names, problem, features = fit.terms, fit.problem, fit.dataset.features
        # Products of long names cannot be told apart in this width, so they use the features' symbols.
        symbols = problem.basis.names([subscript("x", j + 1) for j in range(len(features))])
        self._short_names = [
            str(shortened(name, _LONGEST_NAME)) if j <= len(features) or len(name) <= _LONGEST_NAME // 2 else symbol
            for j, (name, symbol) in enumerate(zip(names, symbols, strict=True))
        ]
        for index in range(len(self._terms), len(names)):
            term = _Term(index)
            term.field.entered.connect(partial(self._type, index))
            term.field.refused.connect(self.controller.refuse)
            self._rows.addWidget(term)
            QWidget.setTabOrder(self._terms[-1].field if self._terms else self._area, term.field)
            self._terms.append(term)
        for index, term in enumerate(self._terms):
            term.setVisible(index < len(names))
            if index < len(names):
                term.name.setText(self._short_names[index] if index else tr("intercept"))
                term.name.setToolTip(plain_tip(names[index] if index else ""))
                term.field.setEnabled(not problem.idle_terms[index])
        self._units.setText(tr("in standardised units") if problem.standardized else tr("in the data’s own units"))
        scaling = zip(fit.dataset.features, problem.basis.mean.tolist(), problem.basis.std.tolist(), strict=True)
        lines = (f"({name} − {brief(mean, 10)}) / {brief(std, 10)}" for name, mean, std in scaling)
        self._units.setToolTip(plain_tip("\n".join(lines)) if problem.standardized else "")
        for widget in (self._own_title, self.own):
            widget.setVisible(problem.standardized)

    def _show_own_units(self, fit: Fit) -> None:
        if fit.theta is None:
            self.own.setText(tr("Too inexact to show."))
            self.own.setToolTip("")
            return
        values, names = fit.theta.tolist(), fit.terms
        lines = [f"z = {brief(values[0], 5)}"]
        lines += [
            f"{MINUS if value < 0 else '+'} {brief(abs(value), 5)} · {name}"
            for value, name in zip(values[1:], self._short_names[1:], strict=True)
        ]
        self.own.setText("\n".join(lines))
        self.own.setToolTip(
            plain_tip("\n".join(f"{name}:  {exact(value)}" for value, name in zip(values, names, strict=True)))
        )

    def _type(self, index: int, value: float) -> None:
        theta = self.controller.workspace.fit.trained_theta.tolist()
        if index < len(theta):
            theta[index] = value
            self.controller.edit(start=tuple(theta))
