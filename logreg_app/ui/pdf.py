"""A4 pages, filled from the top down. Text stays text and plots stay vectors.

    with pdf_pages(path, title) as pages:
        pages.title(title, subtitle)
        pages.paragraph(words)

Inside the block the theme is light and at its usual size, so make widgets and coloured TeX there.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPageSize, QPainter, QPdfWriter, QTextLayout, QTextOption

from logreg_app.files.atomic import write_bytes
from logreg_app.text import tr
from logreg_app.ui import theme
from logreg_app.ui.formula import typeset
from logreg_app.ui.widgets import Words

# In pixels, at 96 to the inch.
LEFT, WIDTH, TOP, BOTTOM = 56, 682, 52, 1056
ROW = 20
_Align = Qt.AlignmentFlag
_WRAPPED = Qt.TextFlag.TextWordWrap


@contextmanager
def pdf_pages(path: Path, title: Words) -> Iterator["Pages"]:
    """Writes the file when the block ends, whole or not at all. Raises InputError if it cannot."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(96)
    writer.setTitle(str(title))
    writer.setCreator(tr("Logistic Regression Lab"))
    with _on_paper(), QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        yield Pages(writer, painter)
    write_bytes(path, bytes(buffer.data().data()))


@contextmanager
def _on_paper() -> Iterator[None]:
    before = theme.current()
    theme.apply(dark=False, presenting=False)
    try:
        yield
    finally:
        theme.apply(before.dark, presenting=before.scale != 1)


def _font(size: float, bold: bool = False) -> QFont:
    font = QFont(theme.font(size, bold))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # paper has no pixels to fit
    return font


class Pages:
    """Each method adds a block below the last, on a new page if need be. `take` gives room to paint one's own."""

    def __init__(self, writer: QPdfWriter, painter: QPainter) -> None:
        self._writer, self.painter = writer, painter
        self.number = 1
        self._down: float = TOP
        self._footer()

    @property
    def room(self) -> float:
        """The height left on this page."""
        return BOTTOM - self._down

    def new_page(self) -> None:
        self._writer.newPage()
        self.number, self._down = self.number + 1, TOP
        self._footer()

    def keep_together(self, height: float) -> None:
        if height > self.room and self._down > TOP:
            self.new_page()

    def take(self, height: float) -> QRectF:
        self.keep_together(height)
        self._down += height
        return QRectF(LEFT, self._down - height, WIDTH, height)

    def gap(self, height: float = 10) -> None:
        self._down += height if self._down > TOP else 0

    def title(self, words: Words, subtitle: Words = "") -> None:
        self.write(self.take(34), words, 24, bold=True)
        if subtitle:
            self.write(self.take(22), subtitle, 13, theme.current().muted)
        self.rule(self.take(8), theme.current().accent, 1.5)

    def heading(self, words: Words, following: float = 2 * ROW) -> None:
        """It stays on the same page as that much of what follows."""
        self.keep_together(40 + following)
        self.gap(14)
        self.write(self.take(26), words, 14, theme.current().accent, bold=True)

    def paragraph(self, words: Words, size: float = 12, colour: str | None = None, fill: str | None = None) -> None:
        inset, font = 8 if fill else 0, _font(size)
        measured = QFontMetricsF(font, self._writer).boundingRect(
            QRectF(0, 0, WIDTH - 2 * inset, 1e4), _WRAPPED, str(words)
        )
        box = self.take(measured.height() + inset)
        if fill:
            self.painter.fillRect(box, QColor(fill))
        self.painter.setFont(font)
        self.painter.setPen(QColor(colour or theme.current().ink))
        self.painter.drawText(box.adjusted(inset, inset / 2, -inset, 2), _WRAPPED, str(words))
        self.gap(4)

    def formula(self, tex: str, size: float = 17) -> None:
        formula = typeset(tex)
        pixels = min(size, WIDTH / formula.width)
        box = self.take(formula.height * pixels + 12)
        formula.draw(self.painter, QPointF(box.center().x() - formula.width * pixels / 2, box.top() + 6), pixels)

    def table(
        self,
        header: Sequence[Words],
        rows: Sequence[Sequence[Words]],
        shares: Sequence[float] = (),
        height: float = ROW,
    ) -> None:
        """The first column is set left and the others right. `shares` are their relative widths.

        The header is repeated on each page. An empty cell leaves room to write in.
        """
        for index, cells in enumerate(rows):
            if not index or self.room < height:
                self.keep_together(ROW + height)
                self.cells(self.take(ROW), header, shares, heading=True)
            self.cells(self.take(height), cells, shares)

    def cells(
        self, box: QRectF, cells: Sequence[Words], shares: Sequence[float] = (), heading: bool = False, size: float = 12
    ) -> None:
        """One row of a table."""
        colours, shares, left = theme.current(), shares or [1] * len(cells), box.left()
        for index, (words, share) in enumerate(zip(cells, shares, strict=True)):
            width = box.width() * share / sum(shares)
            cell = QRectF(left, box.top(), width, box.height()).adjusted(6 * bool(index), 0, 0, 0)
            self.write(cell, words, size - heading, colours.muted if heading else colours.ink, right=index > 0)
            left += width
        self.rule(box, colours.faint if heading else colours.grid)

    def write(
        self,
        box: QRectF,
        words: Words,
        size: float = 12,
        colour: str | None = None,
        bold: bool = False,
        right: bool = False,
    ) -> None:
        """One line in a box, cut short if it is too long."""
        self.painter.setFont(_font(size, bold))
        self.painter.setPen(QColor(colour or theme.current().ink))
        line = QFontMetricsF(self.painter.font(), self._writer).elidedText(
            str(words).replace("\n", " "), Qt.TextElideMode.ElideRight, box.width()
        )
        flags = (_Align.AlignRight if right else _Align.AlignLeft) | _Align.AlignVCenter | Qt.TextFlag.TextDontClip
        self.painter.drawText(box, flags, line)

    def lines(self, words: Words, width: float, most: int, size: float = 12) -> list[str]:
        """Wrapped for `write`. The last line has all that is left, however long."""
        text, layout = str(words), QTextLayout(str(words), _font(size), self._writer)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.beginLayout()
        starts: list[int] = []
        while len(starts) < most and (line := layout.createLine()).isValid():
            line.setLineWidth(width - 2)
            starts.append(2 * line.textStart())
        layout.endLayout()
        units = text.encode("utf-16-le", "replace")  # which is what Qt counts in
        return [units[start:end].decode("utf-16-le").strip() for start, end in pairwise([*starts, len(units)])] or [""]

    def rule(self, box: QRectF, colour: str, width: float = 0.7) -> None:
        """Along the bottom of a box."""
        self.painter.setPen(theme.pen(colour, width))
        self.painter.drawLine(QLineF(box.bottomLeft(), box.bottomRight()))

    def _footer(self) -> None:
        box, colour = QRectF(LEFT, BOTTOM + 16, WIDTH, ROW), theme.current().muted
        self.write(box, tr("Logistic Regression Lab"), 10, colour)
        self.write(box, str(self.number), 10, colour, right=True)
