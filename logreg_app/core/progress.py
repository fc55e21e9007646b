"""Long work calls `checkpoint`; whoever started it can watch the progress there, or cancel."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[float | None], None]
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(Exception):
    """Raised by a watcher, to unwind work that nobody waits for any more."""


def checkpoint(fraction: float | None = None) -> None:
    if watcher := _watcher.get():
        watcher(fraction)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
