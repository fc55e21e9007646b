"""The undo and redo stacks."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from logreg_app.core.settings import Settings
from logreg_app.state.run import Run

_MOST_ENTRIES = 200
_MOST_BYTES = 500_000_000


@dataclass(frozen=True, eq=False)
class State:
    """All that a workspace file keeps."""

    run: Run
    cursor: int = 0
    threshold: float = 0.5
    kept: tuple[Run, ...] = ()


class Scope(Enum):
    """What undoing a change brings back."""

    EDIT = auto()  # the run too, unless steps were taken since: then the old data and settings, at the cursor
    WHOLE = auto()  # always the run too
    DOCUMENT = auto()  # and which file the work belongs to
    ASIDE = auto()  # only the threshold and the kept runs


@dataclass(frozen=True, eq=False)
class Entry:
    scope: Scope
    before: State
    settings: Settings  # those to bring back, where the run cannot be
    revision: int
    path: Path | None
    run_after: Run
    last_after: int


def push(stack: list[Entry], entry: Entry) -> None:
    """The oldest entries go when the stack is too long or holds too much, but the newest always stays."""
    stack.append(entry)
    del stack[:-_MOST_ENTRIES]
    seen: set[int] = set()
    total = 0
    for depth in range(len(stack) - 1, -1, -1):
        latest = stack[depth].before.run.latest
        for part in (latest.dataset, latest.history):
            total += 0 if id(part) in seen else part.nbytes
            seen.add(id(part))
        if total > _MOST_BYTES and depth < len(stack) - 1:
            del stack[: depth + 1]
            return
