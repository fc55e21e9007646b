"""The message about an unexpected exception. It does not block the window, so the work can still be saved."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from logreg_app.text import msg
from logreg_app.ui import theme
from logreg_app.ui.widgets import STRETCH, Button, column, label, row, worded


class MishapDialog(QDialog):
    def __init__(self, parent: QWidget, versions: str) -> None:
        super().__init__(parent)
        self.setObjectName("mishapDialog")
        worded(self, windowTitle=msg("Logistic Regression Lab"))
        self.details = worded(QPlainTextEdit(readOnly=True, tabChangesFocus=True), accessibleName=msg("Details"))
        self.details.setPlainText(versions + "\n")
        self.copy = Button(msg("Copy the details"), self._copy, picture="copy")
        carry_on = Button(msg("Carry on"), self.accept, role="primary")
        explanation = msg(
            "Your work is still here, and you can carry on or save it. "
            "If you report the fault, please include these details."
        )
        self.setLayout(
            column(
                label(msg("Something went wrong in the application"), "title"),
                label(explanation, wrap=True),
                (self.details, 1),
                row(self.copy, STRETCH, carry_on),
                spacing=10,
                margins=(16, 14, 16, 14),
            )
        )
        carry_on.setDefault(True)
        carry_on.setFocus()
        self.resize(theme.px(640), theme.px(380))

    def tell(self, details: str) -> None:
        self.details.appendPlainText(details)
        worded(self.copy, text=msg("Copy the details"))
        self.show()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.details.toPlainText())
        worded(self.copy, text=msg("Copied"))
