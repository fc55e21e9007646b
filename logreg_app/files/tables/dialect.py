"""Which character separates the cells, judged by the numbers that it sets free."""

import csv
import re
from collections import Counter
from dataclasses import dataclass

from logreg_app.files.tables.builder import SPACES
from logreg_app.files.tables.cells import is_number, unit_of

# Where they do equally well, the earlier one is taken.
_SEPARATORS = ("\t", ";", ",", "|", SPACES)
_FULL_WIDTH = {",": "，", ";": "；"}
_SPACED_CELL = re.compile(r""""((?:[^"]|"")*)"(?!\S)|('[^']*'(?!\S)|\S+)""")


@dataclass(frozen=True)
class Dialect:
    separator: str
    full_width: bool = False  # whether ， or ； separates too

    def normalized(self, text: str) -> str:
        return text.replace(_FULL_WIDTH[self.separator], self.separator) if self.full_width else text


def split_at_spaces(line: str) -> list[str]:
    if '"' not in line and "'" not in line:
        return line.split()
    return [quoted.replace('""', '"') or bare for quoted, bare in _SPACED_CELL.findall(line)]


def _split(line: str, separator: str) -> list[str]:
    if separator == SPACES:
        return split_at_spaces(line)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return [line]


class _Trial:
    """How well one dialect splits the sample."""

    def __init__(self, dialect: Dialect, lines: list[str]) -> None:
        self.dialect = dialect
        rows = [_split(dialect.normalized(line), dialect.separator) for line in lines]
        counted = [(len(row), sum(is_number(cell) or bool(unit_of(cell)) for cell in row)) for row in rows]
        with_numbers = Counter(width for width, numbers in counted if numbers and width > 1)
        widths = with_numbers or Counter(width for width, _ in counted if width > 1)
        self.width = widths.most_common(1)[0][0] if widths else 0
        self.samples = with_numbers[self.width]
        self.even_lines = sum(width == self.width for width, _ in counted)
        self.numbers = sum(numbers for _, numbers in counted)
        self.share = self.numbers / max(sum(bool(cell.strip()) for row in rows for cell in row), 1)


def find_dialect(lines: list[str]) -> Dialect:
    sample = "\n".join(lines)
    trials = []
    for separator in _SEPARATORS:
        dialects = [Dialect(separator)] if separator in sample or separator == SPACES else []
        if separator in _FULL_WIDTH and _FULL_WIDTH[separator] in sample:
            dialects.append(Dialect(separator, full_width=True))
        if dialects:
            trials.append(max((_Trial(dialect, lines) for dialect in dialects), key=lambda trial: trial.even_lines))
    most = max(trial.samples for trial in trials)
    if not most:
        return max(trials, key=lambda trial: trial.even_lines).dialect
    # Tabs that only align cells give uneven rows; a row or two that are merely damaged must not count as that.
    trials = [trial for trial in trials if trial.samples >= (1 if _aligns(trial, trials) else 0.6) * most]
    # Any text has spaces, so they separate only where nothing else gives more even rows.
    most_even = max(trial.even_lines for trial in trials)
    trials = [trial for trial in trials if trial.dialect.separator != SPACES or trial.even_lines == most_even]
    best = max(trials, key=lambda trial: (trial.numbers, trial.share))
    if all(best.share >= trial.share for trial in trials):
        return best.dialect
    return _by_clevercsv(sample, [trial.dialect for trial in trials]) or best.dialect


def _aligns(trial: _Trial, trials: list[_Trial]) -> bool:
    spaces = trials[-1]
    return trial.dialect.separator == "\t" and spaces.numbers >= trial.numbers and spaces.share >= trial.share


def _by_clevercsv(sample: str, dialects: list[Dialect]) -> Dialect | None:
    """The numbers do not decide, as when cells of text hold other separators: judge by all the cells."""
    import clevercsv

    by_separator = {dialect.separator: dialect for dialect in dialects}
    for dialect in dialects:
        sample = dialect.normalized(sample)
    try:
        found = clevercsv.Detector().detect(sample, delimiters=list(by_separator))
    except clevercsv.Error:
        return None
    return by_separator.get(found.delimiter or "") if found else None
