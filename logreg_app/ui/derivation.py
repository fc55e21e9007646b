"""What the Chain rule and Why log tabs share: their kind of page, the pickers of i and j, and a bar for each sample."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QWidget

from logreg_app.core.arrays import Floats
from logreg_app.core.chain_rule import Chain
from logreg_app.core.digits import subscript
from logreg_app.core.wide import significant
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import language, msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.inputs import Choice, NumberField
from logreg_app.ui.sheet import Chalk, words
from logreg_app.ui.view import View
from logreg_app.ui.widgets import Button, column, label, row, set_role, worded

_ROOMY = 800  # pixels of width
_MOST_BARS = 40


class Page(View):
    """A picture, and a sentence or two beneath it."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.snapshot = controller.snapshot
        self._sentences: list[str] = []
        self.note = label(role="small", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def lay_out(self, *body: Any) -> None:
        self.setLayout(column(*body, self.note, spacing=2))
        Page.restyle(self)

    def restyle(self) -> None:
        # Always two lines' room, so that the picture stays still when the words change.
        self.note.setMinimumHeight(2 * QFontMetrics(theme.font(12)).lineSpacing() + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        set_role(self.note, "" if self.width() > theme.px(_ROOMY) else "small")
        self._set_note()

    def draw(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.refresh()
        sentences = self.explanation() if snapshot.fit.problem.n else [tr("Add a sample to see this with numbers.")]
        if (said := list(filter(None, sentences))) != self._sentences:
            self._sentences = said
            self._set_note()

    def _set_note(self) -> None:
        """Two lines break between sentences, where they can."""
        join, said = ("" if language() == "zh" else " ").join, self._sentences
        ways = [[join(said)], *([join(said[:k]), join(said[k:])] for k in range(1, len(said)))]
        measure = self.note.fontMetrics().horizontalAdvance
        self.note.setText("\n".join(next((way for way in ways if max(map(measure, way)) < self.width()), ways[0])))

    def refresh(self) -> None:
        """Brings the picture to `snapshot`, which may have no samples."""
        raise NotImplementedError

    def explanation(self) -> list[str]:
        """Asked only when there is a sample."""
        raise NotImplementedError

    def chain(self) -> Chain | None:
        fit, sample = self.snapshot.fit, self.snapshot.worked_sample
        return None if sample is None else Chain.of(fit.problem, fit.trained_theta, sample, self.snapshot.term)

    def stand_in(self) -> str:
        """Why the sample worked through is not the one selected."""
        held_out, selected = self.snapshot.fit.problem.held_out, self.snapshot.selected_row
        if held_out is None or selected is None or not held_out[selected]:
            return ""
        return tr(
            "Sample {i:,} is held out, so this is sample {other:,}.", i=selected + 1, other=shown_i(self.snapshot)
        )

    def scope(self) -> str:
        """Where training climbs something other than this log L."""
        fit = self.snapshot.fit
        if fit.problem.l2 and fit.settings.method == "sgd":
            return tr("This is log L over all training samples, not one batch, and without the penalty.")
        if fit.problem.l2:
            return tr("This is log L without the penalty.")
        if fit.settings.method == "sgd":
            return tr("This is log L over all training samples, not one batch.")
        return "" if fit.problem.held_out is None else tr("Held-out samples take no part.")

    def draw_bars(self, chalk: Chalk, area: QRectF, values_of: Callable[[slice], Floats], signed: bool) -> None:
        """A bar for each sample near the worked one; a click selects it. Unsigned bars are shares of 1."""
        problem, worked, colours = self.snapshot.fit.problem, self.snapshot.worked_sample, theme.current()
        if worked is None:
            return
        count = min(problem.n, _MOST_BARS)
        first = min(worked // count * count, problem.n - count)
        values = values_of(slice(first, first + count))
        low, high = (min(float(values.min()), 0.0), max(float(values.max()), 0.0)) if signed else (0.0, 1.0)
        low, high = (low, high) if high > low else (-1.0, 1.0)
        pitch, height = min((area.width() - 36) / count, 26), area.height() - 14
        left, zero = area.center().x() - pitch * count / 2, area.top() + height * (high / (high - low))
        columns = (
            each[first : first + count] for each in (problem.training_rows, problem.training.y, problem.training.ids)
        )
        for k, (value, place, y, sample_id) in enumerate(
            zip(*(each.tolist() for each in (values, *columns)), strict=True)
        ):
            sample, i, colour = first + k, place + 1, colours.classes[y]
            slot = QRectF(left + k * pitch, area.top(), pitch, height)
            if sample == worked:
                chalk.box(slot.adjusted(-1, -3, 1, 3), colours.highlight, radius=3)
                chalk.write([words(f"i = {i:,}", colours.muted)], slot.center().x(), area.bottom() - 4, 11)
            elif not signed:
                chalk.painter.fillRect(slot.adjusted(2, 0, -2, 0), QColor(colours.grid))
            bar = QRectF(slot.left() + 2, zero, pitch - 4, -height * (value / (high - low))).normalized()
            chalk.painter.fillRect(bar, QColor(colour) if sample == worked else theme.blend(colour, 0.55))
            chalk.tips.append((slot, partial(_bar_tip, i, value)))
            chalk.targets.append((slot, partial(self.controller.look_at, sample=sample_id)))
        chalk.rule(left, left + pitch * count, round(zero), colours.faint)
        for more, across in ((first > 0, left - 10), (first + count < problem.n, left + pitch * count + 10)):
            if more:
                chalk.write([words("…", colours.muted)], across, area.top() + height / 2 - 4)


def _bar_tip(i: int, value: float) -> str:
    return f"i = {i:,}:  {significant(value)}"


def shown_i(snapshot: Snapshot) -> int:
    """The worked sample's number, as students see it."""
    return int(snapshot.fit.problem.training_rows[snapshot.worked_sample]) + 1


def compact(control: QWidget, width: int | None = None) -> None:
    """As low as the switch between pages."""
    control.setFixedHeight(theme.px(25))
    if width:
        control.setFixedWidth(theme.px(width))
    control.setStyleSheet(f"font-size: {theme.px(13)}px; padding-top: 0; padding-bottom: 0;")


class SamplePicker(View):
    """‹ i ›, over the training samples."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.field = NumberField(msg("Sample number i"))
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.entered.connect(self._type)
        self.field.refused.connect(controller.refuse)
        self.earlier = Button(clicked=partial(self._move, -1), role="link", picture="left", tip=msg("Previous sample"))
        self.later = Button(clicked=partial(self._move, +1), role="link", picture="right", tip=msg("Next sample"))
        symbol = worded(label("i =", "muted"), toolTip=msg("The sample to work through. You can also click one."))
        self.setLayout(row(symbol, 3, self.field, self.earlier, self.later, spacing=0))
        self._width = 0

    def restyle(self) -> None:
        self._width = 0

    def draw(self, snapshot: Snapshot) -> None:
        worked = snapshot.worked_sample
        if (width := 18 + 8 * max(2, len(str(len(snapshot.fit.dataset))))) != self._width:
            self._width = width
            compact(self.field, width)
        i = 0 if worked is None else shown_i(snapshot)
        self.field.show_value(i, str(i or ""))
        self.field.setEnabled(worked is not None)
        self.earlier.setEnabled(snapshot.fit.problem.n > 1)
        self.later.setEnabled(snapshot.fit.problem.n > 1)

    def _move(self, by: int) -> None:
        snapshot = self.controller.flush()
        if snapshot.worked_sample is not None:
            ids = snapshot.fit.problem.training.ids
            self.controller.look_at(sample=int(ids[(snapshot.worked_sample + by) % len(ids)]))

    def _type(self, i: float) -> None:
        dataset = self.controller.flush().fit.dataset
        if i == np.floor(i) and 1 <= i <= len(dataset):
            self.controller.look_at(sample=int(dataset.ids[int(i) - 1]))
        else:
            self.controller.refuse(msg("The samples are numbered from 1 to {n:,}.", n=len(dataset)))


class TermPicker(View):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.choice = Choice(msg("Parameter θⱼ"))
        self.choice.chosen.connect(self._pick)
        self._described: object = None
        self.setLayout(row(self.choice))
        self.restyle()

    def restyle(self) -> None:
        self._described = None
        compact(self.choice, 62)

    def draw(self, snapshot: Snapshot) -> None:
        if (described := (snapshot.fit.problem.basis, snapshot.term)) != self._described:
            self._described = described
            names = [tr("intercept"), *snapshot.fit.terms[1:]]
            self.choice.set_options([(j, subscript("θ", j)) for j in range(len(names))])
            self.choice.show_value(snapshot.term)
            worded(self.choice, toolTip=msg("The parameter to follow: {name}", name=names[snapshot.term]))

    def _pick(self, term: int) -> None:
        self.controller.look_at(term=term)
