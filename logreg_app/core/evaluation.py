"""How well the predictions match the labels. A 0/0 is None, and reads "undefined"."""

from dataclasses import dataclass
from math import inf, log

import numpy as np

from logreg_app.core.arrays import Flags, Floats


def score_at(threshold: float) -> float:
    """The z at which f equals the threshold. Comparing z is exact even where f has rounded to 0 or 1."""
    return -inf if threshold <= 0 else inf if threshold >= 1 else log(threshold / (1 - threshold))


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Confusion:
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @classmethod
    def of(cls, y: Flags, predicted: Flags) -> "Confusion":
        hits, called, positives = (int(np.count_nonzero(flags)) for flags in (y & predicted, predicted, y))
        return cls(hits, called - hits, positives - hits, len(y) - called - positives + hits)

    @property
    def correct(self) -> int:
        return self.true_positives + self.true_negatives

    @property
    def total(self) -> int:
        return self.correct + self.false_positives + self.false_negatives

    @property
    def accuracy(self) -> float | None:
        return _ratio(self.correct, self.total)

    @property
    def precision(self) -> float | None:
        return _ratio(self.true_positives, self.true_positives + self.false_positives)

    @property
    def recall(self) -> float | None:
        return _ratio(self.true_positives, self.true_positives + self.false_negatives)

    @property
    def false_positive_rate(self) -> float | None:
        return _ratio(self.false_positives, self.false_positives + self.true_negatives)

    @property
    def f1(self) -> float | None:
        return _ratio(2 * self.true_positives, 2 * self.true_positives + self.false_positives + self.false_negatives)


@dataclass(frozen=True, eq=False)
class Roc:
    false_positive_rate: Floats
    true_positive_rate: Floats
    area: float


def roc(y: Flags, scores: Floats) -> Roc | None:
    """The curve as the threshold falls; tied scores make one slanted step. None without both classes."""
    positive, negative = np.sort(-scores[y]), np.sort(-scores[~y])
    if not (len(positive) and len(negative)):
        return None
    # Each distinct positive score is one rise, from the negatives strictly above it to those at or above it.
    ends = np.flatnonzero(np.append(positive[1:] != positive[:-1], True))
    before, after = (np.searchsorted(negative, positive[ends], side=side) for side in ("left", "right"))
    across = np.concatenate([[0], np.column_stack([before, after]).ravel(), [len(negative)]]) / len(negative)
    up = np.repeat(np.concatenate([[0], ends + 1]), 2) / len(positive)
    return Roc(across, up, float(np.trapezoid(up, across)))
