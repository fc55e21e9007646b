"""The decimal mark of each column: whether 1,250 and 1.250 are a little over one, or over a thousand."""

from collections.abc import Sequence

import numpy as np

from logreg_app.core.arrays import Ints
from logreg_app.core.labels import label_name
from logreg_app.files.tables.cells import COMMA, MAYBE_COMMA, MAYBE_POINT, MISSING, PLAIN, POINT
from logreg_app.files.tables.store import ColumnStore
from logreg_app.text import Text, msg

_MARKS = {".": POINT, ",": COMMA}


def settle_decimals(
    stores: Sequence[ColumnStore], lines: Ints, separator: str | None, chosen: str | None
) -> list[Text | None]:
    """Give each cell its final value. Returns, for each column, the question that is left open, if any."""
    if not any(store.examples.keys() & {COMMA, MAYBE_COMMA} for store in stores) and chosen != ",":
        return [None] * len(stores)
    for store in stores:
        _notice_points(store, lines, separator)
    in_table = {kind for store in stores for kind in store.examples if kind in (POINT, COMMA)}
    doubts = []
    for store in stores:
        mark, doubt = _mark(store, in_table, separator)
        if chosen and (doubt or not store.examples.keys() & {POINT, COMMA}):
            mark, doubt = _MARKS[chosen], None
        thousands = store.kinds == (MAYBE_COMMA if mark == POINT else MAYBE_POINT)
        store.numbers[thousands] = np.rint(store.numbers[thousands] * 1000)
        other = store.kinds == (COMMA if mark == POINT else POINT)
        store.numbers[other], store.kinds[other] = np.nan, MISSING
        doubts.append(doubt)
    return doubts


def _notice_points(store: ColumnStore, lines: Ints, separator: str | None) -> None:
    """Fractions that were read in bulk had a point. A sheet's own numbers have no mark at all."""
    fractions = (store.kinds == PLAIN) & (store.numbers != np.floor(store.numbers))
    if separator is not None and store.is_plain and fractions.any():
        first = int(fractions.argmax())
        store.examples.setdefault(POINT, (int(lines[first]), label_name(store.numbers[first])))
        store.kinds[fractions] = POINT


def _mark(store: ColumnStore, in_table: set[int], separator: str | None) -> tuple[int, Text | None]:
    seen = store.examples
    if POINT in seen and COMMA in seen:
        return POINT, msg(
            "“{point}” on line {point_line} has a decimal point, "
            "but “{comma}” on line {comma_line} of the same column has a decimal comma.",
            point=seen[POINT][1],
            point_line=seen[POINT][0],
            comma=seen[COMMA][1],
            comma_line=seen[COMMA][0],
        )
    if POINT in seen:
        return POINT, None
    if COMMA in seen:
        return COMMA, _either(*seen[MAYBE_COMMA]) if MAYBE_COMMA in seen and separator == "," else None
    if MAYBE_POINT in seen and (MAYBE_COMMA in seen or COMMA in in_table):
        return POINT, _either(*seen[MAYBE_POINT])
    if MAYBE_COMMA not in seen:
        return POINT, None
    if in_table == {COMMA} and separator != ",":
        return COMMA, None
    groups_thousands = COMMA not in in_table and (separator == "," or (POINT in in_table and separator != ";"))
    return POINT, None if groups_thousands else _either(*seen[MAYBE_COMMA])


def _either(line: int, cell: str) -> Text:
    return msg(
        "The mark in “{cell}” on line {line} could be a decimal mark or a thousands separator.", cell=cell, line=line
    )
