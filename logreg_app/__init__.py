"""Logistic Regression Lab's Python API. Importing it imports no Qt."""

from collections.abc import Iterable

from numpy.typing import ArrayLike

from logreg_app.about import __version__
from logreg_app.core.errors import InputError
from logreg_app.core.fit import Fit, fit_dataset
from logreg_app.core.inputs import as_dataset, as_start
from logreg_app.core.settings import Settings

__all__ = ["Fit", "InputError", "__version__", "fit"]


def fit(
    X: ArrayLike,
    y: ArrayLike,
    *,
    method: str = "ascent",
    eta: float | None = None,
    iterations: int | None = None,
    standardize: bool = True,
    degree: int = 1,
    l2: float = 0.0,
    batch_size: int = 1,
    seed: int = 0,
    start: str | Iterable[float] | None = None,
    holdout: float = 0.0,
    threshold: float = 0.5,
    positive: object = None,
) -> Fit:
    """Trains logistic regression on X (n × features) and y (n labels of two classes).

    `method` is "ascent", "sgd" or "newton". With `eta` None the learning rate is automatic. `iterations` are run in
    full; with None the run ends when it converges, or after 100,000 (5,000 where no maximum exists). `start` is
    "zeros", "random" or a θ in the units being trained. `positive` names class 1, and sets it against the rest.

    Raises InputError, a ValueError, where there is no result.
    """
    settings = Settings(method, eta, bool(standardize), degree, l2, batch_size, seed, as_start(start), holdout)
    return fit_dataset(as_dataset(X, y, positive), settings, iterations, threshold)
