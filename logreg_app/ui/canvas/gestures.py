"""What the mouse does on the canvas. Each gesture lives from a press to its release."""

from typing import Protocol

import numpy as np
from PySide6.QtCore import QPointF

from logreg_app.core.arrays import Floats
from logreg_app.core.dataset import Dataset
from logreg_app.text import msg
from logreg_app.ui import theme
from logreg_app.ui.canvas.markers import Markers
from logreg_app.ui.canvas.plane import Plane
from logreg_app.ui.controller import Controller
from logreg_app.ui.plot import Frame, Range

BRUSH_RADIUS, ERASER_RADIUS = 30, 16
_SLIP = 5  # pixels that a hand moves in a click
_SPRAY_SPACING = 14


class Surface(Protocol):
    """What a gesture needs of the canvas."""

    controller: Controller
    frame: Frame
    plane: Plane

    def look(self, x: Range, y: Range) -> None: ...


class Gesture:
    def __init__(self, surface: Surface, start: QPointF) -> None:
        self.surface, self.controller, self.start = surface, surface.controller, start
        self.dragging = False

    def move(self, position: QPointF) -> None:
        self.dragging = self.dragging or (position - self.start).manhattanLength() > _SLIP
        if self.dragging:
            self.drag(position)

    def drag(self, position: QPointF) -> None:
        pass

    def release(self) -> None:
        self.controller.end_gesture()

    def _add(self, rows: Floats, label: int) -> None:
        self.controller.edit(lambda dataset: dataset.added(rows, label))


class AddOrPan(Gesture):
    """A click adds a sample, if it is given a class; a drag moves the view."""

    def __init__(self, surface: Surface, start: QPointF, label: int | None) -> None:
        super().__init__(surface, start)
        self._label, self._frame = label, surface.frame

    def drag(self, position: QPointF) -> None:
        frame = self._frame
        (x0, y0), (x1, y1) = frame.to_data(self.start), frame.to_data(position)
        self.surface.look((frame.x[0] + x0 - x1, frame.x[1] + x0 - x1), (frame.y[0] + y0 - y1, frame.y[1] + y0 - y1))

    def release(self) -> None:
        if not self.dragging and self._label is not None:
            self._add(self.surface.plane.under(self._frame, self.start), self._label)


class Move(Gesture):
    def __init__(self, surface: Surface, start: QPointF, sample: int, centre: QPointF) -> None:
        super().__init__(surface, start)
        self._sample, self._grip = sample, centre - start
        self.controller.look_at(sample=sample)

    def drag(self, position: QPointF) -> None:
        dataset = self.controller.workspace.dataset
        row = dataset.row_of(self._sample)
        if row is None:
            self.controller.say(msg("This sample was erased at a later iteration."))
            return
        self.controller.begin_gesture()
        area, wanted = self.surface.frame.rect.adjusted(1, 1, -1, -1), position + self._grip
        inside = QPointF(
            min(max(wanted.x(), area.left()), area.right()), min(max(wanted.y(), area.top()), area.bottom())
        )
        moved = self.surface.plane.under(self.surface.frame, inside, rest=dataset.x[row])[0]
        self.controller.edit(lambda dataset: dataset.moved(row, moved))


class Spray(Gesture):
    def __init__(self, surface: Surface, start: QPointF, label: int) -> None:
        super().__init__(surface, start)
        self._label, self._last = label, start
        self._random = np.random.default_rng(len(self.controller.workspace.dataset))
        self._spray(start, 5)

    def drag(self, position: QPointF) -> None:
        if (position - self._last).manhattanLength() >= _SPRAY_SPACING:
            self._last = position
            self._spray(position, 2)

    def _spray(self, centre: QPointF, count: int) -> None:
        angle = self._random.uniform(0, 2 * np.pi, count)
        reach = theme.px(BRUSH_RADIUS) * np.sqrt(self._random.random(count))
        drops = [centre + QPointF(x, y) for x, y in zip(reach * np.cos(angle), reach * np.sin(angle), strict=True)]
        if drops := [drop for drop in drops if self.surface.frame.rect.contains(drop)]:
            self.controller.begin_gesture()
            self._add(self.surface.plane.under(self.surface.frame, *drops), self._label)


class Erase(Gesture):
    def __init__(self, surface: Surface, start: QPointF) -> None:
        super().__init__(surface, start)
        self.dragging = True
        self._last = start
        self._seen: Dataset = self.controller.workspace.dataset
        self._markers = Markers(self._seen, None, surface.plane, surface.frame)
        self.drag(start)

    def drag(self, position: QPointF) -> None:
        # A quick stroke reports few positions, so the way between them is swept too.
        radius, way = theme.px(ERASER_RADIUS), position - self._last
        stops = int(way.manhattanLength() // radius) + 1
        touched = [self._markers.within(self._last + way * ((k + 1) / stops), radius) for k in range(stops)]
        self._last = position
        doomed = np.isin(self.controller.workspace.dataset.ids, self._seen.ids[np.concatenate(touched)])
        if doomed.any():
            self.controller.begin_gesture()
            self.controller.edit(lambda dataset: dataset.without(doomed))
