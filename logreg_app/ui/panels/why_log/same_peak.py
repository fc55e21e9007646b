"""Reason 3: log is increasing, so a step moves L and log L the same way, and they peak together."""

from functools import partial
from math import ceil, exp, floor, isclose, isfinite

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from logreg_app.core.digits import brief, subscript, superscript
from logreg_app.core.peak import Profile, profile
from logreg_app.core.wide import Wide, significant
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.derivation import Page
from logreg_app.ui.plot import Frame, Plot, draw_curve, draw_dot, polygon, round_range, round_step
from logreg_app.ui.sheet import LEFT, Chalk, Phrase, Sheet, number, words
from logreg_app.ui.widgets import column, label, row

_BUMP = 0.55  # of the plot's height, for the peak of L
_LEAST_PLAIN_POWER = -2


class LogPlot(Plot):
    """The graph of log, across in units of a power of ten, since L itself would vanish against the axis."""

    def __init__(self) -> None:
        super().__init__(msg("The graph of log"))
        self.marks: list[float] = []  # log L now, and after the step
        self._top, self._mantissa = 0.0, 1.0

    def show_marks(self, marks: list[float]) -> None:
        self.marks, self._top = marks, max(marks, default=0.0)
        mantissa, power = Wide.exp(self._top).scientific
        if power >= _LEAST_PLAIN_POWER:
            mantissa, power = exp(self._top), 0
        self._mantissa = mantissa or 1.0
        unit = f"10^({brief(power, 4)})" if mantissa is None else "10" + superscript(power)
        self.set_titles(f"L / {unit}" if power else "L")
        low = min(marks, default=0.0)
        span = max(self._top - low, 2.0, 1e-6 * abs(low))
        reach = round_range(0, 1.3 * self._mantissa, 4)[1]
        self.set_range((-0.05 * reach, reach), round_range(self._top - 1.2 * span, self._top + 0.3 * span))
        self.fit_y_axis()
        self.repaint_data()

    def paint_data(self, painter: QPainter, frame: Frame) -> None:
        colours = theme.current()
        rises = np.append(min(frame.y[0] - self._top, -8.0), np.linspace(-7, 1, 65))
        draw_curve(painter, frame, self._mantissa * np.exp(rises), self._top + rises, theme.pen(colours.muted, 1.8))
        _name(painter, frame.rect.topLeft() + QPointF(theme.px(6), theme.px(12)), "log L", colours.muted)
        for mark, colour, radius in zip(self.marks, (colours.accent, colours.rate), (6, 4), strict=False):
            place = frame.point(self._mantissa * np.exp(mark - self._top), mark)
            painter.setPen(theme.pen(colour, 1, Qt.PenStyle.DotLine))
            painter.drawLine(QLineF(QPointF(frame.left, place.y()), place))
            painter.drawLine(QLineF(QPointF(place.x(), frame.rect.bottom()), place))
            draw_dot(painter, place, colour, radius)


class ProfilePlot(Plot):
    def __init__(self) -> None:
        super().__init__(msg("L and log L along one parameter"))
        self.profile: Profile | None = None

    def show_profile(self, found: Profile | None, j: int) -> None:
        self.profile = found
        self.set_titles(subscript("θ", j))
        if found:
            low, high = float(found.heights.min()), float(found.heights.max())
            span = max(high - low, 1.0, 1e-6 * abs(low))
            # Round ends just inside the curve keep the axis still while θ creeps.
            step = round_step(float(found.thetas[-1] - found.thetas[0]) / 48)
            across = ceil(found.thetas[0] / step) * step, floor(found.thetas[-1] / step) * step
            self.set_range(across, round_range(high - 1.03 * span, high + 0.06 * span, 16))
            self.fit_y_axis()
        self.repaint_data()

    def paint_data(self, painter: QPainter, frame: Frame) -> None:
        found, colours = self.profile, theme.current()
        if found is None:
            return
        top, (low, high) = float(found.heights.max()), frame.y
        bump = low + _BUMP * (high - low) * np.exp(found.heights - top)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.blend(colours.held_out, 0.15))
        outline = np.concatenate([[frame.x[0]], found.thetas, [frame.x[1]]]), np.concatenate([[low], bump, [low]])
        painter.drawPolygon(polygon(*frame.to_pixels(*outline)))
        draw_curve(painter, frame, found.thetas, bump, theme.pen(colours.held_out, 1.8))
        draw_curve(painter, frame, found.thetas, found.heights, theme.pen(colours.accent, 2))
        if found.peak is not None:
            painter.setPen(theme.pen(colours.ink, 1, Qt.PenStyle.DashLine))
            painter.drawLine(frame.point(found.peak, low), frame.point(found.peak, high))
        draw_dot(painter, frame.point(found.now, np.interp(found.now, found.thetas, bump)), colours.held_out, 4)
        draw_dot(painter, frame.point(found.now, found.height), colours.accent)


