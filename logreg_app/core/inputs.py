"""Array-likes from the Python API, checked and named."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg_app.core.arrays import Floats
from logreg_app.core.dataset import Dataset, Name
from logreg_app.core.errors import InputError
from logreg_app.core.labels import binary_labels
from logreg_app.core.limits import check_size
from logreg_app.core.settings import Start
from logreg_app.text import msg


def as_table(X: ArrayLike, features: Sequence[Name] | None = None) -> Floats:
    """X as n × features. A flat X is one feature, or one sample where several features are expected."""
    columns = list(getattr(X, "columns", ()))
    by_name = {str(column): column for column in columns}
    if features and all(name in by_name for name in features):
        X = X[[by_name[str(name)] for name in features]]  # type: ignore[index, call-overload]
    try:
        if np.iscomplexobj(X):
            raise ValueError("complex values")
        table = np.ma.filled(X.astype(float), np.nan) if np.ma.isMaskedArray(X) else np.asarray(X, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(msg("X must be a table of numbers: {cause}", cause=str(error))) from None
    if table.ndim < 2:
        table = table.reshape((1, -1) if features and len(features) > 1 else (-1, 1))
    if table.ndim != 2 or not table.shape[1]:
        raise InputError(msg("X must have a row for each sample and a column for each feature."))
    if features and table.shape[1] != len(features):
        raise InputError(
            msg("X has {given} columns, but the model has {size} features.", given=table.shape[1], size=len(features))
        )
    return table


def as_start(start: Any) -> Start:
    """Settings refuses, by name, what is neither a known word nor numbers."""
    given: Start = tuple(start) if np.iterable(start) and not isinstance(start, str) else start
    return "zeros" if start is None else given


def as_dataset(X: ArrayLike, y: ArrayLike, positive: object = None) -> Dataset:
    shape: tuple[int, ...] = getattr(X, "shape", ())
    if len(shape) in (1, 2):  # before X is converted, which may copy it
        check_size(shape[0], prod(shape[1:]))
    table = as_table(X)
    try:
        labels = np.asanyarray(y) if np.ma.isMaskedArray(y) else np.asarray(y)
    except ValueError:
        raise InputError(msg("Each label must be a single number, word or truth value.")) from None
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.shape != (len(table),):
        raise InputError(
            msg(
                "X has {rows:,} rows, so y must be a list of as many labels, not of shape {shape}.",
                rows=len(table),
                shape=str(labels.shape),
            )
        )
    flags, classes = binary_labels(labels, positive)
    names = [str(name) for name in getattr(X, "columns", ())]
    return Dataset.of(table, flags, names, str(getattr(y, "name", None) or "y"), classes)
