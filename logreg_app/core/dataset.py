"""Samples and their names. A dataset never changes: each edit returns a new one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from logreg_app.core.arrays import Flags, Floats, Ints, read_only
from logreg_app.core.errors import InputError
from logreg_app.core.lazy import lazy
from logreg_app.core.limits import MAX_MAGNITUDE, check_size
from logreg_app.core.notice import Diagnosis
from logreg_app.text import Text, msg

# A user's own word is a str. The examples' words are Text, and follow the language.
Name = str | Text
Rows = int | Sequence[int] | Ints | Flags
_ROWS_AT_A_TIME = 4096  # so that turning rows into columns stays in the processor's cache


@dataclass(frozen=True, eq=False)
class Dataset:
    x: Floats  # n × features, each column contiguous
    y: Flags  # n
    ids: Ints  # n, rising; a sample keeps its id through edits
    features: tuple[Name, ...]
    label: Name = "y"
    classes: tuple[Name, Name] = ("0", "1")  # y = 0, then y = 1
    title: Name = ""
    notes: tuple[Diagnosis, ...] = ()  # what was skipped on the way in

    def __post_init__(self) -> None:
        check_size(*self.x.shape)
        object.__setattr__(self, "x", read_only(np.asfortranarray(self.x)))
        object.__setattr__(self, "y", read_only(self.y))
        object.__setattr__(self, "ids", read_only(self.ids))
        if not self.magnitude <= MAX_MAGNITUDE:
            row, column = np.argwhere(~(np.abs(self.x) <= MAX_MAGNITUDE))[0]
            raise InputError(
                msg(
                    "Sample {row} has {value} for “{name}”. Values must be numbers within the limit of ±1e100.",
                    row=int(row) + 1,
                    value=float(self.x[row, column]),
                    name=self.features[column],
                )
            )

    @classmethod
    def of(
        cls,
        x: ArrayLike,
        y: ArrayLike,
        features: Sequence[Name] | None = None,
        label: Name = "y",
        classes: tuple[Name, Name] = ("0", "1"),
        title: Name = "",
        notes: tuple[Diagnosis, ...] = (),
    ) -> "Dataset":
        """A dataset with its own copy of x (n × features) and of y (n, each 0 or 1)."""
        given = np.asarray(x)
        check_size(*given.shape)
        table: Floats = np.empty(given.shape, order="F")
        for at in range(0, len(table), _ROWS_AT_A_TIME):
            table[at : at + _ROWS_AT_A_TIME] = given[at : at + _ROWS_AT_A_TIME]
        names = tuple(features or (f"x{j + 1}" for j in range(table.shape[1])))
        return cls(table, np.array(y, dtype=bool), np.arange(len(table)), names, label, classes, title, notes)

    def __len__(self) -> int:
        return len(self.y)

    @lazy
    def bounds(self) -> tuple[Floats, Floats]:
        """Each feature's least and greatest value."""
        if not len(self):
            return np.zeros(len(self.features)), np.zeros(len(self.features))
        return self.x.min(axis=0), self.x.max(axis=0)

    @property
    def magnitude(self) -> float:
        return float(np.abs(self.bounds).max(initial=0.0))

    @lazy
    def positives(self) -> int:
        return int(np.count_nonzero(self.y))

    @property
    def has_both_classes(self) -> bool:
        return 0 < self.positives < len(self)

    @property
    def nbytes(self) -> int:
        return self.x.nbytes + self.y.nbytes + self.ids.nbytes

    def row_of(self, sample_id: int | None) -> int | None:
        if sample_id is None:
            return None
        row = int(np.searchsorted(self.ids, sample_id))
        return row if row < len(self) and self.ids[row] == sample_id else None

    def added(self, x: ArrayLike, y: ArrayLike) -> "Dataset":
        new = np.asarray(x, dtype=np.float64).reshape(-1, len(self.features))
        labels = np.broadcast_to(np.asarray(y, dtype=bool), len(new))
        ids = np.arange(len(new)) + (self.ids[-1] + 1 if len(self) else 0)
        columns = np.concatenate([self.x.T, new.T], axis=1)
        return replace(self, x=columns.T, y=np.concatenate([self.y, labels]), ids=np.concatenate([self.ids, ids]))

    def moved(self, row: int, x: ArrayLike) -> "Dataset":
        table = self.x.copy(order="F")
        table[row] = x
        return replace(self, x=table)

    def flipped(self, row: int) -> "Dataset":
        labels = self.y.copy()
        labels[row] = not labels[row]
        return replace(self, y=labels)

    def without(self, rows: Rows) -> "Dataset":
        keep = np.ones(len(self), dtype=bool)
        keep[rows] = False
        return replace(self, x=self.x.T.compress(keep, axis=1).T, y=self.y[keep], ids=self.ids[keep])

    def emptied(self) -> "Dataset":
        return replace(self.without(np.ones(len(self), dtype=bool)), notes=())

    def without_features(self, columns: Sequence[int]) -> "Dataset":
        keep = [j for j in range(len(self.features)) if j not in columns]
        return replace(self, x=self.x[:, keep], features=tuple(self.features[j] for j in keep))

    def held_out(self, share: float, seed: int) -> Flags:
        """That share of each class, leaving at least one sample of it to train on.

        Samples are ranked by a hash of their id, so that an edit does not deal the others afresh.
        """
        chosen = np.zeros(len(self), dtype=bool)
        rank = _scrambled(_scrambled(np.array([seed], dtype=np.uint64)) + self.ids.astype(np.uint64))
        for rows in (np.flatnonzero(self.y), np.flatnonzero(~self.y)):
            if count := _held_out_of(len(rows), share):
                chosen[rows[np.argpartition(rank[rows], count)[:count]]] = True
        return chosen

    def held_out_count(self, share: float) -> int:
        return _held_out_of(self.positives, share) + _held_out_of(len(self) - self.positives, share)


def _held_out_of(class_size: int, share: float) -> int:
    return max(0, min(round(share * class_size), class_size - 1))


def _scrambled(bits: np.typing.NDArray[np.uint64]) -> np.typing.NDArray[np.uint64]:
    for _ in range(3):
        bits = (bits + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
        bits ^= bits >> np.uint64(29)
    return bits
