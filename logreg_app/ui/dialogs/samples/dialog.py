"""The table editor's window. Nothing changes until Apply, which makes one undo entry."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLayout, QLineEdit, QSpinBox, QWidget

from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.core.limits import MAX_TERMS
from logreg_app.core.notice import Remedy
from logreg_app.text import Text, msg, tr
from logreg_app.ui import theme
from logreg_app.ui.controller import Controller
from logreg_app.ui.dialogs.messages import Answer, ask
from logreg_app.ui.dialogs.samples.draft import BadCell, Draft
from logreg_app.ui.dialogs.samples.grid import Grid
from logreg_app.ui.widgets import STRETCH, Button, column, label, row, set_role, worded

_HINT = msg(
    "Type a value and press Enter to go on. For y, type 1, 0 or the class’s name. "
    "The top row holds the names, the last row adds a sample, and Ctrl+Enter applies."
)


def _blank() -> Draft:
    return Draft(Dataset.of(np.zeros((0, 2)), [], title=msg("My samples")))


def _field(name: Text, widget: QWidget) -> QLayout:
    return column(label(name, "muted"), worded(widget, accessibleName=name), spacing=3)


class SamplesDialog(QDialog):
    def __init__(self, parent: QWidget, controller: Controller, afresh: bool) -> None:
        super().__init__(parent)
        self.setObjectName("samplesDialog")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._controller, self._afresh = controller, afresh
        self.grid = Grid(_blank() if afresh else Draft(controller.workspace.dataset))
        self.grid.cells.reported.connect(self._report)
        self.feature_count = QSpinBox(minimum=1, maximum=MAX_TERMS - 1)
        self.feature_count.setKeyboardTracking(False)
        self.feature_count.valueChanged.connect(self._set_features)
        self.class_names = QLineEdit(), QLineEdit()
        self.feature_count.setFixedHeight(self.class_names[0].sizeHint().height() + theme.px(6))
        for y, field in enumerate(self.class_names):
            field.setFixedHeight(self.feature_count.height())
            field.textEdited.connect(partial(self._name_class, y))
        self.status, self._counts = label(wrap=True), label(role="muted")
        self.status.setMinimumHeight(theme.px(40))
        self.status.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.new_button = Button(msg("Start a new table"), self._start_afresh)
        self.apply_button = Button(msg("Apply"), self.accept, role="primary", tip="Ctrl+Enter")
        self._lay_out()
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self.accept)
        self._begin()
        self.resize(theme.px(660), theme.px(540))

    @property
    def _draft(self) -> Draft:
        return self.grid.cells.draft

    def _lay_out(self) -> None:
        top = row(
            _field(msg("Number of features"), self.feature_count),
            (_field(msg("Name of class 1"), self.class_names[1]), 1),
            (_field(msg("Name of class 0"), self.class_names[0]), 1),
            spacing=10,
        )
        remove = Button(msg("Delete the selected rows"), self.grid.remove_rows, tip="Ctrl+Del")
        cancel = Button(msg("Cancel"), self.reject)
        buttons = row(self.new_button, remove, STRETCH, cancel, self.apply_button)
        notes = row((self.status, 1), column(self._counts, STRETCH), spacing=16)
        self.setLayout(column(top, (self.grid, 1), notes, buttons, spacing=8, margins=(16, 14, 16, 14)))
        for button in (self.new_button, remove, cancel, self.apply_button):
            button.setAutoDefault(False)  # Enter belongs to the table, where one too many must not close it

    def _begin(self) -> None:
        draft = self._draft
        worded(self, windowTitle=msg("New table") if self._afresh else msg("Edit the samples"))
        self.feature_count.setValue(draft.features)
        for field, name in zip(self.class_names, draft.classes, strict=True):
            field.setText(str(name))
        self._report(None)
        self.grid.go_to(draft.original.row_of(self._controller.focus.sample) or 0, 0)
        self.grid.setFocus()

    def _start_afresh(self) -> None:
        if self._may_drop_changes():
            self._afresh = True
            self.grid.cells.change(lambda: setattr(self.grid.cells, "draft", _blank()))
            self._begin()

    def _set_features(self, count: int) -> None:
        row = self.grid.currentIndex().row() - 1
        if not self.grid.cells.change(lambda: self._draft.set_features(count)):
            self.feature_count.blockSignals(True)
            self.feature_count.setValue(self._draft.features)
            self.feature_count.blockSignals(False)
        self.grid.go_to(max(row, 0), 0)

    def _name_class(self, y: int, name: str) -> None:
        self.grid.cells.change(lambda: self._draft.name_class(y, name))

    def _report(self, refusal: Text | None) -> None:
        set_role(self.status, "bad" if refusal else "muted")
        self.status.setText(str(refusal or _HINT))
        self._counts.setText(tr("Rows: {count:,}", count=len(self._draft)))

    def _may_drop_changes(self) -> bool:
        question = msg("Discard what you typed in the table?")
        answers = {Answer.Discard: msg("Discard"), Answer.Cancel: msg("Keep typing")}
        return not self._draft.changed or ask(self, question, "", dict(answers)) == Answer.Discard

    def reject(self) -> None:
        if self._may_drop_changes():
            super().reject()

    def accept(self) -> None:
        if not self.grid.commit():
            return
        try:
            if self._afresh or self._draft.changed:
                self._apply(self._draft.dataset())
        except InputError as error:
            if isinstance(error, BadCell):
                self.grid.go_to(error.row, error.column)
                self.grid.setFocus()
            self._report(error.message)
        else:
            super().accept()

    def _apply(self, dataset: Dataset) -> None:
        controller = self._controller
        if self._afresh:
            controller.come_home()
        applied = controller.load(dataset, edited=True) if self._afresh else controller.edit(dataset)
        if not applied and controller.message:
            refusal = controller.message.text
            controller.say(None)
            raise InputError(refusal)
        controller.actions["fitView"].trigger()  # a typed value may lie far outside the view
        if controller.message:
            return
        if self._afresh and controller.workspace.settings.standardize:
            text = msg(
                "The table is applied, with its features standardised. Most exercises in books do not standardise."
            )
            controller.say(text, Remedy(msg("Use the numbers as typed"), {"standardize": False}))
        else:
            text = msg("The table is applied. Class 1 is “{one}”.", one=dataset.classes[1])
            controller.say(text, Remedy(msg("Take it back"), action="undo"))
