"""One dataset as a few changed rows of another, so that a click on a million samples adds a few bytes."""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary, ref

import numpy as np
from numpy.typing import NDArray

from logreg_app.core.arrays import Ints
from logreg_app.core.dataset import Dataset


class Patch(NamedTuple):
    dropped: Ints  # rows of the old dataset
    inserted: Ints  # rows of the new one


# Autosave meets the same pairs of datasets again and again.
_known: WeakKeyDictionary[Dataset, tuple[ref[Dataset], Patch | None]] = WeakKeyDictionary()


def patch_between(old: Dataset, new: Dataset) -> Patch | None:
    """None where the new dataset is better stored whole."""
    known = _known.get(new)
    if known is None or known[0]() is not old:
        known = _known[new] = ref(old), _compared(old, new)
    return known[1]


def _compared(old: Dataset, new: Dataset) -> Patch | None:
    if len(old.features) != len(new.features) or not len(old):
        return None
    source = np.searchsorted(old.ids, new.ids).clip(max=len(old) - 1)
    same = (old.ids[source] == new.ids) & (old.y[source] == new.y)
    for before, after in zip(old.x.T, new.x.T, strict=True):
        same &= before.view(np.int64)[source] == after.view(np.int64)  # as bits, where −0 is not 0
    dropped = np.ones(len(old), dtype=bool)
    dropped[source[same]] = False
    patch = Patch(np.flatnonzero(dropped), np.flatnonzero(~same))
    return patch if len(patch.dropped) + len(patch.inserted) < len(new) / 2 else None


def patched(old: NDArray[Any], patch: Patch, values: NDArray[Any]) -> NDArray[Any]:
    """Rows run along the last axis. An array that the patch does not change is shared, as it was when saved."""
    if np.array_equal(patch.dropped, patch.inserted) and old[..., patch.dropped].tobytes() == values.tobytes():
        return old
    kept = np.delete(old, patch.dropped, axis=-1)
    return np.insert(kept, patch.inserted - np.arange(len(patch.inserted)), values, axis=-1)
