"""Answers the dialogs that block, as a student would."""

from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from tests.ui.driver import LEFT

Answer = QMessageBox.StandardButton


@contextmanager
def answering(*answers):
    """A path is typed into a file dialog, None cancels one, and an Answer is clicked. Gives the questions' texts."""
    waiting, questions, surprises = list(answers), [], []

    def answer():
        dialog = QApplication.activeModalWidget()
        if not isinstance(dialog, QFileDialog | QMessageBox):
            return
        if not waiting or isinstance(waiting[0], Answer) != isinstance(dialog, QMessageBox):
            surprises.append(dialog.windowTitle())
            dialog.reject()
        elif isinstance(dialog, QMessageBox):
            questions.append(dialog.text())
            QTest.mouseClick(dialog.button(waiting.pop(0)), LEFT)
        elif (path := waiting.pop(0)) is None:
            dialog.reject()
        else:
            field = dialog.findChild(QLineEdit, "fileNameEdit")
            field.setText(str(path))
            QTest.keyClick(field, Qt.Key.Key_Return)

    clock = QTimer(interval=2)
    clock.timeout.connect(answer)
    clock.start()
    try:
        yield questions
    finally:
        clock.stop()
    assert not surprises and not waiting


def shown_dialog(lab, name):
    """The dialog of that name once it has the keyboard, or None."""
    lab.settle()
    dialog = QApplication.activeModalWidget()
    if dialog is None or dialog.objectName() != name:
        return None
    dialog.activateWindow()
    assert QTest.qWaitForWindowActive(dialog)
    return dialog
