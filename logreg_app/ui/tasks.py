"""Work that leaves the GUI thread. Of the tasks under one key, the latest wins."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, QObject, QThread, QTimer, Signal

from logreg_app.core.errors import InputError
from logreg_app.core.progress import Cancelled, watched
from logreg_app.text import Text

_Result = TypeVar("_Result")


class Task(QThread):
    def __init__(
        self,
        key: object,
        work: Callable[[], Any],
        done: Callable[[Any], object],
        title: Text | None,
        refused: Callable[[InputError], object] | None,
    ) -> None:
        super().__init__()
        self.key, self.work, self.done, self.title, self.refused = key, work, done, title, refused
        self.fraction: float | None = None
        self.cancelled = self.awaited = False
        self.result: Any = None
        self.error: Exception | None = None

    def _watch(self, fraction: float | None) -> None:
        if self.cancelled:
            raise Cancelled
        self.fraction = self.fraction if fraction is None else fraction

    def run(self) -> None:
        try:
            with watched(self._watch):
                self.result = self.work()
        except Cancelled:
            pass
        except Exception as error:
            self.error = error


class Tasks(QObject):
    changed = Signal()  # a task with a title began or ended
    refused = Signal(object)  # the message of an InputError that nobody else took

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: dict[object, Task] = {}
        self._waiting: dict[object, Task] = {}
        self._held: list[Task] = []  # ended during `wait_for`
        self._closed = False

    @property
    def idle(self) -> bool:
        return not self._running

    @property
    def announced(self) -> Task | None:
        """The task whose progress the student should see."""
        tasks = sorted((*self._running.values(), *self._waiting.values()), key=lambda task: not task.awaited)
        return next((task for task in tasks if task.title and not task.cancelled), None)

    def run(
        self,
        key: object,
        work: Callable[[], _Result],
        done: Callable[[_Result], object],
        title: Text | None = None,
        refused: Callable[[InputError], object] | None = None,
    ) -> None:
        """Calls `work` in a thread, where it must not touch Qt's widgets, then `done` or `refused` in this one.

        With a title, the window shows its progress and a Cancel button.
        """
        if self._closed:
            return
        self.cancel(key)
        task = Task(key, work, done, title, refused)
        if key in self._running:
            self._waiting[key] = task
        else:
            self._start(task)
        if title:
            self.changed.emit()

    def wait_for(self, work: Callable[[], _Result], title: Text) -> _Result | None:
        """For work that the student's next action depends on.

        Frames go on meanwhile. Clicks, keys and the results of other tasks wait, in their order.
        """
        if self._closed:
            return None
        loop = QEventLoop()
        task = Task(loop, work, lambda _: None, title, None)
        task.awaited = True
        task.finished.connect(loop.quit)
        self._start(task)
        self.changed.emit()
        loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        QTimer.singleShot(0, self, self._deliver)
        if not self._closed:
            self._finish(task)
        result: _Result | None = task.result
        return result

    def cancel(self, key: object) -> None:
        self._waiting.pop(key, None)
        if task := self._running.get(key):
            task.cancelled = True

    def close(self) -> None:
        self._closed = True
        for key in self._running:
            self.cancel(key)
        for task in self._running.values():
            task.wait()
        self._running.clear()

    def _start(self, task: Task) -> None:
        self._running[task.key] = task
        task.finished.connect(self._collect)
        task.start()

    def _collect(self) -> None:
        # `finished` is emitted just before the thread ends, so which task sent it is asked, and its end awaited.
        task = next((task for task in self._running.values() if task is self.sender()), None)
        if task and not task.awaited:
            self._held.append(task)
            self._deliver()

    def _deliver(self) -> None:
        while self._held and not self._closed and not any(task.awaited for task in self._running.values()):
            self._finish(self._held.pop(0))

    def _finish(self, task: Task) -> None:
        task.wait()
        del self._running[task.key]
        if successor := self._waiting.pop(task.key, None):
            self._start(successor)
        if task.title:
            self.changed.emit()
        if task.cancelled:
            return
        if isinstance(task.error, InputError):
            task.refused(task.error) if task.refused else self.refused.emit(task.error.message)
        elif task.error:
            raise task.error
        else:
            task.done(task.result)
