"""The base of everything that draws a snapshot."""

import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtGui import QHideEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QLayout, QWidget

from logreg_app.core.progress import checkpoint
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import Text, msg
from logreg_app.ui.controller import Controller
from logreg_app.ui.widgets import Button, column, paint_card, row, worded

_Result = TypeVar("_Result")
# Sample-evaluations that fit in a frame with time to spare.
QUICK = 150_000
_PAINTED_SECONDS = 0.012
_NEXT_FRAME_SECONDS = 0.035


def _after(seconds: float, work: Callable[[], _Result]) -> _Result:
    time.sleep(seconds)
    checkpoint()
    return work()


class View(QWidget):
    """Subclasses implement `draw`. It is called for each frame while the view is visible, and never while hidden."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self._drawn: Snapshot | None = None
        self._results: dict[str, tuple[object, object]] = {}
        self._awaited: dict[str, object] = {}
        controller.frame.connect(self._draw_if_stale)
        controller.editing.connect(self._call_off)

    def draw(self, snapshot: Snapshot) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        """For a change that only this view knows of."""
        self._drawn = None
        self._draw_if_stale()

    def computed(self, name: str, key: object, cost: float, work: Callable[[], _Result]) -> _Result | None:
        """The result of `work`, kept for as long as `key` stays equal.

        Work that costs more than QUICK goes to a thread: the answer is then None, and the view is drawn again when
        it is ready. So a result for another θ or other data is never shown.
        """
        if name in self._results and self._results[name][0] == key:
            return self._results[name][1]  # type: ignore[return-value]
        if cost <= QUICK:
            self._results[name] = (key, result := work())
            return result
        playback = self.controller.playback
        outdated_soon = playback.running and (playback.pace is None or playback.pace > 10)
        if not outdated_soon and (name not in self._awaited or self._awaited[name] != key):
            # Work would slow the frame being painted. If the last was outdated before it ended, as in a drag,
            # the next frame may well outdate this too.
            task = partial(_after, _NEXT_FRAME_SECONDS if name in self._awaited else _PAINTED_SECONDS, work)
            self._awaited[name] = key
            self.controller.tasks.run((id(self), name), task, lambda result: self._receive(name, key, result))
        return None

    @property
    def waiting_text(self) -> Text:
        """What to show while `computed` gives None."""
        running = self.controller.playback.running
        return msg("With this many samples, pause to see it.") if running else msg("Computing…")

    def _receive(self, name: str, key: object, result: object) -> None:
        self._awaited.pop(name, None)
        self._results[name] = (key, result)
        self.redraw()

    def _call_off(self) -> None:
        """The next frame asks again for what it still needs."""
        for name in self._awaited:
            self.controller.tasks.cancel((id(self), name))
            self._awaited[name] = None

    def _draw_if_stale(self) -> None:
        if self.isVisible() and self._drawn is not self.controller.snapshot:
            self._drawn = self.controller.snapshot
            self.draw(self._drawn)

    def showEvent(self, event: QShowEvent) -> None:
        self._draw_if_stale()

    def hideEvent(self, event: QHideEvent) -> None:
        self._call_off()
        self._awaited.clear()
        self._results.clear()
        self._drawn = None


class Region(View):
    """A view on a card of its own, which can be enlarged to fill the window."""

    def __init__(self, controller: Controller, name: str, title: Text) -> None:
        super().__init__(controller)
        self.setObjectName(name)
        self.title = title
        worded(self, accessibleName=title)
        self.enlarge = Button(role="link", picture="enlarge", tip=msg("Enlarge, or put back"))

    def lay_out(self, header: QHBoxLayout, *body: QWidget | QLayout | tuple[QWidget | QLayout, int]) -> None:
        top = row((header, 1), self.enlarge, spacing=2)
        self.setLayout(column(top, *body, spacing=3, margins=(12, 7, 8, 8)))

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_card(self, event)
