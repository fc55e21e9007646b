"""Every way in for a table or a workspace: a dialog, a recent file, a drop, a paste. A refusal changes nothing."""

import os
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication, QKeySequence

from logreg_app.core.dataset import Dataset, Name
from logreg_app.core.errors import InputError
from logreg_app.core.limits import MAX_FILE_BYTES
from logreg_app.core.notice import Remedy
from logreg_app.core.problem import check_fits
from logreg_app.core.settings import Settings
from logreg_app.state.undo import State
from logreg_app.text import msg, tr
from logreg_app.ui.commands import Commands
from logreg_app.ui.controller import Controller, Message
from logreg_app.ui.features import recent

if TYPE_CHECKING:
    from logreg_app.files.attempt import Attempt
    from logreg_app.files.tables import Choices

WORKSPACE_SUFFIX = ".logreg"
PASTED = msg("Pasted cells")
_TABLES = "*.csv *.tsv *.txt *.dat *.data *.xlsx *.xlsm *.xlsb *.xls *.ods"
_CHOOSE_COLUMNS = Remedy(msg("Choose columns…"), action="chooseColumns")
_MOST_SOURCES = 5


@dataclass(frozen=True, eq=False)
class _Source:
    """Where a table came from, so that it can be read again."""

    origin: Path | str  # a file, or pasted text
    choices: "Choices | None" = None

    @property
    def name(self) -> Name:
        return self.origin.name if isinstance(self.origin, Path) else PASTED

    def read(self) -> "Attempt":
        from logreg_app.files.attempt import attempt
        from logreg_app.files.tables import Choices, parse_text, read_table

        origin = self.origin
        reader = partial(read_table, origin) if isinstance(origin, Path) else partial(parse_text, origin)
        return attempt(reader, self.choices or Choices())


