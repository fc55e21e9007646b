"""Questions in a box. The words are never read as markup, since they often hold a file's name."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMessageBox, QWidget

from logreg_app.text import tr
from logreg_app.ui.widgets import Words, set_role

Answer = QMessageBox.StandardButton


def ask(parent: QWidget, question: Words, explanation: Words, answers: dict[Answer, Words]) -> Answer:
    """Cancel is always offered, and is what Esc gives. Enter gives the first answer, unless that discards work."""
    box = QMessageBox(parent)
    box.setWindowTitle(tr("Logistic Regression Lab"))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText("\n\n".join(filter(None, (str(question), str(explanation)))))
    for answer, words in {Answer.Cancel: tr("Cancel"), **answers}.items():
        button = box.addButton(answer)
        button.setText(str(words))
        button.setIcon(QIcon())
    box.setDefaultButton(next((answer for answer in answers if answer != Answer.Discard), Answer.Cancel))
    set_role(box.defaultButton(), "primary")
    answer = Answer(box.exec())
    box.deleteLater()
    return answer if answer in answers else Answer.Cancel
