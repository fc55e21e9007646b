"""Saving. Arrays go out as they lie in memory, so an autosave costs little more than the disk does."""

import json
import zlib
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from logreg_app.core.dataset import Dataset
from logreg_app.core.progress import checkpoint
from logreg_app.files.atomic import replacing
from logreg_app.files.workspace_file import layout
from logreg_app.files.workspace_file.layout import FLAG, FLOAT, INTEGER, wording_of
from logreg_app.files.workspace_file.patches import Patch, patch_between
from logreg_app.state.run import Segment
from logreg_app.state.undo import State
from logreg_app.text import LANGUAGES

Arrays = list[tuple[NDArray[Any], str]]  # each with the type that it is stored as


def save_workspace(path: Path, state: State) -> None:
    runs = (state.run, *state.kept)
    datasets = list(dict.fromkeys(segment.dataset for run in runs for segment in run.segments))
    index = {dataset: position for position, dataset in enumerate(datasets)}
    arrays: Arrays = []
    manifest = layout.Manifest(
        _datasets(datasets, arrays),
        [[_segment(segment, index[segment.dataset], arrays) for segment in run.segments] for run in runs],
        int(state.cursor),
        float(state.threshold),
    )
    # The standard encoder, unlike msgspec's, can spell the lone surrogates of an undecodable file name.
    described = json.dumps(msgspec.to_builtins(manifest), separators=(",", ":"))
    head = b"%s%d\n%s\n" % (layout.SIGNATURE, layout.VERSION, described.encode())
    done, total = 0, sum(array.nbytes for array, _ in arrays)
    with replacing(path) as stream:
        stream.write(head)
        checksum = zlib.crc32(head)
        for array, stored_as in arrays:
            content = np.ascontiguousarray(array, dtype=stored_as).reshape(-1).view(np.uint8).data
            for at in range(0, len(content), layout.BYTES_AT_A_TIME):
                checkpoint(done / total)
                part = content[at : at + layout.BYTES_AT_A_TIME]
                checksum = zlib.crc32(part, checksum)
                done += stream.write(part)
        stream.write(checksum.to_bytes(layout.CHECKSUM_BYTES, "little"))


def _datasets(datasets: list[Dataset], arrays: Arrays) -> list[layout.DatasetEntry]:
    entries = []
    room = layout.MOST_PATCHED_BYTES
    for position, dataset in enumerate(datasets):
        checkpoint()
        patch = patch_between(datasets[position - 1], dataset) if position and dataset.nbytes <= room else None
        if patch:
            room -= dataset.nbytes
            arrays += [(patch.dropped, INTEGER), (patch.inserted, INTEGER)]
        rows = patch.inserted if patch else slice(None)
        arrays += [(dataset.x[rows].T, FLOAT), (dataset.y[rows], FLAG), (dataset.ids[rows], INTEGER)]
        entries.append(_described(dataset, patch))
    return entries


def _described(dataset: Dataset, patch: Patch | None) -> layout.DatasetEntry:
    return layout.DatasetEntry(
        len(dataset),
        [wording_of(name) for name in dataset.features],
        wording_of(dataset.label),
        (wording_of(dataset.classes[0]), wording_of(dataset.classes[1])),
        wording_of(dataset.title),
        [layout.Note(note.code, {code: note.text.in_language(code) for code in LANGUAGES}) for note in dataset.notes],
        layout.Edit(len(patch.dropped), len(patch.inserted)) if patch else None,
    )


def _segment(segment: Segment, dataset: int, arrays: Arrays) -> layout.SegmentEntry:
    basis = segment.basis
    history = segment.history.through(segment.history.last)  # the trainer may be adding rows meanwhile
    arrays += [(basis.mean, FLOAT), (basis.std, FLOAT), (basis.constant, FLAG)]
    arrays += [(history.theta, FLOAT), (history.log_likelihood, FLOAT), (history.held_out, FLOAT)]
    return layout.SegmentEntry(dataset, layout.SettingsEntry.of(segment.settings), history.first, len(history))
