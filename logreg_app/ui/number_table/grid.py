"""Lays a sheet out and paints it."""

from typing import Literal

from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from logreg_app.ui import theme
from logreg_app.ui.number_table.sheet import Cell, Column, Sheet
from logreg_app.ui.widgets import Words, worded

_PAD, _WIDEST_HEADING = 6, 120


class Grid(QAbstractScrollArea):
    """It scrolls by whole rows and columns, so no number is ever cut short."""

    def __init__(self, name: Words) -> None:
        super().__init__()
        worded(self, accessibleName=name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QAbstractScrollArea::corner { border: none; background: palette(base); }")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.sheet = Sheet()
        self.position: int | None = None
        self.column = 0
        self.span: range | None = None  # several rows, picked with Shift
        self._widths: list[int] = []
        self._boxes: dict[int, tuple[int, int]] = {}  # each column in view: its left and its width
        self._cells: dict[int, list[Cell]] = {}
        self._wanted: tuple[int, int] | None = None
        self._headed: object = None  # all that the headings show
        self._tabbed_to = self._arranging = False
        self.horizontalScrollBar().actionTriggered.connect(self._scroll_freely)

    def show_sheet(self, sheet: Sheet) -> None:
        if sheet.columns != self.sheet.columns or not self._widths:
            self._widths = [self._heading_width(column) for column in sheet.columns]
            self.column = min(self.column, max(len(sheet.columns) - 1, 0))
        if (sheet.rows, sheet.sorted_by) != (self.sheet.rows, self.sheet.sorted_by):
            self.span = None
        self.sheet = sheet
        self._arrange()

    def restyle(self) -> None:
        self._widths = []
        self.show_sheet(self.sheet)

    def reveal_row(self, position: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(min(position, max(bar.value(), position - bar.pageStep() + 1)))

    def reveal_columns(self, first: int, last: int) -> None:
        """They stay in view, the first above all, until the student scrolls."""
        self._wanted = (first, last)
        self._arrange()

    def _scroll_freely(self) -> None:
        self._wanted = None

    # Where things are

    @property
    def row_height(self) -> int:
        return theme.px(21)

    @property
    def heading_height(self) -> int:
        return theme.px(36 if any(column.subtitle for column in self.sheet.columns) else 23)

    @property
    def positions_in_view(self) -> range:
        bar = self.verticalScrollBar()
        return range(bar.value(), min(bar.value() + bar.pageStep(), self.sheet.rows))

    @property
    def columns_in_view(self) -> list[int]:
        return list(self._boxes)

    def cell_rect(self, column: int, position: int | None) -> QRect:
        """Of a cell in view, or with None of its heading."""
        left, width = self._boxes[column]
        if position is None:
            return QRect(left, 0, width, self.heading_height)
        if position >= self.sheet.rows:
            top = self.viewport().height() - (self.sheet.rows + self.sheet.footers - position) * self.row_height
        else:
            top = self.heading_height + (position - self.positions_in_view.start) * self.row_height
        return QRect(left, top, width, self.row_height)

    def _at(self, point: QPoint) -> tuple[int, int | Literal["heading"]] | None:
        column = next((at for at, (left, width) in self._boxes.items() if left <= point.x() < left + width), None)
        if column is None:
            return None
        if point.y() < self.heading_height:
            return column, "heading"
        return next(((column, at) for at in self._lines() if self.cell_rect(column, at).contains(point)), None)

    def _lines(self) -> list[int]:
        return [*self.positions_in_view, *range(self.sheet.rows, self.sheet.rows + self.sheet.footers)]

    def _heading_width(self, column: Column) -> int:
        title = QFontMetrics(theme.font(13, bold=True)).horizontalAdvance(column.title)
        words = max(title, QFontMetrics(theme.font(11)).horizontalAdvance(column.subtitle))
        return max(theme.px(column.width), min(words, theme.px(_WIDEST_HEADING)) + 2 * theme.px(_PAD) + 1)

    def _arrange(self) -> None:
        if self._arranging or not self._widths:
            return
        self._arranging = True  # moving a scroll bar calls this again
        try:
            room = self.viewport().height() - self.heading_height - self.sheet.footers * self.row_height
            page = max(1, room // self.row_height)
            self.verticalScrollBar().setPageStep(page)
            self.verticalScrollBar().setRange(0, max(0, self.sheet.rows - page))
            self._cells = {}
            while self._place_columns():
                pass
        finally:
            self._arranging = False
        sheet, focus = self.sheet, (self.column, self.position in self.positions_in_view)
        grounds = [sheet.heading_ground(at) for at in self._boxes]
        before, self._headed = (
            self._headed,
            (self._boxes, sheet.columns, sheet.marked_column, sheet.sorted_by, grounds, focus),
        )
        self.viewport().update(self.viewport().rect().adjusted(0, self.heading_height * (before == self._headed), 0, 0))

    def _place_columns(self) -> bool:
        """Returns whether a column had to widen, in which case they must be placed again."""
        widths, bar = self._widths, self.horizontalScrollBar()
        room = self.viewport().width() - widths[0]

        def first_before(last: int) -> int:
            first = last
            while first > 1 and sum(widths[first - 1 : last + 1]) <= room:
                first -= 1
            return first

        bar.setRange(1, max(1, first_before(len(widths) - 1)))
        if self._wanted and self._wanted[1] < len(widths):
            bar.setValue(min(self._wanted[0], max(bar.value(), first_before(self._wanted[1]))))
        end = bar.value() + 1
        while end < len(widths) and sum(widths[bar.value() : end + 1]) <= room:
            end += 1
        moving = range(bar.value(), min(end, len(widths)))
        bar.setPageStep(len(moving))
        spare = min(max(0, room - sum(widths[at] for at in moving)) // max(len(moving), 1), theme.px(60))
        self._boxes, left = {0: (0, widths[0])}, widths[0]
        for at in moving:
            self._boxes[at] = (left, widths[at] + spare)
            left += widths[at] + spare
        fetched = [self._fetch(at) for at in self._boxes if at not in self._cells]
        return any(fetched)

    def _fetch(self, column: int) -> bool:
        body, footer = self.sheet.cells(column, self.positions_in_view), self.sheet.footer(column)
        self._cells[column] = body + footer
        needed = 0
        for cells, bold in ((body, False), (footer, True)):
            longest = max((cell.text for cell in cells), key=len, default="")
            needed = max(needed, round(theme.advance(longest, 13, bold)) + 2 * theme.px(_PAD))
        widened = needed > self._widths[column]
        self._widths[column] = max(needed, self._widths[column])
        return widened

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._boxes:
            return
        colours, sheet, positions = theme.current(), self.sheet, self.positions_in_view
        height, pad, right = self.row_height, theme.px(_PAD), sum(max(self._boxes.values()))
        tops = [self.cell_rect(0, position).top() for position in self._lines()]
        with QPainter(self.viewport()) as painter:
            for position, top, chosen in zip(positions, tops, sheet.selected(positions), strict=False):
                if chosen or (self.span and position in self.span):
                    painter.fillRect(0, top, right, height, QColor(colours.accent_soft))
                painter.fillRect(0, top + height - 1, right, 1, QColor(colours.grid))
            if sheet.footers:
                painter.fillRect(0, tops[len(positions)], right, sheet.footers * height, QColor(colours.page))
            for lines, bold in ((slice(len(positions)), False), (slice(len(positions), None), True)):
                painter.setFont(theme.font(13, bold))
                metrics, ink = painter.fontMetrics(), None
                baseline = (height + metrics.ascent() - metrics.descent()) // 2
                for column, (left, width) in self._boxes.items():
                    for top, cell in zip(tops[lines], self._cells[column][lines], strict=True):
                        if cell.ground:
                            painter.fillRect(left, top, width, height - 1, QColor(cell.ground))
                        if cell.ink != ink:
                            ink = cell.ink
                            painter.setPen(QColor(ink or colours.ink))
                        start = left + width - pad - round(theme.advance(cell.text, 13, bold))
                        painter.drawText(start, top + baseline, cell.text)
            if event.rect().top() < self.heading_height:
                self._paint_headings(painter)
            painter.fillRect(0, self.heading_height - 1, right, 1, QColor(colours.border))
            painter.fillRect(self._widths[0], 0, 1, tops[-1] + height if tops else 0, QColor(colours.border))
            if self.hasFocus() and self._tabbed_to and self.column in self._boxes:
                painter.setPen(theme.pen(colours.accent))
                at = self.position if self.position in positions else None
                painter.drawRect(self.cell_rect(self.column, at).adjusted(0, 0, -1, -1))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            sheet.paint_marks(painter, positions, QPointF(theme.px(10), self.heading_height + height / 2), height)

    def _paint_headings(self, painter: QPainter) -> None:
        colours, sheet, pad = theme.current(), self.sheet, theme.px(_PAD)
        for at in self._boxes:
            column, box = sheet.columns[at], self.cell_rect(at, None)
            if ground := sheet.heading_ground(at):
                painter.fillRect(box, QColor(ground))
            if at == sheet.marked_column:
                painter.fillRect(box.adjusted(pad, box.height() - 3, 0, 0), QColor(colours.accent))
            title = column.title
            if sheet.sorted_by and sheet.sorted_by[0] == at:
                title = ("↓ " if sheet.sorted_by[1] else "↑ ") + title
            for text, font, ink, baseline in (
                (title, theme.font(13, bold=True), colours.accent if at == sheet.marked_column else colours.ink, 16),
                (column.subtitle, theme.font(11), colours.muted, 30),
            ):
                painter.setFont(font)
                painter.setPen(QColor(ink))
                metrics = painter.fontMetrics()
                fitted = metrics.elidedText(
                    text, Qt.TextElideMode.ElideRight, box.width() + (text == title) * pad - pad
                )
                painter.drawText(box.right() + 1 - pad - metrics.horizontalAdvance(fitted), theme.px(baseline), fitted)
