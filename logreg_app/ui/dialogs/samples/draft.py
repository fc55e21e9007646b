"""Samples while they are being typed, when a cell may still be empty."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logreg_app.core.arrays import Flags
from logreg_app.core.dataset import Dataset, Name
from logreg_app.core.digits import exact, typed
from logreg_app.core.errors import InputError
from logreg_app.core.labels import label_key
from logreg_app.core.limits import MAX_MAGNITUDE, check_size
from logreg_app.text import Text, msg

NAMES = -1  # the row that holds the columns' names


class BadCell(InputError):
    def __init__(self, message: Text, row: int, column: int) -> None:
        super().__init__(message)
        self.row, self.column = row, column


class Draft:
    """The features' columns, then the label's. NaN is an empty cell. Writing below the last row adds rows."""

    def __init__(self, dataset: Dataset) -> None:
        self.original = dataset
        self.names: list[Name] = [*dataset.features, dataset.label]
        self.classes: list[Name] = list(dataset.classes)
        self._columns = [*dataset.x.T, dataset.y.astype(np.float64)]  # each is copied when it is first written to
        self._ids = dataset.ids
        self._next_id = int(dataset.ids[-1]) + 1 if len(dataset) else 0
        self._put_away: list[tuple[Name, np.typing.NDArray[np.int64], np.typing.NDArray[np.float64]]] = []

    def __len__(self) -> int:
        return len(self._ids)

    @property
    def features(self) -> int:
        """How many there are, and so the label's column."""
        return len(self.names) - 1

    def value(self, row: int, column: int) -> float | None:
        value = float(self._columns[column][row]) if 0 <= row < len(self) else np.nan
        return None if np.isnan(value) else value

    def text(self, row: int, column: int) -> str:
        if row == NAMES:
            return str(self.names[column])
        if (value := self.value(row, column)) is None:
            return ""
        return str(self.classes[int(value)]) if column == self.features else exact(value)

    # Changes. One that raises InputError has changed nothing.

    def write(self, row: int, column: int, block: Sequence[Sequence[str]]) -> None:
        """Rows of cells, with the first at this place."""
        if column + max(map(len, block)) > len(self.names):
            raise InputError(msg("Those cells do not fit. Raise the number of features, or paste further left."))
        names, block, row = (block[0], block[1:], 0) if row == NAMES else ((), block, row)
        values = [[self._parsed(text, at) for at, text in enumerate(cells, column)] for cells in block]
        self._grow(max((at + 1 for at, line in enumerate(values, row) if not np.isnan(line).all()), default=0))
        for at, name in enumerate(names, column):
            if name.strip() and name.strip() != str(self.names[at]):
                self.names[at] = name.strip()
        for at, line in zip(range(row, len(self)), values, strict=False):
            for across, value in enumerate(line, column):
                self._writable(across)[at] = value

    def clear(self, rows: slice, columns: range) -> None:
        for column in columns:
            self._writable(column)[rows] = np.nan

    def remove(self, rows: Flags) -> None:
        self._columns, self._ids = [column[~rows] for column in self._columns], self._ids[~rows]

    def set_features(self, count: int) -> None:
        """A column that is taken away comes back with its values, so passing through a lower number loses nothing."""
        check_size(len(self), count)
        while self.features > count:
            self._put_away.append((self.names.pop(-2), self._ids, self._columns.pop(-2)))
        while self.features < count:
            name: Name = f"x{self.features + 1}"
            column = np.full(len(self), np.nan)
            if self._put_away:
                name, ids, values = self._put_away.pop()
                column[np.isin(self._ids, ids)] = values[np.isin(ids, self._ids)]
            self.names.insert(-1, name)
            self._columns.insert(-1, column)

    def name_class(self, label: int, name: str) -> None:
        if name.strip() != str(self.classes[label]):
            self.classes[label] = name.strip() or str(label)

    def _writable(self, column: int) -> np.typing.NDArray[np.float64]:
        if not self._columns[column].flags.writeable:
            self._columns[column] = self._columns[column].copy()
        return self._columns[column]

    def _grow(self, rows: int) -> None:
        if (more := rows - len(self)) > 0:
            check_size(rows, self.features)
            self._columns = [np.append(column, np.full(more, np.nan)) for column in self._columns]
            self._ids = np.append(self._ids, self._next_id + np.arange(more))
            self._next_id += more

    def _parsed(self, text: str, column: int) -> float:
        if not text.strip():
            return np.nan
        if column == self.features:
            return self._label(text)
        if (value := typed(text)) is None:
            raise InputError(msg("“{text}” is not a number. Write it like 0.25, −3 or 1e-4.", text=text))
        if abs(value) > MAX_MAGNITUDE:
            raise InputError(msg("{text} is past the limit of ±1e100.", text=text))
        return value

    def _label(self, text: str) -> int:
        """A class's name comes first, since classes may be called 1 and 2; then 0 or 1; then the start of a name."""
        key, names = label_key(text), [label_key(str(name)) for name in self.classes]
        for matches in (
            [name == key for name in names],
            [key == "0", key == "1"],
            [name.startswith(key) and typed(key) is None for name in names],
        ):
            if sum(matches) == 1:
                return matches.index(True)
        zero, one = self.classes
        raise InputError(msg("“{text}” is not a class. Type “{one}” or “{zero}”.", text=text, one=one, zero=zero))

    # The result

    @property
    def changed(self) -> bool:
        old = self.original
        if (self.names, tuple(self.classes)) != ([*old.features, old.label], old.classes):
            return True
        used = self._used_rows()
        return not all(
            np.array_equal(new[used], was) for new, was in zip(self._columns, (*old.x.T, old.y), strict=True)
        )

    def _used_rows(self) -> Flags:
        used = np.zeros(len(self), dtype=bool)
        for column in self._columns:
            used |= ~np.isnan(column)
        return used

    def dataset(self) -> Dataset:
        """Empty rows are left out. Raises BadCell at the first gap."""
        keys = [label_key(str(name)) for name in self.names]
        if repeated := [at for at, key in enumerate(keys) if key in keys[:at]]:
            raise BadCell(msg("Two columns are called “{name}”.", name=self.names[repeated[0]]), NAMES, repeated[0])
        if label_key(str(self.classes[0])) == label_key(str(self.classes[1])):
            raise InputError(msg("The two classes need different names."))
        used = self._used_rows()
        gaps = (np.isnan(column) & used for column in self._columns)
        if first := min(((int(gap.argmax()), at) for at, gap in enumerate(gaps) if gap.any()), default=None):
            raise BadCell(
                msg("Row {row:,} has no value for “{name}”.", row=first[0] + 1, name=self.names[first[1]]), *first
            )
        return replace(
            self.original,
            x=np.array([column[used] for column in self._columns[:-1]]).T,
            y=self._columns[-1][used] == 1,
            ids=self._ids[used],
            features=tuple(self.names[:-1]),
            label=self.names[-1],
            classes=(self.classes[0], self.classes[1]),
        )
