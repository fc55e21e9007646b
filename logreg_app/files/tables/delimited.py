"""CSV, TSV and text with runs of spaces."""

import re
from itertools import chain, repeat

import numpy as np

from logreg_app.core.errors import InputError
from logreg_app.core.limits import MAX_ROWS, check_size
from logreg_app.core.progress import checkpoint
from logreg_app.files.tables.builder import QUICK_CELLS, SPACES, TableBuilder, take_head
from logreg_app.files.tables.cells import Cell, Row, is_blank, is_number
from logreg_app.files.tables.choices import Choices
from logreg_app.files.tables.dialect import Dialect, find_dialect
from logreg_app.files.tables.layout import HEAD_ROWS
from logreg_app.files.tables.lines import Lines, with_plain_line_ends
from logreg_app.files.tables.table import Table
from logreg_app.text import msg

NOT_TEXT = msg("This is not a table in a known format and encoding. Save it as XLSX, or as CSV in UTF-8.")
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 50_000
_HEAD_CHARACTERS = 1 << 14  # read at a time, and cell by cell, until the head is found
_NO_CELLS = " \t,;|"
_SEPARATOR_HINT = re.compile(r'"?sep=([\t;,|])"?[\t;,]*(?=\n)', re.IGNORECASE)
_PRINTED_ARRAY = re.compile(r"[\s\[]{0,99}\[ *-?[\d.]+(e[-+]\d+)?[, ]")
# Markdown's code fences, and the rules that are drawn in a table.
_DECORATION = re.compile(r"```\w*|(?=.*(?:---|===|\|:?-))[-=+:| ]+")


def parse_delimited(text: str, choices: Choices) -> Table:
    if "\0" in text:
        raise InputError(NOT_TEXT)
    text = with_plain_line_ends(text.removeprefix("\ufeff").removeprefix("ï»¿"))
    if _PRINTED_ARRAY.match(text):
        text = text.replace("[", "").replace("]", "")
    if hint := _SEPARATOR_HINT.match(text):
        text, dialect = text[hint.end() :], Dialect(hint[1])
    else:
        dialect = find_dialect(_sample(text))
    text, separator = dialect.normalized(text), dialect.separator
    # Blank lines are slow to leave out of the count, and matter only near a limit.
    lines, capacity = Lines(text), text.count("\n") + 1
    if capacity > MAX_ROWS:
        capacity = _count_rows(text, separator)

    rows: list[Row] = []
    decorated, quoted = False, '"' in text
    for chunk in lines.chunks(_HEAD_CHARACTERS):
        plain = _undecorated(chunk)
        decorated |= plain != chunk
        rows += (row for row in lines.rows(plain, separator) if not is_blank(row.cells))
        if len(take_head(rows)) < len(rows):
            break
    rest = iter(rows)
    head = _with_header_mended(take_head(rest), text, separator)
    if any(capacity * len(row.cells) > QUICK_CELLS for row in head):
        capacity = _count_rows(text, separator)
    builder = TableBuilder(head, capacity, choices, separator)
    builder.add_rows(list(rest))
    for chunk in map(_undecorated, lines.chunks()) if decorated else lines.chunks():
        checkpoint(lines.fraction)
        risky = quoted and _has_risky_quotes(chunk, separator)
        if risky or not _added_in_bulk(builder, chunk, lines.number - len(chunk), separator):
            builder.add_rows(lines.rows(chunk, separator))
    return builder.finish()


def _count_rows(text: str, separator: str) -> int:
    """At least as many as there are rows."""
    count = 0
    for chunk in Lines(text).chunks():
        count += sum(map(bool, map(str.strip, filter(None, chunk), repeat(separator))))
        check_size(count - HEAD_ROWS, 0)
    return count


def _sample(text: str) -> list[str]:
    sample: list[str] = []
    size = 0
    for line in chain.from_iterable(filter(None, chunk) for chunk in Lines(text).chunks()):
        if line.strip(_NO_CELLS) and not _DECORATION.fullmatch(line.strip()):
            sample.append(line[:_SAMPLE_CHARACTERS])
            size += len(line)
            if len(sample) == _SAMPLE_LINES or (size > _SAMPLE_CHARACTERS and len(sample) > 3):
                break
    return sample


def _undecorated(chunk: list[str]) -> list[str]:
    return [line and ("" if _DECORATION.fullmatch(line.strip()) else line) for line in chunk]


def _with_header_mended(head: list[Row], text: str, separator: str) -> list[Row]:
    """Headers that are not split as their rows are: numpy's “# a,b,y”, R's, and names with spaces."""
    if not head:
        return head
    width = len(head[len(head) // 2].cells)
    lines = Lines(text).take()
    for number, cells in head:
        if number > len(lines) or (len(cells) == width and any(map(is_number, cells))):
            break
        line = lines[number - 1].strip()
        splits: list[list[Cell]] = []
        if line.startswith("# ") and not line.startswith("# of "):
            splits = [[*re.split(pattern, line[2:].strip())] for pattern in (r"\s*[,;\t]\s*", r"\s+")]
            if len(cells) == width:
                splits = [[str(cells[0])[2:], *cells[1:]] if separator != SPACES else cells]
        elif line.startswith('"') and len(cells) == width - 1 > 1 and "".join(lines[number:][:1]).startswith('"1"'):
            splits = [["", *cells]]
        elif separator == SPACES and len(cells) != width:
            splits = [[*re.split(pattern, line)] for pattern in (r"\s{2,}|\t", r"\s*,\s*")]
        cells[:] = next((split for split in splits if len(split) == width), cells)
        if separator == SPACES and len(cells) > width:
            cells[:] = [line]  # a title, whose words name no columns
    return head


def _has_risky_quotes(chunk: list[str], separator: str) -> bool:
    """numpy would end a quoted cell with the chunk, and keep the quotes of a cell that follows a space."""
    return bool(chunk[-1].count('"') % 2 or (separator != SPACES and ' "' in "".join(chunk)))


def _added_in_bulk(builder: TableBuilder, chunk: list[str], first: int, separator: str) -> bool:
    """numpy reads a chunk of even rows several times faster than a loop over its cells."""
    numbers = np.arange(first, first + len(chunk))
    if not all(chunk):
        numbers, chunk = numbers[np.fromiter(map(bool, chunk), bool, len(chunk))], list(filter(None, chunk))
    if not chunk or not chunk[0].strip():
        return not chunk
    delimiter = None if separator == SPACES else separator
    as_numbers = tuple("f8" if store.is_plain else "O" for store in builder.stores)
    for types in dict.fromkeys([as_numbers, ("O",) * len(as_numbers)]):
        fields = np.dtype([("", kind) for kind in types])
        try:
            records = np.loadtxt(chunk, dtype=fields, delimiter=delimiter, comments=None, quotechar='"', ndmin=1)
        except ValueError:
            continue
        if len(records) != len(chunk):  # cells of several lines, so the line numbers would be off
            return False
        builder.add_records(records, numbers)
        return True
    return False