class Opening(QObject):
    def __init__(self, controller: Controller, commands: Commands) -> None:
        super().__init__(commands.window)
        self._controller, self._window = controller, commands.window
        self._sources: list[tuple[Name, _Source]] = []  # by the title of its samples, the latest first
        self._refused: tuple[Message | None, _Source] | None = None
        commands.add("file", "open", msg("Open…"), self._ask, [QKeySequence.StandardKey.Open])
        recent.RecentMenu(commands.submenu("file", "recent", msg("Open recent")), self.open)
        commands.add(
            "edit", "pasteCells", msg("Paste cells as a new table"), self._paste, [QKeySequence.StandardKey.Paste]
        )
        self._columns = commands.add("file", "chooseColumns", _CHOOSE_COLUMNS.label, self._choose_columns)
        self._window.setAcceptDrops(True)
        self._window.installEventFilter(self)
        controller.frame.connect(self._enable)
        self._enable()

    def open(self, path: Path) -> None:
        path = path.absolute()
        if path.suffix.lower() != WORKSPACE_SUFFIX:
            self._read(_Source(path))
            return
        self._controller.tasks.run(
            "open",
            partial(_load_workspace, path),
            partial(self._show_workspace, path),
            msg("Opening “{name}”…", name=path.name),
            partial(self._refuse, _Source(path), mendable=False),
        )

    # The ways in

    def _ask(self) -> None:
        from logreg_app.ui.dialogs.files import ask_open

        kinds = f"{tr('Tables and workspaces')} ({_TABLES} *{WORKSPACE_SUFFIX});;{tr('All files')} (*)"
        if path := ask_open(self._window, tr("Open"), kinds):
            self.open(path)

    def _paste(self) -> None:
        if not self._take(QGuiApplication.clipboard().mimeData()):
            self._controller.say(msg("There is nothing to paste. Copy some cells in a spreadsheet first."))

    def _take(self, data: QMimeData | None) -> bool:
        if files := _files(data):
            self.open(files[0])
        elif text := _text(data):
            self._read(_Source(text))
        return bool(files or text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):  # entering and moving are kinds of it
            return False
        data = event.mimeData()
        welcome = event.source() is None and bool(_files(data) or (data.hasText() and not data.hasUrls()))
        if welcome:
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the spreadsheet erase its cells
            if event.type() == QEvent.Type.Drop:
                self._take(data)
        event.setAccepted(welcome)
        return True

    # Tables

    def _read(self, source: _Source, rechoosing: bool = False) -> None:
        title = msg("Opening “{name}”…", name=source.name)
        self._controller.tasks.run("open", source.read, partial(self._judge, source, rechoosing), title)

    def _judge(self, source: _Source, rechoosing: bool, tried: "Attempt") -> None:
        from logreg_app.files.tables import Unclear

        if rechoosing or isinstance(tried.error, Unclear):
            from logreg_app.ui.dialogs.columns import ColumnsDialog

            dialog = ColumnsDialog(self._window, self._controller.tasks, source.name, tried)
            dialog.settled.connect(partial(self._show_table, source))
            dialog.open()
        elif tried.error:
            self._refuse(source, tried.error, isinstance(source.origin, Path) and _has_content(source.origin))
        else:
            self._show_table(source, tried)

    def _show_table(self, source: _Source, tried: "Attempt") -> None:
        controller, dataset = self._controller, tried.dataset
        assert dataset is not None
        controller.come_home()
        settings = _carried_over(controller.workspace.settings, dataset) if source.choices else Settings()
        if not controller.load(dataset, settings, edited=not isinstance(source.origin, Path)):
            return
        self._sources = [(dataset.title, replace(source, choices=tried.choices)), *self._sources][:_MOST_SOURCES]
        if isinstance(source.origin, Path):
            recent.remember(source.origin)
        text = msg(
            "Opened {count:,} samples. The label is “{label}”, and class 1 is “{one}”.",
            count=len(dataset),
            label=dataset.label,
            one=dataset.classes[1],
        )
        skipped = next((note.text for note in dataset.notes if note.code == "rows_skipped"), None)
        text = msg("{sentence} {reason}", sentence=text, reason=skipped) if skipped else text
        controller.say(text, _CHOOSE_COLUMNS, "notice" if skipped else "calm")

    def _refuse(self, source: _Source, error: InputError, mendable: bool) -> None:
        if isinstance(source.origin, Path) and not os.path.lexists(source.origin):
            recent.forget(source.origin)
        remedy = replace(_CHOOSE_COLUMNS, label=msg("Try other options…")) if mendable else None
        self._controller.say(error.message, remedy, "error")
        self._refused = (self._controller.message, source) if mendable else None

    def _source(self) -> _Source | None:
        """That of a refusal which is still on screen, or else that of the samples."""
        controller = self._controller
        if self._refused and self._refused[0] is controller.message:
            return self._refused[1]
        title = controller.workspace.dataset.title
        return next((source for known, source in self._sources if known == title), None)

    def _choose_columns(self) -> None:
        if source := self._source():
            self._read(source, rechoosing=True)

    def _enable(self) -> None:
        self._columns.setEnabled(self._source() is not None)

    # Workspaces

    def _show_workspace(self, path: Path, state: State) -> None:
        controller = self._controller
        controller.come_home()
        if controller.restore(state, path):
            recent.remember(path)
            one = controller.workspace.dataset.classes[1]
            controller.say(msg("Opened “{name}”. Class 1 is “{one}”.", name=path.name, one=one))


def _load_workspace(path: Path) -> State:
    from logreg_app.files.workspace_file import load_workspace

    return load_workspace(path)


def _carried_over(settings: Settings, dataset: Dataset) -> Settings:
    """Other columns of the same table keep the settings, as far as those still apply."""
    try:
        check_fits(dataset, settings)
    except InputError:
        return Settings()
    return replace(settings, start="zeros") if isinstance(settings.start, tuple) else settings


def _files(data: QMimeData | None) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []


def _text(data: QMimeData | None) -> str:
    text = data.text() if data else ""
    return "" if text.isspace() else text


def _has_content(path: Path) -> bool:
    """Whether another encoding, sheet or header could make a table of it."""
    try:
        return path.is_file() and 0 < path.stat().st_size <= MAX_FILE_BYTES
    except OSError:
        return False
