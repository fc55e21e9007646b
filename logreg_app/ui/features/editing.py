"""The Edit and Examples menus."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup, QKeySequence

from logreg_app.core.dataset import Dataset
from logreg_app.core.examples import Example
from logreg_app.core.notice import Remedy
from logreg_app.files.examples import EXAMPLES
from logreg_app.text import msg
from logreg_app.ui.commands import Commands
from logreg_app.ui.controller import Controller
from logreg_app.ui.widgets import worded

_Key = QKeySequence.StandardKey


class Editing(QObject):
    def __init__(self, controller: Controller, commands: Commands) -> None:
        super().__init__(commands.window)
        self._controller = controller
        commands.menus["examples"].setToolTipsVisible(True)
        for key, example in EXAMPLES.items():
            action = commands.add("examples", f"example_{key}", example.title, partial(self._open, example))
            worded(action, toolTip=example.hint)

        add = partial(commands.add, "edit")
        add("undo", msg("Undo"), controller.undo, [_Key.Undo])
        add("redo", msg("Redo"), controller.redo, [_Key.Redo, "Ctrl+Y"])
        commands.separate("edit")
        classes, tools = QActionGroup(self), QActionGroup(self)
        tools.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
        hint = msg("A left click adds this class, and a right click the other.")
        add("addClass1", msg("Add class 1"), self._choose_class, ["1"], group=classes, hint=hint).setChecked(True)
        add("addClass0", msg("Add class 0"), self._choose_class, ["0"], group=classes, hint=hint)
        add("brush", msg("Brush"), controller.invalidate, ["B"], group=tools)
        add("erase", msg("Erase"), controller.invalidate, ["E"], group=tools)
        commands.separate("edit")
        add("selectNext", msg("Select the next sample"), partial(self._select, +1), ["]"])
        add("selectPrevious", msg("Select the previous sample"), partial(self._select, -1), ["["])
        add("flipSample", msg("Flip the selected sample’s class"), self._flip, ["F"])
        add("deleteSample", msg("Erase the selected sample"), self._delete, ["Del", "Backspace"])
        add("clearSamples", msg("Erase all samples"), self._clear)
        commands.separate("edit")
        controller.frame.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        controller, actions = self._controller, self._controller.actions
        editable = controller.editable
        actions["undo"].setEnabled(controller.workspace.can_undo)
        actions["redo"].setEnabled(controller.workspace.can_redo)
        for name in ("addClass1", "addClass0", "brush", "erase", "clearSamples"):
            actions[name].setEnabled(editable)
        for name in ("flipSample", "deleteSample"):
            actions[name].setEnabled(editable and self._selected_row() is not None)

    def _open(self, example: Example) -> None:
        self._controller.come_home()
        way_back = (
            Remedy(msg("Back to my unsaved work"), action="undo") if self._controller.workspace.modified else None
        )
        if self._controller.load(example.dataset(), example.settings):
            self._controller.say(msg("{title}: {hint}.", title=example.title, hint=example.hint), way_back)

    def _choose_class(self) -> None:
        self._controller.actions["erase"].setChecked(False)
        self._controller.invalidate()

    def _selected_row(self) -> int | None:
        return self._controller.workspace.dataset.row_of(self._controller.focus.sample)

    def _select(self, by: int) -> None:
        dataset = self._controller.workspace.fit.dataset
        row = dataset.row_of(self._controller.focus.sample)
        if len(dataset):
            self._controller.look_at(sample=int(dataset.ids[min(by, 0) if row is None else (row + by) % len(dataset)]))

    def _flip(self) -> None:
        if (row := self._selected_row()) is not None:
            self._controller.edit(lambda dataset: dataset.flipped(row))

    def _delete(self) -> None:
        if (row := self._selected_row()) is not None:
            self._controller.edit(lambda dataset: dataset.without(row))
            self._controller.look_at(sample=None)

    def _clear(self) -> None:
        if len(self._controller.workspace.dataset):
            self._controller.edit(Dataset.emptied)
