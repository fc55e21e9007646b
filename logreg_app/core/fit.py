"""One iteration of a run, and all that follows from it. The API returns it, the window shows it, exports write it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from logreg_app.core import diagnosis
from logreg_app.core.arrays import Flags, Floats, Ints
from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.core.evaluation import Confusion, Roc, roc, score_at
from logreg_app.core.history import History
from logreg_app.core.inference import Coefficient
from logreg_app.core.inputs import as_table
from logreg_app.core.lazy import lazy
from logreg_app.core.likelihood import Point, sigmoid
from logreg_app.core.limits import MAX_ITERATIONS
from logreg_app.core.methods import RULES, batch_at, batches_per_epoch
from logreg_app.core.notice import Diagnosis
from logreg_app.core.problem import Problem
from logreg_app.core.progress import checkpoint
from logreg_app.core.settings import Settings, check_threshold, check_whole
from logreg_app.core.training import begin, next_pause, train
from logreg_app.text import Text, msg

Status = Literal["converged", "no_maximum", "not_converged"]
# Half of the promised 1e-6, because a user's sum may round differently from ours.
_OWN_UNITS_MISS = 5e-7


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """`status`, `diagnoses` and what rests on them need the exact fit, which takes a moment on large data."""

    problem: Problem
    settings: Settings
    history: History
    iteration: int
    threshold: float = 0.5

    def __repr__(self) -> str:
        return f"Fit({self.status}, iteration={self.iteration}, theta={self.theta}, log L={self.log_likelihood})"

    @property
    def dataset(self) -> Dataset:
        return self.problem.dataset

    @property
    def classes(self) -> tuple[str, str]:
        return str(self.dataset.classes[0]), str(self.dataset.classes[1])

    @property
    def terms(self) -> list[str]:
        return self.problem.basis.names(self.dataset.features)

    @lazy
    def eta(self) -> float:
        return self.problem.eta(self.settings)

    @property
    def _row(self) -> int:
        return self.iteration - self.history.first

    @lazy
    def trained_theta(self) -> Floats:
        """θ in the units being trained."""
        return np.array(self.history.theta[self._row])

    @property
    def log_likelihood(self) -> float:
        return float(self.history.log_likelihood[self._row])

    @property
    def held_out_log_likelihood(self) -> float | None:
        return None if self.problem.held_out is None else float(self.history.held_out[self._row])

    @property
    def objective(self) -> float:
        return self.history.objective_at(self.iteration, self.problem.l2)

    @property
    def point(self) -> Point:
        return self.problem.objective.recall(self.trained_theta)

    @lazy
    def next_point(self) -> Point:
        """Where the trainer's next step lands. Until both classes exist, it takes none."""
        if not self.problem.trainable:
            return self.point
        return RULES[self.settings.method](self.problem, self.settings)(self.point, self.iteration)

    @lazy
    def batch(self) -> Ints | None:
        """The training samples that the next step sums over; None for all of them."""
        return batch_at(self.problem.n, self.settings, self.iteration) if self.settings.method == "sgd" else None

    @property
    def epoch(self) -> int:
        """The pass over the data that the next step belongs to, from 0."""
        return self.iteration // (batches_per_epoch(self.problem.n, self.settings) if self.batch is not None else 1)

    @lazy
    def scores(self) -> Floats:
        """z for every sample of the dataset, held out or not."""
        problem, theta = self.problem, self.trained_theta
        if problem.held_out_objective is None:
            return problem.objective.scores(theta)
        every = np.empty(len(self.dataset))
        every[problem.training_rows] = problem.objective.scores(theta)
        every[problem.held_out] = problem.held_out_objective.scores(theta)
        return every

    @lazy
    def predicted(self) -> Flags:
        return self.scores >= score_at(self.threshold)

    @lazy
    def mistaken(self) -> Flags:
        return np.asarray(self.predicted != self.dataset.y)

    def _part(self, held_out: bool) -> Flags | slice:
        mask = self.problem.held_out
        if mask is None:
            return slice(0 if held_out else None)
        return mask if held_out else ~mask

    def confusion(self, held_out: bool = False) -> Confusion:
        return Confusion.of(self.dataset.y[self._part(held_out)], self.predicted[self._part(held_out)])

    def roc(self, held_out: bool = False) -> Roc | None:
        return roc(self.dataset.y[self._part(held_out)], self.scores[self._part(held_out)])

    @lazy
    @np.errstate(all="ignore")
    def theta(self) -> Floats | None:
        """θ in the data's own units, or None where float64 cannot hold it."""
        basis = self.problem.basis
        if not self.problem.standardized:
            return self.trained_theta
        own: Floats = basis.to_own @ self.trained_theta + 0.0
        if not np.isfinite(own).all():
            return None
        largest_terms = basis.own.terms(np.abs(self.dataset.bounds).max(axis=0, keepdims=True))[:, 0]
        if np.abs(basis.to_own) @ np.abs(self.trained_theta) @ largest_terms * 1e-14 < _OWN_UNITS_MISS:
            return own
        for rows in (slice(1000), slice(1000, None)):  # a miss usually shows in the first few
            miss = np.abs(sigmoid(basis.own.scores(own, self.dataset.x[rows])) - sigmoid(self.scores[rows]))
            if not miss.max(initial=0.0) <= _OWN_UNITS_MISS:
                return None
        return own

    @lazy
    def status(self) -> Status:
        if not self.problem.trainable:
            return "not_converged"
        if self.problem.optimum.kind != "maximum":
            return "no_maximum"
        return "converged" if self.problem.converged(self.trained_theta) else "not_converged"

    @lazy
    def why_no_standard_errors(self) -> Text | None:
        if not self.problem.trainable:
            return msg("Standard errors need samples of both classes.")
        if self.problem.l2:
            return msg(
                "The penalty pulls θ toward 0 on purpose, so the usual standard errors and p-values do not hold."
            )
        if self.status == "no_maximum":
            return msg("There is no best θ, so there is nothing for standard errors to surround.")
        if self.problem.conditioned.flat.size or self.problem.optimum.spread is None:
            return msg(
                "Many θ are equally good, because terms are collinear or constant, so there are no standard errors."
            )
        if self.status != "converged":
            return msg("Standard errors hold only at the maximum, and θ is not there yet.")
        if self.theta is None:
            return diagnosis.own_units_inexact(self.settings.degree).text
        return None

    @lazy
    def standard_errors(self) -> Floats | None:
        """They go with `theta`."""
        if self.why_no_standard_errors is not None or self.problem.optimum.spread is None:
            return None
        return np.asarray(np.hypot.reduce(self.problem.standard_basis.to_own @ self.problem.optimum.spread, axis=1))

    @property
    def coefficients(self) -> list[Coefficient] | None:
        if self.theta is None or self.standard_errors is None:
            return None
        return list(map(Coefficient, self.terms, self.theta.tolist(), self.standard_errors.tolist()))

    @lazy
    def diagnoses(self) -> tuple[Diagnosis, ...]:
        """The most pressing first."""
        if not self.problem.trainable:
            return (diagnosis.missing_class(self.dataset), *self.dataset.notes)
        reckless = self.eta > self.problem.automatic_eta(self.settings)
        stuck = reckless and self.iteration == self.history.last and self.next_point.value == -np.inf
        return (
            *diagnosis.of_run(self.problem, self.settings, self.history, self.iteration, stuck),
            *diagnosis.of_data(self.problem),
            *([diagnosis.own_units_inexact(self.settings.degree)] if self.theta is None else []),
            *self.dataset.notes,
        )

    def decision_function(self, X: ArrayLike) -> Floats:
        """z for each row of X, which is in the data's own units."""
        return self.problem.basis.scores(self.trained_theta, as_table(X, self.dataset.features))

    def predict_proba(self, X: ArrayLike) -> Floats:
        """f_θ(x) = P(y = 1 | x) for each row of X."""
        return sigmoid(self.decision_function(X))

    def predict(self, X: ArrayLike) -> Ints:
        """1 where f is at least the threshold, else 0. `classes` names them."""
        scores = self.decision_function(X)
        if np.isnan(scores).any():
            row = int(np.isnan(scores).argmax()) + 1
            raise InputError(msg("Sample {row} has a missing or overflowing value, and so no class.", row=row))
        return (scores >= score_at(self.threshold)).astype(np.int64)


def fit_dataset(dataset: Dataset, settings: Settings, iterations: int | None = None, threshold: float = 0.5) -> Fit:
    """Runs that many iterations in full; with None, until the run would pause."""
    if iterations is not None:
        check_whole(msg("The number of iterations"), iterations, 0, MAX_ITERATIONS)
    check_threshold(threshold)
    if not dataset.has_both_classes:
        raise InputError(diagnosis.missing_class(dataset).text if len(dataset) else msg("There are no samples."))
    problem = Problem(dataset, settings)
    theta = problem.start(settings)
    until = next_pause(problem, 0, 0) if iterations is None else int(iterations)
    history = begin(problem, theta)
    between_checkpoints = max(1, 1_000_000 // (problem.n + 1000))
    steps = train(problem, settings, theta, 0, until, to_convergence=iterations is None)
    for done, (point, held_out) in enumerate(steps, 1):
        history.append(point.theta, point.log_likelihood, held_out)
        if not done % between_checkpoints:
            checkpoint(done / until)
    return Fit(problem, settings, history, history.last, threshold)
