"""The examples, each from a seeded generator. Values are rounded so that they can be worked by hand."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.dataset import Dataset
from logreg_app.core.likelihood import sigmoid
from logreg_app.core.settings import Settings
from logreg_app.text import Text, msg

_CLASSES = (msg("Class 0"), msg("Class 1"))


@dataclass(frozen=True)
class Example:
    title: Text
    hint: Text
    generate: Callable[[], Dataset]
    settings: Settings = field(default_factory=Settings)

    def dataset(self) -> Dataset:
        dataset = self.generate()
        return replace(dataset, title=self.title if len(dataset) else msg("My samples"))


def _plane(x: Floats, y: np.typing.ArrayLike) -> Dataset:
    return Dataset.of(np.round(x, 2), y, ("x1", "x2"), "y", _CLASSES)


def _images() -> Dataset:
    sizes = np.random.default_rng(11).integers(70, 640, size=(200, 2))
    apart = [size for k, size in enumerate(sizes) if np.all(np.hypot(*(sizes[:k] - size).T) > 34)]
    landscape = [size for size in apart if size[0] > size[1] + 45][:12]
    portrait = [size for size in apart if size[1] > size[0] + 45][:12]
    x = np.array([size for pair in zip(landscape, portrait, strict=True) for size in pair])
    return Dataset.of(x, x[:, 0] > x[:, 1], (msg("width"), msg("height")), "y", (msg("Portrait"), msg("Landscape")))


def _clouds(n: int = 60, seed: int = 3) -> Dataset:
    y = np.arange(n) % 2
    return _plane(np.random.default_rng(seed).normal(4.0, 1.25, (n, 2)) + np.outer(y, [2.2, 1.6]), y)


def _hours() -> Dataset:
    random = np.random.default_rng(2)
    hours = np.sort(random.choice(np.arange(1, 41), 20, replace=False)) / 4
    passed = random.random(20) < sigmoid(0.9 * (hours - 5))
    return Dataset.of(hours[:, None], passed, (msg("hours of study"),), "y", (msg("Failed"), msg("Passed")))


def _outlier() -> Dataset:
    y = np.arange(30) % 2
    x = np.random.default_rng(8).normal(3.0, 0.7, (30, 2)) + np.outer(y, [3.0, 1.5])
    return _plane(np.vstack([x, [10.0, 1.5]]), [*y, 0])


def _rare() -> Dataset:
    y = np.arange(120) % 15 == 7
    return _plane(np.random.default_rng(4).normal(4.0, 1.2, (120, 2)) + np.outer(y, [1.9, 1.7]), y)


def _parabola() -> Dataset:
    random = np.random.default_rng(6)
    x = random.uniform([-3, -1], [3, 7], (80, 2))
    return _plane(x, random.random(80) < sigmoid(2.2 * (x[:, 1] - 0.9 * x[:, 0] ** 2 - 0.5)))


def _rings() -> Dataset:
    random = np.random.default_rng(2)
    y = np.arange(100) % 2
    radius, angle = random.normal(3.0 - 1.7 * y, 0.5), random.uniform(0, 2 * np.pi, 100)
    return _plane(np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]), y)


def _xor() -> Dataset:
    corners = np.tile([[1, 1], [1, -1], [-1, -1], [-1, 1]], (20, 1))
    return _plane(np.random.default_rng(1).normal(1.5 * corners, 0.8), corners[:, 0] == corners[:, 1])


def _badly_scaled() -> Dataset:
    random = np.random.default_rng(9)
    share, income = random.uniform(0.05, 0.95, 60).round(2), random.uniform(20_000, 120_000, 60).round(-2)
    repaid = random.random(60) < sigmoid((income - 70_000) / 14_000 - 7 * (share - 0.5))
    features = (msg("debt ratio"), msg("income"))
    return Dataset.of(np.column_stack([share, income]), repaid, features, "y", (msg("Defaulted"), msg("Repaid")))


GENERATED = {
    "images": Example(
        msg("Image sizes"),
        msg("Landscape or portrait, from width and height"),
        _images,
        Settings(eta=0.02, start=(0.5, 0.2, 1.0)),
    ),
    "clouds": Example(msg("Overlapping clouds"), msg("No line is perfect, so there is one best θ"), _clouds),
    "hours": Example(msg("Hours of study"), msg("One feature: the sigmoid itself"), _hours),
    "outlier": Example(msg("An outlier"), msg("One far-off sample pulls on the boundary"), _outlier),
    "rare": Example(msg("Rare positives"), msg("High accuracy can mean little"), _rare),
    "parabola": Example(msg("A parabola"), msg("A line will not do: try degree 2"), _parabola),
    "rings": Example(msg("Rings"), msg("One class inside the other: try degree 2"), _rings),
    "xor": Example(msg("XOR"), msg("It takes the product of the features: try degree 2"), _xor),
    "overfitting": Example(
        msg("Overfitting"),
        msg("Degree 6 learns the noise, until a penalty calms it"),
        lambda: _clouds(200, seed=7),
        Settings(method="newton", degree=6, holdout=0.4),
    ),
    "unscaled": Example(
        msg("Badly scaled features"),
        msg("Why we standardise"),
        _badly_scaled,
        Settings(standardize=False),
    ),
    "empty": Example(msg("Empty canvas"), msg("Click to add your own samples"), lambda: _plane(np.zeros((0, 2)), [])),
}
