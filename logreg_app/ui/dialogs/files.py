"""Asking which file. Filters are Qt's: "Pictures (*.png);;Drawings (*.svg)"."""

import os
import re
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QFileDialog, QToolButton, QWidget

from logreg_app.text import msg, tr
from logreg_app.ui import preferences, theme
from logreg_app.ui.dialogs.messages import Answer, ask
from logreg_app.ui.icons import icon

_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_ARROWS = {"backButton": 90, "toParentButton": 180, "forwardButton": 270}  # degrees from pointing down


def ask_open(parent: QWidget, title: str, filters: str) -> Path | None:
    dialog = _dialog(parent, title, filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    path = _chosen(dialog)
    dialog.deleteLater()
    return path


def ask_save(parent: QWidget, title: str, suggested_name: str, filters: str) -> Path | None:
    """The path always ends in one of the filters' extensions, and names an existing file only if the user agreed."""
    dialog = _dialog(parent, title, filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(_FORBIDDEN.sub("_", suggested_name))
    known = _extensions(filters)
    while (path := _chosen(dialog)) and known and path.suffix.lower() not in known:
        # The dialog asked about the name as typed, and knows nothing of the file that the longer name may mean.
        path = path.with_name(path.name.rstrip(".") + (_extensions(dialog.selectedNameFilter()) or known)[0])
        if not os.path.lexists(path) or _may_replace(parent, path):
            break
    dialog.deleteLater()
    return path


def _extensions(filters: str) -> list[str]:
    return re.findall(r"\*(\.\w+)", filters)


def _may_replace(parent: QWidget, path: Path) -> bool:
    question = msg("“{name}” exists already. Replace it?", name=path.name)
    return ask(parent, question, "", {Answer.Yes: msg("Replace")}) == Answer.Yes


def _dialog(parent: QWidget, title: str, filters: str) -> QFileDialog:
    folders = (
        preferences.read("folder"),
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation),
    )
    dialog = QFileDialog(parent, title, next(filter(os.path.isdir, folders), str(Path.home())), filters)
    # Where the system has no dialog, Qt's own lacks these two in Chinese, and has black arrows in any theme.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("File type:"))
    for button in dialog.findChildren(QToolButton):
        if turn := _ARROWS.get(button.objectName()):
            button.setIcon(icon("down", theme.current().ink).pixmap(48).transformed(QTransform().rotate(turn)))
    return dialog


def _chosen(dialog: QFileDialog) -> Path | None:
    if not dialog.exec() or not dialog.selectedFiles():
        return None
    path = Path(dialog.selectedFiles()[0])
    if os.access(path.parent, os.W_OK if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave else os.R_OK):
        preferences.write("folder", str(path.parent))
    return path
