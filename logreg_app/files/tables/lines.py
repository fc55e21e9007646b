"""Text, handed out as lines or as rows of cells, a little at a time."""

import csv
from collections.abc import Iterator
from itertools import chain

from logreg_app.core.errors import InputError
from logreg_app.core.progress import checkpoint
from logreg_app.files.tables.builder import MAX_COLUMNS, SPACES
from logreg_app.files.tables.cells import Row
from logreg_app.files.tables.dialect import split_at_spaces
from logreg_app.text import msg

# Small enough that no call on a chunk keeps the window waiting for the GIL.
_CHUNK = 1 << 17
_LONGEST_LINE = 64 * MAX_COLUMNS


def with_plain_line_ends(text: str) -> str:
    # Python's csv module writes \r\r\n on Windows, unless the file is opened with care.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


class Lines:
    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self.number = 1  # of the next line

    @property
    def fraction(self) -> float:
        return min(self._position / max(len(self._text), 1), 1.0)

    def take(self, size: int = _CHUNK) -> list[str]:
        """The next lines, of about `size` characters together. None are left at the end of the text."""
        start, text = self._position, self._text
        if start >= len(text):
            return []
        end = text.find("\n", min(start + size, len(text) - 1))
        end = len(text) if end < 0 else end
        if end - start > size + _LONGEST_LINE:
            line = self.number + text.count("\n", start, end)
            raise InputError(
                msg("Line {line} is longer than the limit of {limit:,} characters.", line=line, limit=_LONGEST_LINE)
            )
        lines = text[start:end].split("\n")
        self._position = end + 1
        self.number += len(lines)
        return lines

    def chunks(self, size: int = _CHUNK) -> Iterator[list[str]]:
        while chunk := self.take(size):
            checkpoint()
            yield chunk

    def rows(self, chunk: list[str], separator: str) -> list[Row]:
        """The rows in the chunk just taken. More lines are taken if it ends inside a quoted cell."""
        first = self.number - len(chunk)
        if separator == SPACES:
            return [Row(first + i, [*split_at_spaces(line)]) for i, line in enumerate(chunk) if line]
        source = chain((line + "\n" for line in chunk), self._rest_of_quoted_cell())
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
        rows: list[Row] = []
        while (done := reader.line_num) < len(chunk):
            try:
                cells = next(reader)
            except csv.Error:
                raise _open_quote(first + done) from None
            if reader.line_num > done + 1 and _are_rows(chunk[done : reader.line_num], separator, rows):
                raise _open_quote(first + done)
            if cells:
                rows.append(Row(first + done, cells))  # type: ignore[arg-type]
        return rows

    def _rest_of_quoted_cell(self) -> Iterator[str]:
        while lines := self.take(0):
            yield lines[0] + "\n"
        raise csv.Error


def _are_rows(lines: list[str], separator: str, before: list[Row]) -> bool:
    """Whether the lines of one quoted cell are really rows, caught between two stray quotes."""
    width = len(before[-1].cells) if before else 0
    return width > 1 and len(lines) > 1 and all(line.count(separator) == width - 1 for line in lines)


def _open_quote(line: int) -> InputError:
    return InputError(msg("A cell on line {line} has a quotation mark that is not closed, or is too long.", line=line))
