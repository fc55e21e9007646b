"""A draft as a spreadsheet: the names on top, the samples, and an empty row to type the next one in."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QItemSelectionRange, QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QLineEdit, QTableView, QWidget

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
_Hint = QAbstractItemDelegate.EndEditHint
_EDITABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_MOST_CLIPBOARD_CELLS = 200_000


class Cells(QAbstractTableModel):
    """Its row r is the draft's r − 1."""

    reported = Signal(object)  # why a change was refused, or None after one that was made

    def __init__(self, draft: Draft, parent: QObject) -> None:
        super().__init__(parent)
        self.draft = draft
        self.refused = False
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
        if role == _Role.TextAlignmentRole:
            return (
                Qt.AlignmentFlag.AlignLeft if is_label else Qt.AlignmentFlag.AlignRight
            ) | Qt.AlignmentFlag.AlignVCenter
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
            self.refused = True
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
        self.refused = False
        self.reported.emit(None)
        return True


class Grid(QTableView):
    """Enter goes on to the next cell, row after row. So does Tab while typing; otherwise it leaves the table."""

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        worded(self, accessibleName=msg("Samples"))
        self.cells = Cells(draft, self)
        self.setModel(self.cells)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setStyleSheet("QLineEdit { border-radius: 0; padding: 0 2px; }")
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(theme.px(26))
        rows.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        columns.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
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
        """Takes what is being typed. False if it is refused."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, _Hint.SubmitModelCache)
        return not (editor and self.cells.refused)

    def remove_rows(self) -> None:
        draft, column = self.cells.draft, max(0, self.currentIndex().column())
        doomed = np.zeros(len(draft), dtype=bool)
        for rows, _ in self._selection():
            doomed[rows] = True
        if doomed.any() and self.cells.change(lambda: draft.remove(doomed)):
            self.go_to(int(doomed.argmax()), column)

    def closeEditor(self, editor: QWidget, hint: _Hint) -> None:
        moving_on = hint in (_Hint.SubmitModelCache, _Hint.EditNextItem, _Hint.EditPreviousItem)
        if moving_on and self.cells.refused and isinstance(editor, QLineEdit):
            editor.selectAll()  # it stays open, to be put right
            return
        super().closeEditor(editor, _Hint.NoHint)
        if moving_on:
            self._advance(-1 if hint == _Hint.EditPreviousItem else +1)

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
        index, width = self.currentIndex(), self.cells.columnCount()
        row, column = divmod(max(0, index.row() * width + index.column() + by), width)
        self.go_to(row - 1, column)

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
