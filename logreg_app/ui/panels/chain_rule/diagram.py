"""θⱼ → z → v → u: the values go forward, and the derivatives come back."""

from itertools import pairwise
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF

from logreg_app.core.chain_rule import Chain
from logreg_app.core.digits import brief
from logreg_app.core.wide import Wide, probability_text
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.derivation import Page
from logreg_app.ui.formula import coloured
from logreg_app.ui.layer import Layer
from logreg_app.ui.panels.chain_rule.factors import RESULT_DIGITS, Factor, derivative, factors, multiplied, rounding
from logreg_app.ui.sheet import LEFT, RIGHT, Chalk, Sheet, number, tex, words

_HEIGHT = 224
_NODE_WIDTH, _NODE_HEIGHT = 102, 48


class DiagramPage(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._chain: Chain | None = None
        self._shapes = Layer()
        self.sheet = Sheet(msg("The chain"), 500, _HEIGHT, self._compose)
        self.lay_out((self.sheet, 1))

    def refresh(self) -> None:
        self._chain = self.chain()
        self.sheet.update()

    def explanation(self) -> list[str]:
        chain = self._chain
        assert chain
        theta, x, others = (f"({brief(n, 5)})" if n < 0 else brief(n, 5) for n in (chain.theta, chain.x, chain.others))
        facts = tr(
            "Here y = {y}, and z = {theta} × {x} + {others} from the other terms.",
            y=chain.y,
            theta=theta,
            x=x,
            others=others,
        )
        usual = tr("Values go forward to u, its term of log L. Derivatives come back, and multiply.")
        return [self.stand_in(), facts, rounding(chain) or usual]

    def _compose(self, chalk: Chalk) -> None:
        pitch = (chalk.width - _NODE_WIDTH) / 3
        centres = [round(_NODE_WIDTH / 2 + k * pitch) for k in range(4)]
        three = factors(self._chain, self.snapshot.term)
        inks = [factor.colour for factor in reversed(three)]
        area = QRectF(0, 0, chalk.width, _HEIGHT)
        self._shapes.paint(chalk.painter, area, lambda own: _draw_shapes(Chalk(own, chalk.width), centres, inks))
        self._forward(chalk, centres)
        for k, factor in enumerate(reversed(three)):
            middle = (centres[k] + centres[k + 1]) / 2
            formula = tex(f"{factor.name} = {factor.formula}", factor.colour)
            chalk.write([formula], middle + 8 * (k - 1), 90, 13, tip=factor.meaning)
            value = number(factor.value, factor.colour, bold=True)
            chalk.write(value, middle + 8 * (k - 1), 120, room=pitch - 8, tip=factor.value)
        self._products(chalk, three)

    def _forward(self, chalk: Chalk, centres: list[int]) -> None:
        chain = self._chain
        values = (Wide.of(chain.theta), Wide.of(chain.z), chain.v, chain.u) if chain else (None,) * 4
        nodes = (
            (rf"\theta_{{{self.snapshot.term}}}", msg("The parameter that we nudge.")),
            (r"z = \boldsymbol{\theta}^{\mathsf{T}}\boldsymbol{x}", msg("The sample’s score: θ₀x₀ + θ₁x₁ + …")),
            (r"v = f_\theta(\boldsymbol{x})", msg("Its predicted probability of class 1: 1 / (1 + exp(−z)).")),
            (
                "u" if chain is None else r"u = \log v" if chain.y else r"u = \log(1-v)",
                msg("Its term of log L: y log v + (1 − y) log(1 − v)."),
            ),
        )
        for k, (centre, (name, meaning), value) in enumerate(zip(centres, nodes, values, strict=True)):
            chalk.write([tex(name)], centre, 14, 13, tip=meaning)
            text = probability_text(chain.v, chain.rest) if chain and k == 2 else value
            chalk.write(number(text, bold=True), centre, 35, room=_NODE_WIDTH - 6, tip=value)

    def _products(self, chalk: Chalk, three: tuple[Factor, Factor, Factor]) -> None:
        chain, j, colours = self._chain, self.snapshot.term, theme.current()
        _, slope, term = three
        theta, equals = rf"\theta_{{{j}}}", words("  =  ")
        two = coloured(slope.formula, slope.colour) + r"\," + coloured(term.formula, term.colour)
        names = r"\,".join(coloured(each.name, each.colour) for each in three)
        lines = (
            (f"{derivative('v', theta)} = {two}", multiplied(three)[2:], chain.dv_dtheta if chain else None),
            (f"{derivative('u', theta)} = {names}", multiplied(three), chain.du_dtheta if chain else None),
        )
        for last, (formula, operands, result) in enumerate(lines):
            middle = 159 + 43 * last
            chalk.write([tex(formula)], chalk.width * 0.3, middle, 13, RIGHT)
            if chain:
                answer = number(result, colours.accent if last else None, True, RESULT_DIGITS)
                room = chalk.width * 0.7 - 6
                chalk.write([equals, operands, equals, answer], chalk.width * 0.3, middle, 14, LEFT, room, result)


def _draw_shapes(chalk: Chalk, centres: list[int], inks: list[str]) -> None:
    """The boxes, an arrow forward and an arc back between each two, and the band of the answer."""
    colours = theme.current()
    for centre in centres:
        chalk.box(QRectF(centre - _NODE_WIDTH / 2, 0, _NODE_WIDTH, _NODE_HEIGHT), colours.page, colours.border)
    turns = [pi * (0.12 + 0.76 * step / 16) for step in range(17)]
    for (left, right), ink in zip(pairwise(centres), inks, strict=True):
        ends = left + _NODE_WIDTH / 2 + 4, right - _NODE_WIDTH / 2 - 4
        chalk.arrow([QPointF(end, _NODE_HEIGHT / 2) for end in ends], colours.muted)
        middle, reach = (left + right) / 2, (right - left) / 2 - 14
        chalk.arrow([QPointF(middle + reach * cos(turn), _NODE_HEIGHT - 4 + 22 * sin(turn)) for turn in turns], ink)
    chalk.rule(0, chalk.width, 137)
    chalk.box(QRectF(0, 181, chalk.width, 43), theme.blend(colours.accent, 0.08))