def _name(painter: QPainter, where: QPointF, text: str, colour: str) -> None:
    painter.setFont(theme.font(12))
    painter.setPen(QColor(colour))
    painter.drawText(where, text)


class SamePeakPage(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.graph, self.plot = LogPlot(), ProfilePlot()
        self.step_sheet = Sheet(msg("L before and after the step"), 256, 36, self._compose_step)
        self.peak_sheet = Sheet(msg("Where L and log L peak"), 236, 36, self._compose_peak)
        left = column((self.graph, 9), (self.step_sheet, 2), spacing=0)
        right = column((self.plot, 9), (self.peak_sheet, 2), spacing=0)
        self.lay_out(
            label(msg("Reason 3: log is increasing, so L and log L peak at the same θ"), "strong"),
            (row((left, 13), (right, 12), spacing=4), 1),
        )

    def refresh(self) -> None:
        fit, j = self.snapshot.fit, self.snapshot.term
        problem, theta = fit.problem, fit.trained_theta
        found = after = None
        if problem.n:
            work = partial(profile, problem, theta, j)
            found = self.computed("profile", (problem, theta.tobytes(), j), 250 * problem.n, work)
        if problem.trainable:
            after = self.computed("after", fit, problem.n * problem.basis.size, lambda: fit.next_point.log_likelihood)
        marks = [fit.log_likelihood] * (problem.n > 0) + ([after] if after is not None and isfinite(after) else [])
        self.graph.show_marks(marks)
        self.plot.show_profile(found, j)
        self.step_sheet.update()
        self.peak_sheet.update()

    def explanation(self) -> list[str]:
        marks = self.graph.marks
        if len(marks) < 2:
            step = tr("Whatever raises L raises log L.")
        elif isclose(*marks, rel_tol=1e-12):
            step = tr("The next step hardly changes L or log L.")
        elif marks[0] < marks[1]:
            step = tr("The next step raises L, and so it raises log L.")
        else:
            step = tr("The next step lowers L, and so it lowers log L.")
        if self.plot.profile is None:
            return [step, str(self.waiting_text)]
        moved = tr("On the right only {theta} moves; the dots show where it is now.", theta=self._symbol)
        return [step, self.scope() or moved]

    @property
    def _symbol(self) -> str:
        return subscript("θ", self.snapshot.term)

    def _compose_step(self, chalk: Chalk) -> None:
        colours = theme.current()
        names = (tr("before"), tr("after")) if len(self.graph.marks) > 1 else (tr("now"),)
        rows = zip(self.graph.marks, names, (colours.accent, colours.rate), strict=False)
        left = (chalk.width - 256) / 2
        for k, (mark, name, colour) in enumerate(rows):
            middle, likelihood = 9 + 18 * k, Wide.exp(mark)
            draw_dot(chalk.painter, QPointF(left + 5, middle), colour, 4)
            chalk.write([words(name, colour)], left + 13, middle, 12, LEFT)
            chalk.write([words("L = "), number(likelihood, digits=4)], left + 56, middle, 12, LEFT, 102, likelihood)
            chalk.write([words("log L = "), number(Wide.of(mark))], left + 162, middle, 12, LEFT, 94, Wide.of(mark))

    def _compose_peak(self, chalk: Chalk) -> None:
        found, colours, centre = self.plot.profile, theme.current(), chalk.width / 2
        if found is None:
            return
        keys = [words("— log L     ", colours.accent, True), words("— L ", colours.held_out, True)]
        chalk.write([keys, words(tr("(on its own scale)"), colours.muted)], centre, 9, 12)
        if found.peak is not None:
            peak: Phrase = [
                words(tr("both peak at {theta} = ", theta=self._symbol)),
                number(significant(found.peak), bold=True),
            ]
            chalk.write(peak, centre, 27, 12, tip=Wide.of(found.peak))
        elif found.trend:
            limit = "+∞" if found.trend > 0 else "−∞"
            text = tr("no peak: both rise as {theta} → {limit}", theta=self._symbol, limit=limit)
            chalk.write([words(text)], centre, 27, 12)
        else:
            chalk.write([words(tr("no peak: {theta} changes neither", theta=self._symbol))], centre, 27, 12)
