"""Reason 2: the derivative of a product against the derivative of a sum."""

from PySide6.QtCore import QRectF

from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.derivation import Page
from logreg_app.ui.formula import coloured
from logreg_app.ui.sheet import RIGHT, Chalk, Sheet, tex, words
from logreg_app.ui.widgets import label

_HEIGHT = 202
_WRITTEN = range(1, 5)  # the samples that are written out


class LessWorkPage(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.sheet = Sheet(msg("Differentiating a product and a sum"), 500, _HEIGHT, self._compose)
        self._drawn_for = -1
        self.lay_out(label(msg("Reason 2: a sum is less work, above all to differentiate"), "strong"), (self.sheet, 1))

    def refresh(self) -> None:
        if self._drawn_for != self.snapshot.fit.problem.n:
            self._drawn_for = self.snapshot.fit.problem.n
            self.sheet.update()

    def explanation(self) -> list[str]:
        return [
            tr("Each p is one sample’s factor, and ′ marks a derivative."),
            tr("Four samples are written out. The pieces are counted for yours."),
        ]

    def _compose(self, chalk: Chalk) -> None:
        n, accent, width = self.snapshot.fit.problem.n, theme.current().accent, chalk.width / 2 - 4
        products = [r"\,".join(coloured(f"p_{k}'", accent) if k == i else f"p_{k}" for k in _WRITTEN) for i in _WRITTEN]
        self._card(
            chalk,
            QRectF(0, 2, width, _HEIGHT - 2),
            "L = " + r"\,".join(f"p_{k}" for k in _WRITTEN),
            "L'",
            products,
            tr("every term holds every sample"),
            tr("pieces: {n:,} × {n:,} = {count:,}", n=n, count=n * n) if n else "n × n",
        )
        self._card(
            chalk,
            QRectF(width + 8, 2, width, _HEIGHT - 2),
            r"\log L = \log p_1 + \dots + \log p_4",
            r"(\log L)'",
            [coloured(rf"(\log p_{i})'", accent) for i in _WRITTEN],
            tr("every term holds one sample"),
            tr("pieces: {n:,}", n=n) if n else "n",
        )

    def _card(self, chalk: Chalk, card: QRectF, head: str, name: str, terms: list[str], moral: str, count: str) -> None:
        colours, centre, room = theme.current(), card.center().x(), card.width() - 18
        chalk.box(card, None, colours.border)
        chalk.write([tex(head)], centre, 22, room=room)
        chalk.rule(card.left() + 10, card.right() - 10, 40, colours.grid)
        right = centre + chalk.measure([tex(f"{name} = {terms[0]}")]) / 2
        for k, term in enumerate(terms):
            chalk.write([tex(f"{{}}+ {term}" if k else f"{name} = {term}")], right, 58 + 23 * k, 14, RIGHT)
        chalk.box(QRectF(card.left() + 6, 150, card.width() - 12, 46), theme.blend(colours.accent, 0.08), radius=5)
        chalk.write([words(moral, colours.muted)], centre, 163, 12, room=room)
        chalk.write([words(count, colours.accent, True)], centre, 182, 13, room=room)
