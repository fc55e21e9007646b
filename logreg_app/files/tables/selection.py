"""The rules that pick the label, class 1 and the features. They never guess between candidates."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from logreg_app.core.errors import InputError
from logreg_app.core.labels import label_name, name_classes
from logreg_app.files.tables.choices import BY_THE_RULES, Choices, Unclear, find_name
from logreg_app.files.tables.layout import LABEL_NAMES
from logreg_app.files.tables.table import Column, Table
from logreg_app.text import Text, msg

_LABEL_OPTIONS = ("--label", "--positive")
_FEW_ROWS = 10


def suggest(table: Table, choices: Choices = BY_THE_RULES) -> Choices:
    """The choices, with label, class 1 and features given by name as far as the rules settle them, else None."""
    label, positive, features = None, None, None
    with suppress(InputError):
        table = table.read_with(choices)
    with suppress(InputError):
        label = pick_label(table, choices)
        positive = pick_classes(label, choices.positive)[1]
    if label and positive not in class_names(label):
        positive = None
    if label or choices.features is not None:
        with suppress(InputError):
            features = tuple(column.name for column in pick_features(table, label, choices))
    return replace(choices, label=label.name if label else None, positive=positive, features=features)


def pick_label(table: Table, choices: Choices) -> Column:
    if choices.label is not None:
        return _find(table, choices.label, "--label")
    if _runs_across(table):
        message = msg("The samples seem to run across the table. Transpose it, so that each sample is a row.")
        raise Unclear(message, _LABEL_OPTIONS)
    names = _names(table.columns)
    features = {find_name(names, wanted) for wanted in choices.features or ()}
    columns = [column for place, column in enumerate(table.columns) if place not in features and not column.is_aside]
    last = next((column for column in reversed(table.columns) if not column.is_aside and column.present.any()), None)
    binary = [column for column in columns if len(column.values) == 2 and not column.is_row_number]
    candidates = (
        [column for column in columns if column.is_called(*LABEL_NAMES)]
        or [column for column in columns if column.is_called("y") and 1 <= len(column.values) <= 2]
        or [column for column in binary if column is last]
        or binary
    )
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        message = msg("More than one column could be the label: {names}.", names=_names(candidates))
    elif last and last.values:
        message = msg(
            "No column has exactly two classes, so the label is unclear. The last column, “{name}”, holds {values}.",
            name=last.name,
            values=last.values,
        )
    else:
        message = msg("No column has exactly two classes, so the label is unclear.")
    raise Unclear(message, _LABEL_OPTIONS)


def _runs_across(table: Table) -> bool:
    """As books print it: a name at the start of each of a few long rows, one of which has just two values."""
    first, *rest = table.columns
    if table.has_header or first.numeric or len(rest) <= table.row_count + 1 or table.row_count > _FEW_ROWS:
        return False
    return any(len(set(row[1:])) == 2 for row in table.preview)


def class_names(column: Column) -> tuple[str, ...]:
    if not column.numeric:
        return column.words
    return column.values or tuple(map(label_name, np.unique(column.numbers[column.present]).tolist()))


def pick_classes(column: Column, positive: str | None) -> tuple[str, str]:
    if not column.present.any():
        raise Unclear(msg("The label column “{name}” is empty.", name=column.name), ("--label",))
    try:
        return name_classes(class_names(column), positive)
    except InputError as error:
        message = msg("Column “{name}”: {cause}", name=column.name, cause=error.message)
        raise Unclear(message, ("--positive", "--label")) from None


def pick_features(table: Table, label: Column | None, choices: Choices) -> list[Column]:
    if choices.features is None:
        features = [column for column in table.columns if column is not label and not why_skipped(column)]
    else:
        features = list(dict.fromkeys(_find(table, wanted, "--features") for wanted in choices.features))
    for column in features:
        if column is label:
            message = msg("“{name}” cannot be both the label and a feature.", name=column.name)
            raise Unclear(message, ("--label", "--features"))
        if not column.usable:
            message = msg("“{name}” cannot be a feature: it has neither numbers nor just two values.", name=column.name)
            raise Unclear(message, ("--features",))
    if not features:
        message = msg("There is no column of numbers to use as a feature, among {names}.", names=_names(table.columns))
        raise Unclear(message if choices.features is None else msg("No feature is chosen."), ("--features",))
    return features


def why_skipped(column: Column) -> Text | None:
    """Why a column is no feature unless it is chosen."""
    if not column.present.any():
        return msg("“{name}” (empty)", name=column.name)
    if not column.numeric:
        return msg("“{name}” (text)", name=column.name)
    if column.is_aside:
        return msg("“{name}” (mostly empty)", name=column.name)
    return msg("“{name}” (row numbers)", name=column.name) if column.is_row_number else None


def _find(table: Table, wanted: str | int, option: str) -> Column:
    names = _names(table.columns)
    place = find_name(names, wanted)
    if place is None:
        raise Unclear(msg("There is no column “{name}”. The columns are {names}.", name=wanted, names=names), (option,))
    return table.columns[place]


def _names(columns: Sequence[Column]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)
