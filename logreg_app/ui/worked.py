"""The update rule and its lines of arithmetic, as the Update tab and the report show them."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from logreg_app.core.digits import MINUS, exact
from logreg_app.core.fit import Fit
from logreg_app.core.worked_step import WorkedLine, WorkedStep
from logreg_app.state.snapshot import Phase
from logreg_app.ui import theme
from logreg_app.ui.formula import coloured, lit, typeset
from logreg_app.ui.widgets import plain_tip

_TOTAL = 4  # the column of the sums


def rule_tex(fit: Fit, step: WorkedStep | None, descending: bool = False, phase: Phase | None = None) -> str:
    colours = theme.current()
    if fit.settings.method == "newton" and not (step and step.newton and step.newton.by_gradient):
        direction = coloured(r"\boldsymbol{d}", colours.accent)
        update = rf"\boldsymbol{{\theta}} := \boldsymbol{{\theta}} + {coloured('t', colours.rate)}\,{direction}"
        solved = rf"{direction} = -\boldsymbol{{H}}^{{-1}}\boldsymbol{{g}}"
        return lit(update, phase is Phase.UPDATE) + r", \qquad " + lit(solved, phase is Phase.SUM)
    f, y = lit(r"f_\theta(\boldsymbol{x}^{(i)})", phase is Phase.PREDICT), "y^{(i)}"
    residual = lit(rf"\bigl({f} - {y}\bigr)" if descending else rf"\bigl({y} - {f}\bigr)", phase is Phase.RESIDUAL)
    over = r"\sum_{i=1}^{n}" if fit.batch is None else r"\sum_{i \in B}"
    total = coloured(lit(rf"{over} {residual}\, x_j^{{(i)}}", phase is Phase.SUM), colours.accent)
    if fit.problem.l2:
        drag = coloured(("" if fit.batch is None else r"\tfrac{b}{n}") + r"\lambda\theta_j", colours.penalty)
        total = rf"\Bigl({total} {'+' if descending else '-'} {drag}\Bigr)"
    head = rf"\theta_j := \theta_j {'-' if descending else '+'} " + coloured(r"\eta", colours.rate)
    return lit(head, phase is Phase.UPDATE) + r"\," + total


def _negated(number: str) -> str:
    return number[1:] if number.startswith(MINUS) else MINUS + number if number.strip("0.") else number


def cells(line: WorkedLine, descending: bool) -> list[str]:
    """One line's columns. The −η form negates the sum and the sign before it, and so gives the same θ."""
    total = _negated(line.total) if descending else line.total
    drag = ""
    if line.drag is not None:
        subtracted = line.drag.startswith(MINUS) == descending
        drag = f" {MINUS if subtracted else '+'} {line.drag.removeprefix(MINUS)})"
    inner = f"({total}" + ("" if drag else ")")
    return [line.old, f" {MINUS if descending else '+'} ", line.rate, " × ", inner, drag, " = ", line.new]


def every_digit(step: WorkedStep, j: int, descending: bool) -> str:
    """Ready for a calculator or for Python."""
    sign = -1 if descending else 1
    inner = exact(sign * step.total[j]) + (
        "" if step.drag is None else f" {'+' if descending else '-'} {exact(step.drag[j])}"
    )
    change = f"{'-' if descending else '+'} {exact(step.rate)} * ({inner})"
    return f"theta_{j} := {exact(step.old[j])} {change} = {exact(step.new[j])}"


class WorkedLines(QWidget):
    """θⱼ := old + η × (sum) = new, in aligned columns that shrink to fit."""

    picked = Signal(int, bool)  # the term, and whether the click was on its sum

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self._step: WorkedStep | None = None
        self._descending = False
        self._phase: Phase | None = None
        self._term: int | None = None
        self._sum_span = (0.0, 0.0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_step(
        self, step: WorkedStep | None, descending: bool = False, phase: Phase | None = None, term: int | None = None
    ) -> None:
        if (step, descending) != (self._step, self._descending):
            count = len(self.rows)
            self.rows = [] if step is None else [cells(step.line(j), descending) for j in range(len(step.old))]
            self.setAccessibleName("; ".join(f"θ{j} := " + "".join(row) for j, row in enumerate(self.rows)))
            if len(self.rows) != count:
                self.updateGeometry()
        self._step, self._descending, self._phase, self._term = step, descending, phase, term
        self.update()

    def all_digits(self) -> str:
        step = self._step
        return "" if step is None else "\n".join(every_digit(step, j, self._descending) for j in range(len(self.rows)))

    @property
    def _line_height(self) -> int:
        return theme.px(26)

    def restyle(self) -> None:
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(440), self._line_height * len(self.rows))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.rows:
            return
        colours, height = theme.current(), self._line_height
        longest = [max(column, key=len) for column in zip(*self.rows, strict=True)]
        for size in (16, 15, 14, 13, 12, 11, 10, 9, 8):
            metrics = QFontMetricsF(theme.font(size))
            head = typeset(rf"\theta_{{{len(self.rows) - 1}}} :=").width * theme.px(size + 2) + 6
            widths = [metrics.horizontalAdvance(text) + 2 * bool(text) for text in longest]
            if head + sum(widths) <= self.width() - 8:
                break
        left = (self.width() - head - sum(widths)) / 2
        self._sum_span = (left + head + sum(widths[:_TOTAL]), left + head + sum(widths[: _TOTAL + 1]))
        inks = [
            colours.ink,
            colours.ink,
            colours.rate,
            colours.ink,
            colours.accent,
            colours.penalty,
            colours.ink,
            colours.ink,
        ]
        # Taken slowly, a number appears in the phase that computes it.
        known = len(widths) if self._phase in (None, Phase.UPDATE) else _TOTAL + 2 * (self._phase is Phase.SUM)
        lit_column = {Phase.SUM: _TOTAL, Phase.UPDATE: len(widths) - 1}.get(self._phase)  # type: ignore[arg-type]
        with QPainter(self) as painter:
            painter.setFont(theme.font(size))
            for j in range(event.rect().top() // height, min(event.rect().bottom() // height + 1, len(self.rows))):
                top = j * height
                if j == self._term:
                    painter.fillRect(QRectF(left - 6, top + 4, 2, height - 8), QColor(colours.accent))
                symbol, em = typeset(rf"\theta_{{{j}}} :="), theme.px(size + 2)
                baseline = top + (height + metrics.ascent() - metrics.descent()) / 2
                symbol.draw(painter, QPointF(left, baseline - symbol.ascent * em), em)
                at = left + head
                for index, (text, width) in enumerate(zip(self.rows[j], widths, strict=True)):
                    if index == lit_column:
                        painter.fillRect(QRectF(at - 1, top + 1, width + 4, height - 2), QColor(colours.highlight))
                    hidden = index >= known and text not in ("", " = ")
                    shown = text if not hidden else "" if index == _TOTAL + 1 else "…"
                    painter.setPen(QColor(colours.faint if hidden else inks[index]))
                    painter.drawText(QPointF(at + width - metrics.horizontalAdvance(shown), baseline), shown)
                    at += width

    def _row_at(self, down: float) -> int:
        return max(0, min(int(down // self._line_height), len(self.rows) - 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.rows:
            position = event.position()
            self.picked.emit(self._row_at(position.y()), self._sum_span[0] <= position.x() <= self._sum_span[1])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self._step:
            digits = every_digit(self._step, self._row_at(event.y()), self._descending)
            QToolTip.showText(event.globalPos(), plain_tip(digits), self)
            return True
        return super().event(event)
