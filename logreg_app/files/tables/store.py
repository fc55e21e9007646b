"""One column's cells, kept as numbers and small codes while the chunks of a file go by."""

import math
from collections.abc import Sequence

import numpy as np

from logreg_app.core.arrays import Flags, Floats, Ints
from logreg_app.core.labels import label_key, label_name
from logreg_app.files.tables.cells import COMMA, MISSING, POINT, WORD, Cell, is_placeholder, read_cell, text_of

# Past this many, words are no longer told apart: the column is names or notes.
MAX_WORDS = 10_000


class ColumnStore:
    """`kinds` holds each cell's kind, and for a word WORD + 1 + its place in `words`."""

    def __init__(self, capacity: int, numeric: bool, unit: str, has_commas: bool) -> None:
        self.numbers: Floats = np.empty(capacity)
        self.kinds = np.zeros(capacity, dtype=np.int16)
        self.words: dict[str, int] = {}
        self.examples: dict[int, tuple[int, str]] = {}  # the line and text of the first cell of each kind
        self._numeric, self._unit, self._has_commas = numeric, unit, has_commas

    @property
    def is_plain(self) -> bool:
        """Whether whatever `float` accepts means just that here."""
        return self._numeric and not self._unit and (not self._has_commas or POINT in self.examples)

    def put_numbers(self, start: int, numbers: Floats) -> None:
        self.numbers[start : start + len(numbers)] = numbers
        missing = start + np.flatnonzero(~np.isfinite(numbers))
        self.numbers[missing], self.kinds[missing] = np.nan, MISSING

    def put_cells(self, start: int, cells: Sequence[Cell], lines: Ints) -> None:
        rows = np.arange(len(cells))
        with_commas = COMMA in self.examples and not self._unit
        if self.is_plain or with_commas:
            numbers = np.fromiter(map(_comma_number if with_commas else _plain_number, cells), float, len(cells))
            self.numbers[start : start + len(cells)] = numbers
            if with_commas:
                self.kinds[start + np.flatnonzero(numbers != np.floor(numbers))] = COMMA
            rows = np.flatnonzero(~np.isfinite(numbers))
            cells = [cells[row] for row in rows.tolist()]
        places = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
        if not places:
            return
        read = np.array([self._read(cell) for cell in places])
        where = np.fromiter(map(places.__getitem__, cells), np.intp, len(cells))
        self.numbers[start + rows], self.kinds[start + rows] = read[where].T
        for kind in set(read[:, 1].tolist()) - self.examples.keys():
            if kind < MISSING:
                first = int((read[where, 1] == kind).argmax())
                self.examples[int(kind)] = int(lines[rows[first]]), text_of(cells[first])

    def _read(self, cell: Cell) -> tuple[float, int]:
        number, kind = read_cell(cell, self._unit)
        if kind != WORD:
            return number, kind
        word = text_of(cell)
        if len(self.words) < MAX_WORDS:
            self.words.setdefault(word, WORD + 1 + len(self.words))
        return number, self.words.get(word, WORD)

    def keep(self, rows: Flags | slice) -> None:
        self.numbers, self.kinds = self.numbers[rows], self.kinds[rows]

    def is_mostly_numbers(self) -> bool:
        numbers = np.count_nonzero(self.kinds < MISSING)
        if not self.words:
            return bool(numbers)
        placeholders = [kind for word, kind in self.words.items() if is_placeholder(word)]
        words = np.count_nonzero(self.kinds >= WORD) - np.count_nonzero(np.isin(self.kinds, placeholders))
        return bool(numbers > words)

    def as_words(self) -> tuple[Floats, tuple[str, ...]]:
        """Each cell's place among the distinct values, or NaN, and those values in their first spelling."""
        counts = np.bincount(self.kinds, minlength=WORD + 1 + len(self.words))
        words = {word: kind for word, kind in self.words.items() if counts[kind]}
        is_number = self.kinds < MISSING
        numbers, number_places = np.unique(self.numbers[is_number], return_inverse=True)
        proper = {word: kind for word, kind in words.items() if not is_placeholder(word)}
        if len(set(map(label_key, proper))) + len(numbers) >= 2:
            words = proper
        names = [label_name(number) for number in numbers[:MAX_WORDS]]
        places: dict[str, int] = {}
        by_kind = np.full(len(counts), np.nan)
        for word, kind in words.items():
            by_kind[kind] = places.setdefault(label_key(word), len(names))
            if by_kind[kind] == len(names):
                names.append(word)
        by_kind[WORD] = -1
        indices = by_kind[self.kinds]
        indices[is_number] = np.where(number_places < MAX_WORDS, number_places, -1)
        return indices, tuple(names)


def _plain_number(cell: Cell) -> float:
    try:
        return math.nan if isinstance(cell, str) and "_" in cell else float(cell)
    except ValueError:
        return math.nan


def _comma_number(cell: Cell) -> float:
    """NaN too for all that needs a closer look: a point, or the three decimals that may be thousands."""
    if not isinstance(cell, str) or "." in cell or cell.rstrip()[-4:-3] == ",":
        return math.nan
    return _plain_number(cell.replace(",", "."))
