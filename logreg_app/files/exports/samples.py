"""The samples as CSV that reads back, with no options, to the same samples and the same class 1.

Some names would mislead the reader: a feature called “id” or “label”, classes that it orders the other way or takes
as missing. Rather than repeat its rules, each spelling is tried on it, from the most faithful to the plainest.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from logreg_app.core.arrays import Flags, Floats
from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.core.labels import label_key
from logreg_app.files.atomic import replacing
from logreg_app.files.exports.sheets import BOM, chunks, encoded, number_lines, text_cell
from logreg_app.files.tables import parse_text, to_dataset
from logreg_app.files.tables.layout import LABEL_NAMES
from logreg_app.files.tables.table import is_id_like

_TRIAL_ROWS = 30
_PLAIN_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?", re.ASCII)


class _Spelling(NamedTuple):
    header: Sequence[str]
    classes: Sequence[str]

    def heading(self) -> bytes:
        return encoded(",".join(map(text_cell, self.header)) + "\n")

    def lines(self, x: Floats, y: Flags) -> bytes:
        cells = (name if _PLAIN_NUMBER.fullmatch(name) else text_cell(name) for name in self.classes)
        endings = [encoded(f",{cell}\n") for cell in cells]
        rows = zip(number_lines(x).splitlines(), y.tolist(), strict=True)
        return b"".join([numbers + endings[label] for numbers, label in rows])

    def reads_back(self, x: Floats, y: Flags) -> bool:
        try:
            read = to_dataset(parse_text((self.heading() + self.lines(x, y)).decode()))
        except InputError:
            return False
        return np.array_equal(read.x, x) and np.array_equal(read.y, y) and not read.notes


def write_samples(path: Path, dataset: Dataset) -> None:
    spelling = _spelling(dataset)
    with replacing(path) as stream:
        stream.write(encoded(BOM) + spelling.heading())
        for rows in chunks(len(dataset), len(spelling.header)):
            stream.write(spelling.lines(dataset.x[rows], dataset.y[rows]))


def _spelling(dataset: Dataset) -> _Spelling:
    x = dataset.x[:_TRIAL_ROWS]
    if len(x) == len(dataset) or not dataset.has_both_classes:
        trials = [dataset.y[:_TRIAL_ROWS]] if len(x) else []
    else:  # how a column is read can depend on which class is the commoner
        trials = [np.arange(len(x)) == 1, np.arange(len(x)) != 1]
    *spellings, plainest = (_Spelling(*parts) for parts in product(_headers(dataset), _class_names(dataset)))
    return next((spelling for spelling in spellings if all(spelling.reads_back(x, y) for y in trials)), plainest)


def _headers(dataset: Dataset) -> Iterator[list[str]]:
    names = [_legible(name) for name in dataset.features]
    marked = [f"{name} (x{j})" if _misleads(name) else name for j, name in enumerate(names, 1)]
    yield [*names, _legible(dataset.label)]
    yield [*marked, _legible(dataset.label)]
    yield [*marked, LABEL_NAMES[0]]
    yield [*(f"x{j}" for j in range(1, len(names) + 1)), LABEL_NAMES[0]]


def _legible(name: object) -> str:
    """Control characters would make the file look like binary data."""
    return "".join(letter if letter.isprintable() or letter in "\t\r\n\u3000" else " " for letter in str(name))


def _misleads(name: str) -> bool:
    return is_id_like(name) or label_key(name) in (*LABEL_NAMES, "y") or not any(map(str.isalpha, name))


def _class_names(dataset: Dataset) -> Iterator[Sequence[str]]:
    negative, positive = map(_legible, dataset.classes)
    yield negative, positive
    yield f"0_{negative}", f"1_{positive}"
    yield "0", "1"
