"""Questions in a box. The words are never read as markup, since they often hold a file's name."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMessageBox, QWidget

from logreg_app.text import tr
from logreg_app.ui.widgets import Words, set_role

Answer = QMessageBox.StandardButton


def ask(parent: QWidget, question: Words, explanation: Words, answers: dict[Answer, Words]) -> Answer:
    """The first answer is the default. Cancel is always offered, and is what Esc gives."""
    box = QMessageBox(parent)
    box.setWindowTitle(tr("Logistic Regression Lab"))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText("\n\n".join(filter(None, (str(question), str(explanation)))))
    for answer, words in {**answers, Answer.Cancel: tr("Cancel")}.items():
        button = box.addButton(answer)
        button.setText(str(words))
        button.setIcon(QIcon())
    box.setDefaultButton(next(iter(answers)))
    set_role(box.defaultButton(), "primary")
    answer = Answer(box.exec())
    box.deleteLater()
    return answer if answer in answers else Answer.Cancel
