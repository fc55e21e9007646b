"""What happens on an exception that nobody expected: one message, and the window carries on."""

import platform
import sys
import time
import traceback
from dataclasses import dataclass
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtWidgets import QWidget

from logreg_app.about import DISTRIBUTION, __version__

if TYPE_CHECKING:
    from logreg_app.ui.dialogs.mishap import MishapDialog

# A fault in drawing comes back with every frame. It is told again only after a silence, and only so often.
_SILENCE_SECONDS = 10.0
_MOST_TELLINGS = 3


@dataclass
class _Fault:
    tellings: int = 0
    last_seen: float = -_SILENCE_SECONDS


class Mishaps(QObject):
    happened = Signal(str)  # the details

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._faults: dict[object, _Fault] = {}
        self._dialog: MishapDialog | None = None
        # Queued, because the exception may come from the middle of a paint, or from another thread.
        self.happened.connect(self._tell, Qt.ConnectionType.QueuedConnection)
        self._earlier_hook, sys.excepthook = sys.excepthook, self._catch

    def close(self) -> None:
        if sys.excepthook == self._catch:
            sys.excepthook = self._earlier_hook

    def _catch(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(trace)]
        fault, now = self._faults.setdefault((kind, *places[-1:]), _Fault()), time.monotonic()
        silence, fault.last_seen = now - fault.last_seen, now
        if silence >= _SILENCE_SECONDS and fault.tellings < _MOST_TELLINGS:
            fault.tellings += 1
            details = "".join(traceback.format_exception(kind, error, trace))
            if sys.stderr:  # there is none under pythonw
                sys.stderr.write(details)
            self.happened.emit(details)

    def _tell(self, details: str) -> None:
        if self._dialog is None:
            from logreg_app.ui.dialogs.mishap import MishapDialog

            versions = f"{DISTRIBUTION} {__version__}, Python {platform.python_version()}, Qt {qVersion()}"
            self._dialog = MishapDialog(self._window, f"{versions}, {platform.platform()}")
        self._dialog.tell(details)
