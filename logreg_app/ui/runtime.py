"""Makes the interpreter safe, fair and frugal for a window with busy worker threads."""

import ctypes
import gc
import sys

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QPixmapCache

_YOUNG, _MIDDLE_AGED, _OLD = 2000, 10, 20
_M_ARENA_MAX = -8  # from malloc.h


class Runtime(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # At the default 5 ms, each of a frame's many calls into Qt would wait that long for the trainer's GIL.
        sys.setswitchinterval(0.0002)
        # A collection in a worker would finalise Qt objects on the wrong thread, and crash.
        gc.disable()
        # Qt keeps a copy of each icon for every palette and dialog, up to this many kilobytes. It is 10 MB by default.
        QPixmapCache.setCacheLimit(2048)
        # glibc gives each thread a heap of its own, which keeps tens of megabytes after an export in that thread.
        if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
            mallopt(_M_ARENA_MAX, 1)
        self._clock = QTimer(self, interval=500)
        self._clock.timeout.connect(self._collect)
        self._clock.start()

    def _collect(self) -> None:
        young, middle_aged, old = gc.get_count()
        if young > _YOUNG:
            gc.collect(2 if old > _OLD else 1 if middle_aged > _MIDDLE_AGED else 0)

    def stop(self) -> None:
        self._clock.stop()
