"""The Lessons and Help menus. What lies behind them is imported and built when it is first asked for."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog

from logreg_app.core.notice import Remedy
from logreg_app.text import msg, tr
from logreg_app.ui import preferences
from logreg_app.ui.commands import Commands
from logreg_app.ui.controller import Controller
from logreg_app.ui.features.classroom.room import Room
from logreg_app.ui.stage import Stage
from logreg_app.ui.widgets import worded

if TYPE_CHECKING:
    from logreg_app.state.lessons import Lesson
    from logreg_app.ui.features.classroom.code import CodeCheck
    from logreg_app.ui.features.classroom.lessons import LessonPlayer
    from logreg_app.ui.features.classroom.practice import Practice


class Learning(QObject):
    def __init__(self, controller: Controller, commands: Commands, stage: Stage) -> None:
        super().__init__(commands.window)
        self._controller, self._commands = controller, commands
        self.room = Room(controller, commands, stage)
        self.dialogs: dict[str, QDialog] = {}
        menus = commands.menus

        add = partial(commands.add, "lessons")
        add("continueCourse", msg("Start or continue the course"), self._continue, ["F2"])
        commands.separate("lessons")
        self._after_course = menus["lessons"].addSeparator()
        add("nextPage", msg("Next page"), keys=["Ctrl+PgDown", "Alt+Right"]).setEnabled(False)
        add("previousPage", msg("Previous page"), keys=["Ctrl+PgUp", "Alt+Left"]).setEnabled(False)
        add("restartPage", msg("Start this page again")).setEnabled(False)
        add("leaveLesson", msg("Back to my own work"), self.room.leave, ["Ctrl+W"]).setEnabled(False)
        commands.separate("lessons")
        add("predict", msg("Predict, then reveal"), lambda: self.practice.start(), ["F3"])
        add("newExercise", msg("New exercise"), lambda: self.practice.start_exercise(), ["F4"])
        add("checkCode", msg("Check my code"), lambda: self.code_check.start())
        commands.separate("lessons")
        add("exportExercises", msg("Export a sheet of exercises…"), self._export_sheet)
        open_lesson = add("openLesson", msg("Open a lesson…"), self._ask_for_lesson)
        menus["file"].insertAction(controller.actions["quit"], open_lesson)
        menus["lessons"].aboutToShow.connect(self._list_course)

        add = partial(commands.add, "help")
        add("glossary", msg("Glossary"), partial(self._show_help, "glossary"), [QKeySequence.StandardKey.HelpContents])
        add("shortcuts", msg("Keyboard shortcuts"), partial(self._show_help, "shortcuts"), ["Ctrl+/"])
        commands.separate("help")
        add("about", msg("About Logistic Regression Lab"), partial(self._show_help, "about"))

        if not preferences.read("welcomed"):
            preferences.write("welcomed", "yes")
            controller.say(
                msg("New to logistic regression? Lesson 1 takes five minutes. Or just press Step and watch."),
                Remedy(msg("Start lesson 1"), action="continueCourse"),
            )

    @cached_property
    def player(self) -> "LessonPlayer":
        from logreg_app.ui.features.classroom.lessons import LessonPlayer

        return LessonPlayer(self.room)

    @cached_property
    def practice(self) -> "Practice":
        from logreg_app.ui.features.classroom.practice import Practice

        return Practice(self.room)

    @cached_property
    def code_check(self) -> "CodeCheck":
        from logreg_app.ui.features.classroom.code import CodeCheck

        return CodeCheck(self.room)

    def _list_course(self) -> None:
        from logreg_app.files.lesson_file import course
        from logreg_app.ui.features.classroom.lessons import progress_in

        for number, lesson in enumerate(course(), 1):
            action = self._controller.actions.get(f"lesson{number}")
            if action is None:
                action = self._commands.add("lessons", f"lesson{number}", lesson.title, partial(self._start, lesson))
                self._commands.menus["lessons"].insertAction(self._after_course, action)
            progress = progress_in(lesson)
            mark = "✓" if progress.completes(lesson) else f"{len(progress.done)}/{len(lesson.pages)}"
            worded(
                action, text=msg("{title}\t{mark}", title=lesson.title, mark=mark) if progress.done else lesson.title
            )

    def _start(self, lesson: "Lesson") -> None:
        self.player.start(lesson)

    def _continue(self) -> None:
        from logreg_app.ui.features.classroom.lessons import lesson_to_continue

        self._start(lesson_to_continue())

    def _ask_for_lesson(self) -> None:
        from logreg_app.ui.dialogs.files import ask_open

        if path := ask_open(self._commands.window, tr("Open a lesson"), f"{tr('Lessons')} (*.toml)"):
            self.open_lesson(path)

    def open_lesson(self, path: Path) -> None:
        from logreg_app.files.lesson_file import read_lesson

        title = msg("Opening “{name}”…", name=path.name)
        self._controller.tasks.run("lesson", partial(read_lesson, path), self._start, title)

    def _export_sheet(self) -> None:
        from logreg_app.ui.features.classroom.sheet import export_sheet

        export_sheet(self._controller, self._commands.window)

    def _show_help(self, name: str) -> None:
        from logreg_app.ui.dialogs.help import HELP

        if name not in self.dialogs:
            self.dialogs[name] = HELP[name](self._commands)
        self.dialogs[name].show()
        self.dialogs[name].raise_()
        self.dialogs[name].activateWindow()
