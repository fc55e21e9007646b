"""A student's θ per iteration, as their program printed or saved it. Only the numbers are read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.code_check import Trace
from logreg_app.core.digits import MINUS
from logreg_app.core.errors import InputError
from logreg_app.core.figures import Figure
from logreg_app.core.progress import checkpoint
from logreg_app.files.text_files import check_bytes, read_text
from logreg_app.text import msg

MAX_TRACE_BYTES = 20_000_000
# Not the digits of a name, such as theta_0 or float64.
_NUMBER = re.compile(
    r"(?<![A-Za-zθ_\d.])[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|(?:nan|inf(?:inity)?)\b)", re.IGNORECASE | re.ASCII
)
_DECORATION = re.compile(r"np\.float\d+|dtype=[\w.]+|grad_fn=<\w+>|(?<=[A-Za-zθ])\[\d+\](?=\s*[=:])|^\s*\[1\](?= )")
_BRACKETED = re.compile(r"\[([^\[\]]*)\]")
_THETA_HEADING = re.compile(r"(?:theta|θ|w|beta|b)[_\[]?[\d₀-₉]+\]?", re.IGNORECASE)
_NOT_A_NUMBER = Figure(float("nan"), 0, 0)


@dataclass(frozen=True)
class _Row:
    line: int
    cells: list[str]


def read_trace_text(path: Path) -> str:
    return read_text(path, MAX_TRACE_BYTES)


def parse_trace(text: str, terms: int) -> Trace:
    """A column of iteration numbers is dropped. Rows that are one number short are taken to lack θ₀."""
    check_bytes(len(text), MAX_TRACE_BYTES)
    text = text.replace(MINUS, "-").replace("\r\n", "\n").replace("\r", "\n")
    if "." not in text and re.search(r"\d[;\t]", text):
        text = text.replace(",", ".")  # a spreadsheet's decimal commas
    rows = list(_bracketed_rows(text)) or _without_remarks(list(_plain_rows(text)))
    if not rows:
        raise InputError(msg("There are no numbers here. Give θ with one iteration to a line."))
    width = len(rows[0].cells)
    if odd := next((row for row in rows if len(row.cells) != width), None):
        raise InputError(
            msg(
                "Line {line} has {count} numbers, but line {first} has {width}.",
                line=odd.line,
                count=len(odd.cells),
                first=rows[0].line,
                width=width,
            )
        )
    skipped = int(_is_numbered(rows, terms))
    if width - skipped not in (terms, terms - 1):
        raise InputError(
            msg(
                "Line {line} has {count} values of θ, but this model has {terms}, with θ₀ first.",
                line=rows[0].line,
                count=width - skipped,
                terms=terms,
            )
        )
    figures = []
    for row in rows:
        checkpoint()
        figures.append([Figure.read(cell) or _NOT_A_NUMBER for cell in row.cells[skipped:]])
        if any(figure is _NOT_A_NUMBER for figure in figures[-1]):
            break
    missing = (0, 0), (terms + skipped - width, 0)
    theta = np.array([[figure.value for figure in row] for row in figures])
    return Trace(np.pad(theta, missing), np.pad(_units(figures, theta), missing))


def _numbers(text: str) -> list[str]:
    return _NUMBER.findall(_DECORATION.sub("", text))


def _bracketed_rows(text: str) -> Iterator[_Row]:
    """Lists and arrays as Python prints them, each after its iteration number if it has one."""
    line, end, numbered = 1, 0, None
    for match in _BRACKETED.finditer(text):
        if len(cells := _numbers(match[1])) > 1:
            before = text[end : match.start()]
            line += before.count("\n")
            count = [cell for cell in _numbers(before.rpartition("\n")[2])[:1] if cell.isdigit()]
            numbered = bool(count) if numbered is None else numbered
            if count or not numbered:  # a closing "final θ" repeats the last row
                yield _Row(line, count * numbered + cells)
            line, end = line + match[0].count("\n"), match.end()


def _plain_rows(text: str) -> Iterator[_Row]:
    """Under a header that names θ's columns, the other columns are left aside."""
    columns: list[int] = []
    for number, line in enumerate(text.split("\n"), 1):
        checkpoint()
        if cells := [] if line.lstrip().startswith("#") else _numbers(line):
            yield _Row(number, [cells[k] for k in columns] if columns and len(cells) > columns[-1] else cells)
        else:
            headings = [heading.strip("\"'") for heading in re.split(r"\s*[,;\t]\s*|\s+", line.strip("# "))]
            named = [k for k, heading in enumerate(headings) if _THETA_HEADING.fullmatch(heading)]
            if named and re.search(r"[\D][0₀]\]?$", headings[named[0]]):
                counted = re.match(r"$|it|epoch|step|k$|迭代", headings[0], re.IGNORECASE)
                columns = [0] * bool(counted) + named


def _without_remarks(rows: list[_Row]) -> list[_Row]:
    """A program may print something else before its rows and after them, such as "n = 24"."""
    if len(rows) < 3:
        return rows
    usual = [k for k, row in enumerate(rows) if len(row.cells) == len(rows[len(rows) // 2].cells)]
    return rows[usual[0] : usual[-1] + 1] if len(usual) > 1 else rows


def _is_numbered(rows: list[_Row], terms: int) -> bool:
    if not all(row.cells[0].isdigit() and len(row.cells[0]) < 10 for row in rows) and len(rows[0].cells) <= terms:
        return False
    counts = np.array([float(row.cells[0]) for row in rows])
    with np.errstate(all="ignore"):
        gaps = np.diff(counts)
    if not (np.all(counts == counts.round()) and np.all(gaps > 0)):
        return False
    if len(rows[0].cells) <= terms:
        return len(rows) > 2 and counts[0] <= 1 and bool(np.all(gaps == 1))
    if np.any(gaps > 1):
        line = rows[int(np.argmax(gaps > 1)) + 1].line
        raise InputError(msg("Line {line} skips some iterations. Print θ after every update.", line=line))
    return True


@np.errstate(all="ignore")
def _units(figures: list[list[Figure]], theta: Floats) -> Floats:
    """A program prints so many places, or so many digits, and may drop trailing zeros. The longest number tells."""
    places = max(figure.places for row in figures for figure in row)
    digits = max(figure.digits for row in figures for figure in row)
    by_digits = 10.0 ** (np.floor(np.log10(np.abs(theta))) + 1 - digits)
    return np.asarray(np.fmax(10.0**-places, by_digits))
