"""The Samples table as text for a spreadsheet, with every digit."""

import sys
from collections.abc import Sequence

import numpy as np

from logreg_app.core.arrays import Ints
from logreg_app.core.errors import InputError
from logreg_app.core.fit import Fit
from logreg_app.core.sample_table import Quantity, SampleRows, totals
from logreg_app.core.wide import Wide
from logreg_app.files.exports.sheets import chunks, number_lines, text_cell
from logreg_app.text import msg, tr
from logreg_app.ui.number_table import Column
from logreg_app.ui.panels.samples.sheet import footer_digits, footer_names

_MOST_CELLS = 15_000_000


def table_text(fit: Fit, quantities: Sequence[Quantity], columns: Sequence[Column], rows: Ints, whole: bool) -> str:
    """The whole table ends with its totals. A share that is in no total is left empty, so each column adds up."""
    if len(rows) * len(quantities) > _MOST_CELLS:
        raise InputError(
            msg(
                "The clipboard’s limit is {limit:,} numbers. Pick fewer rows with Shift, then press Ctrl+C.",
                limit=_MOST_CELLS,
            )
        )
    divided = fit.batch is not None or fit.problem.held_out is not None
    titles = [
        text_cell(column.title) if quantity.kind == "feature" else column.title
        for quantity, column in zip(quantities, columns, strict=True)
    ]
    parts = ["\t".join(titles + [tr("set")] * divided)]
    sets = np.array([tr("training"), tr("training") if fit.batch is None else tr("batch"), tr("held out")])
    for chunk in chunks(len(rows), len(quantities)):
        samples = SampleRows(fit, rows[chunk])
        cells = [_digits(samples, quantity) for quantity in quantities]
        if divided:
            cells.append(sets[samples.in_step + 2 * samples.held_out].tolist())
        parts.append("\n".join(map("\t".join, zip(*cells, strict=True))))
    if whole:
        sums = totals(fit)
        footers = [footer_digits(sums, quantity) for quantity in quantities[1:]]
        for line, name in enumerate(footer_names(bool(fit.problem.l2))):
            parts.append("\t".join([name, *(footer[line] for footer in footers), *[""] * divided]))
    return "\n".join(parts) + "\n"


def _digits(samples: SampleRows, quantity: Quantity) -> list[str]:
    texts = number_lines(samples.values(quantity) + 0.0).decode().split()
    if quantity.kind == "factor":
        logs = samples.values(Quantity("log"))
        for at in np.flatnonzero(samples.values(quantity) < sys.float_info.min).tolist():
            texts[at] = Wide.exp(float(logs[at])).every_digit()
    elif quantity.kind == "share":
        for at in np.flatnonzero(~samples.in_step).tolist():
            texts[at] = ""
    return texts
