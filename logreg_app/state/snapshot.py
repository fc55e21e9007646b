"""What one frame draws. Every view reads the same snapshot, so all show the same iteration."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from logreg_app.core.dataset import Dataset
from logreg_app.core.fit import Fit
from logreg_app.core.lazy import lazy
from logreg_app.core.notice import Diagnosis
from logreg_app.core.optimum import Optimum
from logreg_app.state.run import Run

_STEPS_BEFORE_QUASI_SEPARATION = 10


class Phase(IntEnum):
    """The parts of one step, taken slowly."""

    PREDICT = 0
    RESIDUAL = 1
    SUM = 2
    UPDATE = 3


@dataclass(frozen=True)
class Focus:
    """What the student is looking at. It changes no number."""

    sample: int | None = None  # an id
    term: int = 1
    phase: Phase | None = None
    concealed: bool = False  # a question is open, and nothing may give its answer away
    overlay: Run | None = None  # the iterations of a student's own trainer


@dataclass(frozen=True, eq=False)
class Snapshot:
    fit: Fit  # the iteration on screen
    run: Run
    last: int
    kept: tuple[Run, ...]
    focus: Focus
    optimum: Optimum | None  # None until the exact fit is known

    @property
    def current(self) -> Dataset:
        """The dataset that an edit applies to. `fit.dataset` is an earlier one when stepped back past an edit."""
        return self.run.latest.dataset

    @property
    def runs(self) -> tuple[Run, ...]:
        """Every run on the plots."""
        return self.run, *self.kept, *filter(None, [self.focus.overlay])

    @property
    def term(self) -> int:
        return min(self.focus.term, self.fit.problem.basis.size - 1)

    @property
    def selected_row(self) -> int | None:
        return self.fit.dataset.row_of(self.focus.sample)

    @lazy
    def worked_sample(self) -> int | None:
        """The training sample that worked examples use: the selected one, else the first."""
        problem = self.fit.problem
        row = problem.training.row_of(self.focus.sample)
        return row if row is not None or not problem.n else 0

    @lazy
    def diagnoses(self) -> tuple[Diagnosis, ...]:
        """The fit's diagnoses, each from the moment when a student can see what it speaks of."""
        if self.fit.problem.trainable and self.optimum is None:
            return self.fit.dataset.notes
        return tuple(filter(self._is_timely, self.fit.diagnoses))

    def _is_timely(self, diagnosis: Diagnosis) -> bool:
        fit = self.fit
        match diagnosis.code:
            case "separable":
                return fit.iteration > 0 and bool(np.all(fit.trained_theta @ fit.problem.objective.signed > 0))
            case "quasi_separable":
                return fit.iteration >= _STEPS_BEFORE_QUASI_SEPARATION
            case "collinear" | "constant_feature":  # the first few clicks are always so
                return fit.problem.n > min(fit.problem.basis.size, 10)
        return True
