"""Every sample's share added up, beside the slope that a nudge of θⱼ measures."""

from functools import partial

from PySide6.QtCore import QRectF

from logreg_app.core.chain_rule import Slope, shares
from logreg_app.core.digits import brief, exact, with_power
from logreg_app.core.wide import Wide, significant
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.derivation import Page
from logreg_app.ui.panels.chain_rule.factors import RESULT_DIGITS, derivative
from logreg_app.ui.sheet import Chalk, Phrase, Sheet, number, tex, words

_HEIGHT = 224


class SumPage(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.slope: Slope | None = None
        self.sheet = Sheet(msg("The sum"), 500, _HEIGHT, self._compose)
        self.lay_out((self.sheet, 1))

    def refresh(self) -> None:
        fit, j = self.snapshot.fit, self.snapshot.term
        problem, theta = fit.problem, fit.trained_theta
        work = partial(Slope.of, problem, theta, j)
        cost = problem.n * (3 + problem.basis.size / 4)
        self.slope = self.computed("slope", (problem, theta.tobytes(), j), cost, work) if problem.n else None
        self.sheet.update()

    def explanation(self) -> list[str]:
        if self.slope is None:
            return [str(self.waiting_text)]
        if not self.slope.agrees:
            return [tr("Here float64 rounds away much of so small a nudge, so trust the sum."), self.scope()]
        gap = with_power(brief(self.slope.gap, 1))
        verdict = tr("The two differ by only {gap}.", gap=gap) if self.slope.gap else tr("The two are the same.")
        if self.snapshot.fit.settings.method == "newton":
            return [verdict, self.scope() or tr("This slope is one component of the gradient.")]
        return [verdict, self.scope() or tr("This slope is the sum in the update rule.")]

    def _compose(self, chalk: Chalk) -> None:
        split = round(chalk.width * 0.55)
        self._by_chain_rule(chalk, QRectF(0, 0, split - 4, _HEIGHT))
        self._by_nudging(chalk, QRectF(split + 4, 0, chalk.width - split - 4, _HEIGHT))

    def _card(self, chalk: Chalk, card: QRectF, title: str, result: float | None) -> None:
        colours, centre = theme.current(), card.center().x()
        chalk.box(card, None, colours.border)
        chalk.write([words(title, bold=True)], centre, 15, 13, room=card.width() - 12)
        chalk.box(QRectF(card.left() + 6, 187, card.width() - 12, 31), theme.blend(colours.accent, 0.08), radius=5)
        value = None if result is None else Wide.of(result)
        answer: Phrase = [words("= "), number(value, colours.accent, True, RESULT_DIGITS + 1)]
        chalk.write(answer, centre, 202, 16, room=card.width() - 16, tip=value)

    def _by_chain_rule(self, chalk: Chalk, card: QRectF) -> None:
        fit, j, chain, centre = self.snapshot.fit, self.snapshot.term, self.chain(), card.center().x()
        self._card(chalk, card, tr("Add up every sample’s share"), self.slope.total if self.slope else None)
        slope = derivative(r"\log L", rf"\theta_{{{j}}}")
        formula = rf"{slope} = \sum_{{i=1}}^{{n}} \bigl(y^{{(i)}} - v^{{(i)}}\bigr)\,x_{{{j}}}^{{(i)}}"
        chalk.write([tex(formula)], centre, 53, room=card.width() - 12)
        area = QRectF(card.left() + 2, 86, card.width() - 4, 76)
        self.draw_bars(chalk, area, partial(shares, fit.problem, fit.trained_theta, j), signed=True)
        if chain:
            share: Phrase = [
                words(tr("its share: "), theme.current().muted),
                number(chain.du_dtheta, digits=RESULT_DIGITS),
            ]
            chalk.write(share, centre, 174, 12, tip=chain.du_dtheta)

    def _by_nudging(self, chalk: Chalk, card: QRectF) -> None:
        slope, j, centre, room = self.slope, self.snapshot.term, card.center().x(), card.width() - 14
        self._card(chalk, card, tr("Or nudge θⱼ and measure"), slope.measured if slope else None)
        formula = rf"\frac{{\log L(\theta_{{{j}}} + h) - \log L(\theta_{{{j}}} - h)}}{{2h}}"
        tip = msg("A finite difference: rise over run, with no calculus. The other parameters stay as they are.")
        chalk.write([tex(formula)], centre, 53, 13, room=room, tip=tip)
        if slope:
            above, below = (significant(value, slope.digits) for value in (slope.above, slope.below))
            chalk.write(number(above), centre, 104, 13, room=room, tip=exact(slope.above))
            chalk.write([words("− "), number(below, operand=True)], centre, 124, 13, room=room, tip=exact(slope.below))
            chalk.rule(centre - 82, centre + 82, 137, theme.current().ink)
            chalk.write([words("=")], centre - 93, 137, 13)
            chalk.write(
                [words("2 × "), number(significant(slope.h).replace("1e", "e"))],
                centre,
                151,
                13,
                tip=f"h = {exact(slope.h)}",
            )
