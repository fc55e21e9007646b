"""The Open recent menu."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from logreg_app.text import tr
from logreg_app.ui import preferences
from logreg_app.ui.widgets import worded

_MOST_FILES = 10


def recent_files() -> list[Path]:
    try:
        return [Path(name) for name in json.loads(preferences.read("recent"))]
    except (ValueError, TypeError):
        return []


def remember(path: Path) -> None:
    path = path.absolute()
    _store([path, *(other for other in recent_files() if other != path)])


def forget(path: Path) -> None:
    _store([other for other in recent_files() if other != path.absolute()])


def _store(paths: list[Path]) -> None:
    preferences.write("recent", json.dumps([str(path) for path in paths[:_MOST_FILES]]))


class RecentMenu(QObject):
    """Filled as it opens, so it has what other windows opened too."""

    def __init__(self, menu: QMenu, open_file: Callable[[Path], None]) -> None:
        super().__init__(menu)
        self._menu, self._open = menu, open_file
        menu.setToolTipsVisible(True)
        menu.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        menu, paths = self._menu, recent_files()
        menu.clear()
        names = [path.name for path in paths]
        for path in paths:
            text = path.name if names.count(path.name) == 1 else f"{path.name} — {path.parent}"
            worded(menu.addAction(""), text=text, toolTip=str(path)).triggered.connect(partial(self._pick, path))
        if paths:
            menu.addSeparator()
            menu.addAction(tr("Clear this list")).triggered.connect(self._clear)
        else:
            menu.addAction(tr("No recent files")).setEnabled(False)

    def _pick(self, path: Path, _: bool = False) -> None:
        self._open(path)

    def _clear(self) -> None:
        _store([])
