"""Where a table starts: its titles, its header and its first sample, judged from the first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode

from logreg_app.core.labels import label_key, label_name
from logreg_app.files.tables.cells import (
    COMMA,
    MAYBE_COMMA,
    MISSING,
    WORD,
    Cell,
    Row,
    is_placeholder,
    read_cell,
    shared_unit,
    text_of,
)
from logreg_app.text import Text, msg

HEAD_ROWS = 200
HEAD_CELLS = 100_000
LABEL_NAMES = ("label", "class", "target", "类别", "标签")
_UNIT_LIKE = re.compile(r"[(\[（].*[)\]）]|units?|单位|%|[mck]m|[mk]g|元|岁")


@dataclass(frozen=True)
class Layout:
    start: int  # the first row of the head that belongs to the body
    header: list[str] | None  # a name, perhaps empty, for each column
    width: int
    numeric: list[bool]
    units: list[str]
    has_commas: bool  # whether decimal commas are about, so that 1.250 may be a thousand and more
    doubt: Text | None


class Head:
    """The first rows that are not blank, with each cell read."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.width = max(len(row.cells) for row in rows)
        grid: list[list[Cell]] = [row.cells + [""] * (self.width - len(row.cells)) for row in rows]
        self.units = [shared_unit(column) for column in zip(*grid, strict=True)]
        self.texts = [[text_of(cell) for cell in cells] for cells in grid]
        read = [list(map(read_cell, cells, self.units)) for cells in grid]
        self.has_commas = any(kind in (COMMA, MAYBE_COMMA) for cells in read for _, kind in cells)
        # Each cell is a number, a word in its plainest form, or None.
        self.values = [list(map(_value, cells, texts)) for cells, texts in zip(read, self.texts, strict=True)]
        self.with_numbers = [i for i, row in enumerate(self.values) if any(isinstance(v, float) for v in row)]
        self.numeric = [self._is_numeric(j) for j in range(self.width)]

    def _is_numeric(self, column: int) -> bool:
        kinds = Counter(type(self.values[i][column]) for i in self.with_numbers)
        return kinds[float] >= max(kinds[str], 1)

    def filled(self, row: int) -> int:
        return sum(map(bool, self.texts[row]))

    def above_numbers(self, row: int, kind: type) -> int:
        """How many cells of that kind the row has in numeric columns."""
        return sum(n and isinstance(value, kind) for value, n in zip(self.values[row], self.numeric, strict=True))

    def below(self, row: int, column: int) -> list[float | str]:
        return [value for cells in self.values[row + 1 :] if (value := cells[column]) is not None]

    def fits_the_classes(self, row: int) -> bool | None:
        """Whether the row has one of the two values in each column that has two. None where no column has."""
        columns = [(value, set(self.below(row, j))) for j, value in enumerate(self.values[row])]
        fits = [value in below for value, below in columns if len(below) == 2]
        return all(fits) if fits else None


def _value(read: tuple[float, int], text: str) -> float | str | None:
    number, kind = read
    if kind == WORD:
        return None if is_placeholder(text) else label_key(text)
    return None if kind == MISSING else number


def find_layout(head: Head, header: bool | None, separator: str | None) -> Layout:
    first = _first_sample(head)
    found, doubt = (None, None) if header is False else _find_header(head, first)
    first_numbers = next((i for i in range(first) if head.above_numbers(i, float)), first)
    if header:
        found, doubt = (first_numbers if found is None else found), None
    start = first_numbers if found is None else found + 1
    body = [i for i in head.with_numbers if i >= start] or range(min(start, len(head.rows) - 1), len(head.rows))
    width = mode(len(head.rows[i].cells) for i in body)
    names = None
    if found is not None:
        names = head.texts[found][: len(head.rows[found].cells)]
        longer = [i for i in body if any(head.texts[i][len(names) :])]
        too_few_names = 2 * len(longer) > len(body)
        split = separator == "," and _may_be_split_numbers(head, body)
        if too_few_names and width == len(names) + 1 and _starts_with_row_names(head, found) and not split:
            names = ["", *names]
        elif too_few_names and header is None:
            doubt = msg(
                "Line {line} has {count} cells, but the header on line {header} names only {names} columns.",
                line=head.rows[longer[0]].line,
                count=len(head.rows[longer[0]].cells),
                header=head.rows[found].line,
                names=len(names),
            )
        width = max(width, len(names))
        names += [""] * (width - len(names))
    numeric, units = [*head.numeric, False][:width], [*head.units, ""][:width]
    return Layout(start, names, width, numeric, units, head.has_commas, doubt)


