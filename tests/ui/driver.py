"""Works the real window as a student would, with mouse and keys."""

import json
import time

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from logreg_app.ui.window import MainWindow

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
_NO_KEYS = Qt.KeyboardModifier.NoModifier


class Lab:
    def __init__(self, size=(1366, 730)):
        self.window = MainWindow()
        self.window.resize(*size)
        self.controller, self.stage = self.window.controller, self.window.stage
        self.canvas = self.stage.canvas.plot
        self.window.show()
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.settle()

    @property
    def workspace(self):
        return self.controller.workspace

    @property
    def fit(self):
        return self.controller.snapshot.fit

    @property
    def strip(self):
        return self.stage.strip.text.text()

    def find(self, name, kind=QWidget):
        found = self.window.findChild(kind, name)
        assert found is not None, name
        return found

    def wait_until(self, condition, seconds=60):
        end = time.monotonic() + seconds
        while True:
            QApplication.processEvents()
            if condition():
                return
            assert time.monotonic() < end, "the window never got there"
            time.sleep(0.001)

    def settle(self):
        """Until every step is answered, every task done, and the frame drawn."""
        self.wait_until(lambda: self.controller.flush() and self.controller.settled and self._at_rest())
        QApplication.processEvents()

    def _at_rest(self):
        return not any(timer.isActive() for timer in self.window.findChildren(QTimer, "untilAtRest"))

    def do(self, action, times=1):
        assert self.controller.actions[action].isEnabled(), action
        for _ in range(times):
            self.controller.actions[action].trigger()
        self.settle()

    def press(self, key, modifier=_NO_KEYS, times=1):
        for _ in range(times):
            QTest.keyClick(self.window.windowHandle(), key, modifier)
        self.settle()

    def run_to_pause(self):
        self.do("fullSpeed")
        self.controller.actions["runPause"].trigger()
        self.wait_until(lambda: not self.controller.playback.running)
        self.settle()

    def tab(self, name):
        self.do(f"show_{name}")
        return self.stage.tabs.panel(name)

    def click(self, widget, position=None):
        QTest.mouseClick(widget, LEFT, pos=position or QPoint(min(10, widget.width() // 2), widget.height() // 2))
        self.settle()

    def type_into(self, field, text):
        field.setFocus()
        field.selectAll()
        field.insert(text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def choose(self, choice, value):
        choice.show_value(value)
        assert choice.currentIndex() >= 0, value
        choice.activated.emit(choice.currentIndex())
        self.settle()

    def pixel(self, x, y):
        return self.canvas.frame.point(x, y).toPoint()

    def click_canvas(self, x, y, button=LEFT):
        QTest.mouseClick(self.canvas.viewport(), button, pos=self.pixel(x, y))
        self.settle()

    def drag(self, widget, *points, button=LEFT):
        QTest.mousePress(widget, button, pos=points[0])
        for point in points[1:]:
            move_mouse(widget, point, button)
        QTest.mouseRelease(widget, button, pos=points[-1])
        self.settle()

    def drag_canvas(self, *places, button=LEFT):
        self.drag(self.canvas.viewport(), *(self.pixel(*place) for place in places), button=button)

    def parameters(self):
        QApplication.clipboard().clear()
        said = self.controller.message
        self.do("copyParameters")
        self.controller.message = said  # as it is once the confirmation has faded
        self.controller.invalidate()
        self.settle()
        return json.loads(QApplication.clipboard().text())

    def close(self):
        """Without the question about unsaved work."""
        self.window.documents.may_close = lambda: True
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def move_mouse(widget, point, buttons=Qt.MouseButton.NoButton):
    where = QPointF(point)
    event = QMouseEvent(
        QEvent.Type.MouseMove, where, widget.mapToGlobal(where), Qt.MouseButton.NoButton, buttons, _NO_KEYS
    )
    QApplication.sendEvent(widget, event)
    QApplication.processEvents()
