"""Results out: parameters, histories, samples, a formula, a script. docs/formats.md describes each."""

from collections.abc import Callable
from pathlib import Path

from logreg_app.core.errors import InputError
from logreg_app.core.fit import Fit
from logreg_app.files.atomic import write_bytes
from logreg_app.files.exports.latex import latex_formula
from logreg_app.files.exports.samples import write_samples
from logreg_app.files.exports.script import numpy_script, write_script
from logreg_app.files.exports.sheets import encoded, write_history, write_parameters
from logreg_app.files.parameters import parameters_json
from logreg_app.files.workspace_file import save_fit
from logreg_app.text import msg

__all__ = ["WRITERS", "latex_formula", "numpy_script", "write_history", "write_samples", "writer_for"]

Writer = Callable[[Path, Fit], None]

WRITERS: dict[str, Writer] = {
    ".json": lambda path, fit: write_bytes(path, encoded(parameters_json(fit))),
    ".csv": write_parameters,
    ".tex": lambda path, fit: write_bytes(path, encoded(latex_formula(fit))),
    ".py": write_script,
    ".logreg": save_fit,
}


def writer_for(path: Path) -> Writer:
    """What writes a fit in the format that the extension names."""
    if writer := WRITERS.get(path.suffix.lower()):
        return writer
    raise InputError(
        msg(
            "The extension picks the format, so “{name}” must end in one of {extensions}.",
            name=path.name,
            extensions=tuple(WRITERS),
        )
    )
