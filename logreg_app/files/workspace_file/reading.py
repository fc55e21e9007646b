"""Opening. The manifest is checked before any array is read, and the checksum before any is believed."""

import json
import os
import re
import zlib
from itertools import pairwise
from math import prod
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
import numpy as np
from numpy.typing import NDArray

from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.core.features import Basis
from logreg_app.core.history import History
from logreg_app.core.limits import MAX_ITERATIONS, MAX_MAGNITUDE, MAX_TERMS, check_size, term_count
from logreg_app.core.notice import Diagnosis
from logreg_app.core.problem import check_fits
from logreg_app.core.progress import checkpoint
from logreg_app.core.settings import check_threshold, check_whole
from logreg_app.files.failures import cause_of
from logreg_app.files.workspace_file import layout
from logreg_app.files.workspace_file.layout import FLAG, FLOAT, INTEGER, name_from
from logreg_app.files.workspace_file.patches import Patch, patched
from logreg_app.state.run import Run, Segment
from logreg_app.state.undo import State
from logreg_app.state.workspace import MAX_KEPT
from logreg_app.text import Text, msg

Arrays = list[NDArray[Any]]
Shapes = list[tuple[tuple[int, ...], str]]

_DAMAGED = msg("The file is damaged.")


def load_workspace(path: Path) -> State:
    try:
        with path.open("rb") as stream:
            return _state(*_contents(stream))
    except InputError as error:
        cause = error.message
    except OSError as error:
        cause = msg("{cause}.", cause=cause_of(error))
    except MemoryError:
        cause = msg("There is not enough memory for it.")
    raise InputError(msg("Could not open the workspace “{name}”. {cause}", name=path.name, cause=cause))


def _require(condition: object) -> None:
    if not condition:
        raise InputError(_DAMAGED)


def _contents(stream: BinaryIO) -> tuple[layout.Manifest, list[Arrays]]:
    """The manifest, then the arrays of each dataset and of each segment."""
    signature = stream.readline(64)
    _check_signature(signature)
    described = stream.readline()
    try:
        manifest = msgspec.convert(json.loads(described), layout.Manifest)
    except (ValueError, RecursionError, msgspec.ValidationError):
        raise InputError(_DAMAGED) from None
    groups = _shapes(manifest)
    size = os.fstat(stream.fileno()).st_size
    needed = sum(prod(shape) * np.dtype(kind).itemsize for group in groups for shape, kind in group)
    _require(stream.tell() + needed + layout.CHECKSUM_BYTES == size)

    checksum = zlib.crc32(signature + described)
    arrays: list[Arrays] = [[np.empty(shape, kind) for shape, kind in group] for group in groups]
    for content in (array.reshape(-1).view(np.uint8).data for group in arrays for array in group):
        for at in range(0, len(content), layout.BYTES_AT_A_TIME):
            checkpoint(stream.tell() / size)
            part = content[at : at + layout.BYTES_AT_A_TIME]
            _require(stream.readinto(part) == len(part))  # type: ignore[attr-defined]
            checksum = zlib.crc32(part, checksum)
    _require(stream.read() == checksum.to_bytes(layout.CHECKSUM_BYTES, "little"))
    return manifest, arrays


def _check_signature(line: bytes) -> None:
    signed = re.fullmatch(re.escape(layout.SIGNATURE) + rb"([1-9]\d*)\n", line)
    if not signed:
        raise InputError(msg("It is not a workspace file, or it is damaged."))
    if int(signed[1]) > layout.VERSION:
        raise InputError(
            msg(
                "It is from a later version (format {version}; this one reads up to {known}). Update the application.",
                version=int(signed[1]),
                known=layout.VERSION,
            )
        )


