"""The product of the three derivatives, cancelling line by line to (y − v) xⱼ."""

from PySide6.QtCore import QRectF

from logreg_app.core.chain_rule import Chain
from logreg_app.core.wide import Wide, probability_text
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.derivation import Page
from logreg_app.ui.formula import coloured
from logreg_app.ui.panels.chain_rule.factors import RESULT_DIGITS, derivative, factors, multiplied, rounding
from logreg_app.ui.sheet import LEFT, RIGHT, Chalk, Phrase, Sheet, number, tex, words

_ROWS = (0, 48, 100, 141, 182, 224)  # their edges
_NARROWEST = 0.85  # numbers that would have to shrink more give way to a shorter form


class CancelPage(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._chain: Chain | None = None
        self.sheet = Sheet(msg("Cancelling"), 500, _ROWS[-1], self._compose)
        self.lay_out((self.sheet, 1))

    def refresh(self) -> None:
        self._chain = self.chain()
        self.sheet.update()

    def explanation(self) -> list[str]:
        usual = tr("All that is left is the residual y − v times the term xⱼ: this sample’s share of the gradient.")
        return [self.stand_in(), rounding(self._chain) or usual]

    def _formulas(self) -> list[str]:
        colours = theme.current()
        outer, slope, term = factors(None, self.snapshot.term)
        x = coloured(term.formula, term.colour)
        v, rest = (coloured(part, slope.colour) for part in ("v", "(1-v)"))
        y, not_y = (coloured(part, outer.colour) for part in ("y", "(1-y)"))
        gone_v, gone_rest, gone_yv = (coloured(rf"\cancel{{{part}}}", colours.muted) for part in ("v", "(1-v)", "yv"))
        return [
            coloured(rf"\left({outer.formula}\right)", outer.colour) + rf"\,{v}{rest}\,{x}",
            rf"\left(\frac{{{y}\,{gone_v}\,{rest}}}{{{gone_v}}}"
            rf" - \frac{{{not_y}\,{v}\,{gone_rest}}}{{{gone_rest}}}\right){x}",
            rf"\bigl({y}{rest} - {not_y}\,{v}\bigr)\,{x}",
            rf"(y - {gone_yv} - v + {gone_yv})\,{x}",
            coloured("(y - v)", colours.accent) + rf"\,{x}",
        ]

    def _numbers(self, chalk: Chalk, chain: Chain, room: float) -> list[Phrase]:
        three = factors(chain, self.snapshot.term)
        times_x: Phrase = [words(" × "), number(Wide.of(chain.x), three[2].colour, operand=True)]
        v, rest = (
            number(probability_text(*pair), operand=True) for pair in ((chain.v, chain.rest), (chain.rest, chain.v))
        )
        yv, minus = v if chain.y else number("0"), words(" − ")
        brackets: list[Phrase] = [
            [words(f"{chain.y} × "), rest, words(f" − {1 - chain.y} × "), v],
            [words(str(chain.y)), minus, yv, minus, v, words(" + "), yv],
        ]
        short: Phrase = [number(chain.residual), times_x]
        lines: list[Phrase] = [[words("("), inside, words(")"), times_x] for inside in brackets]
        lines = [line if _NARROWEST * chalk.measure(line, 12) <= room else short for line in lines]
        result = number(chain.du_dtheta, theme.current().accent, True, RESULT_DIGITS)
        return [multiplied(three), [], *lines, [short, words(" = "), result]]

    def _compose(self, chalk: Chalk) -> None:
        chain, colours = self._chain, theme.current()
        rules = (
            tr("the three derivatives"),
            tr("multiply v(1 − v) into the bracket"),
            tr("v and 1 − v have cancelled"),
            tr("open the brackets"),
            tr("−yv and +yv have cancelled"),
        )
        left = 34 + (chalk.width - 500) * 0.2
        right = 280 + (chalk.width - 500) * 0.5
        room = chalk.width - right - 4
        numbers = self._numbers(chalk, chain, room) if chain else [[]] * len(rules)
        chalk.box(QRectF(0, _ROWS[-2], chalk.width, _ROWS[-1] - _ROWS[-2]), theme.blend(colours.accent, 0.08))
        chalk.write([tex(derivative("u", rf"\theta_{{{self.snapshot.term}}}"))], left - 3, _ROWS[1] / 2, 13, RIGHT)
        for k, (formula, rule, line) in enumerate(zip(self._formulas(), rules, numbers, strict=True)):
            middle = (_ROWS[k] + _ROWS[k + 1]) / 2
            if 0 < k < len(rules) - 1:
                chalk.rule(0, chalk.width, _ROWS[k], colours.grid)
            chalk.write([tex("= " + formula)], left, middle, 13 if k < 2 else 14, LEFT, right - left - 8)
            chalk.write([words(rule, colours.muted)], right, middle - 9 * bool(line), 11, LEFT, room)
            if chain and line:
                chalk.write(line, right, middle + 8, 12 if k < 4 else 13, LEFT, room, chain.du_dtheta)
