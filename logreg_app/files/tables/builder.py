"""Rows go in, a chunk at a time, and a Table comes out. Text files and sheets share this."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

import numpy as np

from logreg_app.core.arrays import Flags, Ints
from logreg_app.core.errors import InputError
from logreg_app.core.limits import MAX_CELLS, MAX_FILE_BYTES, MAX_ROWS, MAX_TERMS, check_size
from logreg_app.core.progress import checkpoint
from logreg_app.files.tables.cells import MISSING, WORD, Row, is_blank, text_of
from logreg_app.files.tables.choices import Choices
from logreg_app.files.tables.decimals import settle_decimals
from logreg_app.files.tables.layout import HEAD_CELLS, HEAD_ROWS, Head, find_layout
from logreg_app.files.tables.store import ColumnStore
from logreg_app.files.tables.table import Column, Table, is_id_like
from logreg_app.text import msg

PREVIEW_ROWS = 50
MAX_COLUMNS = 16_384  # as many as a sheet has
SPACES = " "  # as a separator: any run of white space
# A table with too many columns is still read while that is quick, so that the user can pick among them.
QUICK_CELLS = 5_000_000


def check_width(width: int) -> None:
    if width > MAX_COLUMNS:
        raise InputError(
            msg(
                "There are more than {columns:,} columns, far past the limit of {limit} terms.",
                columns=MAX_COLUMNS,
                limit=MAX_TERMS,
            )
        )


def take_head(rows: Iterable[Row]) -> list[Row]:
    """The first rows that are not blank. An iterator is left just after them."""
    head, cells = [], 0
    for row in rows:
        if not is_blank(row.cells):
            check_width(len(row.cells))
            head.append(row)
            cells += len(row.cells)
            if len(head) == HEAD_ROWS or cells > HEAD_CELLS:
                break
    return head


class TableBuilder:
    def __init__(self, head: list[Row], capacity: int, choices: Choices, separator: str | None) -> None:
        """`capacity` is at least the number of rows, the head included. A sheet has no `separator`."""
        if not head:
            raise InputError(msg("There is no table here: it is empty."))
        self.layout = layout = find_layout(Head(head), choices.header, separator)
        self._choices, self._separator = choices, separator
        self._check_size(capacity - layout.start)
        has_commas = layout.has_commas or choices.decimal == ","
        self.stores = [ColumnStore(capacity, *of, has_commas) for of in zip(layout.numeric, layout.units, strict=True)]
        self._lines: Ints = np.empty(capacity, dtype=np.int64)
        self._count = 0
        self._ragged: list[int] = []
        self._first_rows = head[layout.start :][:PREVIEW_ROWS]
        self.add_rows(head[layout.start :])

    def _check_size(self, rows: int) -> None:
        """Refuse what is sure to be too large, before reading it."""
        layout, chosen = self.layout, self._choices.features
        headings = layout.header or ["x"] * layout.width
        numeric = sum(n and not is_id_like(heading) for n, heading in zip(layout.numeric, headings, strict=True))
        features = max(numeric - 1, 0) if chosen is None else len(chosen)
        if rows * layout.width > QUICK_CELLS:
            # Lines may yet turn out to be notes, so the exact count of rows is checked as they come.
            check_size(min(rows, MAX_ROWS), features)
        if rows * layout.width > MAX_FILE_BYTES // 2:
            raise InputError(
                msg(
                    "{rows:,} rows × {columns:,} columns is past the limit of {limit:,} rows × terms.",
                    rows=rows,
                    columns=layout.width,
                    limit=MAX_CELLS,
                )
            )

    def add_rows(self, rows: Sequence[Row]) -> None:
        width = self.layout.width
        rows = [row for row in rows if (len(row.cells) == width and not is_blank(row.cells)) or self._fitted(row)]
        if rows:
            lines = np.array([row.line for row in rows])
            start = self._reserve(lines)
            for store, cells in zip(self.stores, zip(*(row.cells for row in rows), strict=True), strict=True):
                store.put_cells(start, cells, lines)

    def add_records(self, records: np.typing.NDArray[np.void], lines: Ints) -> None:
        """Rows with a field for each column, of floats or of cells."""
        names = records.dtype.names or ()
        if all(records.dtype[name].hasobject for name in names):
            starts_empty = (i for i, cell in enumerate(records[names[0]].tolist()) if not cell.strip())
            blank = [i for i in starts_empty if is_blank(records[i].tolist())]
            records, lines = np.delete(records, blank), np.delete(lines, blank)
        start = self._reserve(lines)
        for store, name in zip(self.stores, names, strict=True):
            if records.dtype[name].hasobject:
                store.put_cells(start, records[name].tolist(), lines)
            else:
                store.put_numbers(start, records[name])

    def _fitted(self, row: Row) -> bool:
        """Pad or trim a row to the table's width, unless that could put a value in the wrong column."""
        width = self.layout.width
        if is_blank(row.cells):
            return False
        if not is_blank(row.cells[width:]) or (self._separator == SPACES and len(row.cells) < width):
            self._ragged.append(row.line)
            return False
        row.cells[:] = row.cells[:width] + [""] * (width - len(row.cells))
        return True

    def _reserve(self, lines: Ints) -> int:
        start, self._count = self._count, self._count + len(lines)
        check_size(self._count, 0)
        self._lines[start : self._count] = lines
        return start

    def finish(self) -> Table:
        layout, lines = self.layout, self._lines[: self._count]
        for store in self.stores:
            store.keep(slice(self._count))
        is_text = self._text_rows()
        text_lines = tuple(lines[is_text].tolist())
        if text_lines:
            lines = lines[~is_text]
            for store in self.stores:
                store.keep(~is_text)
        if not len(lines):
            raise InputError(msg("The table has no rows of data."))
        # A heading is often wrapped in its cell, but a name is shown on one line.
        names = [" ".join(filter(None, map(str.strip, name.splitlines()))) for name in layout.header or ()]
        headings: Sequence[str | None] = names or [None] * layout.width
        kept = [j for j, store in enumerate(self.stores) if headings[j] or (store.kinds != MISSING).any()]
        if not kept:
            raise InputError(msg("There is no table here: it is empty."))
        stores = [self.stores[j] for j in kept]
        numeric = [store.is_mostly_numbers() for store in stores]
        numeric_stores = [store for store, is_numeric in zip(stores, numeric, strict=True) if is_numeric]
        doubts = iter(settle_decimals(numeric_stores, lines, self._separator, self._choices.decimal))
        columns = []
        for j, name, is_numeric in zip(kept, _names([headings[j] for j in kept]), numeric, strict=True):
            checkpoint()
            if is_numeric:
                columns.append(Column(name, headings[j], True, self.stores[j].numbers, doubt=next(doubts)))
            else:
                columns.append(Column(name, headings[j], False, *self.stores[j].as_words()))
        return Table(
            tuple(columns),
            lines,
            tuple(tuple(text_of(c[j]) if j < len(c) else "" for j in kept) for _, c in self._first_rows),
            tuple(line for line, _ in self._first_rows),
            has_header=layout.header is not None,
            ragged_lines=tuple(self._ragged),
            text_lines=text_lines,
            choices=self._choices,
            doubts={"header": layout.doubt} if layout.doubt else {},
        )

    def _text_rows(self) -> Flags:
        """Units, repeated headers and footnotes. Their words must not count as classes."""
        has_number, misplaced = np.zeros((2, self._count), dtype=bool)
        if not any(store.words for store in self.stores) or not any(self.layout.numeric):
            return misplaced
        words = np.zeros(self._count, dtype=np.int16)
        for store in self.stores:
            is_word = store.kinds >= WORD
            words += is_word
            has_number |= store.kinds < MISSING
            if store.is_mostly_numbers():
                misplaced |= is_word
        footnote = (words == 1) & (self.stores[0].kinds >= WORD)
        is_text: Flags = ~has_number & (misplaced | footnote)
        return is_text


def _names(headings: Sequence[str | None]) -> Iterator[str]:
    taken, given = set(headings), set()
    copies: dict[str, Iterator[int]] = {}
    for position, heading in enumerate(headings, 1):
        name = stem = heading or f"x{position}"
        while name in given or (name != heading and name in taken):
            name = f"{stem} ({next(copies.setdefault(stem, count(2)))})"
        given.add(name)
        yield name
