"""Wrapped text with formulas in its lines. It is painted from spans, so nothing in it is ever read as HTML."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QTextBoundaryFinder
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from logreg_app.files.glossary import symbols_in
from logreg_app.state.prose import Block, Span, parse_prose
from logreg_app.ui import theme
from logreg_app.ui.formula import Typeset, typeset
from logreg_app.ui.widgets import Words, plain_tip

_OBJECT = chr(0xFFFC)  # stands for a formula while line breaks are found
_INLINE, _DISPLAY = 1.12, 1.25  # a formula's em, to the text's


@dataclass(frozen=True)
class _Piece:
    content: str | Typeset
    font: QFont
    width: float
    em: float = 0.0
    tex: str = ""


_Placed = tuple[QPointF, _Piece]  # the left end of its baseline


class Prose(QWidget):
    """`ink` names one of the theme's colours."""

    def __init__(self, words: Words = "", size: float = 15, ink: str = "ink") -> None:
        super().__init__()
        self._size, self._ink, self._words = size, ink, words
        self._blocks: list[Block] = []
        self._layouts: dict[int, tuple[list[_Placed], int]] = {}
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.restyle()

    def text(self) -> str:
        return str(self._words)

    def show_words(self, words: Words | None, ink: str | None = None) -> None:
        """It is hidden while it has none."""
        self._words, self._ink = words or "", ink or self._ink
        self.restyle()
        self.setVisible(bool(words))

    def restyle(self) -> None:
        self._blocks, self._layouts = parse_prose(self.text()), {}
        self.setAccessibleName("\n".join("".join(map(_spoken, block.spans)) for block in self._blocks))
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return self._laid_out(width)[1]

    def sizeHint(self) -> QSize:
        return QSize(theme.px(300), theme.px(self._size * 1.5))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(self._colour))
            for at, piece in self._laid_out(self.width())[0]:
                if isinstance(piece.content, str):
                    painter.setFont(piece.font)
                    painter.drawText(at, piece.content)
                else:
                    piece.content.draw(painter, at + QPointF(1, -piece.content.ascent * piece.em), piece.em)

    def tip_at(self, point: QPointF) -> str:
        """What the symbols of the formula there mean."""
        for at, piece in self._laid_out(self.width())[0]:
            if isinstance(formula := piece.content, Typeset):
                box = QRectF(at - QPointF(0, formula.ascent * piece.em), formula.size(piece.em))
                if box.adjusted(-2, -4, 4, 4).contains(point):
                    return symbols_in(piece.tex)
        return ""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), plain_tip(self.tip_at(QPointF(event.pos()))), self)
            return True
        return super().event(event)

    @property
    def _colour(self) -> str:
        return str(getattr(theme.current(), self._ink))

    def _laid_out(self, width: int) -> tuple[list[_Placed], int]:
        if width not in self._layouts:
            placed: list[_Placed] = []
            size, down = theme.px(self._size), 0.0
            for index, block in enumerate(self._blocks):
                down += size * (0.25 if block.kind == "item" else 0.6) * bool(index)
                indent = size if block.kind == "item" else 0
                if indent:
                    placed.append((QPointF(2, round(down + 1.1 * size)), self._piece(Span("•"), width)))
                for line in self._lines(block, max(width - indent, size)):
                    formulas = [(piece.content, piece.em) for piece in line if isinstance(piece.content, Typeset)]
                    above = max([1.1 * size, *(formula.ascent * em + 1 for formula, em in formulas)])
                    below = max([0.4 * size, *((formula.height - formula.ascent) * em + 1 for formula, em in formulas)])
                    left = (width - line[0].width) / 2 if block.kind == "display" else indent
                    for piece in line:
                        placed.append((QPointF(left, round(down + above)), piece))
                        left += piece.width
                    down += above + below
            self._layouts[width] = placed, round(down)
        return self._layouts[width]

    def _lines(self, block: Block, width: int) -> Iterator[list[_Piece]]:
        line: list[_Piece] = []
        used = 0.0
        for word in _words(block):
            pieces = [self._piece(span, width, block.kind == "display") for span in word]
            ink = sum(piece.width for piece in pieces[:-1]) + _without_space(pieces[-1])
            runs = [pieces] if ink <= width else [[self._piece(span, width)] for span in _letters(word)]
            for run in [pieces] if block.kind == "display" else runs:
                if line and used + (ink if run is pieces else run[0].width) > width:
                    yield line
                    line, used = [], 0.0
                line += run
                used += sum(piece.width for piece in run)
        yield line

    def _piece(self, span: Span, width: int, display: bool = False) -> _Piece:
        font = theme.font(self._size, span.style == "bold")
        if span.style != "formula":
            return _Piece(span.text, font, QFontMetricsF(font).horizontalAdvance(span.text))
        formula = typeset(span.text, self._colour, inline=not display)
        em = min(theme.px(self._size * (_DISPLAY if display else _INLINE)), (width - 3) / max(formula.width, 0.1))
        return _Piece(formula, font, formula.width * em + 2, em, span.text)


def _spoken(span: Span) -> str:
    return typeset(span.text).speech if span.style == "formula" else span.text


def _without_space(piece: _Piece) -> float:
    if isinstance(piece.content, str):
        return QFontMetricsF(piece.font).horizontalAdvance(piece.content.rstrip(" "))
    return piece.width


def _letters(spans: tuple[Span, ...] | list[Span]) -> list[Span]:
    """A formula counts as one."""
    return [
        letter
        for span in spans
        for letter in ([span] if span.style == "formula" else (Span(each, span.style) for each in span.text))
    ]


def _words(block: Block) -> Iterator[list[Span]]:
    """The stretches that a line may not break within, by Unicode's rules for English and Chinese alike."""
    letters = _letters(block.spans)
    # Qt counts in UTF-16, so each letter must be one unit of that.
    plain = "".join(_OBJECT if each.style == "formula" or ord(each.text) > 0xFFFF else each.text for each in letters)
    finder = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Line, plain)
    for start, end in pairwise([0, *iter(finder.toNextBoundary, -1)]):
        groups = groupby(letters[start:end], key=lambda letter: letter.style)
        yield [Span("".join(letter.text for letter in group), style) for style, group in groups]