def _first_sample(head: Head) -> int:
    """The first row that is complete and has only numbers in the numeric columns."""
    rows = [i for i in head.with_numbers if head.above_numbers(i, float) and not head.above_numbers(i, str)]
    rows = rows or list(range(len(head.rows)))
    usual = mode(head.filled(i) for i in reversed(rows))
    return next(i for i in rows if head.filled(i) >= usual)


def _find_header(head: Head, first: int) -> tuple[int | None, Text | None]:
    """The header's row, if there is one, and the question to ask if it may be a sample too."""
    rows = [i for i in range(first) if head.above_numbers(i, str) and not _is_title(head, i)]
    if rows:
        row = max(rows, key=lambda i: (_name_count(head, i), head.rows[i + 1].line == head.rows[i].line + 1))
        return row, _question(head, row) if head.above_numbers(row, float) and head.fits_the_classes(row) else None
    for row in range(first + 1):
        if _counts_columns(head.texts[row][1:]) and not head.texts[row][0] and _starts_with_row_names(head, row):
            return row, None
        if _counts_columns(head.texts[row]):
            return row, None if head.fits_the_classes(row) is False else _question(head, row)
    return (first if _names_words(head, first) else None), None


def _question(head: Head, row: int) -> Text:
    cells = tuple(filter(None, head.texts[row]))
    return msg("Line {line} ({cells}) could be a header or a sample.", line=head.rows[row].line, cells=cells)


def _is_title(head: Head, row: int) -> bool:
    leftmost = next(j for j in range(head.width) if any(texts[j] for texts in head.texts))
    return head.filled(row) == 1 and bool(head.texts[row][leftmost]) and head.width > 1


def _name_count(head: Head, row: int) -> int:
    """Names outnumber the group headings above them, the units below them, and the new words in a sample."""
    samples = [head.values[i] for i in head.with_numbers if i > row]
    words = enumerate(head.values[row][: len(head.rows[head.with_numbers[-1]].cells)])
    new = {word for j, word in words if isinstance(word, str) and all(word != sample[j] for sample in samples)}
    return sum(not _UNIT_LIKE.fullmatch(word) for word in new)


def _counts_columns(texts: list[str]) -> bool:
    """The 0, 1, 2, … that pandas writes for columns without names."""
    filled = list(filter(None, texts))
    return len(filled) > 1 and texts[: len(filled)] == [label_name(j) for j in range(len(filled))]


def _names_words(head: Head, row: int) -> bool:
    """A header with no text above numbers: 2019,2020,label, or one above a table of words alone."""
    new = [word for j, word in enumerate(head.values[row]) if isinstance(word, str) and word not in head.below(row, j)]
    if any(word in (*LABEL_NAMES, "y") for word in new):
        return True
    unnamed = not any(head.numeric) or _counts_columns(head.texts[row][:-1])
    return bool(new) and unnamed and not head.fits_the_classes(row)


def _starts_with_row_names(head: Head, header: int) -> bool:
    """R and pandas put distinct words or whole numbers in a first column that has no name."""
    names = head.below(header, 0)
    return len(set(names)) == len(names) and all(isinstance(name, str) or name.is_integer() for name in names)


def _may_be_split_numbers(head: Head, body: Sequence[int]) -> bool:
    """Whether the first two columns could be 1,5 or 1,250.5, written without quotes in a comma-separated file."""
    return all(re.fullmatch(r"\d+,(\d+|\d{3}\.\d+)", ",".join(head.texts[i][:2])) for i in body)
