"""A run: the iterations from one start, in segments that each have their own data and settings."""

from bisect import bisect_right
from dataclasses import dataclass, replace

from logreg_app.core.arrays import Floats
from logreg_app.core.dataset import Dataset
from logreg_app.core.features import Basis
from logreg_app.core.history import History
from logreg_app.core.lazy import lazy
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings
from logreg_app.core.training import begin


@dataclass(frozen=True, eq=False)
class Segment:
    dataset: Dataset
    settings: Settings
    basis: Basis  # the units of its θ
    history: History

    @classmethod
    def starting(cls, problem: Problem, settings: Settings, theta: Floats, iteration: int) -> "Segment":
        return cls(problem.dataset, settings, problem.basis, begin(problem, theta, iteration))

    @lazy
    def held_out_count(self) -> int:
        return self.dataset.held_out_count(self.settings.holdout)


@dataclass(frozen=True, eq=False)
class Run:
    """Neighbouring segments share an iteration: the last of one, before the change, is the first of the next.

    That iteration belongs to the later segment. Only the last segment's history grows.
    """

    segments: tuple[Segment, ...]

    @property
    def latest(self) -> Segment:
        return self.segments[-1]

    @property
    def last(self) -> int:
        return self.latest.history.last

    def _index(self, iteration: int) -> int:
        return bisect_right(self.segments, iteration, key=lambda segment: segment.history.first) - 1

    def segment_at(self, iteration: int) -> Segment:
        return self.segments[self._index(iteration)]

    def model_at(self, iteration: int) -> tuple[Basis, Floats]:
        segment = self.segment_at(iteration)
        return segment.basis, segment.history.theta[iteration - segment.history.first]

    def through(self, iteration: int) -> "Run":
        """The run up to an iteration. It stays as it is when this one grows."""
        index = self._index(iteration)
        cut = replace(self.segments[index], history=self.segments[index].history.through(iteration))
        return Run((*self.segments[:index], cut))

    def continued_by(self, segment: Segment) -> "Run":
        """Drops the iterations after the segment's first."""
        kept = self.through(segment.history.first).segments
        return Run((*(old for old in kept if len(old.history) > 1), segment))