def _shapes(manifest: layout.Manifest) -> list[Shapes]:
    """What arrays follow, once their sizes are known to agree and to be within the limits."""
    groups: list[Shapes] = []
    for before, entry in zip([None, *manifest.datasets], manifest.datasets, strict=False):
        features, edit = len(entry.features), entry.edit
        check_size(entry.rows, features)
        rows = edit.inserted if edit else entry.rows
        groups.append([((features, rows), FLOAT), ((rows,), FLAG), ((rows,), INTEGER)])
        if edit:
            _require(before and len(before.features) == features and edit.dropped <= before.rows)
            _require(before and before.rows - edit.dropped + edit.inserted == entry.rows)
            groups[-1][:0] = [((edit.dropped,), INTEGER), ((edit.inserted,), INTEGER)]
    _require(sum(entry.nbytes for entry in manifest.datasets if entry.edit) <= layout.MOST_PATCHED_BYTES)

    _require(len(manifest.runs) <= 1 + MAX_KEPT)
    for run in manifest.runs:
        _require(run[0].first == 0 and all(old.first + old.rows - 1 == new.first for old, new in pairwise(run)))
        check_whole(msg("The number of iterations"), run[-1].first + run[-1].rows - 1, 0, MAX_ITERATIONS)
        _require(all(segment.dataset < len(manifest.datasets) for segment in run))
        _require(len({(len(manifest.datasets[part.dataset].features), part.settings.degree) for part in run}) == 1)
        for segment in run:
            dataset, degree = manifest.datasets[segment.dataset], segment.settings.settings().degree
            features, rows = len(dataset.features), segment.rows
            check_size(dataset.rows, features, degree)
            basis: Shapes = [((features,), FLOAT), ((features,), FLOAT), ((features,), FLAG)]
            groups.append([*basis, ((rows, term_count(features, degree)), FLOAT), ((rows,), FLOAT), ((rows,), FLOAT)])
    return groups


def _state(manifest: layout.Manifest, groups: list[Arrays]) -> State:
    arrays = iter(groups)
    datasets: list[Dataset] = []
    for entry in manifest.datasets:
        checkpoint()
        datasets.append(_dataset(entry, next(arrays), datasets))
    run, *kept = (
        Run(tuple(_segment(entry, datasets[entry.dataset], next(arrays)) for entry in entries))
        for entries in manifest.runs
    )
    _require(manifest.cursor <= run.last)
    check_threshold(manifest.threshold)
    return State(run, manifest.cursor, manifest.threshold, tuple(kept))


def _are_positions(values: NDArray[Any], end: int) -> bool:
    """Whether they rise, from 0 or more to below the end."""
    return not len(values) or bool(values[0] >= 0 and values[-1] < end and (values[1:] > values[:-1]).all())


def _dataset(entry: layout.DatasetEntry, arrays: Arrays, earlier: list[Dataset]) -> Dataset:
    *changes, columns, flags, ids = arrays
    y = flags != 0
    if changes:
        old, patch = earlier[-1], Patch(*changes)
        _require(_are_positions(patch.dropped, len(old)) and _are_positions(patch.inserted, entry.rows))
        columns, y, ids = patched(old.x.T, patch, columns), patched(old.y, patch, y), patched(old.ids, patch, ids)
    _require(_are_positions(ids, 2**62))
    return Dataset(
        columns.T,
        y,
        ids,
        tuple(map(name_from, entry.features)),
        name_from(entry.label),
        (name_from(entry.classes[0]), name_from(entry.classes[1])),
        name_from(entry.title),
        tuple(Diagnosis(note.code, Text.written(note.text)) for note in entry.notes),
    )


def _within(values: NDArray[Any], least: float, most: float) -> bool:
    return bool(least <= values.min() and values.max() <= most)  # NaN is neither


def _segment(entry: layout.SegmentEntry, dataset: Dataset, arrays: Arrays) -> Segment:
    mean, std, constant, theta, log_likelihood, held_out = arrays
    settings = entry.settings.settings()
    check_fits(dataset, settings)
    # Training bounds θ's length, so one value may be a little past the limit.
    most, lowest = MAX_TERMS * MAX_MAGNITUDE, float(np.finfo(np.float64).min)
    _require(_within(mean, -most, most) and _within(std, 5e-324, most) and _within(theta, -most, most))
    _require(_within(log_likelihood, lowest, 0) and _within(held_out, lowest, 0))
    basis = Basis(mean, std, constant != 0, settings.degree)
    return Segment(dataset, settings, basis, History(entry.first, theta, log_likelihood, held_out))
