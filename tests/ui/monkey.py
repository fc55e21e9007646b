"""A seeded monkey for the real window. After each action, the numbers on screen must belong to the data and θ there."""

import random
from collections import deque

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt, QThread, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QGraphicsView,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QSlider,
    QWidget,
)

from logreg_app.core.digits import typed
from logreg_app.ui.view import View
from tests.ui.driver import LEFT, RIGHT, Lab, move_mouse

TYPED = ["0", "1", "-1", "0.05", "2", "3", "0.5", "500", "-500", "1e-9", "1e9", "1e200", "abc", "", "７", "1,5"]
OFTEN = ["stepForward"] * 4 + ["stepBack", "runPause", "runPause", "undo", "undo", "redo", "reset", "fullSpeed"]
# These restyle the window or draw many pictures, and would take most of the time.
SLOW = {"exportAnimation", "exportReport", "darkTheme", "presentation", "switchLanguage"}
TABLES = {
    "clean.csv": "a,b,y\n1,5,0\n2,2,0\n3,7,1\n4,3,0\n5,8,1\n6,1,1\n",
    "wide.csv": "a,b,c,d,类别\n" + "".join(f"{k},{k * k % 7},{2 * k},4,{'是否'[k % 3 > 0]}\n" for k in range(30)),
    "unclear.csv": "a,b,c\n1,0,x\n2,1,y\n3,1,z\n4,0,x\n0,1,z\n",
    "dense.csv": "".join(f"{k * 37 % 101},{k * 53 % 97},{int(k * 37 % 101 + k % 40 > 70)}\n" for k in range(3000)),
    "broken.logreg": "not a workspace",
}


