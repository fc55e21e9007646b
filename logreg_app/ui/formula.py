"""Typeset mathematics. TeX here is always our own: no user's words and no Chinese go into a formula."""

import re
from dataclasses import dataclass
from functools import lru_cache

import mathra
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from logreg_app.core.digits import MINUS
from logreg_app.text import language
from logreg_app.ui import theme
from logreg_app.ui.widgets import is_raster

_UNDRAWN = re.compile(r"<(title|metadata|style|text)\b.*?</\1>", re.DOTALL)


@dataclass(frozen=True, eq=False)
class Typeset:
    """Sizes are in ems."""

    svg: bytes
    width: float
    height: float
    ascent: float
    speech: str
    warnings: tuple[object, ...]

    def size(self, pixels: float) -> QSizeF:
        return QSizeF(self.width * pixels, self.height * pixels)

    def draw(self, painter: QPainter, corner: QPointF, pixels: float) -> None:
        """With its top left at a corner, and an em of so many pixels."""
        scale = painter.deviceTransform().m11()
        if is_raster(painter):
            snapped = QPointF(round(corner.x() * scale) / scale - 1, round(corner.y() * scale) / scale - 1)
            painter.drawPixmap(snapped, _pixmap(self, pixels, scale))
        else:
            QSvgRenderer(self.svg).render(painter, QRectF(corner, self.size(pixels)))


def typeset(tex: str, colour: str | None = None, inline: bool = False) -> Typeset:
    return _typeset(tex, colour or theme.current().ink, inline, language())


@lru_cache(maxsize=512)
def _typeset(tex: str, colour: str, inline: bool, spoken_in: str) -> Typeset:
    result = mathra.render(tex, locale=spoken_in, display=not inline)
    svg = _UNDRAWN.sub("", result["svg"]).replace("currentColor", colour)
    box = re.search(r'viewBox="([^"]*)"', svg)
    assert box
    _, top, width, height = (float(number) / 1000 for number in box[1].split())
    return Typeset(svg.encode(), width, height, -top, result["speech"], tuple(result["warnings"]))


@lru_cache(maxsize=256)
def _pixmap(formula: Typeset, pixels: float, scale: float) -> QPixmap:
    size = formula.size(pixels)
    pixmap = QPixmap(((size + QSizeF(3, 3)) * scale + QSizeF(1, 1)).toSize())  # with room for ink that overhangs
    pixmap.setDevicePixelRatio(scale)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(formula.svg).render(painter, QRectF(QPointF(1, 1), size))
    return pixmap


def coloured(tex: str, colour: str) -> str:
    return rf"\textcolor{{{colour}}}{{{tex}}}"


def lit(tex: str, on: bool = True) -> str:
    """On the highlight colour."""
    return rf"\colorbox{{{theme.current().highlight}}}{{$\displaystyle {tex}$}}" if on else tex


def tex_number(shown: str) -> str:
    """A number from `core.digits` as TeX: 1.5e−7 becomes 1.5 × 10⁻⁷."""
    mantissa, _, exponent = shown.replace(MINUS, "-").replace("∞", r"\infty ").replace(",", "{,}").partition("e")
    return rf"{mantissa} \times 10^{{{exponent}}}" if exponent else mantissa


class Formula(QWidget):
    """A formula that shrinks to fit its width. Colours inside the TeX are the caller's to renew with the theme."""

    def __init__(self, tex: str = "", size: float = 18, left: bool = False, inline: bool = False) -> None:
        super().__init__()
        self._size, self._left, self._inline = size, left, inline
        self.tex = tex
        self.formula = typeset(tex, inline=inline)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(self.formula.speech)

    def set_tex(self, tex: str) -> None:
        before, self.tex, self.formula = self.formula, tex, typeset(tex, inline=self._inline)
        if self.formula is not before:
            self.setAccessibleName(self.formula.speech)
            if (before.width, before.height) != (self.formula.width, self.formula.height):
                self.updateGeometry()
            self.update()

    def restyle(self) -> None:
        self.set_tex(self.tex)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return (self.formula.size(theme.px(self._size)) + QSizeF(4, 4)).toSize()

    def minimumSizeHint(self) -> QSize:
        return QSize(20, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.formula.width:
            pixels = min(theme.px(self._size), max(1, self.width() - 4) / self.formula.width)
            spare = QSizeF(self.size()) - self.formula.size(pixels)
            with QPainter(self) as painter:
                self.formula.draw(painter, QPointF(1 if self._left else spare.width() / 2, spare.height() / 2), pixels)
