"""Reason 1: the running product against the running sum, in float64 and float32."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from logreg_app.core.digits import brief, exact
from logreg_app.core.why_log import Running, Underflow
from logreg_app.core.wide import significant
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.derivation import Page
from logreg_app.ui.panels.why_log.controls import RepeatControl
from logreg_app.ui.plot import Frame, Plot, draw_curve, draw_dot, round_range
from logreg_app.ui.sheet import LEFT, RIGHT, Chalk, Sheet, number, words
from logreg_app.ui.widgets import column, label, row

_LEAST_DEPTH = -50.0  # powers of ten: float32's floor is always in view
_DRIFT = 1e-4  # a relative error of the sum that is worth a remark


def _precisions(result: Underflow) -> tuple[tuple[Running, str], ...]:
    return (result.float64, theme.current().rate), (result.float32, theme.current().held_out)


class UnderflowPlot(Plot):
    def __init__(self) -> None:
        super().__init__(msg("The running product, as a power of ten"))
        self.result: Underflow | None = None
        self.x_axis.whole = True
        self.set_titles("", msg("L, power of ten"))
        self.set_range((0, 1), (_LEAST_DEPTH, 2))

    def show_result(self, result: Underflow | None) -> None:
        self.result = result
        if result:
            low = round_range(min(1.08 * float(result.powers[-1]), _LEAST_DEPTH), 0)[0]
            self.set_range((0, 1.08 * result.n), (low, -0.04 * low))
            self.fit_y_axis()
        self.repaint_data()

    def paint_data(self, painter: QPainter, frame: Frame) -> None:
        result, colours = self.result, theme.current()
        if result is None:
            return
        truth = theme.pen(theme.blend(colours.accent, 0.35), 7)
        truth.setCapStyle(Qt.PenCapStyle.RoundCap)
        draw_curve(painter, frame, result.counts.astype(float), result.powers, truth)
        draw_dot(painter, frame.point(result.n, result.powers[-1]), colours.accent)
        painter.setFont(theme.font(11))
        labelled = zero_at = np.inf
        for running, colour in _precisions(result):
            level = frame.point(0, running.floor).y()
            if level < frame.rect.bottom():
                painter.setPen(theme.pen(theme.blend(colour, 0.6), 1, Qt.PenStyle.DashLine))
                painter.drawLine(QPointF(frame.left, level), QPointF(frame.rect.right(), level))
                if labelled - level > theme.px(14):
                    self._name_floor(painter, frame, running, colour, level)
                    labelled = level
            draw_curve(painter, frame, running.counts.astype(float), running.powers, theme.pen(colour, 1.8))
            end = frame.point(running.counts[-1], running.powers[-1])
            if running.fate == "zero":  # 0 is below every power of ten
                end, top = QPointF(frame.point(running.since, 0).x(), frame.rect.bottom() - 5), end
                painter.drawLine(top, end)
                if zero_at - end.x() > theme.px(18):
                    painter.drawText(end + QPointF(6, -2), "0")
                zero_at = end.x()
            draw_dot(painter, end, colour, 3.5)

    def _name_floor(self, painter: QPainter, frame: Frame, running: Running, colour: str, level: float) -> None:
        text = tr("{kind}’s floor", kind=running.name)
        down = level - theme.px(5) if level - frame.top > theme.px(14) else level + theme.px(12)
        painter.setPen(QColor(colour))
        # At whichever end the falling curve leaves free.
        right = frame.rect.right() - painter.fontMetrics().horizontalAdvance(text) - 2
        early = running.fate != "right" and running.since < 0.55 * frame.x[1]
        left = frame.left + 4
        if self.result and (narrow := self.result.float32) is not running and narrow.fate == "zero":
            left = frame.point(narrow.since, 0).x() + 6  # past its drop to 0
        painter.drawText(QPointF(right if early else left, down), text)


class UnderflowPage(Page):
    def __init__(self, controller: Controller, repeat: RepeatControl) -> None:
        super().__init__(controller)
        self._repeat = repeat
        self.plot = UnderflowPlot()
        self.sheet = Sheet(msg("The product and the sum"), 246, 168, self._compose)
        self.lay_out(
            label(msg("Reason 1: a product shrinks until the computer loses it"), "strong"),
            (row((column(repeat, (self.plot, 1), spacing=0), 1), (self.sheet, 1), spacing=4), 1),
        )
        repeat.show()

    def refresh(self) -> None:
        fit, n = self.snapshot.fit, self._repeat.n
        problem, theta = fit.problem, fit.trained_theta
        work = partial(Underflow.of, problem, theta, n)
        self.plot.show_result(
            self.computed("running", (problem, theta.tobytes(), n), 6 * n, work) if problem.n else None
        )
        self.sheet.update()

    def explanation(self) -> list[str]:
        result, have = self.plot.result, self.snapshot.fit.problem.n
        if result is None:
            return [str(self.waiting_text)]
        source = ""
        if result.n > have:
            source = tr("The samples repeat to make n = {n:,}; you have {have:,}.", n=result.n, have=have)
        elif result.n < have:
            source = tr("These are the first {n:,} of your {have:,} samples.", n=result.n, have=have)
        if result.float64.fate in ("zero", "stuck"):
            return [source, tr("The true L keeps falling, and only the sum of logs can follow it.")]
        if result.float32.fate in ("zero", "stuck"):
            return [source, tr("float32 has lost the product. Raise n, and float64 will too.")]
        return [source, tr("Raise n, and watch the product fall to the smallest number that a float can hold.")]

    def _compose(self, chalk: Chalk) -> None:
        result, colours = self.plot.result, theme.current()
        products, sums = chalk.width * 0.64, chalk.width - 6
        rooms = products - 54, sums - products - 8
        chalk.write([words(tr("product L"), colours.muted)], products, 9, 12, RIGHT)
        chalk.write([words(tr("sum log L"), colours.muted)], sums, 9, 12, RIGHT)
        chalk.box(QRectF(0, 22, chalk.width, 38), theme.blend(colours.accent, 0.08))
        for k, (name, colour) in enumerate(
            ((tr("true"), colours.accent), ("float64", colours.rate), ("float32", colours.held_out))
        ):
            chalk.write([words(name, colour, True)], 6, (41, 80, 132)[k], 12, LEFT)
        chalk.rule(0, chalk.width, 113, colours.grid)
        if result is None:
            return
        chalk.write(
            number(result.likelihood, colours.accent, True, 4), products, 41, 13, RIGHT, rooms[0], result.likelihood
        )
        chalk.write(
            number(result.log_likelihood, colours.accent, True, 7), sums, 41, 13, RIGHT, rooms[1], result.log_likelihood
        )
        for (running, _), middle in zip(_precisions(result), (80, 132), strict=True):
            wrong = running.fate != "right"
            product = number(significant(running.product, 4), colours.bad if wrong else None, wrong)
            chalk.write(product, products, middle, 13, RIGHT, rooms[0], exact(running.product))
            chalk.write(number(significant(running.total, 7)), sums, middle, 13, RIGHT, rooms[1], exact(running.total))
            verdict = words(_verdict(running), colours.bad if wrong else colours.muted)
            chalk.write([verdict], 6, middle + 19, 12, LEFT, chalk.width - 76)
            if (
                result.log_likelihood.held
                and _DRIFT < (off := abs(running.total / result.log_likelihood.value - 1)) < 1
            ):
                drift = words(tr("{share}% off", share=brief(100 * off, 2)), colours.muted)
                chalk.write([drift], sums, middle + 19, 11, RIGHT, 62, msg("Each addition rounds, and that adds up."))


def _verdict(running: Running) -> str:
    match running.fate:
        case "zero":
            return tr("the product is 0 from n = {n:,}", n=running.since)
        case "stuck":
            return tr("the product is stuck from n = {n:,}", n=running.since)
        case "fading":
            return tr("the product is losing its digits")
    return tr("the product still fits")
