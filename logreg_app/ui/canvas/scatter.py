"""The canvas's plot: it shows the scene, and hands the mouse to gestures."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent

from logreg_app.core.digits import brief, shown
from logreg_app.core.limits import MAX_MAGNITUDE
from logreg_app.state.snapshot import Snapshot
from logreg_app.text import msg, tr
from logreg_app.ui import theme
from logreg_app.ui.canvas import gestures
from logreg_app.ui.canvas.markers import Markers
from logreg_app.ui.canvas.plane import Plane
from logreg_app.ui.canvas.scene import Scene, paint_tag
from logreg_app.ui.controller import Controller
from logreg_app.ui.plot import Frame, Plot, Range
from logreg_app.ui.widgets import on_focus_window_changed


class Scatter(Plot):
    def __init__(self, controller: Controller) -> None:
        super().__init__(msg("Samples and the boundary"))
        self.controller = controller
        self.snapshot: Snapshot = controller.snapshot
        self.plane = Plane(0, None, ())
        self._scene = Scene()
        self._gesture: gestures.Gesture | None = None
        self._pointer: QPointF | None = None
        self._pressed_sample: int | None = None
        # The mouse may report a thousand moves a second. Only the latest in the queue is acted on.
        self._latest_move = QTimer(self, singleShot=True, interval=0)
        self._latest_move.timeout.connect(self._follow_pointer)
        self.viewport().setMouseTracking(True)
        on_focus_window_changed(self._let_go_if_inactive)

    def restyle(self) -> None:
        super().restyle()
        self._scene = Scene()

    def show_snapshot(self, snapshot: Snapshot, plane: Plane) -> None:
        self.snapshot, self.plane = snapshot, plane
        features = snapshot.fit.dataset.features
        self.set_titles(features[plane.across], "f(x) = P(y = 1 | x)" if plane.up is None else features[plane.up])
        self.repaint_data()

    @property
    def markers(self) -> Markers:
        return self._scene.markers(self.snapshot, self.plane, self.frame)

    # The view

    def fit_to_data(self) -> None:
        self.set_range(
            *self.plane.fitting(self.snapshot.current if len(self.snapshot.current) else self.snapshot.fit.dataset)
        )
        self.fit_y_axis()

    def look(self, x: Range, y: Range) -> None:
        y = self.frame.y if self.plane.up is None else y
        if all(1e-13 * abs(low) + 1e-300 < high - low and max(-low, high) < 10 * MAX_MAGNITUDE for low, high in (x, y)):
            self.set_range(x, y)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        centre = self.frame.to_data(about or self.frame.rect.center())
        x, y = (
            (at + (low - at) / factor, at + (high - at) / factor)
            for at, (low, high) in zip(centre, (self.frame.x, self.frame.y), strict=True)
        )
        self.look(x, y)

    # Painting

    def paint_data(self, painter: QPainter, frame: Frame) -> None:
        self._scene.paint(painter, self.snapshot, self.plane, frame)
        colours = theme.current()
        if not len(self.snapshot.fit.dataset):
            painter.setFont(theme.font(15))
            painter.setPen(theme.tint(colours.muted, 1))
            prompt = tr("Click to add a sample.\nRight-click for the other class.")
            painter.drawText(frame.rect, Qt.AlignmentFlag.AlignCenter, prompt)
        if self._pointer is None or not frame.rect.contains(self._pointer):
            return
        if radius := {"brush": gestures.BRUSH_RADIUS, "erase": gestures.ERASER_RADIUS}.get(self._tool()):
            painter.setPen(theme.pen(colours.muted, 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self._pointer, theme.px(radius), theme.px(radius))
        painter.setFont(theme.font(13))
        text = painter.fontMetrics().elidedText(self.readout, Qt.TextElideMode.ElideLeft, int(frame.width) - 24)
        low = self._pointer.y() < frame.top + theme.px(56)  # it keeps out of the pointer's way
        down = frame.top + (frame.height - theme.px(16) if low else theme.px(16))
        paint_tag(painter, text, QPointF(frame.rect.center().x(), down), theme.tint(colours.card, 0.92), 6)

    @property
    def readout(self) -> str:
        """x and f_θ(x) under the pointer: of the sample there, or else of the place."""
        if self._pointer is None:
            return ""
        fit, row = self.snapshot.fit, self.markers.row_at(self._pointer)
        x = self.plane.under(self.frame, self._pointer) if row is None else fit.dataset.x[row : row + 1]
        axes = [axis for axis in (self.plane.across, self.plane.up) if axis is not None]
        place = ",  ".join(f"{fit.dataset.features[axis]} = {brief(x[0, axis], 12)}" for axis in axes)
        sample = "" if row is None else f"i = {row + 1},  "
        with np.errstate(all="ignore"):
            f = float(fit.predict_proba(x)[0])
        return sample + place + ("" if self.snapshot.focus.concealed or np.isnan(f) else f"   →   f(x) = {shown(f)}")

    # The mouse

    def _tool(self) -> str:
        return next((name for name in ("brush", "erase") if self.controller.actions[name].isChecked()), "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.parentWidget().setFocus(Qt.FocusReason.MouseFocusReason)
        self.controller.flush()
        position, button, actions = event.position(), event.button(), self.controller.actions
        if self._gesture or not self.frame.rect.contains(position):
            return
        left, editable = button == Qt.MouseButton.LeftButton, self.controller.editable
        label = int(actions["addClass1"].isChecked() == left)
        row = self.markers.row_at(position) if left and not self._tool() else None
        sample = None if row is None else int(self.snapshot.fit.dataset.ids[row])
        again, self._pressed_sample = sample is not None and sample == self._pressed_sample, sample
        if row is not None and sample is not None:
            across, down = self.markers.pixels(np.array([row]))
            move = gestures.Move(self, position, sample, QPointF(across[0], down[0]))
            if again and event.type() == QEvent.Type.MouseButtonDblClick:
                actions["flipSample"].trigger()
            elif editable:
                self._gesture = move
        elif not editable or button not in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            self._gesture = gestures.AddOrPan(self, position, None)
        elif self._tool() == "brush":
            self._gesture = gestures.Spray(self, position, label)
        elif self._tool() == "erase":
            self._gesture = gestures.Erase(self, position)
        else:
            self._gesture = gestures.AddOrPan(self, position, label)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self._latest_move.start()

    def _follow_pointer(self) -> None:
        self._latest_move.stop()
        if self._pointer is None:
            return
        if self._gesture:
            self._gesture.move(self._pointer)
        else:
            over = not self._tool() and self.markers.row_at(self._pointer) is not None
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if over else Qt.CursorShape.CrossCursor)
        self.controller.invalidate()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._latest_move.isActive():
            self._follow_pointer()
        self.end_gesture()

    def end_gesture(self, completed: bool = True) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            gesture.release() if completed else self.controller.end_gesture()

    def _let_go_if_inactive(self) -> None:
        if not self.isActiveWindow():
            self.end_gesture(completed=False)

    def leaveEvent(self, event: QEvent) -> None:
        if not self._gesture:
            self._pointer = None
            self.repaint_data()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._gesture:
            self.zoom(1.0015 ** event.angleDelta().y(), event.position())
