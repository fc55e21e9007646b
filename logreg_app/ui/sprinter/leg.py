"""What the trainer hands on. A few arrays are sent and stored far faster than a thousand small objects."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.likelihood import Point
from logreg_app.core.training import Iteration


@dataclass(frozen=True, eq=False, slots=True)
class Leg:
    """Iterations that follow one another, a row for each."""

    theta: Floats
    log_likelihood: Floats
    held_out: Floats
    end: Point

    @classmethod
    def of(cls, steps: Sequence[Iteration]) -> "Leg":
        points, held_out = zip(*steps, strict=True)
        theta, log_likelihood, *_ = zip(*points, strict=True)
        return cls(np.array(theta), np.array(log_likelihood), np.array(held_out), points[-1])

    def __len__(self) -> int:
        return len(self.theta)


def one_by_one(steps: Iterable[Iteration]) -> Generator[Leg, None, None]:
    return (Leg.of([step]) for step in steps)
