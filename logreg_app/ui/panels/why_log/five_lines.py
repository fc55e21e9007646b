"""From the product to the objective in five lines, each evaluated just as it is written."""

from functools import partial

from PySide6.QtCore import QRectF

from logreg_app.core.digits import exact
from logreg_app.core.why_log import LINES, FiveLines, Line
from logreg_app.core.wide import Wide, significant
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.derivation import Page
from logreg_app.ui.panels.why_log.controls import LineStepper
from logreg_app.ui.sheet import LEFT, RIGHT, Chalk, Phrase, Sheet, number, tex, words

_HEAD, _ROW = 19, 41
_DIGITS = 6
_P1, _P0, _F = r"P(y{=}1 \,|\, \boldsymbol{x})", r"P(y{=}0 \,|\, \boldsymbol{x})", r"f_\theta(\boldsymbol{x})"
# Each line in parts. Every second part is what changed.
_FORMULAS = (
    ("", r"\log", rf"\,\textstyle\prod_i {_P1}^{{y}} \cdot {_P0}^{{1-y}}"),
    ("", r"\textstyle\sum_i", r"(", r"\log", rf"\,{_P1}^{{y}}\;", r"{+}\;\log", rf"\,{_P0}^{{1-y}})"),
    (r"\textstyle\sum_i (", "y", rf"\,\log {_P1} + {{}}", "(1-y)", rf"\,\log {_P0})"),
    (rf"\textstyle\sum_i (y \log {_P1} + (1-y) \log", f"(1 - {_P1})", r")"),
    (r"\textstyle\sum_i (y \log\,", _F, r"{} + (1-y) \log(1 - {}", _F, r"))"),
)


def _rules() -> tuple[Phrase, ...]:
    muted = theme.current().muted
    return (
        [words(tr("the definition of L"), muted)],
        [tex(r"\log ab = \log a + \log b", muted)],
        [tex(r"\log a^b = b \log a", muted)],
        [words(tr("the two probabilities add to 1"), muted)],
        [tex(f"{_P1} = {_F}", muted)],
    )


class FiveLinesPage(Page):
    def __init__(self, controller: Controller, stepper: LineStepper) -> None:
        super().__init__(controller)
        self._stepper = stepper
        self.result: FiveLines | None = None
        self.sheet = Sheet(msg("Five lines"), 500, _HEAD + LINES * _ROW, self._compose)
        self.lay_out((self.sheet, 1))

    def refresh(self) -> None:
        problem, theta = self.snapshot.fit.problem, self.snapshot.fit.trained_theta
        work = partial(FiveLines.of, problem, theta)
        self.result = self.computed("lines", (problem, theta.tobytes()), 10 * problem.n, work) if problem.n else None
        self.sheet.update()

    def explanation(self) -> list[str]:
        if self.result is None:
            return [str(self.waiting_text)]
        revealed = self._stepper.revealed
        if any(line.fate != "right" for line in self.result.lines[:revealed]):
            return [
                tr("The lines are equal, but float64 cannot follow them as written. Training works from z."),
                self.scope(),
            ]
        if revealed < LINES:
            return [tr("Each line rewrites the highlighted part, and the value stays the same."), self.scope()]
        return [tr("Line 5 is the log L that the chain rule differentiates."), self.scope()]

    def _compose(self, chalk: Chalk) -> None:
        colours, revealed = theme.current(), self._stepper.revealed
        tip = msg("Inside the product and the sums, x and y are those of sample i.")
        chalk.write([tex(r"\log L(\theta)")], 0, 9, 13, LEFT, tip=tip)
        chalk.write([words(tr("as written, in float64"), colours.muted)], chalk.width - 2, 9, 11, RIGHT)
        for k, rule in enumerate(_rules()):
            top = _HEAD + k * _ROW
            chalk.rule(0, chalk.width, top, colours.grid)
            chalk.write([words(str(k + 1), colours.accent if k < revealed else colours.faint, True)], 6, top + 14, 12)
            if k >= revealed:
                chalk.write([tex(r"= \;\cdots", colours.faint)], 18, top + 14, 13, LEFT)
                chalk.targets.append((QRectF(0, top, chalk.width, _ROW), partial(self._stepper.reveal, k + 1)))
                continue
            self._formula(chalk, k, top + 14, newest=k == revealed - 1)
            chalk.write(rule, 34, top + 33, 11, LEFT)
            if self.result:
                self._value(chalk, self.result.lines[k], self.result.truth, top)

    def _formula(self, chalk: Chalk, k: int, middle: float, newest: bool) -> None:
        colours, at = theme.current(), 18.0
        parts = [tex("{}" + part) for part in (r"=\;\," + _FORMULAS[k][0], *_FORMULAS[k][1:])]
        for index, part in enumerate(parts):
            width = chalk.measure([part], 13)
            if index % 2:
                fill = theme.blend(colours.highlight, 1 if newest else 0.5)
                chalk.box(QRectF(at - 2, middle - 11, width + 4, 22), fill, radius=4)
            at += width
        chalk.write(parts, 18, middle, 13, LEFT)

    def _value(self, chalk: Chalk, line: Line, truth: Wide, top: float) -> None:
        colours, right, room = theme.current(), chalk.width - 2, chalk.width - 372
        digits = max(_DIGITS, line.good_digits + 2)
        if line.value is None:
            chalk.write([words(tr("no value"), colours.bad, True)], right, top + 14, 13, RIGHT)
        else:
            value = number(significant(line.value, digits), None if line.fate == "right" else colours.bad, True)
            chalk.write(value, right, top + 14, 13, RIGHT, room, exact(line.value))
        if line.fate != "right":
            why = {
                "inexact": tr("digits are lost"),
                "undefined": tr("it meets 0 × log 0"),
                "log_of_zero": tr("a probability rounds to 0"),
                "underflow": tr("the product underflows"),
            }[line.fate]
            verdict: Phrase = [
                words(tr("{why}; true value ", why=why), colours.bad),
                number(truth, bold=True, digits=digits),
            ]
            chalk.write(verdict, right, top + 33, 11, RIGHT, chalk.width - 200, truth)
