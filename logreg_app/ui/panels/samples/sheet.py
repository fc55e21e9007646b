"""The cells of the Samples table, for one frame."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from logreg_app.core.arrays import Ints
from logreg_app.core.digits import brief, exact, shown, subscript
from logreg_app.core.sample_table import Kind, Quantity, SampleRows, Totals
from logreg_app.core.wide import Wide
from logreg_app.state.snapshot import Phase, Snapshot
from logreg_app.text import tr
from logreg_app.ui import theme
from logreg_app.ui.icons import marker
from logreg_app.ui.number_table import Cell, Column, Sheet

LIT: dict[Phase | None, tuple[Kind, ...]] = {
    None: (),
    Phase.PREDICT: ("z", "f"),
    Phase.RESIDUAL: ("residual",),
    Phase.SUM: ("share",),
    Phase.UPDATE: ("share",),
}


def paint_sample(painter: QPainter, label: int, held_out: bool) -> None:
    """As on the canvas, about the origin."""
    colour = theme.current().classes[label]
    painter.setPen(theme.pen(colour, 1.2) if held_out else Qt.PenStyle.NoPen)
    painter.setBrush(Qt.BrushStyle.NoBrush if held_out else QColor(colour))
    painter.drawPath(marker(label, theme.px(4) - 0.5 * held_out))


def paint_batch(painter: QPainter) -> None:
    side = theme.px(7)
    painter.setPen(theme.pen(theme.current().rate, 1.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(-side, -side, 2 * side, 2 * side), 3, 3)


def _probability(log: float) -> str:
    """From its log, so that it is a true power of ten where float64 underflows."""
    number = Wide.exp(log)
    return shown(number.value) if number.held else number.text(4)


def footer_names(penalised: bool) -> list[str]:
    return [tr("total"), tr("penalty"), tr("net")] if penalised else [tr("total")]


def footer_digits(totals: Totals, quantity: Quantity) -> list[str]:
    """The total, the penalty's share and what is left, with every digit."""
    step, j = totals.step, quantity.j
    if quantity.kind == "factor":
        return [Wide.exp(totals.log_likelihood).every_digit(), "", ""]
    if quantity.kind == "log":
        return [exact(value) for value in (totals.log_likelihood, -totals.penalty, totals.objective)]
    if quantity.kind == "share":
        return [
            exact(value) for value in (step.total[j], 0 if step.drag is None else -step.drag[j], totals.gradient[j])
        ]
    return [""] * 3


