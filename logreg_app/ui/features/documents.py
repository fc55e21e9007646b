"""The File menu, the window's title, and the care that the student's own work is never lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence

from logreg_app.core.notice import Remedy
from logreg_app.state.undo import State
from logreg_app.text import Text, msg, tr
from logreg_app.ui.commands import Commands
from logreg_app.ui.controller import Controller
from logreg_app.ui.features import recent
from logreg_app.ui.features.autosave import Autosave
from logreg_app.ui.features.mishaps import Mishaps
from logreg_app.ui.features.opening import WORKSPACE_SUFFIX, Opening
from logreg_app.ui.features.replaced import ReplacedWork, Version
from logreg_app.ui.features.writing import Named, file_stem, finish_writing, name_of, write_file

_Key = QKeySequence.StandardKey
_SAVE_AS = Remedy(msg("Save as…"), action="saveAs")


class Documents(QObject):
    def __init__(self, controller: Controller, commands: Commands) -> None:
        super().__init__(commands.window)
        self._controller, self._window = controller, commands.window
        self._autosave: Autosave | None = None
        self._mishaps: Mishaps | None = None
        self._replaced = ReplacedWork(controller, self)
        add = partial(commands.add, "file")
        self._typing = [
            add("newTable", msg("New table…"), partial(self._edit_samples, afresh=True), [_Key.New]),
            commands.add("edit", "editSamples", msg("Edit the samples in a table…"), self._edit_samples, ["Ctrl+T"]),
        ]
        self._opening = Opening(controller, commands)
        commands.separate("file")
        add("save", msg("Save"), self._save, [_Key.Save])
        add("saveAs", _SAVE_AS.label, partial(self._save, elsewhere=True), ["Ctrl+Shift+S"])
        commands.separate("file")
        add("quit", msg("Quit"), self._window.close, ["Ctrl+Q"])
        controller.frame.connect(self._follow)
        self._follow()

    def start(self, path: Path | None) -> None:
        """Opens the file given at launch, or else what a crash left behind, and guards the work from then on."""
        self._autosave, self._mishaps = Autosave(self._controller, self._replaced, self), Mishaps(self._window)
        self._mishaps.happened.connect(self._autosave.soon)
        if path:
            self.open(path)
        else:
            self._autosave.restore()

    def open(self, path: Path) -> None:
        self._opening.open(path)

    def may_close(self) -> bool:
        tasks, workspace = self._controller.tasks, self._controller.own_workspace
        if not finish_writing(tasks):
            return False
        self._controller.flush()
        explanation = msg("A workspace file keeps the samples, the settings and the runs.")
        if workspace.modified and not self._settle(workspace, explanation, self._save):
            return False
        explanation = msg("You opened something else before saving them. Undo can still bring them back.")
        return all(
            self._settle(version, explanation, partial(self._save_replaced, version))
            for version in self._replaced.unsaved[::-1]
        )

    def _settle(self, work: Named, explanation: Text, save: Callable[[], bool]) -> bool:
        """Whether the student saved it or let it go."""
        from logreg_app.ui.dialogs.messages import Answer, ask

        answer = ask(
            self._window,
            msg("Save your changes to “{name}” before closing?", name=name_of(work)),
            explanation,
            {Answer.Save: msg("Save"), Answer.Discard: msg("Don’t save")},
        )
        return save() and finish_writing(self._controller.tasks) if answer == Answer.Save else answer == Answer.Discard

    def close(self) -> None:
        """Called once the window is sure to close, and its threads have ended."""
        for guard in (self._autosave, self._mishaps):
            if guard:
                guard.close()

    def _follow(self) -> None:
        workspace = self._controller.own_workspace
        # Qt puts the modified mark at [*], and shows a doubled one as it is.
        name = name_of(workspace).replace("[*]", "[*][*]")
        product, at_home = tr("Logistic Regression Lab"), self._controller.workspace is workspace
        self._window.setWindowTitle(f"{name}[*] — {product}" if at_home else f"{product}[*]")
        self._window.setWindowModified(workspace.modified)
        for action in self._typing:
            action.setEnabled(self._controller.editable)

    def _edit_samples(self, afresh: bool = False) -> None:
        from logreg_app.ui.dialogs.samples import SamplesDialog

        SamplesDialog(self._window, self._controller, afresh).open()

    def _save(self, elsewhere: bool = False) -> bool:
        """Whether a save began."""
        workspace = self._controller.own_workspace
        path = self._ask_where(workspace) if elsewhere or not workspace.path else workspace.path
        if path is None:
            return False
        self._controller.come_home()
        revision, document = workspace.revision, (workspace.path, workspace.dataset.title)

        def saved() -> None:
            self._saved(path, revision)
            if (workspace.path, workspace.dataset.title) == document:  # or something else was opened meanwhile
                workspace.saved(path, revision)

        write_file(self._controller, path, partial(_save_workspace, path, workspace.frozen_state()), saved, _SAVE_AS)
        return True

    def _save_replaced(self, version: Version) -> bool:
        """It always asks where, since its file may have been opened and saved again since."""
        if path := self._ask_where(version):
            write = partial(_save_workspace, path, version.frozen_state())
            write_file(self._controller, path, write, partial(self._saved, path, version.revision))
        return path is not None

    def _saved(self, path: Path, revision: int) -> None:
        recent.remember(path)
        self._replaced.saved(revision)

    def _ask_where(self, work: Named) -> Path | None:
        from logreg_app.ui.dialogs.files import ask_save

        name = file_stem(work) + WORKSPACE_SUFFIX
        return ask_save(self._window, tr("Save the workspace"), name, f"{tr('Workspaces')} (*{WORKSPACE_SUFFIX})")


def _save_workspace(path: Path, state: State) -> None:
    from logreg_app.files.workspace_file import save_workspace

    save_workspace(path, state)
