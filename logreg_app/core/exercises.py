"""Exercises of three or four samples, with numbers small enough to work by hand."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

import numpy as np

from logreg_app.core.dataset import Dataset
from logreg_app.core.fit import Fit, fit_dataset
from logreg_app.core.mistakes import Slip
from logreg_app.core.questions import Question
from logreg_app.core.settings import Settings
from logreg_app.text import msg

LAST_EXERCISE = 9999
_FEATURE_VALUES = (-2, -1, 0, 1, 2, 3)
_THETA_VALUES = (-1.0, -0.5, 0.5, 1.0)
_RATES = (0.1, 0.2, 0.5)
_LARGEST_SCORE = 3
_SLIPS = (Slip.NEGATED, Slip.X0_NOWHERE, Slip.MEAN_OF_SUM, Slip.NO_RATE, Slip.LOG_TEN, Slip.ONE_BY_ONE)
_Item = TypeVar("_Item")


def exercise(number: int) -> Fit:
    """Iteration 0 of that exercise. The same number gives the same exercise on every machine."""
    random = Random(number)

    def pick(items: Sequence[_Item]) -> _Item:
        return items[int(random.random() * len(items))]  # only `random` is promised to stay the same

    n = pick((3, 4))
    while True:
        x = [(pick(_FEATURE_VALUES), pick(_FEATURE_VALUES)) for _ in range(n)]
        y = [pick((0, 1)) for _ in range(n)]
        theta, eta = tuple(pick(_THETA_VALUES) for _ in range(3)), pick(_RATES)
        terms = np.column_stack([np.ones(n), x])
        scores = np.abs(terms @ theta)
        varied = len(set(x)) == n and len(set(y)) == 2 and np.linalg.matrix_rank(terms) == 3
        if varied and scores.min() > 0 and scores.max() <= _LARGEST_SCORE:
            title, classes = msg("Exercise {number}", number=number), (msg("Class 0"), msg("Class 1"))
            dataset = Dataset.of(x, y, ("x₁", "x₂"), "y", classes, title)
            fit = fit_dataset(dataset, Settings(eta=eta, standardize=False, start=theta), 0)
            if _tells_mistakes_apart(fit):
                return fit


def _tells_mistakes_apart(fit: Fit) -> bool:
    """Even at two decimals, each usual mistake gives a next θ of its own."""
    question = Question(fit, "next_theta")
    answers = [question.answer, *map(question.slipped, _SLIPS)]
    room = 2 * (question.slack + 0.01)
    return all((np.abs(one - other) > room).any() for k, one in enumerate(answers) for other in answers[:k])