@dataclass(eq=False)
class SamplesSheet(Sheet):
    snapshot: Snapshot
    quantities: Sequence[Quantity]
    headings: Sequence[Column]
    order: Ints | None  # the dataset row at each position; None for the dataset's own order
    totals: Totals | None  # None while they are being computed
    phase: Phase | None
    sorted_by: tuple[int, bool] | None
    _in_view: tuple[range, SampleRows] | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.fit = self.snapshot.fit
        self.columns = self.headings
        self.rows = len(self.fit.dataset if self.order is None else self.order)
        self.footers = 3 if self.fit.problem.l2 else 1
        self.marked_column = self.quantities.index(Quantity("share", self.snapshot.term))

    def rows_at(self, positions: range) -> Ints:
        start, stop = positions.start, positions.stop
        return np.arange(start, stop) if self.order is None else self.order[start:stop]

    def position_of(self, row: int | None) -> int | None:
        if row is None or self.order is None:
            return row
        found = np.flatnonzero(self.order == row)
        return int(found[0]) if len(found) else None

    def _samples(self, positions: range) -> SampleRows:
        if self._in_view is None or self._in_view[0] != positions:
            self._in_view = positions, SampleRows(self.fit, self.rows_at(positions))
        return self._in_view[1]

    def selected(self, positions: range) -> list[bool]:
        chosen = self.snapshot.selected_row
        return [row == chosen for row in self.rows_at(positions).tolist()]

    def heading_ground(self, column: int) -> str:
        return theme.current().highlight if self.quantities[column].kind in LIT[self.phase] else ""

    def cells(self, column: int, positions: range) -> list[Cell]:
        samples, quantity, colours = self._samples(positions), self.quantities[column], theme.current()
        kind = quantity.kind
        values = samples.values(Quantity("log") if kind == "factor" else quantity).tolist()
        if kind in ("i", "y"):
            texts = [f"{value:,.0f}" for value in values]
        elif kind == "feature":
            texts = [brief(value, 10) for value in values]
        else:
            texts = list(map(_probability if kind == "factor" else shown, values))
        ground = "" if self.phase is Phase.UPDATE else self.heading_ground(column)
        counted, aside = Cell("", "", ground), Cell("", colours.muted)
        idle = Cell("", colours.faint if kind == "share" else "")
        return [
            Cell("–" if held and kind == "share" else text, *(aside if held else counted if used else idle)[1:])
            for text, held, used in zip(texts, samples.held_out.tolist(), samples.in_step.tolist(), strict=True)
        ]

    def footer(self, column: int) -> list[Cell]:
        quantity, totals, colours = self.quantities[column], self.totals, theme.current()
        texts = [""] * 3
        if quantity.kind == "i":
            texts = footer_names(penalised=True)
        elif totals is None:
            texts = ["…" * (quantity.kind in ("factor", "log", "share"))] * 3
        elif quantity.kind == "factor":
            texts[0] = _probability(totals.log_likelihood)
        elif quantity.kind == "log":
            texts = [shown(value) for value in (totals.log_likelihood, -totals.penalty, totals.objective)]
        elif quantity.kind == "share":
            drag = 0.0 if totals.step.drag is None else totals.step.drag[quantity.j]
            texts = [totals.step.line(quantity.j).total, shown(-drag), shown(totals.gradient[quantity.j])]
        inks = [colours.accent if column else "", colours.penalty, ""]
        lit_line = 0 if self.phase is Phase.SUM else self.footers - 1
        ground = self.heading_ground(column) if quantity.kind == "share" else ""
        return [Cell(texts[line], inks[line], ground if line == lit_line else "") for line in range(self.footers)]

    def tip(self, column: int, position: int) -> str:
        quantity, title = self.quantities[column], self.columns[column].title
        if position >= self.rows:
            return self._footer_tip(quantity, position - self.rows)
        sample = SampleRows(self.fit, self.rows_at(range(position, position + 1)))
        value, log = exact(sample.values(quantity)[0]), float(sample.values(Quantity("log"))[0])
        lines = [f"{title} = {value}"]
        if quantity.kind == "factor" and not Wide.exp(log).held:
            lines = [
                f"{title} = {Wide.exp(log).every_digit()}",
                tr("Too small for float64, so it is written from its log."),
            ]
        elif quantity.kind == "share":
            factors = (exact(sample.values(part)[0]) for part in (Quantity("residual"), Quantity("term", quantity.j)))
            lines = [f"{title} = {' * '.join(factors)} = {value}"]
        if sample.held_out[0]:
            lines = [*lines[: quantity.kind != "share"], tr("This sample is held out, so it is in no total.")]
        elif quantity.kind == "share" and not sample.in_step[0]:
            lines.append(tr("This sample is outside the batch, so this step leaves it out."))
        return "\n".join(lines)

    def _footer_tip(self, quantity: Quantity, line: int) -> str:
        digits = footer_digits(self.totals, quantity)[line] if self.totals else ""
        if not digits:
            return ""
        drag = ("" if self.fit.batch is None else "(b/n) ") + "λ" + subscript("θ", quantity.j)
        total = f"Σ (y − f){subscript('x', quantity.j)}"
        if quantity.kind != "share":
            names = ["L" if quantity.kind == "factor" else "log L", "−(λ/2) Σ θⱼ²", tr("objective")]
        elif quantity.j:
            names = [total, f"−{drag}", f"{total} − {drag}"]
        elif line == 1:
            return tr("θ₀ is not penalised.")
        else:
            names = [total] * 3
        return f"{names[line]} = {digits}"

    def paint_marks(self, painter: QPainter, positions: range, first: QPointF, spacing: int) -> None:
        samples = self._samples(positions)
        painter.translate(first)
        for label, held, used in zip(samples.y.tolist(), samples.held_out.tolist(), samples.in_step, strict=True):
            paint_sample(painter, label, held)
            if used and self.fit.batch is not None:
                paint_batch(painter)
            painter.translate(0, spacing)
