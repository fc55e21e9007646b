"""Looks into a workbook before it is loaded.

The reader lays out every cell between a sheet's corners, so one far-off cell can take all the memory there is.
"""

import re
import struct
from io import BytesIO
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile

from logreg_app.core.errors import InputError
from logreg_app.core.limits import MAX_FILE_BYTES, check_size
from logreg_app.core.progress import checkpoint
from logreg_app.files.tables.layout import HEAD_ROWS
from logreg_app.text import msg

# A full sheet of this many cells is already past the limit on unpacked size.
MAX_SHEET_CELLS = 10_000_000
_BLOCK = 1 << 17
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(.{12})\x00\x00", re.DOTALL)
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]*(?<!/)>(?!</)""")


def check_workbook(data: bytes) -> None:
    if data.startswith(b"PK"):
        with ZipFile(BytesIO(data)) as archive:
            _check_archive(archive)
    else:
        for record in _XLS_DIMENSIONS.findall(data):
            _, rows, _, columns = struct.unpack("<IIHH", record)
            if rows <= 65_536 and columns <= 256:
                _check_extent(rows, columns)


def _check_archive(archive: ZipFile) -> None:
    size = sum(member.file_size for member in archive.infolist())
    if size > MAX_FILE_BYTES:
        raise InputError(
            msg("The workbook unpacks to more than the limit of {limit} MB.", limit=MAX_FILE_BYTES // 10**6)
        )
    for member in archive.infolist():
        if member.filename.lower().endswith("workbook.bin"):
            raise InputError(msg("Binary workbooks (.xlsb) cannot be read. Save it as .xlsx or .csv."))
        # Reading a part to its end also proves that it is no larger than it says.
        with archive.open(member) as part:
            if member.filename == "content.xml":
                _OdsExtent().check(part)
            else:
                _check_xlsx_part(part)


def _check_extent(rows: int, columns: int, earlier_cells: int = 0) -> None:
    check_size(rows - HEAD_ROWS, 0)
    if earlier_cells + rows * columns > MAX_SHEET_CELLS:
        raise InputError(
            msg(
                "A sheet reaches row {rows:,} and column {columns:,}, past the limit of {limit:,} cells. "
                "Delete any stray cells far from the table, or save it as CSV.",
                rows=rows,
                columns=columns,
                limit=MAX_SHEET_CELLS,
            )
        )


def _check_xlsx_part(part: IO[bytes]) -> None:
    rows = columns = 0
    tail = b""
    while block := part.read(_BLOCK):
        checkpoint()
        if cells := _FILLED_CELL.findall(tail + block):
            letters, numbers = zip(*cells, strict=True)
            rows = max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(_column_number, set(letters)))
            _check_extent(rows, columns)
        tail = block[-1000:]


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


class _OdsExtent:
    """ODS gives no addresses: rows and cells say how often they repeat. Its sheets are all loaded at once."""

    def __init__(self) -> None:
        self._row = self._column = self._columns = self._cells = self._earlier_cells = 0

    def check(self, part: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        while block := part.read(_BLOCK):
            checkpoint()
            parser.Parse(block)

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        if name in ("table:table-cell", "table:covered-table-cell"):
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                self._columns = max(self._columns, self._column)
                self._cells = self._row * self._columns
                _check_extent(self._row, self._columns, self._earlier_cells)
        elif name == "table:table-row":
            self._row, self._column = self._row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif name == "table:table":
            self._earlier_cells += self._cells
            self._row = self._columns = self._cells = 0
