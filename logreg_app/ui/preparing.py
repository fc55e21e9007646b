"""Large data is made ready in a thread, so that the transition which follows it is quick."""

from collections.abc import Callable
from contextlib import suppress

from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.core.limits import term_count
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings
from logreg_app.state.workspace import Workspace
from logreg_app.text import msg
from logreg_app.ui.tasks import Tasks

Edit = Callable[[Dataset], Dataset]
LARGE_CELLS = 6_000_000  # rows × terms that take about a tenth of a second
_HOLDING_OUT = 8  # costs as much as so many more terms


def prepare(
    tasks: Tasks, workspace: Workspace, dataset: Dataset, settings: Settings, edit: Edit | None = None
) -> Problem | None:
    """The edited dataset's problem, now the workspace's. None leaves the work, or the refusal, to the caller."""
    width = term_count(len(dataset.features), settings.degree) + _HOLDING_OUT * bool(settings.holdout)
    if len(dataset) * width <= LARGE_CELLS or (edit is None and workspace.ready_problem(dataset, settings)):
        return None

    def work() -> Problem | None:
        with suppress(InputError):
            return Problem(edit(dataset) if edit else dataset, settings).built()
        return None

    problem = tasks.wait_for(work, msg("Getting {count:,} samples ready…", count=len(dataset)))
    return workspace.adopt(problem) if problem else None
