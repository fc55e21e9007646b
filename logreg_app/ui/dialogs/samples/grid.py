"""A draft as a spreadsheet: the names on top, the samples, and an empty row to type the next one in."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QItemSelectionModel, QItemSelectionRange, QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QLineEdit, QStyledItemDelegate, QTableView

from logreg_app.core.digits import MINUS, subscript, typed
from logreg_app.core.errors import InputError
from logreg_app.files.exports.sheets import text_cell
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.dialogs.preview import ROOT, Index
from logreg_app.ui.dialogs.samples.draft import NAMES, Draft
from logreg_app.ui.icons import icon
from logreg_app.ui.widgets import worded

_Role, _Keys = Qt.ItemDataRole, QKeySequence.StandardKey
_MOVES = {Qt.Key.Key_Return: +1, Qt.Key.Key_Enter: +1, Qt.Key.Key_Tab: +1, Qt.Key.Key_Backtab: -1}
_EDITABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_MOST_CLIPBOARD_CELLS = 200_000


class Cells(QAbstractTableModel):
    """Its row r is the draft's r − 1."""

    reported = Signal(object)  # why a change was refused, or None after one that was made

    def __init__(self, draft: Draft, parent: QObject) -> None:
        super().__init__(parent)
        self.draft = draft
        self._shape = len(draft) + 2, len(draft.names)

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._shape[0]

    def columnCount(self, parent: Index = ROOT) -> int:
        return self._shape[1]

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        draft, row, column = self.draft, index.row() - 1, index.column()
        if column > draft.features:
            return None
        is_label = column == draft.features
        if role in (_Role.DisplayRole, _Role.EditRole):
            text = draft.text(row, column)
            return text if role == _Role.EditRole or is_label or row == NAMES else text.replace("-", MINUS)
        if role == _Role.DecorationRole and is_label and (value := draft.value(row, column)) is not None:
            return icon(f"class{int(value)}")
        if role == _Role.FontRole and row == NAMES:
            return theme.font(13, bold=True)
        return QColor(theme.current().page) if role == _Role.BackgroundRole and row == NAMES else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        draft = self.draft
        if role != _Role.DisplayRole or (orientation == Qt.Orientation.Horizontal and section > draft.features):
            return None
        if orientation == Qt.Orientation.Vertical:
            return tr("name") if not section else f"{section:,}" if section <= len(draft) else "+"
        symbol = "y" if section == draft.features else subscript("x", section + 1)
        return symbol if str(draft.names[section]) in ("y", f"x{section + 1}") else f"{symbol}  {draft.names[section]}"

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        return self.change(lambda: self.draft.write(index.row() - 1, index.column(), [[value]]))

    def change(self, alter: Callable[[], object]) -> bool:
        try:
            alter()
        except InputError as error:
            self.reported.emit(error.message)
            return False
        (rows, columns), shape = self._shape, (len(self.draft) + 2, len(self.draft.names))
        if shape[0] < rows or shape[1] != columns:
            self.beginResetModel()
            self._shape = shape
            self.endResetModel()
        elif shape[0] > rows:
            self.beginInsertRows(ROOT, rows, shape[0] - 1)
            self._shape = shape
            self.endInsertRows()
        self.reported.emit(None)
        return True


class _Typing(QStyledItemDelegate):
    """Qt's own handling of Enter is queued, so a quick typist's next key would land in the wrong cell."""

    entered = Signal(int)  # how many cells to move on

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _MOVES:
            self.entered.emit(_MOVES[Qt.Key(event.key())])
            return True
        return super().eventFilter(editor, event)


