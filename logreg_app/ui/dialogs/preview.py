"""The first rows of a table as they were read, coloured by what each column will be."""

from collections.abc import Set
from math import isnan
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QTableView, QWidget

from logreg_app.core.digits import subscript
from logreg_app.files.tables import Table
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.widgets import plain_tip, worded

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_WIDEST = 220


class _Cells(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table: Table | None = None
        self.symbols: list[str] = []  # y, xⱼ, or nothing for a column that is not used
        self.rows: dict[int, int] = {}  # of the table, by line; a line that was left out has none

    def _is_missing(self, index: Index) -> bool:
        """Whether this cell makes its row be skipped."""
        assert self.table
        row = self.rows.get(self.table.preview_lines[index.row()])
        return row is None or isnan(self.table.columns[index.column()].numbers[row])

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.table.preview) if self.table else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.symbols)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        assert self.table
        cells, symbol = self.table.preview[index.row()], self.symbols[index.column()]
        if role == _Role.DisplayRole:
            return cells[index.column()] if index.column() < len(cells) else ""
        if role == _Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role == _Role.ForegroundRole and not symbol:
            return QColor(theme.current().faint)
        if role == _Role.BackgroundRole and symbol and self._is_missing(index):
            return QColor(theme.current().notice)
        if role == _Role.ToolTipRole and symbol and self._is_missing(index):
            return plain_tip(tr("No value can be read here, so this row is skipped."))
        return QColor(theme.current().accent_soft) if role == _Role.BackgroundRole and symbol == "y" else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole or not self.table:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self.table.preview_lines[section])
        name = QFontMetrics(theme.font(13)).elidedText(
            self.table.columns[section].name, Qt.TextElideMode.ElideRight, theme.px(_WIDEST - 24)
        )
        return f"{name}\n{self.symbols[section] or tr('not used')}"


class Preview(QTableView):
    def __init__(self) -> None:
        super().__init__()
        worded(self, accessibleName=msg("The first rows of the table"))
        self._cells = _Cells(self)
        self.setModel(self._cells)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setCornerWidget(QWidget())  # or Fusion draws a box between the scroll bars
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(theme.px(24))
        header = self.horizontalHeader()
        header.setMinimumSectionSize(theme.px(84))
        header.setMaximumSectionSize(theme.px(_WIDEST))
        header.setResizeContentsPrecision(20)

    def show_table(self, table: Table | None, label: object, features: Set[str]) -> None:
        names = [column.name for column in table.columns] if table else []
        numbered = {name: subscript("x", j) for j, name in enumerate((name for name in names if name in features), 1)}
        scrolled, same = self.horizontalScrollBar().value(), table is self._cells.table
        had_label = self._cells.symbols.index("y") if "y" in self._cells.symbols else None
        self._cells.beginResetModel()
        self._cells.table = table
        lines = table.lines[: len(table.preview)].tolist() if table else []
        self._cells.rows = {line: row for row, line in enumerate(lines)}
        self._cells.symbols = ["y" if name == label else numbered.get(name, "") for name in names]
        self._cells.endResetModel()
        for index in range(min(len(names), 200)):
            self.resizeColumnToContents(index)
        self.updateGeometries()
        self.horizontalScrollBar().setValue(scrolled if same else 0)
        if same and label in names and names.index(str(label)) != had_label:
            self.scrollTo(self._cells.index(0, names.index(str(label))))
