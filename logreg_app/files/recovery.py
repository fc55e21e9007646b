"""A folder that holds one window's work, in case the window dies.

`N.logreg` is a workspace file, written again only when the data, the settings or the runs are replaced.
`N.steps` is a journal of what has happened since: further iterations, the cursor, and which file the work belongs to.
So a long run on a large table costs only its new rows. Each record has a checksum, and a torn last one is ignored.
`replaced-N` is a folder of the same kind, for unsaved work that something else was opened over.
"""

import json
import os
import shutil
import struct
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from logreg_app.core.errors import InputError
from logreg_app.core.history import History
from logreg_app.files.atomic import write_bytes
from logreg_app.files.failures import cause_of
from logreg_app.state.run import Run
from logreg_app.state.undo import State
from logreg_app.state.workspace import Workspace
from logreg_app.text import msg

_HEAD = struct.Struct("<QI")  # a record's length and CRC-32
_FLOAT = "<f8"
_REPLACED = "replaced-"


@dataclass(frozen=True, eq=False)
class Work:
    state: State
    path: Path | None
    modified: bool
    runs: tuple[Run, ...] = ()  # the live ones, by which two Works are known to differ only in the journal's matters

    @classmethod
    def of(cls, workspace: Workspace) -> "Work":
        return cls(workspace.frozen_state(), workspace.path, workspace.modified, (workspace.run, *workspace.kept))

    @property
    def outline(self) -> tuple[object, ...]:
        """Equal for two Works if nothing has changed between them."""
        return self.runs, self.state.run.last, self.state.cursor, self.state.threshold, self.path, self.modified


class Recovery:
    """For one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._generation = 0
        self._kept: Work | None = None
        self._replaced: set[int] = set()

    def keep(self, work: Work, replaced: Mapping[int, Work] | None = None) -> None:
        """Whenever this is cut short, the folder still gives the work as it was kept before.

        Each replaced work has a number of its own, which rises with time.
        """
        replaced = replaced or {}
        for number in sorted(replaced.keys() - self._replaced):
            Recovery(self.folder / f"{_REPLACED}{number}").keep(replaced[number])
            self._replaced.add(number)
        self._keep_open(work)
        for number in self._replaced - replaced.keys():
            shutil.rmtree(self.folder / f"{_REPLACED}{number}", ignore_errors=True)
            self._replaced.remove(number)

    def _keep_open(self, work: Work) -> None:
        kept, self._kept = self._kept, None  # after a failure the journal may be torn, so the next try starts afresh
        try:
            if kept and kept.runs == work.runs and self._file("logreg").exists():
                with self._file("steps").open("ab") as journal:
                    journal.write(_record(work, kept.state.run.last))
                    journal.flush()
                    os.fsync(journal.fileno())
            else:
                self._begin(work)
        except OSError as error:
            raise InputError(
                msg("Could not write “{path}”: {cause}.", path=str(self.folder), cause=cause_of(error))
            ) from error
        self._kept = work

    def _file(self, extension: str) -> Path:
        return self.folder / f"{self._generation}.{extension}"

    def _begin(self, work: Work) -> None:
        from logreg_app.files.workspace_file import save_workspace

        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._generation += 1
        write_bytes(self._file("steps"), _record(work, work.state.run.last))
        save_workspace(self._file("logreg"), work.state)
        for old in self.folder.iterdir():
            if old.is_file() and old.stem != str(self._generation):
                with suppress(OSError):
                    old.unlink()


def newest_workspace(folder: Path) -> Path | None:
    """None if the window died before it had kept anything."""
    files = [path for path in folder.glob("*.logreg") if path.stem.isdecimal()]
    return max(files, key=lambda path: int(path.stem), default=None)


def workspaces_in(folder: Path) -> list[Path]:
    """Those of the replaced work, the oldest first, and then that of the open work."""
    replaced = sorted(folder.glob(f"{_REPLACED}*"), key=lambda path: (len(path.name), path.name))
    return list(filter(None, map(newest_workspace, [*replaced, folder])))


def recover(workspace_file: Path) -> Work:
    """Raises InputError if the workspace file is damaged. Of a damaged journal, the sound part is used."""
    from logreg_app.files.workspace_file import load_workspace

    work = Work(load_workspace(workspace_file), None, modified=True)
    journal = b""
    with suppress(OSError):
        journal = workspace_file.with_suffix(".steps").read_bytes()
    records = list(_records(journal))
    if not records:
        return work
    segments, history = work.state.run.segments, work.state.run.latest.history
    added = np.frombuffer(b"".join(rows for _, rows in records), _FLOAT).reshape(-1, history.theta.shape[1] + 2)
    rows = np.concatenate([_rows(history, 0), added])
    longer = History(history.first, rows[:, 2:].copy(), rows[:, 0].copy(), rows[:, 1].copy())
    run = Run((*segments[:-1], replace(segments[-1], history=longer)))
    cursor, threshold, path, modified = json.loads(records[-1][0])
    return Work(State(run, min(cursor, run.last), threshold, work.state.kept), Path(path) if path else None, modified)


def _rows(history: History, start: int) -> np.typing.NDArray[np.float64]:
    return np.column_stack([history.log_likelihood[start:], history.held_out[start:], history.theta[start:]])


def _record(work: Work, after: int) -> bytes:
    """A line of JSON, then the iterations after that one."""
    state, history = work.state, work.state.run.latest.history
    facts = json.dumps([int(state.cursor), float(state.threshold), work.path and str(work.path), work.modified])
    body = facts.encode() + b"\n" + _rows(history, after + 1 - history.first).astype(_FLOAT).tobytes()
    return _HEAD.pack(len(body), zlib.crc32(body)) + body


def _records(journal: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = 0
    while at + _HEAD.size <= len(journal):
        length, checksum = _HEAD.unpack_from(journal, at)
        at += _HEAD.size + length
        body = journal[at - length : at]
        if not body or zlib.crc32(body) != checksum:  # a power cut can leave zeros, whose checksum holds
            return
        facts, _, rows = body.partition(b"\n")
        yield facts, rows
