"""The likelihood as a product, in which the exponents pick one factor for each sample."""

from dataclasses import replace

from PySide6.QtCore import QRectF

from logreg_app.core.arrays import Floats
from logreg_app.core.chain_rule import Chain
from logreg_app.core.likelihood import sigmoid
from logreg_app.core.why_log import margins
from logreg_app.core.wide import Wide, probability_text
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.derivation import Page, shown_i
from logreg_app.ui.sheet import RIGHT, Chalk, Phrase, Piece, Sheet, number, tex, words

_MOST_WRITTEN = 3  # factors, before the ellipsis


class ProductPage(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._chain: Chain | None = None
        self.sheet = Sheet(msg("The likelihood"), 500, 224, self._compose)
        self.lay_out((self.sheet, 1))

    def refresh(self) -> None:
        self._chain = self.chain()
        self.sheet.update()

    def explanation(self) -> list[str]:
        picking = tr("The exponents pick one factor for each sample: the probability given to its real label.")
        return [picking, self.stand_in() or self.scope() or tr("Each bar is one factor, and L multiplies them all.")]

    def _compose(self, chalk: Chalk) -> None:
        colours, chain, centre = theme.current(), self._chain, chalk.width / 2
        columns = {1: centre - 45, 0: centre + 147}  # by class
        chalk.write([tex(r"L(\theta) = \prod_{i=1}^{n}")], centre - 142, 28, 15, RIGHT, tip=msg(
            "The likelihood: the probability that this θ gives to all the labels together."
        ))  # fmt: skip
        chalk.write([tex(r"\cdot")], centre + 45, 28, 15)
        for y, across in columns.items():
            picked = chain is not None and chain.y == y
            if picked:
                chalk.box(
                    QRectF(across - 88 - 6 * (1 - y), 7, 172 + 14 * (1 - y), 90), theme.blend(colours.highlight, 0.6)
                )
            power = "y^{(i)}" if y else "1-y^{(i)}"
            formula = rf"P(y^{{(i)}}{{=}}{y} \mid \boldsymbol{{x}}^{{(i)}})^{{{power}}}"
            chalk.write([tex(formula, colours.classes[y])], across, 28, 15)
            if chain:
                self._pick(chalk, chain, y, across)
        if chain:
            sample = tr("sample {i:,}", i=shown_i(self.snapshot))
            chalk.write([words(sample, colours.muted)], centre - 146, 68, 13, RIGHT, centre - 146)
            chalk.write([words(f"y = {chain.y}", colours.classes[chain.y], True)], centre - 146, 86, 13, RIGHT)
            self.draw_bars(chalk, QRectF(0, 112, chalk.width, 68), self._factors, signed=False)
            self._multiply(chalk)

    def _pick(self, chalk: Chalk, chain: Chain, y: int, across: float) -> None:
        colours, picked = theme.current(), chain.y == y
        p, rest = (chain.v, chain.rest) if y else (chain.rest, chain.v)
        text, colour = probability_text(p, rest), None if picked else colours.muted
        base: Phrase = [words("(", colour), number(text, colour), words(")", colour)]
        power = replace(words(str(int(picked)), colours.classes[y], True), raised=True)
        chalk.write([base, power], across, 60, 15, room=166, tip=p)
        chalk.write([words("= ", colour), number(text if picked else "1", colour, picked)], across, 83, 15, room=166)

    def _factors(self, samples: slice) -> Floats:
        fit = self.snapshot.fit
        return sigmoid(margins(fit.problem, fit.trained_theta, samples))

    def _multiply(self, chalk: Chalk) -> None:
        fit, colours = self.snapshot.fit, theme.current()
        problem = fit.problem
        line: list[Piece | Phrase] = [tex("L"), words(" = ")]
        for k, margin in enumerate(margins(problem, fit.trained_theta, slice(_MOST_WRITTEN)).tolist()):
            colour = colours.classes[int(problem.training.y[k])]
            line += [words(" × " * (k > 0)), number(Wide.sigmoid(margin), colour)]
        likelihood = Wide.exp(fit.log_likelihood)
        line += [words(" × …" * (problem.n > _MOST_WRITTEN) + " = "), number(likelihood, colours.accent, True, 4)]
        chalk.box(QRectF(0, 188, chalk.width, 36), theme.blend(colours.accent, 0.08))
        chalk.write(line, chalk.width / 2, 206, 15, room=chalk.width - 12, tip=likelihood)
