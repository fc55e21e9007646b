"""From a Table to a Dataset, with notes on all that was left out."""

from collections.abc import Iterator

import numpy as np

from logreg_app.core.arrays import Flags, Floats
from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.core.limits import MAX_MAGNITUDE, check_size
from logreg_app.core.notice import Diagnosis, Remedy
from logreg_app.core.progress import checkpoint
from logreg_app.files.tables.choices import BY_THE_RULES, Choices, Unclear
from logreg_app.files.tables.selection import pick_classes, pick_features, pick_label, why_skipped
from logreg_app.files.tables.table import Column, Table
from logreg_app.text import Text, msg

_OPTIONS = {"sheet": ("--sheet",), "header": ("--header", "--no-header")}
_CHOOSE_COLUMNS = Remedy(msg("Choose columns…"), action="chooseColumns")
# More than a message shows, so that it still ends the list with an ellipsis.
_LINES_KEPT = 20


def to_dataset(table: Table, choices: Choices = BY_THE_RULES) -> Dataset:
    table = table.read_with(choices)
    for matter, question in table.doubts.items():
        if getattr(choices, matter) is None:
            raise Unclear(question, _OPTIONS[matter])
    label = pick_label(table, choices)
    classes = pick_classes(label, choices.positive)
    features = pick_features(table, label, choices)
    used = [*features, label]
    for column in used:
        if column.doubt:
            raise Unclear(msg("Column “{name}”: {cause}", name=column.name, cause=column.doubt), ("--decimal",))
    complete = _complete_rows(table, used)
    count = int(np.count_nonzero(complete))
    try:
        check_size(count, len(features))
    except InputError as error:
        raise Unclear(error.message, ("--features",)) from None
    x = np.empty((count, len(features)), order="F")
    for j, column in enumerate(features):
        checkpoint()
        x[:, j] = _feature_values(table, column, complete)
    notes = [_rows_note(table, used, complete), _columns_note(table, used) if choices.features is None else None]
    return Dataset(
        x,
        _is_class(label, classes[1])[complete],
        np.arange(count),
        tuple(column.name for column in features),
        label.name,
        classes,
        table.title,
        tuple(filter(None, notes)),
    )


def _complete_rows(table: Table, used: list[Column]) -> Flags:
    complete = np.ones(table.row_count, dtype=bool)
    for column in used:
        complete &= column.present
    if not complete.any():
        raise Unclear(msg("Every row lacks a value in one of {names}.", names=_with_gaps(used)), ("--features",))
    return complete


def _is_class(column: Column, name: str) -> Flags:
    if name not in (column.values or column.words or (name,)):
        return np.zeros(len(column.numbers), dtype=bool)
    flags: Flags = column.numbers == (float(name) if column.numeric else column.words.index(name))
    return flags


def _feature_values(table: Table, column: Column, rows: Flags) -> Floats | Flags:
    if not column.numeric:
        return _is_class(column, pick_classes(column, None)[1])[rows]
    too_large = (np.abs(column.numbers) > MAX_MAGNITUDE) & rows
    if too_large.any():
        row = int(too_large.argmax())
        raise InputError(
            msg(
                "Line {line} has {value} for “{name}”, past the limit of ±1e100.",
                line=int(table.lines[row]),
                value=float(column.numbers[row]),
                name=column.name,
            )
        )
    return column.numbers[rows]


def _with_gaps(columns: list[Column]) -> tuple[str, ...]:
    return tuple(column.name for column in columns if not column.present.all())


def _rows_note(table: Table, used: list[Column], complete: Flags) -> Diagnosis | None:
    count = int(np.count_nonzero(~complete)) + len(table.ragged_lines) + len(table.text_lines)
    if not count:
        return None
    text = msg("Rows skipped: {count:,} of {total:,}.", count=count, total=count + int(np.count_nonzero(complete)))
    for reason in _row_reasons(table, used):
        text = msg("{sentence} {reason}", sentence=text, reason=reason)
    return Diagnosis("rows_skipped", text, _CHOOSE_COLUMNS)


def _gaps(table: Table, column: Column) -> Text:
    lines = table.lines[~column.present][:_LINES_KEPT]
    return msg("{name} (line {lines})", name=column.name, lines=tuple(lines.tolist()))


def _row_reasons(table: Table, used: list[Column]) -> Iterator[Text]:
    if gaps := tuple(_gaps(table, column) for column in used if not column.present.all()):
        yield msg("A value is missing or is not a number in {gaps}.", gaps=gaps)
    if table.ragged_lines:
        yield msg("The cells do not line up with the columns: line {lines}.", lines=table.ragged_lines[:_LINES_KEPT])
    if table.text_lines:
        yield msg("There is only text: line {lines}.", lines=table.text_lines[:_LINES_KEPT])


def _columns_note(table: Table, used: list[Column]) -> Diagnosis | None:
    reasons = tuple(why_skipped(column) for column in table.columns if column not in used)
    if not reasons:
        return None
    text = msg("Columns not used as features ({count:,}): {reasons}.", count=len(reasons), reasons=reasons)
    return Diagnosis("columns_skipped", text, _CHOOSE_COLUMNS)