class Grid(QTableView):
    """Enter goes on to the next cell, row after row. So does Tab while typing; otherwise it leaves the table."""

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        worded(self, accessibleName=msg("Samples"))
        self.cells = Cells(draft, self)
        self.setModel(self.cells)
        typing = _Typing(self)
        typing.entered.connect(self._advance)
        self.setItemDelegate(typing)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setStyleSheet("QLineEdit { border-radius: 0; padding: 0 2px; }")
        # Without a line after it, a row's number reads as part of the first value.
        edge = f"border-right: 1px solid {theme.current().border}; padding-right: {theme.px(10)}px"
        self.verticalHeader().setStyleSheet(f"QHeaderView::section {{ {edge}; color: {theme.current().faint}; }}")
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(theme.px(26))
        rows.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        columns.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        columns.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        columns.sectionDoubleClicked.connect(self._rename)
        columns.setMinimumSectionSize(theme.px(120))
        columns.setTextElideMode(Qt.TextElideMode.ElideRight)
        for header in (rows, columns):
            # To paint itself, a header asks about each selected cell: a million calls after Select all.
            header.setSelectionModel(QItemSelectionModel(self.cells, self))
        self.cells.reported.connect(self._repaint)

    def go_to(self, row: int, column: int) -> None:
        """To a cell of the draft."""
        index = self.cells.index(min(row, len(self.cells.draft)) + 1, column)
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.scrollTo(index)

    def commit(self) -> bool:
        """Takes what is being typed. If it is refused, it stays there to be put right."""
        editor = self.indexWidget(self.currentIndex())
        if isinstance(editor, QLineEdit):
            if not self.cells.setData(self.currentIndex(), editor.text()):
                editor.selectAll()
                return False
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        return True

    def remove_rows(self) -> None:
        draft, column = self.cells.draft, max(0, self.currentIndex().column())
        doomed = np.zeros(len(draft), dtype=bool)
        for rows, _ in self._selection():
            doomed[rows] = True
        if doomed.any() and self.cells.change(lambda: draft.remove(doomed)):
            self.go_to(int(doomed.argmax()), column)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, control = event.key(), bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore() if control else self._advance(+1)
        elif event.matches(_Keys.Paste):
            self._paste()
        elif event.matches(_Keys.Copy):
            self._copy()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            whole = all(len(columns) == self.cells.columnCount() for _, columns in self._selection())
            self.remove_rows() if control or whole else self.cells.change(self._clear)
        else:
            super().keyPressEvent(event)

    def _advance(self, by: int) -> None:
        if self.commit():
            index, width = self.currentIndex(), self.cells.columnCount()
            row, column = divmod(max(0, index.row() * width + index.column() + by), width)
            self.go_to(row - 1, column)

    def _rename(self, column: int) -> None:
        self.go_to(NAMES, column)
        self.edit(self.currentIndex())

    def _ranges(self) -> list[QItemSelectionRange]:
        """A list of the selected cells could be millions long."""
        selection = self.selectionModel().selection()
        return [QItemSelectionRange(selection.at(index)) for index in range(selection.count())]

    def _selection(self) -> list[tuple[slice, range]]:
        """In the draft's rows."""
        return [
            (slice(max(0, part.top() - 1), part.bottom()), range(part.left(), part.right() + 1))
            for part in self._ranges()
        ]

    def _clear(self) -> None:
        for rows, columns in self._selection():
            self.cells.draft.clear(rows, columns)

    def _copy(self) -> None:
        for part in self._ranges()[-1:]:
            if self._fits_clipboard(part.width() * part.height()):
                draft, columns = self.cells.draft, range(part.left(), part.right() + 1)
                rows = range(part.top() - 1, min(part.bottom(), len(draft)))
                lines = ("\t".join(_copied(draft, row, column) for column in columns) + "\n" for row in rows)
                QGuiApplication.clipboard().setText("".join(lines))

    def _paste(self) -> None:
        text, index = QGuiApplication.clipboard().text(), self.currentIndex()
        if text.strip() and self._fits_clipboard(text.count("\t") + text.count("\n")):
            self.cells.change(lambda: self.cells.draft.write(index.row() - 1, index.column(), _cells_of(text)))

    def _fits_clipboard(self, cells: int) -> bool:
        if cells > _MOST_CLIPBOARD_CELLS:
            self.cells.reported.emit(
                msg("That is too many cells for here. Paste them into the main window, or use Export to get them out.")
            )
        return cells <= _MOST_CLIPBOARD_CELLS

    def _repaint(self) -> None:
        for view in (self, self.horizontalHeader(), self.verticalHeader()):
            view.viewport().update()


def _cells_of(text: str) -> list[list[str]]:
    """A spreadsheet parts its cells by tabs, and a book by spaces. A bare comma may be a decimal mark."""
    if "\t" in text:
        return [line.split("\t") for line in text.splitlines()]
    return [re.split(r",?\s+", line.strip()) for line in text.splitlines()]


def _copied(draft: Draft, row: int, column: int) -> str:
    text = draft.text(row, column)
    is_words = (row == NAMES or column == draft.features) and typed(text) is None
    return text_cell(text) if is_words and text.startswith(("=", "+", "-", "@")) else text
