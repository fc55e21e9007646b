"""A lesson, its pages, and how far a student has come."""

from dataclasses import dataclass, field, replace

from logreg_app.core.dataset import Dataset
from logreg_app.core.fit import Fit, fit_dataset
from logreg_app.core.questions import Quantity
from logreg_app.core.settings import Settings
from logreg_app.state.goals import Goal
from logreg_app.state.run import Run, Segment
from logreg_app.state.snapshot import Focus, Phase
from logreg_app.state.undo import State
from logreg_app.state.workspace import Workspace
from logreg_app.text import Text


def workspace_at(fit: Fit, cursor: int) -> Workspace:
    """A workspace that holds a fit's run, with nothing to undo."""
    workspace = Workspace(fit.dataset, fit.settings)
    run = Run((Segment(fit.dataset, fit.settings, fit.problem.basis, fit.history),))
    workspace.restore(State(run, min(cursor, run.last), fit.threshold))
    workspace.clear_undo()
    return workspace


@dataclass(frozen=True)
class Setup:
    dataset: Dataset
    settings: Settings
    iterations: int = 0
    selected: int | None = None  # a row
    slow: bool = False
    speed: int | None = 10
    lines_revealed: int = 1  # of the Why log tab's five

    def workspace(self) -> Workspace:
        if not self.iterations:
            return Workspace(self.dataset, self.settings)
        return workspace_at(fit_dataset(self.dataset, self.settings, self.iterations), self.iterations)

    @property
    def focus(self) -> Focus:
        sample = None if self.selected is None else int(self.dataset.ids[self.selected])
        return Focus(sample, phase=Phase.PREDICT if self.slow else None)


@dataclass(frozen=True)
class Option:
    text: Text
    right: bool
    reply: Text | None


@dataclass(frozen=True)
class Page:
    """It waits for a goal, for a number that it asks, for the right option, or for nothing."""

    title: Text
    text: Text
    setup: Setup
    parts: frozenset[str]
    tab: str | None = None
    tab_page: str | None = None
    task: Text | None = None
    hint: Text | None = None
    done: Text | None = None  # said once the task is done
    goal: Goal = field(default_factory=dict)
    ask: Quantity | None = None
    options: tuple[Option, ...] = ()

    @property
    def waits(self) -> bool:
        return bool(self.goal or self.ask or self.options)


@dataclass(frozen=True)
class Lesson:
    key: str  # what its progress is remembered under
    title: Text
    pages: tuple[Page, ...]


@dataclass(frozen=True)
class Progress:
    page: int = 0
    done: frozenset[int] = frozenset()

    @classmethod
    def read(cls, text: str, lesson: Lesson) -> "Progress":
        """Whatever does not fit the lesson is forgotten."""
        pages = {str(index): index for index in range(len(lesson.pages))}
        page, _, done = text.partition(":")
        return cls(pages.get(page, 0), frozenset(pages[word] for word in done.split() if word in pages))

    def written(self) -> str:
        return f"{self.page}:" + " ".join(map(str, sorted(self.done)))

    def with_page_done(self) -> "Progress":
        return replace(self, done=self.done | {self.page})

    def completes(self, lesson: Lesson) -> bool:
        return len(self.done) == len(lesson.pages)
