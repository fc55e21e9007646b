"""The path of a run over two θⱼ, thinned to what a plot can show."""

import numpy as np

from logreg_app.core.arrays import Floats, Ints
from logreg_app.core.features import Basis
from logreg_app.core.history import History
from logreg_app.core.limits import MAX_MAGNITUDE
from logreg_app.core.slices import Pair

_WHOLE = 128  # the first steps are the long ones, and are all kept
_BLOCKS = 64


class Trail:
    """Of each block of iterations it keeps the extremes, so a zigzag keeps its width. Only new blocks are read."""

    def __init__(self, history: History, basis: Basis, onto: Basis, pair: Pair) -> None:
        self._history, self._pair = history, list(pair)
        self._change = None if basis is onto else basis.change_to(onto)[self._pair]
        self._block = 1
        self._settled = _WHOLE
        self._kept = np.arange(_WHOLE)

    @np.errstate(all="ignore")
    def _places(self, rows: Ints | slice) -> Floats:
        theta = self._history.theta[rows]
        if self._change is None:
            return theta[:, self._pair]
        return np.asarray(np.nan_to_num(theta @ self._change.T).clip(-MAX_MAGNITUDE, MAX_MAGNITUDE))

    def _extremes(self, start: int, stop: int, block: int) -> Ints:
        places = self._places(slice(start, stop)).reshape(-1, block, 2)
        ends = np.hstack([places.argmin(axis=1), places.argmax(axis=1)])
        return np.unique(ends + np.arange(start, stop, block)[:, None])

    def points(self, through: int | None = None) -> tuple[Ints, Floats]:
        """Iterations and their places, among them the last and, if it is on this trail, the given one."""
        length, first = len(self._history), self._history.first
        rows = np.arange(min(length, _WHOLE))
        if length > _WHOLE:
            block = 1 << ((length - _WHOLE) // _BLOCKS).bit_length()
            if block != self._block:
                self._block, self._settled, self._kept = block, _WHOLE, rows
            whole = length - (length - _WHOLE) % block
            if whole > self._settled:
                self._kept = np.concatenate([self._kept, self._extremes(self._settled, whole, block)])
                self._settled = whole
            tail = self._extremes(whole, length, length - whole) if whole < length else rows[:0]
            wanted = [length - 1, *([through - first] if through is not None and 0 <= through - first < length else [])]
            rows = np.unique(np.concatenate([self._kept, tail, wanted]))
        return rows + first, self._places(rows)
