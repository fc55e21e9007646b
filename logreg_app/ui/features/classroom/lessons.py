"""Plays a lesson: sets each page up, watches for its goal, and remembers how far the student has come."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil, inf
from typing import Any

from PySide6.QtCore import QObject

from logreg_app.core.questions import Question
from logreg_app.files.lesson_file import course
from logreg_app.state.goals import TAB_PAGES, Between, Observed, is_met
from logreg_app.state.lessons import Lesson, Page, Progress
from logreg_app.state.workspace import Workspace
from logreg_app.text import msg
from logreg_app.ui import preferences, theme
from logreg_app.ui.features.classroom.clicker import Clicker
from logreg_app.ui.features.classroom.room import Room
from logreg_app.ui.panels.cards.givens import Givens
from logreg_app.ui.panels.cards.lesson import LessonCard
from logreg_app.ui.panels.update import UpdatePanel
from logreg_app.ui.panels.why_log import WhyLogPanel
from logreg_app.ui.stage import Arrangement

_MOST_CLICKS = 10  # for more steps than these, a clicker presses Run


def progress_in(lesson: Lesson) -> Progress:
    return Progress.read(preferences.read(f"lessons/{lesson.key}"), lesson)


def lesson_to_continue() -> Lesson:
    """The one last open if it is unfinished, else the first that is."""
    unfinished = [lesson for lesson in course() if not progress_in(lesson).completes(lesson)]
    last = [lesson for lesson in unfinished if lesson.key == preferences.read("lesson")]
    return (last or unfinished or [*course()])[0]


class LessonPlayer(QObject):
    lesson: Lesson

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._room, self._controller = room, room.controller
        self.progress = Progress()
        self.done = False
        self._workspace: Workspace | None = None  # the page's, once it is set up
        self._own_speed: int | None = None
        self.card, self.givens = LessonCard(room.controller, room.stage), Givens(room.controller, room.stage)
        self.card.solved.connect(self._finish)
        self.card.answer.answered.connect(self._answered)
        actions = room.controller.actions
        self._clicker, self._has_run = Clicker(room), False
        self._clicker.forward.connect(self._click_on)
        self._clicker.backward.connect(self._click_back)
        actions["nextPage"].triggered.connect(self._next)
        actions["previousPage"].triggered.connect(self._previous)
        actions["restartPage"].triggered.connect(self._set_up)
        self._update_tab.descending.clicked.connect(room.controller.invalidate)
        room.controller.frame.connect(self._watch)

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.progress.page]

    @property
    def _update_tab(self) -> UpdatePanel:
        panel = self._room.stage.tabs.panel("update")
        assert isinstance(panel, UpdatePanel)
        return panel

    @property
    def _following(self) -> Lesson | None:
        keys = [lesson.key for lesson in course()[:-1]]
        return course()[keys.index(self.lesson.key) + 1] if self.lesson.key in keys else None

    @property
    def _preceding(self) -> Lesson | None:
        keys = [lesson.key for lesson in course()[1:]]
        return course()[keys.index(self.lesson.key)] if self.lesson.key in keys else None

    @property
    def _steps_asked(self) -> int | None:
        """Of a page that waits for an iteration and nothing else."""
        wanted = self.page.goal.get("iteration")
        alone = len(self.page.goal) == 1
        return ceil(wanted.least) if alone and isinstance(wanted, Between) and 0 < wanted.least < inf else None

    def start(self, lesson: Lesson, page: int | None = None) -> None:
        if self._room.activity is not self:
            self._room.enter(self, self._end)
            self._own_speed = self._controller.playback.speed
        self.lesson, self.progress = lesson, progress_in(lesson)
        if page is not None:
            self.progress = replace(self.progress, page=page)
        preferences.write("lesson", lesson.key)
        self._set_up()

    def _end(self) -> None:
        self._workspace = None
        self.card.answer.pose(None)
        self._controller.playback.set_speed(self._own_speed)
        self._offer_keys(playing=False)

    def _set_up(self) -> None:
        controller, page, self._workspace = self._controller, self.page, None
        workspace, focus = page.setup.workspace(), page.setup.focus
        question = None
        if page.ask:
            question = Question(workspace.fit, page.ask, workspace.snapshot(focus).worked_sample or 0)
            focus = replace(focus, sample=int(workspace.dataset.ids[question.row])) if question.of_one_sample else focus
            self.givens.show_question(question)
        self.done = self._has_run = False
        controller.editable = "tools" in page.parts and not question
        controller.look_at(concealed=question is not None, phase=focus.phase)
        controller.visit(workspace)
        controller.look_at(sample=focus.sample)
        controller.playback.set_speed(page.setup.speed)
        self._set_up_tab()
        self.card.show_page(self.lesson, self.progress, self._following is not None)
        self.card.answer.pose(question)
        self._arrange()
        self._offer_keys(playing=True)
        self.card.setFocus()
        self.card.answer.take_focus()
        self._workspace = workspace
        self._remember(self.progress if page.waits else self.progress.with_page_done())

    def _set_up_tab(self) -> None:
        page = self.page
        panel: Any = page.tab and self._room.stage.tabs.panel(page.tab)
        if page.tab == "update":
            panel.descending.setChecked(False)
        if page.tab in TAB_PAGES:
            panel.show_page(page.tab_page or TAB_PAGES[page.tab][0])
        if page.tab == "why_log":
            panel.stepper.reveal(page.setup.lines_revealed)

    def _arrange(self) -> None:
        page = self.page
        covered = self._controller.focus.concealed or (page.ask and not page.tab)
        # While a question is open, θ and the settings must stay those that it was asked of.
        parts = page.parts & {"canvas", "steps"} if covered else page.parts
        tabs = (page.tab,) if page.tab else ()
        self._room.arrange(Arrangement(self.card, parts, tabs, self.givens if covered else None))

    def _offer_keys(self, playing: bool) -> None:
        actions = self._controller.actions
        self._clicker.take_keys(playing)
        actions["nextPage"].setEnabled(playing)
        actions["restartPage"].setEnabled(playing)
        actions["previousPage"].setEnabled(playing and (self.progress.page > 0 or self._preceding is not None))

    def _click_on(self) -> None:
        """Does what two buttons can of the page's task, and then turns the page."""
        if self.done or not self._help_along():
            self._next()

    def _help_along(self) -> bool:
        page, controller = self.page, self._controller
        if page.ask or page.options:  # a student who is paging through is not told the answer
            presenting = theme.current().scale > 1
            if presenting:
                self.card.reveal()
            return presenting
        if "lines_revealed" in page.goal:
            panel = self._room.stage.tabs.panel("why_log")
            assert isinstance(panel, WhyLogPanel)
            before = panel.stepper.revealed
            panel.stepper.reveal(before + 1)
            return panel.stepper.revealed > before
        if "steps" not in page.parts or not page.goal or self._has_run:
            return False
        if self._goes_by_steps:
            controller.step()
        else:
            self._has_run = True
            controller.playback.run()
        return True

    @property
    def _goes_by_steps(self) -> bool:
        if list(self.page.goal) == ["phase"]:
            return self._controller.focus.phase is not None
        asked, workspace = self._steps_asked, self._controller.workspace
        few = asked is not None and workspace.cursor <= asked <= self.page.setup.iterations + _MOST_CLICKS
        return few and workspace.fit.problem.trainable

    def _click_back(self) -> None:
        controller = self._controller
        stepped = controller.workspace.cursor > self.page.setup.iterations or controller.focus.phase
        if stepped and self._goes_by_steps:
            controller.back()
        else:
            controller.actions["previousPage"].trigger()

    def _remember(self, progress: Progress) -> None:
        self.progress = progress
        preferences.write(f"lessons/{self.lesson.key}", progress.written())
        self.card.show_progress(self.lesson, progress)

    def _watch(self) -> None:
        controller = self._controller
        if controller.workspace is not self._workspace or not self.page.goal or self.done:
            return
        if is_met(self.page.goal, controller.snapshot, self._observed()):
            if self._steps_asked and controller.playback.running:  # the page goes on to speak of that very iteration
                controller.playback.seek(self._steps_asked)
            self._finish()
        elif all(name.startswith("selected") for name in self.page.goal):
            self.card.show_miss(controller.snapshot.selected_row not in (None, self.page.setup.selected))

    def _observed(self) -> Observed:
        if self.page.tab == "update":
            return {"minus_eta": self._update_tab.descending.isChecked()}
        panel = self.page.tab and self._room.stage.tabs.panel(self.page.tab)
        observed: Callable[[], Observed] = getattr(panel, "observed", dict)
        return observed()

    def _answered(self, right: bool) -> None:
        self.card.setFocus()
        self._controller.look_at(concealed=False)
        self._controller.editable = "tools" in self.page.parts
        self._arrange()
        self._finish(right)

    def _finish(self, right: bool = True) -> None:
        self.done = True
        self.card.show_done(right)
        self._remember(self.progress.with_page_done())

    def _previous(self) -> None:
        if self.progress.page:
            self.start(self.lesson, self.progress.page - 1)
        elif preceding := self._preceding:
            self.start(preceding, len(preceding.pages) - 1)

    def _next(self) -> None:
        count = len(self.lesson.pages)
        if self.progress.page + 1 < count:
            self.progress = replace(self.progress, page=self.progress.page + 1)
            self._set_up()
            return
        # It will open next at the first page that was skipped.
        self._remember(replace(self.progress, page=min(set(range(count)) - self.progress.done, default=0)))
        if following := self._following:
            self.start(following, 0 if theme.current().scale > 1 else None)  # a class sees every page
        else:
            self._room.leave()
            self._controller.say(msg("That was the last page. Your own work is back, as you left it."))
