"""Which of two labels is class 1."""

from typing import Any

import numpy as np

from logreg_app.core.arrays import Flags


def binary_labels(labels: np.typing.NDArray[Any], positive: object = None) -> tuple[Flags, tuple[str, str]]:
    """y for each label, and the names of class 0 and class 1."""
    values = np.unique(labels)
    return labels == values[-1], (str(values[0]), str(values[-1]))
