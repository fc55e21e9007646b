"""The glossary, the shortcuts and the About box. They stay open beside the window, and follow its language."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon, QKeySequence
from PySide6.QtWidgets import QDialog, QLabel, QLineEdit, QMenu, QPlainTextEdit, QWidget

from logreg_app.about import RESOURCES, __version__
from logreg_app.files.glossary import glossary
from logreg_app.text import Text, msg
from logreg_app.ui import theme
from logreg_app.ui.commands import Commands, without_mnemonic
from logreg_app.ui.formula import Formula
from logreg_app.ui.widgets import (
    STRETCH,
    Button,
    Words,
    boxed,
    column,
    label,
    row,
    scrolling,
    set_role,
    worded,
    words_of,
)

_MOUSE = (
    (msg("Add a sample"), msg("Click")),
    (msg("Add one of the other class"), msg("Right-click")),
    (msg("Move a sample, or pan"), msg("Drag")),
    (msg("Flip a sample’s class"), msg("Double-click")),
    (msg("Zoom"), msg("Wheel")),
)


class _Help(QDialog):
    def __init__(self, commands: Commands, name: str, title: Text, size: tuple[int, int]) -> None:
        super().__init__(commands.window)
        self.setObjectName(name)
        worded(self, windowTitle=title)
        room = self.screen().availableSize()
        self.resize(min(theme.px(size[0]), room.width() - 40), min(theme.px(size[1]), room.height() - 80))

    def lay_out(self, *body: object) -> None:
        close = Button(msg("Close"), self.close)
        close.setAutoDefault(False)
        self.setLayout(column(*body, row(STRETCH, close), spacing=10, margins=(18, 14, 14, 12)))

    def scrolled(self, content: QWidget) -> QWidget:
        area = worded(scrolling(content), accessibleName=words_of(self, "windowTitle"))
        area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        return area


class Glossary(_Help):
    def __init__(self, commands: Commands) -> None:
        super().__init__(commands, "glossaryDialog", msg("Glossary"), (900, 600))
        prompt = msg("Search in either language")
        self.search = worded(QLineEdit(), placeholderText=prompt, accessibleName=prompt)
        self.search.textChanged.connect(self._filter)
        self.entries: dict[str, QWidget] = {}  # by all their words
        for term in glossary():
            symbol = Formula(term.tex, 17, left=True, inline=True) if term.tex else QWidget()
            symbol.setFixedWidth(theme.px(84))
            sides = [
                (column(label(name, "strong"), label(meaning, "muted", wrap=True), STRETCH, spacing=0), 1)
                for name, meaning in (term.en, term.zh)
            ]
            words = " ".join([term.symbol, term.tex, *term.en, *term.zh]).casefold()
            self.entries[words] = boxed(row(column(symbol, STRETCH), *sides, spacing=16, margins=(0, 0, 10, 0)))
        self.nothing = label(msg("No term matches."), "muted")
        self.lay_out(
            self.search, (self.scrolled(boxed(column(*self.entries.values(), self.nothing, STRETCH, spacing=10))), 1)
        )
        self.nothing.hide()

    def _filter(self, text: str) -> None:
        wanted = text.casefold().split()
        for words, entry in self.entries.items():
            entry.setVisible(all(word in words for word in wanted))
        self.nothing.setVisible(all(entry.isHidden() for entry in self.entries.values()))


class Shortcuts(_Help):
    def __init__(self, commands: Commands) -> None:
        super().__init__(commands, "shortcutsDialog", msg("Keyboard shortcuts"), (1040, 620))
        groups: list[tuple[Words, list[tuple[Words, QLabel]]]] = []
        seen: set[QAction] = set()
        for entry in commands.window.menuBar().actions():
            if menu := QMenu.menuInAction(entry):
                actions = [action for action in _with_keys(menu) if action not in seen]
                seen.update(actions)
                lines: list[tuple[Words, QLabel]] = [(words_of(action, "text"), _Keys(action)) for action in actions]
                groups += [(without_mnemonic(words_of(menu, "title")), lines)] * bool(lines)
        groups.append((msg("On the canvas"), [(name, label(gesture, "accent")) for name, gesture in _MOUSE]))
        columns, filled = [column(spacing=2) for _ in range(3)], [0, 0, 0]
        for title, lines in groups:
            shortest = filled.index(min(filled))
            filled[shortest] += len(lines) + 2
            columns[shortest].addWidget(label(title, "title"))
            for name, keys in lines:
                columns[shortest].addLayout(row((label(name, wrap=True), 1), keys))
            columns[shortest].addSpacing(12)
        for each in columns:
            each.addStretch(1)
        table = boxed(row(*((each, 1) for each in columns), spacing=30, margins=(0, 0, 10, 0)))
        note = msg("Tab goes from control to control. A clicker steps, or turns a page that has nothing to step.")
        self.lay_out((self.scrolled(table), 1), label(note, "muted", wrap=True))


def _with_keys(menu: QMenu) -> Iterator[QAction]:
    for action in menu.actions():
        if submenu := QMenu.menuInAction(action):
            yield from _with_keys(submenu)
        elif action.shortcuts():
            yield action


class _Keys(QLabel):
    def __init__(self, action: QAction) -> None:
        super().__init__()
        # A platform also binds keys that few keyboards have, such as Undo and F14.
        usual = [keys for keys in action.shortcuts() if keys[0].key() < Qt.Key.Key_F13]  # type: ignore[index]
        self._keys = usual[:2] or action.shortcuts()
        set_role(self, "accent")
        self.restyle()

    def restyle(self) -> None:
        """Qt translates the names of keys."""
        self.setText(",  ".join(keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in self._keys))


class About(_Help):
    def __init__(self, commands: Commands) -> None:
        super().__init__(commands, "aboutDialog", msg("About Logistic Regression Lab"), (780, 480))
        picture = label()
        picture.setPixmap(QIcon(str(RESOURCES / "style" / "icon.svg")).pixmap(theme.px(72)))
        self.version = label(msg("Version {version}", version=__version__), "muted")
        promise = label(msg("Watch logistic regression learn, and check every number by hand."), wrap=True)
        words = column(label(msg("Logistic Regression Lab"), "figure"), self.version, promise, spacing=1)
        title = msg("The data and the fonts")
        texts = ((RESOURCES / folder / "NOTICE.txt").read_text(encoding="utf-8") for folder in ("data", "fonts"))
        self.notices = worded(QPlainTextEdit("\n\n".join(texts), readOnly=True), accessibleName=title)
        self.notices.setTabChangesFocus(True)
        self.notices.setStyleSheet(f"font-size: {theme.px(12)}px")
        self.lay_out(row(picture, (words, 1), spacing=16), label(title, "strong"), (self.notices, 1))


HELP: dict[str, Callable[[Commands], QDialog]] = {"glossary": Glossary, "shortcuts": Shortcuts, "about": About}
