"""Controls that report only what the student does, so that showing a value never changes it."""

from collections.abc import Sequence
from math import log10
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSlider, QStyle

from logreg_app.core.digits import exact, typed
from logreg_app.text import msg
from logreg_app.ui.widgets import Words, on_focus_window_changed, worded

STEPPING = "stepping"  # a property of a window that shows Step and Run


class Choice(QComboBox):
    chosen = Signal(object)

    def __init__(self, name: Words, options: Sequence[tuple[Any, Words]] = ()) -> None:
        super().__init__()
        self._options: list[tuple[Any, Words]] = []
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaxVisibleItems(14)
        worded(self, accessibleName=name)
        self.set_options(options)
        self.activated.connect(self._report)

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def set_options(self, options: Sequence[tuple[Any, Words]]) -> None:
        if list(options) != self._options:
            self._options = list(options)
            self.clear()
            self.addItems([str(words) for _, words in options])

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(next((k for k, option in enumerate(self._options) if option[0] == value), -1))

    def restyle(self) -> None:
        for index, (_, words) in enumerate(self._options):
            self.setItemText(index, str(words))

    def _report(self) -> None:
        self.chosen.emit(self.value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change a setting


class Switch(QCheckBox):
    """Connect to `clicked`."""

    def __init__(self, words: Words, tip: Words = "") -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        worded(self, text=words, toolTip=tip)


class NumberField(QLineEdit):
    """Shows a live number, except while the student is typing another."""

    entered = Signal(float)
    refused = Signal(object)  # a Text that says why

    def __init__(self, name: Words) -> None:
        super().__init__()
        self._shown = ""
        self._value = 0.0
        self._just_focused = False
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        worded(self, accessibleName=name)
        self.editingFinished.connect(self.finish)

    def show_value(self, value: float, text: str) -> None:
        if value != self._value or not self.toolTip():
            self.setToolTip(exact(value))
        self._shown, self._value = text, value
        if not self.isModified() and text != self.text():
            selected = self.hasSelectedText()
            self.setText(text)
            self.selectAll() if selected else self.setCursorPosition(0)

    def finish(self) -> None:
        text, modified = self.text(), self.isModified()
        self.setText(self._shown)
        if modified and (value := typed(text)) is not None:
            self.entered.emit(value)
        elif modified:
            self.refused.emit(msg("“{text}” is not a number. Write it like 0.25, −3 or 1e-4.", text=text))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._just_focused = event.reason() == Qt.FocusReason.MouseFocusReason
        # Buttons leave the keyboard where it is, so for now a click on one hands it to the window, and ends the typing.
        self.window().setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.window().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        super().focusOutEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._just_focused:
            self._just_focused = False
            self.selectAll()
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._shown)
        super().keyPressEvent(event)
        done = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)
        if done and self.hasFocus():
            if self.window().property(STEPPING) and (parent := self.parentWidget()):
                parent.setFocus()  # gives the arrow keys and Space back to the run
            else:
                self.selectAll()  # ready for the next try


class Slider(QSlider):
    """Jumps to a click. `grabbed` and `dropped` bracket a drag, and `moved` reports the student's moves."""

    moved = Signal(int)
    grabbed = Signal()
    dropped = Signal()
    _HANDLE = 14

    def __init__(self, name: Words, least: int = 0, most: int = 100) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(least, most)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        worded(self, accessibleName=name)
        self.valueChanged.connect(self.moved)
        self.sliderPressed.connect(self.grabbed)
        self.sliderReleased.connect(self.dropped)
        on_focus_window_changed(self._let_go_if_inactive)

    def show_value(self, value: int, most: int | None = None) -> None:
        if not self.isSliderDown():
            self.blockSignals(True)
            if most is not None:
                self.setMaximum(most)
            self.setValue(value)
            self.blockSignals(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            along, span = round(event.position().x() - self._HANDLE / 2), self.width() - self._HANDLE
            self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), along, span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def _let_go_if_inactive(self) -> None:
        if not self.isActiveWindow():
            self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class LogSlider(Slider):
    """Over powers of ten. It stops only at numbers of one digit, which are easy to multiply by hand."""

    picked = Signal(float)
    _STOPS = 12  # to a decade

    def __init__(self, name: Words, lowest_power: int, highest_power: int) -> None:
        super().__init__(name, lowest_power * self._STOPS, highest_power * self._STOPS)
        self.setSingleStep(4)
        self.moved.connect(self._pick)

    def show_number(self, number: float, powers: tuple[int, int] | None = None) -> None:
        if powers and not self.isSliderDown():
            self.blockSignals(True)
            self.setRange(powers[0] * self._STOPS, powers[1] * self._STOPS)
        self.show_value(round(log10(number) * self._STOPS) if number > 0 else self.minimum())

    def _pick(self, stop: int) -> None:
        self.picked.emit(float(f"{10 ** (stop / self._STOPS):.0e}"))
