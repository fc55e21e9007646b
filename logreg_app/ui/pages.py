"""Pages behind a row of titles. Each is built when it is first wanted."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabBar, QWidget

from logreg_app.ui import theme
from logreg_app.ui.widgets import STRETCH, Words, column, row, worded

PageMakers = Mapping[str, tuple[Words, Callable[[], QWidget]]]


class Deck(QWidget):
    """`pages` maps each name to its title and to what builds it. The owner places `bar` and `stack`."""

    changed = Signal(str)

    def __init__(self, name: Words, pages: PageMakers) -> None:
        super().__init__()
        self._pages = dict(pages)
        self._built: dict[str, QWidget] = {}
        self.bar = worded(QTabBar(expanding=False, drawBase=False), accessibleName=name)
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.bar.setUsesScrollButtons(False)
        for title, _ in pages.values():
            self.bar.addTab(str(title))
        self.stack = column()
        self.bar.currentChanged.connect(self.show_current)

    @property
    def current(self) -> str:
        return list(self._pages)[self.bar.currentIndex()]

    def page(self, name: str) -> QWidget:
        if name not in self._built:
            page = self._built[name] = self._pages[name][1]()
            page.hide()
            self.stack.addWidget(page)
        return self._built[name]

    def show_page(self, name: str) -> None:
        self.bar.setCurrentIndex(list(self._pages).index(name))

    def show_current(self) -> None:
        current = self.page(self.current)
        for page in self._built.values():
            if page is not current:
                page.hide()
        current.show()
        self.changed.emit(self.current)

    def restyle(self) -> None:
        for index, (title, _) in enumerate(self._pages.values()):
            self.bar.setTabText(index, str(title))


class Pages(Deck):
    """A few short pages inside a tab, behind a segmented switch. `beside` goes at the right of the switch."""

    def __init__(self, name: Words, pages: PageMakers, *beside: QWidget) -> None:
        super().__init__(name, pages)
        self.setLayout(column(row(self.bar, STRETCH, *beside, spacing=4), (self.stack, 1), spacing=4))
        self.restyle()
        self.show_current()

    def restyle(self) -> None:
        super().restyle()
        colours, px = theme.current(), theme.px
        self.bar.setStyleSheet(
            f"QTabBar {{ background: {colours.grid}; border-radius: {px(7)}px; }}"
            f"QTabBar::tab {{ font-size: {px(12)}px; margin: 2px; padding: {px(2)}px {px(5)}px;"
            f" border: 1px solid transparent; border-radius: {px(5)}px; }}"
            f"QTabBar::tab:selected {{ background: {colours.card}; border-color: {colours.border}; }}"
            f"QTabBar::tab:selected:focus {{ border-color: {colours.accent}; }}"
        )
