"""The sample's place on the sigmoid, and the tangent there."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from logreg_app.core.chain_rule import Chain
from logreg_app.core.likelihood import sigmoid
from logreg_app.core.wide import Wide, probability_text
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.derivation import Page
from logreg_app.ui.icons import marker
from logreg_app.ui.panels.chain_rule.factors import derivative, rounding
from logreg_app.ui.plot import Frame, Plot, draw_curve, round_step
from logreg_app.ui.sheet import LEFT, RIGHT, Chalk, Sheet, number, tex, words
from logreg_app.ui.widgets import row

_BEND = np.linspace(-10, 10, 101)  # outside it the sigmoid is level to the eye


class SigmoidPlot(Plot):
    def __init__(self) -> None:
        super().__init__(msg("The sigmoid and its tangent"), y_axis_width=32)
        self.chain: Chain | None = None
        self.grid = True
        self.set_titles("z", "v")

    def show_chain(self, chain: Chain | None) -> None:
        self.chain = chain
        needed = 1.15 * abs(chain.z) if chain else 0.0
        reach = 6.0 if needed <= 6 else round_step(needed)
        self.set_range((-1.08 * reach, 1.08 * reach), (-0.08, 1.08))
        self.repaint_data()

    def paint_data(self, painter: QPainter, frame: Frame) -> None:
        chain, colours = self.chain, theme.current()
        z = np.concatenate([[min(frame.x[0], -11)], _BEND, [max(frame.x[1], 11)]])
        draw_curve(painter, frame, z, sigmoid(z), theme.pen(colours.muted, 1.8))
        if chain is None:
            return
        v, slope = chain.v.value, chain.dv_dz.value
        place = frame.point(chain.z, v)
        painter.setPen(theme.pen(colours.faint, 1, Qt.PenStyle.DotLine))
        painter.drawLine(QLineF(QPointF(frame.left, place.y()), place))
        painter.drawLine(QLineF(QPointF(place.x(), frame.top + frame.height), place))
        run = np.array([-0.4, 0.4]) * frame.x[1]
        draw_curve(painter, frame, chain.z + run, v + slope * run, theme.pen(colours.rate, 2.4))
        self._paint_rise(painter, place, frame.point(chain.z + 1, v + slope))
        painter.translate(place)
        painter.setPen(theme.pen(colours.card, 1.5))
        painter.setBrush(QColor(colours.classes[chain.y]))
        painter.drawPath(marker(chain.y, theme.px(6)))

    def _paint_rise(self, painter: QPainter, start: QPointF, end: QPointF) -> None:
        """The tangent's rise over one unit of z, where there is room to see it."""
        colour, corner = theme.current().rate, QPointF(end.x(), start.y())
        if start.y() - end.y() >= theme.px(8) and end.x() - start.x() >= theme.px(8):
            painter.setPen(theme.pen(colour, 1))
            painter.setBrush(theme.tint(colour, 0.18))
            painter.drawPolygon([start, corner, end])
            painter.setFont(theme.font(12))
            painter.drawText(QPointF((start.x() + end.x()) / 2 - 1, start.y() + theme.px(14)), "1")
            painter.drawText(QPointF(end.x() + 4, (start.y() + end.y()) / 2 + theme.px(5)), "v(1 − v)")


class SigmoidPage(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.plot = SigmoidPlot()
        self.sheet = Sheet(msg("The slope of the sigmoid"), 200, 224, self._compose)
        self.lay_out((row((self.plot, 3), (self.sheet, 2), spacing=2), 1))

    def refresh(self) -> None:
        self.plot.show_chain(self.chain())
        self.sheet.update()

    def explanation(self) -> list[str]:
        usual = tr("The tangent is steepest at z = 0, with slope 0.25, and levels out where the model is sure.")
        return [self.stand_in(), rounding(self.plot.chain) or usual]

    def _compose(self, chalk: Chalk) -> None:
        chain, colours = self.plot.chain, theme.current()
        left = 44 + (chalk.width - 200) / 2
        room = chalk.width - left - 4
        chalk.write([tex("v")], left, 18, 13, RIGHT)
        chalk.write([tex(r"{}= \frac{1}{1 + e^{-z}}")], left, 18, 13, LEFT)
        rows: tuple[tuple[str, Wide | None, str | None], ...] = (
            ("z", Wide.of(chain.z) if chain else None, None),
            ("v", chain.v if chain else None, probability_text(chain.v, chain.rest) if chain else None),
            ("1-v", chain.rest if chain else None, probability_text(chain.rest, chain.v) if chain else None),
        )
        for k, (name, value, text) in enumerate(rows):
            chalk.write([tex(name)], left, 52 + 21 * k, 13, RIGHT)
            chalk.write([words(" = "), number(text or value)], left, 52 + 21 * k, 13, LEFT, room, value)
        chalk.box(QRectF(0, 114, chalk.width, 110), theme.blend(colours.rate, 0.08))
        chalk.write([tex(derivative("v", "z"), colours.rate)], left, 141, 13, RIGHT)
        chalk.write([tex(r"{}= \frac{e^{-z}}{(1 + e^{-z})^2}", colours.rate)], left, 141, 13, LEFT)
        chalk.write([tex("{}= v(1-v)", colours.rate)], left, 178, 14, LEFT)
        slope = chain.dv_dz if chain else None
        chalk.write([words(" = ", colours.rate), number(slope, colours.rate, True)], left, 204, 15, LEFT, room, slope)
