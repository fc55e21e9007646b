"""CSV for a spreadsheet: numbers exact, and text that cannot be taken for a formula."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import isfinite
from pathlib import Path

import msgspec
import numpy as np

from logreg_app.core.arrays import Floats
from logreg_app.core.digits import exact
from logreg_app.core.fit import Fit
from logreg_app.core.history import History
from logreg_app.core.progress import checkpoint
from logreg_app.files.atomic import replacing, write_bytes

BOM = "\ufeff"  # without it, Excel reads UTF-8 as the local code page
_CELLS_AT_A_TIME = 10_000  # about a millisecond with the GIL held
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
_PARAMETER_COLUMNS = "term,theta,trained_theta,mean,std,standard_error,z,p,interval_95_low,interval_95_high,odds_ratio"


def encoded(text: str) -> bytes:
    """UTF-8. A name that came from an undecodable file name is spelled out, rather than failing."""
    return text.encode("utf-8", "backslashreplace")


def text_cell(text: str) -> str:
    guarded = "'" + text if text.startswith(_FORMULA_STARTS) else text
    return '"' + guarded.replace('"', '""') + '"' if re.search(r'[,;"\s，；]', guarded) else guarded


def chunks(rows: int, columns: int, done: int = 0, total: int = 0) -> Iterator[slice]:
    """Rows a few at a time, reporting progress. They may be one part of a larger total."""
    step = max(1, _CELLS_AT_A_TIME // columns)
    for at in range(0, rows, step):
        checkpoint((done + at) / (total or rows))
        yield slice(at, min(at + step, rows))


def number_lines(*columns: np.typing.ArrayLike) -> bytes:
    """A line for each row, every float in the fewest digits that read back exactly."""
    # A JSON encoder writes floats ten times faster than repr.
    rows = msgspec.json.encode(np.column_stack(columns).astype(np.float64).tolist())
    return (rows[2:-2] + b"\n").replace(b"],[", b"\n").replace(b".0,", b",").replace(b".0\n", b"\n")


def write_history(path: Path, histories: Sequence[History]) -> None:
    """One History for each segment of a run. An iteration that two share belongs to the later one."""
    ends = [*(later.first for later in histories[1:]), histories[-1].last + 1]
    tested = any(history.held_out.any() for history in histories)
    names = ["iteration", "log_likelihood", *(f"theta_{j}" for j in range(histories[0].theta.shape[1]))]
    names += ["held_out_log_likelihood"] * tested
    with replacing(path) as stream:
        stream.write(encoded(",".join(names) + "\n"))
        for history, end in zip(histories, ends, strict=True):
            for rows in chunks(end - history.first, len(names), history.first, ends[-1]):
                iterations = history.first + np.arange(rows.start, rows.stop)
                held_out = [history.held_out[rows]] * tested
                stream.write(number_lines(iterations, history.log_likelihood[rows], history.theta[rows], *held_out))


def write_parameters(path: Path, fit: Fit) -> None:
    """A row for each term. What does not hold for this fit is left empty."""
    basis, coefficients = fit.problem.basis, fit.coefficients
    lines = [_PARAMETER_COLUMNS]
    for j, term in enumerate(fit.terms):
        scaled = fit.settings.standardize and 1 <= j <= len(basis.mean)
        numbers = [_at(fit.theta, j), _at(fit.trained_theta, j)]
        numbers += [basis.mean[j - 1], basis.std[j - 1]] if scaled else [None] * 2
        if coefficients:
            wald = coefficients[j]
            numbers += [wald.standard_error, wald.z, wald.p, *wald.interval, wald.odds_ratio]
        else:
            numbers += [None] * 6
        lines.append(",".join([text_cell(term), *_number_cells(numbers)]))
    write_bytes(path, encoded(BOM + "\n".join(lines) + "\n"))


def _at(values: Floats | None, index: int) -> float | None:
    return None if values is None else float(values[index])


def _number_cells(numbers: Iterable[float | None]) -> list[str]:
    return ["" if number is None or not isfinite(number) else exact(number) for number in numbers]
