"""Asking which file. Filters are Qt's: "Pictures (*.png);;Drawings (*.svg)"."""

import os
import re
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from logreg_app.text import msg
from logreg_app.ui import preferences
from logreg_app.ui.dialogs.messages import Answer, ask

_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*]')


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
    return QFileDialog(parent, title, next(filter(os.path.isdir, folders), str(Path.home())), filters)


def _chosen(dialog: QFileDialog) -> Path | None:
    if not dialog.exec() or not dialog.selectedFiles():
        return None
    path = Path(dialog.selectedFiles()[0])
    preferences.write("folder", str(path.parent))
    return path
