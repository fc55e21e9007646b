"""A table that has been read, before anyone has said which column is the label."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from logreg_app.core.arrays import Flags, Floats, Ints
from logreg_app.core.dataset import Name
from logreg_app.core.labels import label_key, label_name
from logreg_app.core.lazy import lazy
from logreg_app.files.tables.choices import BY_THE_RULES, Choices
from logreg_app.text import Text

FEW_VALUES = 100
_ID_LIKE = re.compile(
    r"(?i:|#|id|idx|index|no\.?|nr\.?|obs\.?|observation|row|row[ ._]?(names?|numbers?|num|no|id)|s\.? ?no\.?"
    r"|serial( no\.?| number)?|unnamed: \d+(\.\d+)?|\.\.\.1|.+[ _.-]id|.*(编号|序号|学号|行号|考号|工号)|索引)"
    r"|.*[^A-Z]I[Dd]"
)


def is_id_like(heading: str) -> bool:
    return bool(_ID_LIKE.fullmatch(heading))


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # unique in its table
    heading: str | None  # as the header has it; None without a header
    numeric: bool
    numbers: Floats  # NaN where missing; in a column of words, an index into `words`, or -1 if there were too many
    words: tuple[str, ...] = ()
    doubt: Text | None = None  # about the decimal mark

    @lazy
    def present(self) -> Flags:
        return ~np.isnan(self.numbers)

    @lazy
    def values(self) -> tuple[str, ...]:
        """The distinct values, or none if there are many."""
        if not self.numeric:
            return self.words if len(self.words) <= FEW_VALUES else ()
        for numbers in (self.numbers[: 10 * FEW_VALUES], self.numbers):
            distinct = np.unique(numbers[~np.isnan(numbers)])
            if len(distinct) > FEW_VALUES:
                return ()
        return tuple(map(label_name, distinct))

    @property
    def usable(self) -> bool:
        """Whether it can be a feature."""
        return self.numeric or len(self.words) == 2

    @lazy
    def is_row_number(self) -> bool:
        if not self.numeric or self.heading is None or not is_id_like(self.heading):
            return False
        numbers = np.sort(self.numbers[self.present])
        return bool((numbers == np.floor(numbers)).all() and np.diff(numbers).all())

    @lazy
    def is_aside(self) -> bool:
        """A few cells beside the table, under no name."""
        return not self.heading and 2 * int(np.count_nonzero(self.present)) < len(self.numbers)

    def is_called(self, *names: str) -> bool:
        return label_key(self.heading or "") in names


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Ints  # each row's line in the file, or its row number in the sheet
    preview: tuple[tuple[str, ...], ...]  # the first rows, without the header
    preview_lines: tuple[int, ...]  # unlike `lines`, with those that were left out
    has_header: bool
    ragged_lines: tuple[int, ...] = ()  # left out, since their cells do not line up with the columns
    text_lines: tuple[int, ...] = ()  # left out: units, repeated headers, footnotes
    choices: Choices = BY_THE_RULES  # those it was read with
    doubts: Mapping[str, Text] = field(default_factory=dict)  # by the field of Choices that settles each
    title: Name = ""
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    reread: Callable[[Choices], "Table"] | None = None

    @property
    def row_count(self) -> int:
        return len(self.lines)

    def read_with(self, choices: Choices) -> "Table":
        """This table, or the same source read again if the choices differ from the way it was read."""
        source = {"sheet": self.sheet} if self.sheets else {"encoding": self.encoding}
        used = {**source, "header": self.has_header, "decimal": self.choices.decimal}
        chosen = {matter: value for matter in used if (value := getattr(choices, matter)) is not None}
        if self.reread and not chosen.items() <= used.items():
            return self.reread(replace(self.choices, **chosen))
        return self
