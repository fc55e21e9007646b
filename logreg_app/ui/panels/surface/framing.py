"""Which part of the surface is in view. It moves only when it must, so that the contours keep still during a run."""

import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.relief import Box

_LEAST_REACH = 2.0  # from the middle, in units of each θⱼ's scale
_ROOM = 1.6  # of a new view, relative to what it must hold
_EDGE = 0.88
_TOO_WIDE = 3.0
_NEAREST, _FARTHEST = 1e-4, 1e102


class Framing:
    """A middle, and a reach from it to the top of the view. A unit of each θⱼ's scale is equally long on screen."""

    def __init__(self) -> None:
        self._middle, self._reach, self._scales = np.zeros(2), 0.0, np.ones(2)
        self.chosen = False  # by the student, whose view is never tightened

    def forget(self) -> None:
        self._reach, self.chosen = 0.0, False

    def _halves(self, aspect: float) -> Floats:
        return self._reach * self._scales * [aspect, 1.0]

    def box(self, aspect: float) -> Box:
        (left, bottom), (right, top) = self._middle - self._halves(aspect), self._middle + self._halves(aspect)
        return (float(left), float(right)), (float(bottom), float(top))

    def holds(self, places: Floats, aspect: float, edge: float = 1.0) -> bool:
        return bool(self._reach and np.all(np.abs(places - self._middle) <= edge * self._halves(aspect)))

    def follow(self, places: Floats, scales: Floats, aspect: float) -> None:
        low, high = places.min(axis=0), places.max(axis=0)
        needed = float(((high - low) / 2 / scales / [aspect, 1.0]).max())
        reach = max(_ROOM * needed, _LEAST_REACH / min(aspect, 1.0), self._finest(places, scales))
        snug = self._reach <= _TOO_WIDE * reach and np.abs(np.log(scales / self._scales)).max() < 1
        if not (self.holds(places, aspect) if self.chosen else snug and self.holds(places, aspect, _EDGE)):
            self._middle, self._reach, self._scales, self.chosen = (low + high) / 2, reach, scales, False

    def zoom(self, factor: float, about: Floats) -> None:
        nearest = max(_NEAREST, self._finest(about[None], self._scales))
        reach = min(max(self._reach / factor, nearest), max(self._reach, _FARTHEST / self._scales.max()))
        self._middle = about + (self._middle - about) * (reach / self._reach)
        self._reach, self.chosen = reach, True

    @staticmethod
    def _finest(places: Floats, scales: Floats) -> float:
        """A narrower view would be lost in the rounding of θ."""
        return 1e-6 * float((np.abs(places) / scales).max())
