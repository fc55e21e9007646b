"""What one cell holds: a number in some spelling, a word, or nothing."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from logreg_app.core.labels import label_name

Cell = str | float  # only workbooks give floats


class Row(NamedTuple):
    line: int
    cells: list[Cell]


# The kinds of cell. Plain ints, since they fill arrays and are compared once a cell.
PLAIN = 0  # a number, with no decimal mark or none that matters
POINT = 1  # 1.5 or 1,234.5
COMMA = 2  # 1,5 or 1.234,5
MAYBE_POINT = 3  # 1.250, valued 1.25 until its column is settled
MAYBE_COMMA = 4  # 1,250, likewise
MISSING = 5
WORD = 6

_MISSING = re.compile(r"|n/?a|n\.a\.|-?nan|nat|null|<na>|\?|缺失|#(n/a|div/0!|value!|ref!|name\?|num!|null!)")
# These stand for "no value" among numbers, but among words they may be a class: + and -, None and Mild.
_PLACEHOLDER = re.compile(r"[-—–−./]+|none|missing|[-+]?inf(inity)?", re.IGNORECASE)
_INVISIBLE = "\ufeff\u200b\u200e\u200f\x1a"
_GUARDS = tuple("'" + character for character in "=+-@\t\r'")
_PUNCTUATION = str.maketrans({"−": "-", "–": "-", "。": ".", "’": "'"})
_GARBLED_MINUS = "−".encode().decode("cp1252")  # as Western Excel shows it, and saves it again
_SCRIPTS = re.compile("[²³¹⁰-₟①-⓿]")
_EXPONENT = r"(?:[eE][-+]?\d+)?"
_SPELLINGS = [
    (re.compile(pattern, re.ASCII), kind, thousands)
    for pattern, kind, thousands in [
        (r"[1-9]\d{0,2}\.\d{3}", MAYBE_POINT, ""),
        (r"[1-9]\d{0,2},\d{3}", MAYBE_COMMA, ""),
        (r"(?:\d+\.\d*|\.\d+)" + _EXPONENT, POINT, ""),
        (r"\d+" + _EXPONENT, PLAIN, ""),
        (r"\d*,\d+" + _EXPONENT, COMMA, ""),
        (r"[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d*)?", POINT, ","),
        (r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?", COMMA, "."),
        (r"[1-9]\d{0,2}(?:[ ']\d{3})+", PLAIN, " '"),
        (r"[1-9]\d{0,2}(?:[ ']\d{3})+\.\d+", POINT, " '"),
        (r"[1-9]\d{0,2}(?:[ ']\d{3})+,\d+", COMMA, " '"),
    ]
]
_UNIT = re.compile(
    r"[$€£¥￥]|(?<=[\d\s])(?:[%％‰°℃℉]|°[CF]|[mcdkµμn]?m[23²³]?|[mk]?g|m?[lL]|m?s|min|h|hrs?|hours?|days?|years?"
    r"|px|in|ft|lbs?|mmHg|km/h|m/s|[毫厘千]?米|平方米|公[里斤分]|千?克|斤|万?元|岁|分钟?|秒|小时|天|度|像素|个|次|人)$"
)


def text_of(cell: Cell) -> str:
    """A cell as it is shown: without stray spaces, single quotes, or the apostrophe that guards a formula."""
    if not isinstance(cell, str):
        return label_name(cell)
    text = cell.strip().strip(_INVISIBLE).strip()
    if text.startswith(_GUARDS):
        return text[1:]
    if len(text) > 2 and text[0] + text[-1] in ("''", "“”"):
        return text[1:-1].strip()
    return text


def read_cell(cell: Cell, unit: str = "") -> tuple[float, int]:
    """The number in a cell, or NaN, and the cell's kind."""
    if not isinstance(cell, str):
        return (cell, PLAIN) if math.isfinite(cell) else (math.nan, MISSING)
    text = text_of(cell)
    if unit:
        text = text.replace(unit, "", 1).strip()
    if not text.isascii() and not _SCRIPTS.search(text):  # normalising would turn 10² into 102
        text = unicodedata.normalize("NFKC", text.replace(_GARBLED_MINUS, "-")).translate(_PUNCTUATION)
    sign, digits = _signed(text)
    if digits[-1:].isdigit() or digits[:1].isdigit():
        for pattern, kind, thousands in _SPELLINGS:
            if pattern.fullmatch(digits):
                for mark in thousands:
                    digits = digits.replace(mark, "")
                number = sign * float(digits.replace(",", "."))
                return (number, kind) if math.isfinite(number) else (math.nan, MISSING)
    return math.nan, MISSING if _MISSING.fullmatch(text.lower()) else WORD


def _signed(text: str) -> tuple[int, str]:
    if text.startswith(("-", "+")):
        return (-1 if text[0] == "-" else 1), text[1:].lstrip()
    if text.startswith("(") and text.endswith(")"):
        return -1, text[1:-1]
    return (-1, text[:-1]) if text.endswith("-") else (1, text)


def is_number(cell: Cell, unit: str = "") -> bool:
    return read_cell(cell, unit)[1] < MISSING


def is_placeholder(word: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(word))


def is_blank(cells: Iterable[Cell]) -> bool:
    return not any(cell != "" and text_of(cell) for cell in cells)


def unit_of(cell: Cell) -> str:
    """The unit or currency typed beside a number, if there is one."""
    found = _UNIT.search(text_of(cell)) if isinstance(cell, str) else None
    return found[0] if found and is_number(cell, found[0]) else ""


def shared_unit(cells: Iterable[Cell]) -> str:
    """The unit that most cells of a column carry."""
    units = Counter(unit_of(cell) for cell in cells if cell != "")
    return units.most_common(1)[0][0] if units else ""
