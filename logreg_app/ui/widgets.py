"""Small widgets that follow the language and the theme, and that never read a user's words as markup."""

import html
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QGuiApplication, QPaintEngine, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from logreg_app.text import Text
from logreg_app.ui import theme
from logreg_app.ui.icons import icon

Words = Text | str
STRETCH = None  # in `row` and `column`, the space that grows
_WORDED = "worded properties"  # no attribute can have this name
_Object = TypeVar("_Object", bound=QObject)


def plain_tip(words: object) -> str:
    """Qt guesses whether a tool tip is HTML, so every tip is made HTML and escaped."""
    return f"<p>{html.escape(str(words))}</p>".replace("\n", "<br>") if str(words) else ""


def worded(target: _Object, **properties: Words) -> _Object:
    """Sets Qt properties (text, toolTip, accessibleName, …) to words, now and whenever the language changes."""
    vars(target).setdefault(_WORDED, {}).update(properties)
    _put_words(target, properties)
    return target


def words_of(target: QObject, name: str) -> Words:
    words: Words = vars(target)[_WORDED][name]
    return words


def _put_words(target: QObject, properties: dict[str, Words]) -> None:
    for name, words in properties.items():
        value = str(words)
        if name == "toolTip":
            value = plain_tip(value)
        elif name == "text" and not isinstance(target, QLabel):
            value = value.replace("&", "&&")  # or it would mark a shortcut letter
        target.setText(value) if name == "text" and isinstance(target, Label) else target.setProperty(name, value)


def restyle(root: QObject) -> None:
    """Brings everything under a root to the current language and theme. An object may add its own `restyle`."""
    for target in (root, *root.findChildren(QObject)):
        _put_words(target, vars(target).get(_WORDED, {}))
        if own := getattr(type(target), "restyle", None):
            own(target)


def set_role(widget: QWidget, role: str) -> None:
    """Picks one of the style sheet's looks."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def on_focus_window_changed(method: Callable[[], None]) -> None:
    """For a widget that follows a drag: a dialog that opens meanwhile takes the release, and it would never end."""
    application = QGuiApplication.instance()
    assert isinstance(application, QGuiApplication)
    application.focusWindowChanged.connect(method)


class Label(QLabel):
    """Plain text. Digits are all one width, so new digits are only repainted: a layout would cost a millisecond."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self._newer: str | None = None  # than the text that was laid out
        self.setTextFormat(Qt.TextFormat.PlainText)
        set_role(self, role)

    def text(self) -> str:
        return super().text() if self._newer is None else self._newer

    def setText(self, text: str) -> None:
        if text == self.text():
            return
        if self._takes_same_room(text):
            self._newer = text
            self.setAccessibleName(text)
        else:
            self._newer = None
            self.setAccessibleName("")
            super().setText(text)
        self.update()

    def _takes_same_room(self, text: str) -> bool:
        return text.translate(theme.SAME_WIDTH) == self.text().translate(theme.SAME_WIDTH)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._newer is None:
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            wrapping = Qt.TextFlag.TextWordWrap if self.wordWrap() else 0
            painter.drawText(self.contentsRect(), self.alignment() | wrapping, self._newer)


def label(words: Words = "", role: str = "", wrap: bool = False) -> Label:
    """Roles: title, strong, muted, small, accent, good, bad, symbol, figure."""
    widget = Label(role)
    widget.setWordWrap(wrap)
    return worded(widget, text=words) if words else widget


class Line(Label):
    """One line that takes the width it is given, and elides to fit. Its text never moves the layout."""

    def __init__(self, role: str = "", right: bool = False) -> None:
        super().__init__(role)
        side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        self.setAlignment(side | Qt.AlignmentFlag.AlignVCenter)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _takes_same_room(self, text: str) -> bool:
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), self.alignment(), text)


class Button(QPushButton):
    """Roles: primary, flat, link. A click leaves the keyboard where it was, so Space still runs and pauses."""

    def __init__(
        self,
        words: Words = "",
        clicked: Callable[[], object] | None = None,
        role: str = "",
        picture: str = "",
        tip: Words = "",
    ) -> None:
        super().__init__()
        self._picture, self._clicked = picture, clicked
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_role(self, role)
        worded(self, text=words, toolTip=tip, accessibleName="" if words else tip)
        self.clicked.connect(self._click)
        Button.restyle(self)

    def _click(self) -> None:
        if self._clicked:
            self._clicked()

    def forget_mouse(self) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)

    def set_picture(self, picture: str) -> None:
        if picture != self._picture:
            self._picture = picture
            Button.restyle(self)

    def restyle(self) -> None:
        if self._picture:
            self.setIcon(icon(self._picture, theme.current().on_accent if self.property("role") == "primary" else None))
            self.setIconSize(QSize(theme.px(16), theme.px(16)))


class ActionButton(Button):
    """A button for an action. With no words of its own it shows only the picture."""

    def __init__(self, action: QAction, words: Words = "", role: str = "flat", picture: str = "") -> None:
        super().__init__(words, None, role, picture)
        self._action = action
        self.setCheckable(action.isCheckable())
        action.changed.connect(self._follow)
        self._follow()

    def _click(self) -> None:
        self._action.trigger()
        self._follow()

    def _follow(self) -> None:
        action = self._action
        name = action.text().replace("&&", "&")
        keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
        self.setEnabled(action.isEnabled())
        self.setChecked(action.isChecked())
        tip = "\n".join(filter(None, (f"{name} ({keys})" if keys else name, action.whatsThis())))
        worded(self, toolTip=tip, accessibleName=name)


def _filled(layout: QBoxLayout, items: Sequence[Any], spacing: int, margins: Sequence[int]) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for entry in items:
        item, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)


def row(*items: Any, spacing: int = 6, margins: Sequence[int] = (0, 0, 0, 0)) -> QHBoxLayout:
    """Each item is a widget, a layout, (either, its stretch), a gap in pixels, or STRETCH."""
    layout = QHBoxLayout()
    _filled(layout, items, spacing, margins)
    return layout


def column(*items: Any, spacing: int = 6, margins: Sequence[int] = (0, 0, 0, 0)) -> QVBoxLayout:
    layout = QVBoxLayout()
    _filled(layout, items, spacing, margins)
    return layout


def boxed(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget, sideways: bool = False) -> QScrollArea:
    """On a card's background."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    for widget in (area.viewport(), content):
        widget.setBackgroundRole(QPalette.ColorRole.Base)
    if not sideways:
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def paint_card(widget: QWidget, event: QPaintEvent, fill: str | None = None, border: str | None = None) -> None:
    colours = theme.current()
    with QPainter(widget) as painter:
        radius = 8
        # Only the corners need a curve; an antialiased fill of the whole card would cost a millisecond.
        box, ground = widget.rect(), theme.tint(fill or colours.card, 1)
        painter.fillRect(box.adjusted(0, radius, 0, -radius), border or colours.border)
        painter.fillRect(box.adjusted(1, radius, -1, -radius), ground)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.tint(border or colours.border, 1))
        painter.setBrush(ground)
        for clip, top in ((0, 0), (box.height() - radius, box.height() - 2 * radius - 2)):
            if event.rect().top() < clip + radius and event.rect().bottom() >= clip:
                painter.setClipRect(0, clip, box.width(), radius)
                painter.drawRoundedRect(QRectF(0.5, top + 0.5, box.width() - 1, 2 * radius + 1), radius, radius)
