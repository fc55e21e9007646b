"""The menu bar. Every action is made here, so each has a name, a place in a menu, and words that translate."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from logreg_app.text import LANGUAGES, Text, msg
from logreg_app.ui.widgets import Words, worded

Keys = QKeySequence.StandardKey | str
_MENUS = {
    "file": msg("&File"),
    "examples": msg("E&xamples"),
    "edit": msg("&Edit"),
    "training": msg("&Training"),
    "view": msg("&View"),
    "lessons": msg("&Lessons"),
    "export": msg("Ex&port"),
    "help": msg("&Help"),
}


def without_mnemonic(title: Words) -> Words:
    """A menu's title as it reads elsewhere: "&File" is "File", and "文件(&F)" is "文件"."""
    if isinstance(title, str):
        return title
    return Text.written({code: re.sub(r"\(&.\)|&", "", title.in_language(code)) for code in LANGUAGES})


class Commands:
    def __init__(self, window: QMainWindow, actions: dict[str, QAction]) -> None:
        self.window, self.actions = window, actions
        self.menus: dict[str, QMenu] = {}
        for name, title in _MENUS.items():
            window.menuBar().addMenu(self._menu(name, title))

    def _menu(self, name: str, title: Text) -> QMenu:
        menu = self.menus[name] = worded(QMenu(self.window), title=title)
        menu.setObjectName(f"{name}Menu")
        return menu

    def submenu(self, parent: str, name: str, title: Text) -> QMenu:
        self.menus[parent].addMenu(menu := self._menu(name, title))
        return menu

    def separate(self, menu: str) -> None:
        self.menus[menu].addSeparator()

    def add(
        self,
        menu: str,
        name: str,
        words: Words,
        do: Callable[[], object] | None = None,
        keys: Sequence[Keys] = (),
        checkable: bool = False,
        group: QActionGroup | None = None,
        hint: Words = "",
    ) -> QAction:
        """`name` is the Qt object name, and the key into `Controller.actions`."""
        action = self.actions[name] = worded(QAction(self.window), text=words, whatsThis=hint)
        action.setObjectName(name)
        action.setCheckable(checkable or group is not None)
        action.setActionGroup(group) if group else None
        shortcuts: list[QKeySequence] = []
        for key in keys:
            bindings = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            shortcuts += [binding for binding in bindings if binding not in shortcuts]  # Qt ignores an ambiguous one
        action.setShortcuts(shortcuts)
        if do:
            action.triggered.connect(lambda: do())
        self.menus[menu].addAction(action)
        self.window.addAction(action)  # so that its keys work while the menu bar is hidden
        return action
