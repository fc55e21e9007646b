"""The `.logreg` workspace: data, settings, runs and the cursor, bit for bit. docs/formats.md gives the layout."""

from dataclasses import replace
from pathlib import Path

from logreg_app.core.fit import Fit
from logreg_app.core.history import History
from logreg_app.files.workspace_file.reading import load_workspace
from logreg_app.files.workspace_file.writing import save_workspace
from logreg_app.state.run import Run, Segment
from logreg_app.state.undo import State

__all__ = ["load_workspace", "save_fit", "save_workspace"]


def save_fit(path: Path, fit: Fit) -> None:
    """A workspace of that one run."""
    settings, history, cursor = fit.settings, fit.history, fit.iteration
    if history.first:
        # A run counts from 0. Shuffles follow the count, so renumbered sgd steps would no longer replay.
        row = cursor - history.first
        rows = slice(row, row + 1) if settings.method == "sgd" else slice(0, len(history))
        history = History(0, history.theta[rows], history.log_likelihood[rows], history.held_out[rows])
        settings, cursor = replace(settings, start=tuple(history.theta[0].tolist())), row - rows.start
    segment = Segment(fit.dataset, settings, fit.problem.basis, history)
    save_workspace(path, State(Run((segment,)), cursor, fit.threshold))
