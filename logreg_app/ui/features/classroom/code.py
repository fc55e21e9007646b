"""Check my code. It works on a copy of the student's samples and settings, so their own run is left as it is."""

from functools import partial

from PySide6.QtCore import QObject

from logreg_app.core.code_check import Finding, check_code
from logreg_app.core.errors import InputError
from logreg_app.core.limits import term_count
from logreg_app.files.traces import parse_trace, read_trace_text
from logreg_app.state.lessons import workspace_at
from logreg_app.state.parts import PARAMETER_PARTS
from logreg_app.state.run import Run, Segment
from logreg_app.state.workspace import Workspace
from logreg_app.text import msg, tr
from logreg_app.ui.dialogs.files import ask_open
from logreg_app.ui.features.classroom.room import Room
from logreg_app.ui.panels.cards.code import CodeCard
from logreg_app.ui.stage import Arrangement

_PARTS = frozenset(("canvas", "likelihood", "steps", *PARAMETER_PARTS)) - {"keep"}


class CodeCheck(QObject):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._room, self._controller = room, room.controller
        self.finding: Finding | None = None
        self.card = CodeCard(room.controller, room.stage)
        self.card.check.clicked.connect(self._check)
        self.card.load.clicked.connect(self._load)
        room.controller.frame.connect(self._follow)

    def start(self) -> None:
        if self._room.activity is self:
            return
        controller = self._controller
        dataset, settings = controller.workspace.dataset, controller.workspace.settings
        self._room.enter(self, self._end)
        controller.editable = False
        controller.look_at(phase=None)
        controller.visit(Workspace(dataset, settings))
        self.card.say(None)
        self._room.arrange(Arrangement(self.card, _PARTS), "pasteCells")  # θ must not be pasted as samples
        self.card.output.setFocus()

    def _end(self) -> None:
        self._controller.tasks.cancel(self)
        self.finding = None

    def _load(self) -> None:
        filters = f"{tr('Text files')} (*.txt *.csv *.tsv *.log *.json);;{tr('All files')} (*)"
        if path := ask_open(self._room.commands.window, tr("Check my code"), filters):
            self._controller.tasks.run(self, partial(read_trace_text, path), self._loaded, refused=self._refuse)

    def _loaded(self, text: str) -> None:
        self.card.show_file(text)
        self._check()

    def _check(self) -> None:
        workspace, text = self._controller.workspace, self.card.text
        dataset, settings = workspace.dataset, workspace.settings

        def work() -> Finding:
            return check_code(dataset, settings, parse_trace(text, term_count(len(dataset.features), settings.degree)))

        self._controller.tasks.run(self, work, self._show, msg("Following your θ…"), self._refuse)

    def _refuse(self, error: InputError) -> None:
        self.finding = None
        self._controller.look_at(overlay=None)
        self.card.say(error.message, "bad")

    def _show(self, finding: Finding) -> None:
        controller, ours, self.finding = self._controller, finding.ours, None
        controller.visit(workspace_at(ours, finding.departure or finding.last))
        controller.look_at(overlay=Run((Segment(ours.dataset, ours.settings, finding.basis, finding.theirs),)))
        self.finding = finding
        self.card.show_finding(finding)
        self._room.stage.canvas.setFocus()  # so that the arrow keys go along both runs

    def _follow(self) -> None:
        controller = self._controller
        if self.finding and controller.workspace.run.latest.settings != self.finding.ours.settings:
            self.finding = None
            controller.look_at(overlay=None)
            self.card.say(msg("The settings have changed. Check again."))
