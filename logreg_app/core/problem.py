"""A dataset made ready for training. It holds everything that does not depend on the method, η or θ."""

import threading

import numpy as np

from logreg_app.core.arrays import Flags, Floats, Ints
from logreg_app.core.conditioning import Conditioned, condition, unchanged
from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.core.features import Basis
from logreg_app.core.lazy import lazy
from logreg_app.core.likelihood import Objective, gram
from logreg_app.core.limits import MAX_MAGNITUDE, check_size
from logreg_app.core.optimum import Optimum, find_optimum
from logreg_app.core.progress import checkpoint
from logreg_app.core.rates import safe_rate, steepest_curvature, stochastic_rate
from logreg_app.core.settings import Settings
from logreg_app.text import msg

TOLERANCE = 1e-6  # of convergence, relative to max(1, ‖θ‖∞) in standardised units


def check_fits(dataset: Dataset, settings: Settings) -> None:
    """Refuses settings that take these samples past a limit."""
    check_size(len(dataset), len(dataset.features), settings.degree)
    if not settings.standardize and dataset.magnitude > MAX_MAGNITUDE ** (1 / settings.degree):
        raise InputError(msg("At this degree the terms pass the limit of 1e100. Standardise the features."))


class Problem:
    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        check_fits(dataset, settings)
        self.dataset = dataset
        self.l2 = float(settings.l2)
        self.standardized = settings.standardize
        self._key = _key(settings)
        self.held_out: Flags | None = dataset.held_out(settings.holdout, settings.seed) if settings.holdout else None
        if self.held_out is not None and not self.held_out.any():
            self.held_out = None
        self.training = dataset if self.held_out is None else dataset.without(self.held_out)
        self.standard_basis = Basis.standardizing(self.training.x, *self.training.bounds, settings.degree)
        self.basis = self.standard_basis if settings.standardize else self.standard_basis.own
        self._check_magnitudes()
        self.known_optimum: Optimum | None = None
        self._solving = threading.Lock()

    @np.errstate(all="ignore")
    def _check_magnitudes(self) -> None:
        """Refusals come now, since what is computed later may be computed in another thread."""
        if self.held_out is not None:
            farthest = np.abs(self.basis.terms(np.array(self.dataset.bounds))).max()
            if not farthest <= MAX_MAGNITUDE * (1 + 1e-9):
                raise InputError(
                    msg("A held-out sample lies so far from the rest that its terms pass the limit of 1e100.")
                )
        root = None if self.standardized else self._penalty_root
        if root is not None and not np.abs(root @ self.from_standard).max() < MAX_MAGNITUDE:
            raise InputError(msg("In these units the penalty passes the limit of 1e100. Standardise the features."))

    def built(self) -> "Problem":
        """With the terms worked out now, in this thread, and not when they are first drawn."""
        _ = self.safe_eta, self.held_out_objective
        return self

    def serves(self, dataset: Dataset, settings: Settings) -> bool:
        return dataset is self.dataset and _key(settings) == self._key

    @property
    def n(self) -> int:
        """The number of training samples."""
        return len(self.training)

    @property
    def trainable(self) -> bool:
        return self.training.has_both_classes

    @lazy
    def training_rows(self) -> Ints:
        """For each training sample, its row in the dataset."""
        return np.arange(self.n) if self.held_out is None else np.flatnonzero(~self.held_out)

    @lazy
    def _penalty_root(self) -> Floats | None:
        return np.sqrt(self.l2) * np.eye(self.basis.size)[1:] if self.l2 else None  # θ₀ is not penalised

    @lazy
    def objective(self) -> Objective:
        penalty = np.diag([0.0] + [self.l2] * (self.basis.size - 1)) if self.l2 else None
        return Objective(_signed(self.basis, self.training), penalty)

    @lazy
    def testing(self) -> Dataset | None:
        return None if self.held_out is None else self.dataset.without(~self.held_out)

    @lazy
    def held_out_objective(self) -> Objective | None:
        return None if self.testing is None else Objective(_signed(self.basis, self.testing))

    @property
    def xtx(self) -> Floats:
        return self.objective.xtx

    @lazy
    def standard_xtx(self) -> Floats:
        return self.xtx if self.standardized else gram(_signed(self.standard_basis, self.training))

    @lazy
    def _curvature(self) -> float:
        return steepest_curvature(self.xtx, self.l2)

    @lazy
    def safe_eta(self) -> float:
        return safe_rate(self._curvature)

    def eta(self, settings: Settings) -> float:
        """The number that is used. Newton's method needs one only when it falls back on a gradient step."""
        if settings.method == "newton":
            return self.safe_eta
        return self.automatic_eta(settings) if settings.eta is None else float(settings.eta)

    def automatic_eta(self, settings: Settings) -> float:
        if settings.method == "sgd":
            return stochastic_rate(self.xtx, self._curvature, self.n, settings.batch_size)
        return self.safe_eta

    def start(self, settings: Settings) -> Floats:
        size = self.basis.size
        if settings.start == "zeros":
            return np.zeros(size)
        if settings.start == "random":
            theta = np.random.default_rng(settings.seed).random(size)
        elif len(settings.start) == size:
            theta = np.array(settings.start, dtype=np.float64)
        else:
            raise InputError(
                msg(
                    "The start has {given} values, but there are {size} terms: {terms}.",
                    given=len(settings.start),
                    size=size,
                    terms=tuple(self.basis.names(self.dataset.features)),
                )
            )
        return np.where(self.idle_terms, 0.0, theta)

    @lazy
    def idle_terms(self) -> Flags:
        """The terms of a standardised constant feature, whose coefficients stay 0."""
        return self.basis.constant_terms & (self.standardized and self.n > 0)

    @lazy
    def to_standard(self) -> Floats:
        """Takes θ from training units to standardised ones."""
        return np.eye(self.basis.size) if self.standardized else self.basis.change_to(self.standard_basis)

    @lazy
    def from_standard(self) -> Floats:
        return np.eye(self.basis.size) if self.standardized else self.standard_basis.to_own

    @lazy
    def conditioned(self) -> Conditioned:
        """The objective made round, reached from standardised units."""
        if self.standardized:
            return condition(self.objective.signed, self.xtx, self._penalty_root) or unchanged(self.objective)
        signed = _signed(self.standard_basis, self.training)
        root = None if self._penalty_root is None else self._penalty_root @ self.from_standard
        return condition(signed, None, root) or unchanged(Objective(signed, None if root is None else root.T @ root))

    @property
    def optimum(self) -> Optimum:
        """Computed once, by whichever thread asks first. It needs both classes."""
        while self.known_optimum is None:
            checkpoint()
            if self._solving.acquire(timeout=0.01):
                try:
                    self.known_optimum = self.known_optimum or find_optimum(self.conditioned)
                finally:
                    self._solving.release()
        return self.known_optimum

    @property
    @np.errstate(all="ignore")
    def best_theta(self) -> Floats | None:
        """The maximum in training units, if there is one and it is within the limit."""
        best = None if self.optimum.theta is None else self.from_standard @ self.optimum.theta
        return best if best is not None and np.abs(best).max() <= MAX_MAGNITUDE else None

    @np.errstate(all="ignore")
    def converged(self, theta: Floats) -> bool:
        best = self.optimum.theta
        if best is None:
            return False
        miss = (theta if self.standardized else self.to_standard @ theta) - best
        if self.conditioned.flat.size:
            miss = self.conditioned.outward @ (self.conditioned.inward @ miss)  # to the nearest of many maxima
        return bool(np.abs(miss).max() <= self._reach)

    @lazy
    def _reach(self) -> float:
        assert self.optimum.theta is not None
        return TOLERANCE * max(1.0, float(np.abs(self.optimum.theta).max()))

    @lazy
    def lowest_converged_value(self) -> float:
        """No θ with a lower objective has converged, which spares most iterations the full test."""
        if self.optimum.theta is None:
            return np.inf
        if not self.standardized:
            return -np.inf
        return self.optimum.ceiling * (1 + 1e-9) - self._curvature * self.basis.size * self._reach**2


def _key(settings: Settings) -> tuple[object, ...]:
    return settings.standardize, settings.degree, settings.l2, settings.holdout, settings.holdout and settings.seed


def _signed(basis: Basis, dataset: Dataset) -> Floats:
    terms = basis.terms(dataset.x)
    np.multiply(dataset.y, 2.0, out=terms[0])
    terms[0] -= 1.0
    terms[1:] *= terms[0]
    return terms
