"""A small blackboard of formulas and live numbers, laid out once and zoomed to the room that it is given.

Formulas are typeset and cached. Numbers change at every frame, so they are plain text on the same baseline.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import atan2, cos, floor, sin

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from logreg_app.core.digits import MINUS
from logreg_app.core.wide import Wide
from logreg_app.ui import theme
from logreg_app.ui.formula import typeset
from logreg_app.ui.widgets import Words, plain_tip, worded

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_EM = 1.14  # a formula's letters look smaller than the text's
_RAISED = 0.76
_MOST_ZOOM = 1.8
_MOST_STRETCH = 1.4
_ZOOM_STEP = 0.04  # sizes come in steps, so that typeset formulas are reused


@dataclass(frozen=True)
class Piece:
    text: str
    colour: str | None = None
    bold: bool = False
    raised: bool = False
    is_tex: bool = False


Phrase = Sequence["Piece | Phrase"]
Tip = Words | Callable[[], str]  # a function is called only if the tip is shown


def tex(source: str, colour: str | None = None) -> Piece:
    return Piece(source, colour, is_tex=True)


def words(text: Words, colour: str | None = None, bold: bool = False) -> Piece:
    return Piece(str(text), colour, bold)


def number(
    value: str | Wide | None, colour: str | None = None, bold: bool = False, digits: int = 5, operand: bool = False
) -> Phrase:
    """1.5e−7 becomes 1.5×10⁻⁷, and None an ellipsis. An operand is bracketed where it holds a minus."""
    if value is None:
        return [Piece("…", theme.current().faint)]
    mantissa, _, power = (value if isinstance(value, str) else value.text(digits)).partition("e")
    piece = Piece(mantissa, colour, bold)
    pieces = [piece]
    if power:
        times = "×" * mantissa[-1:].isdigit()
        pieces = [replace(piece, text=f"{mantissa}{times}10"), replace(piece, text=power, raised=True)]
    if operand and MINUS in mantissa:
        return [replace(piece, text="("), *pieces, replace(piece, text=")")]
    return pieces


def _pieces(phrase: Phrase) -> Iterator[Piece]:
    for part in phrase:
        yield from [part] if isinstance(part, Piece) else _pieces(part)


def _font(size: float, bold: bool = False) -> QFont:
    return theme.font(size / theme.current().scale, bold)  # the zoom does what presentation mode would


def _width(piece: Piece, size: float) -> float:
    if piece.is_tex:
        return typeset(piece.text, piece.colour).width * size * _EM
    return theme.advance(piece.text, size * (_RAISED if piece.raised else 1) / theme.current().scale, piece.bold)


class Chalk:
    """Draws on a sheet, in the sheet's own units."""

    def __init__(self, painter: QPainter, width: float) -> None:
        self.painter, self.width = painter, width
        self.said: list[str] = []
        self.tips: list[tuple[QRectF, Tip]] = []
        self.targets: list[tuple[QRectF, Callable[[], object]]] = []

    def measure(self, phrase: Phrase, size: float = 14) -> float:
        return sum(_width(piece, size) for piece in _pieces(phrase))

    def write(
        self,
        phrase: Phrase,
        x: float,
        middle: float,
        size: float = 14,
        align: float = CENTRE,
        room: float | None = None,
        tip: Words | Wide | None = None,
    ) -> QRectF:
        """One line, shrunk if it is wider than its room. A number as the tip gives all its digits."""
        painter, pieces = self.painter, list(_pieces(phrase))
        widths = [_width(piece, size) for piece in pieces]
        fit = min(1.0, _stepped((room or self.width) / max(sum(widths), 1)))
        box = QRectF(x - align * fit * sum(widths), middle - 0.8 * size, fit * sum(widths), 1.6 * size)
        painter.save()
        painter.scale(fit, fit)
        at, baseline, said = box.left() / fit, round(middle / fit + 0.33 * size), ""
        for piece, width in zip(pieces, widths, strict=True):
            if piece.is_tex:
                formula = typeset(piece.text, piece.colour)
                formula.draw(painter, QPointF(at, baseline - formula.ascent * size * _EM), size * _EM)
                said += f" {formula.speech} "
            else:
                painter.setFont(_font(size * _RAISED if piece.raised else size, piece.bold))
                painter.setPen(QColor(piece.colour or theme.current().ink))
                painter.drawText(QPointF(at, baseline - round(0.4 * size) * piece.raised), piece.text)
                said += "^" * piece.raised + piece.text
            at += width
        painter.restore()
        self.said.append(" ".join(said.split()))
        if tip:
            self.tips.append((box, tip.every_digit if isinstance(tip, Wide) else tip))
        return box

    def box(self, rect: QRectF, fill: str | QColor | None, border: str | None = None, radius: float = 7) -> None:
        self.painter.setPen(QPen(QColor(border), 1) if border else Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)

    def rule(self, left: float, right: float, down: float, colour: str | None = None) -> None:
        self.painter.fillRect(QRectF(left, down, right - left, 1), QColor(colour or theme.current().border))

    def arrow(self, points: Sequence[QPointF], colour: str) -> None:
        pen = QPen(QColor(colour), 1.5)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        self.painter.setPen(pen)
        self.painter.drawPolyline(points)
        tip, along = points[-1], points[-1] - points[-2]
        angle = atan2(along.y(), along.x())
        for turn in (-0.5, 0.5):
            self.painter.drawLine(tip, tip - QPointF(cos(angle + turn), sin(angle + turn)) * 6)


def _stepped(zoom: float) -> float:
    return max(1, floor(zoom / _ZOOM_STEP + 1e-9)) * _ZOOM_STEP


class Sheet(QWidget):
    """`compose` draws for a sheet of at least this width and just this height. Call `update` when it would differ."""

    def __init__(self, name: Words, width: int, height: int, compose: Callable[[Chalk], None]) -> None:
        super().__init__()
        self._width, self._height, self._compose = width, height, compose
        self._tips: list[tuple[QRectF, Tip]] = []
        self.targets: list[tuple[QRectF, Callable[[], object]]] = []  # in pixels, each with what a click does
        worded(self, accessibleName=name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMouseTracking(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        most = _MOST_ZOOM * theme.current().scale
        zoom = _stepped(min(self.width() / self._width, self.height() / self._height, most))
        width = floor(min(self.width() / zoom, self._width * _MOST_STRETCH))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate((self.width() - width * zoom) // 2, (self.height() - self._height * zoom) // 2)
            painter.scale(zoom, zoom)
            self._compose(chalk := Chalk(painter, width))
            to_pixels = painter.transform().mapRect
        self._tips = [(to_pixels(box), tip) for box, tip in chalk.tips]
        self.targets = [(to_pixels(box), act) for box, act in chalk.targets]
        self.setAccessibleDescription("\n".join(chalk.said))

    def _target_at(self, position: QPointF) -> Callable[[], object] | None:
        return next((act for box, act in self.targets if box.contains(position)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (act := self._target_at(event.position())):
            act()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setCursor(Qt.CursorShape.PointingHandCursor) if self._target_at(event.position()) else self.unsetCursor()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            tip = next((tip for box, tip in self._tips if box.contains(QPointF(event.pos()))), "")
            QToolTip.showText(event.globalPos(), plain_tip(tip() if callable(tip) else tip), self)
            return True
        return super().event(event)
