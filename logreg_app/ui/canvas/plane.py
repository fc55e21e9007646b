"""The slice of feature space that the canvas shows."""

from dataclasses import dataclass
from math import floor, log10

import numpy as np
from PySide6.QtCore import QPointF

from logreg_app.core.arrays import Floats
from logreg_app.core.dataset import Dataset
from logreg_app.ui.plot import Frame, Range

_EMPTY: Range = (0.0, 10.0)
_PROBABILITIES: Range = (-0.12, 1.12)


@dataclass(frozen=True)
class Plane:
    """Two features, with the others held at their means. With one feature, the height is the probability."""

    across: int
    up: int | None
    held: tuple[float, ...]

    def positions(self, dataset: Dataset) -> tuple[Floats, Floats]:
        return dataset.x[:, self.across], dataset.y.astype(np.float64) if self.up is None else dataset.x[:, self.up]

    def rows(self, across: Floats, up: Floats, rest: Floats | None = None) -> Floats:
        """Whole samples at these places. The hidden features come from `rest`, or else are the held values."""
        columns = np.empty((len(self.held), len(across)))
        columns[:] = np.array(self.held if rest is None else rest)[:, None]
        columns[self.across] = across
        if self.up is not None:
            columns[self.up] = up
        return columns.T

    def under(self, frame: Frame, *positions: QPointF, rest: Floats | None = None) -> Floats:
        """The samples under these pixels, with no more digits than a pixel can tell, so they can be worked by hand."""
        across, up = zip(*map(frame.to_data, positions), strict=True)
        return self.rows(_rounded(across, frame.x, frame.width), _rounded(up, frame.y, frame.height), rest)

    def fitting(self, dataset: Dataset) -> tuple[Range, Range]:
        def around(feature: int) -> Range:
            low, high = (float(bound[feature]) for bound in dataset.bounds)
            margin = 0.09 * (high - low) or max(1.0, abs(low) / 2)
            margin = max(margin, 1e-13 * abs(high), 1e-300)
            return (low - margin, high + margin) if len(dataset) else _EMPTY

        return around(self.across), _PROBABILITIES if self.up is None else around(self.up)


def _rounded(values: tuple[float, ...], shown: Range, pixels: float) -> Floats:
    places = -floor(log10((shown[1] - shown[0]) / pixels))
    return np.array([round(value, places) + 0.0 for value in values])