class Monkey:
    def __init__(self, seed, folder):
        self.random, self.folder = random.Random(seed), folder
        self.recent = deque(maxlen=12)
        self.checked = 0
        for name, text in TABLES.items():
            (folder / name).write_text(text, encoding="utf-8")
        self._answerer = QTimer(interval=2)
        self._answerer.timeout.connect(self._answer)
        self._launch()
        self._answerer.start()

    def _launch(self):
        self.lab = Lab()
        self.lab.window.documents.start(None)

    def close(self):
        self._answerer.stop()
        self.lab.close()

    def tour(self):
        """Every command, so that whatever is loaded on first use has been. Twice, since a dialog may be dismissed."""
        for name in 2 * sorted(self.lab.controller.actions.keys() - {"quit"}):
            for action in ("example_clouds", "stepForward", name):
                self._trigger(action)
                self.lab.controller.playback.pause()
                self.lab.settle()
            for dialog in self.lab.window.findChildren(QDialog):
                dialog.reject()

    def act(self):
        moves = {
            self.use_canvas: 25,
            self.train: 25,
            self.use_menu: 18,
            self.use_control: 27,
            self.wait: 5,
            self.relaunch: 0.1,
        }
        dialog = QApplication.activeModalWidget() or next(
            (d for d in self.lab.window.findChildren(QDialog) if d.isVisible()), None
        )
        if dialog:
            dialog.reject() if self.random.random() < 0.25 else self.use_control(dialog)
        else:
            self.random.choices(list(moves), list(moves.values()))[0]()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.check()

    def _answer(self):
        if (task := self.lab.controller.tasks.announced) and task.awaited:
            return  # a student's clicks wait too
        if popup := QApplication.activePopupWidget():
            popup.close()
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QMessageBox):
            self.random.choice(dialog.buttons()).click()
        elif isinstance(dialog, QFileDialog):
            saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
            path = (
                self.folder / f"out{self.random.randrange(2)}"
                if saving
                else self.random.choice(sorted(self.folder.glob("*.*")))
            )
            self.recent.append(path.name)
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            # From the event loop, because it may ask a question that this timer has to answer.
            QTimer.singleShot(0, dialog, dialog.accept if self.random.random() < 0.9 else dialog.reject)
        elif dialog and QThread.currentThread().loopLevel():  # one that waits for its answer
            dialog.done(self.random.randrange(2))

    def _somewhere(self, widget):
        return QPoint(
            self.random.randrange(1, max(2, widget.width())), self.random.randrange(1, max(2, widget.height()))
        )

    def _click_or_drag(self, widget, start, button=LEFT):
        QTest.mousePress(widget, button, pos=start)
        for _ in range(self.random.choice([0, 0, 0, 1, 4])):
            move_mouse(widget, start := self._somewhere(widget), button)
            self.check()
        QTest.mouseRelease(widget, button, pos=start)

    def use_canvas(self):
        canvas = self.lab.canvas
        if canvas.isVisible():
            self.recent.append("canvas")
            start, rows = self._somewhere(canvas), canvas.markers.rows
            if len(rows) and self.random.random() < 0.3:
                start = QPoint(
                    *(round(float(at[0])) for at in canvas.markers.pixels(np.array([self.random.choice(rows)])))
                )
            self._click_or_drag(canvas.viewport(), start, self.random.choice([LEFT, LEFT, RIGHT]))

    def _trigger(self, name):
        self.recent.append(name)
        self.lab.controller.actions[name].trigger()

    def train(self):
        self._trigger(self.random.choice(OFTEN))

    def use_menu(self):
        name = self.random.choice(sorted(self.lab.controller.actions.keys() - {"quit"}))
        if name not in SLOW or self.random.random() < 0.3:
            self._trigger(name)

    def use_control(self, root=None):
        def usable(widget):
            if isinstance(widget, QPushButton) and widget.menu():
                return False
            control = isinstance(widget, QAbstractButton | QComboBox | QLineEdit | QSlider)
            ours = [kind for kind in type(widget).__mro__ if kind.__module__.startswith("logreg_app")]
            painted = isinstance(widget.parent(), QGraphicsView) or any("mousePressEvent" in vars(k) for k in ours)
            on_screen = not widget.window().testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            return (control or painted) and on_screen and widget.isVisible() and widget.isEnabled()

        widgets = list(filter(usable, (root or self.lab.window).findChildren(QWidget)))
        if not widgets:
            return
        widget = self.random.choice(widgets)
        self.recent.append(f"{type(widget).__name__} {widget.objectName() or widget.accessibleName()[:30]}")
        if isinstance(widget, QAbstractButton):
            widget.click()
        elif isinstance(widget, QComboBox):
            if widget.count():
                widget.setCurrentIndex(index := self.random.randrange(widget.count()))
                widget.activated.emit(index)
        elif isinstance(widget, QLineEdit):
            widget.selectAll()
            widget.insert(self.random.choice(TYPED))
            self.recent.append(widget.text())
            QTest.keyClick(widget, Qt.Key.Key_Return)
        else:
            self._click_or_drag(widget, self._somewhere(widget))

    def wait(self):
        self.recent.append("wait")
        frames = []
        self.lab.wait_until(lambda: frames.append(1) or len(frames) > 15)

    def relaunch(self):
        self.recent.append("close")
        if self.lab.window.close():
            self.lab.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self._launch()

    def check(self):
        lab = self.lab
        snapshot = lab.controller.flush()
        fit, stage = snapshot.fit, lab.stage
        assert fit is lab.workspace.fit or fit.iteration != lab.workspace.cursor, "a change was never drawn"
        views = [view for view in stage.findChildren(View) if view.isVisible() and view.window() is lab.window]
        assert all(view._drawn is snapshot for view in views)
        terms, y = _terms(fit)
        theta = fit.trained_theta
        z, noise = terms @ theta, 1e-9 * (np.abs(terms) @ np.abs(theta)).sum()
        log_likelihood = -np.logaddexp(0, np.where(y, -z, z)).sum()
        assert fit.log_likelihood == pytest.approx(log_likelihood, rel=1e-9, abs=noise)
        if stage.likelihood.isVisible() and not snapshot.focus.concealed:
            shown = typed(stage.likelihood.value.text().partition("=")[2])
            assert shown == pytest.approx(log_likelihood, rel=5e-3 * (abs(shown) > 1e9), abs=5.1e-5 + noise)
        for field, value in zip(stage.parameters.theta.fields, theta, strict=False):
            if field.isVisible() and not field.isModified():
                assert typed(field.text()) == pytest.approx(value, rel=0.05 if abs(value) > 1e9 else 1e-5, abs=5.1e-5)
        if fit.settings.method == "ascent" and fit.iteration > fit.history.first and np.abs(theta).max() < 1e3:
            before = fit.history.theta[fit.iteration - fit.history.first - 1]
            residuals = y - np.exp(-np.logaddexp(0, -terms @ before))
            gradient = residuals @ terms - fit.settings.l2 * np.append(0, before[1:])
            slack = 1e-7 * (1 + fit.eta * np.abs(terms).sum(axis=0) + np.abs(before))
            assert np.all(np.abs(before + fit.eta * gradient - theta) <= slack), "not one step on from the last θ"
        self.checked += 1


def _terms(fit):
    """The training samples' terms and labels, worked out afresh from the dataset."""
    rows = slice(None) if fit.problem.held_out is None else ~fit.problem.held_out
    x, y = fit.dataset.x[rows], fit.dataset.y[rows]
    if fit.settings.standardize and len(x):
        constant = np.ptp(x, axis=0) == 0
        x = np.where(constant, 0, (x - x.mean(axis=0)) / np.where(constant, 1, x.std(axis=0)))
    return np.prod(x[:, None, :] ** fit.problem.basis.exponents, axis=2), y
