"""From a file or the clipboard to a Table."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.core.limits import MAX_FILE_BYTES
from logreg_app.files.tables.choices import BY_THE_RULES, Choices
from logreg_app.files.tables.delimited import NOT_TEXT, parse_delimited
from logreg_app.files.tables.samples import to_dataset
from logreg_app.files.tables.table import Table
from logreg_app.files.text_files import check_bytes, decoded, read_bytes
from logreg_app.text import msg

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def load_dataset(path: Path, choices: Choices = BY_THE_RULES) -> Dataset:
    return to_dataset(read_table(path, choices), choices)


def read_table(path: Path, choices: Choices = BY_THE_RULES) -> Table:
    """The content tells a workbook from text, whatever the extension says."""
    data = read_bytes(path, MAX_FILE_BYTES)
    if data.startswith(_WORKBOOK_SIGNATURES):
        from logreg_app.files.tables.workbook import parse_workbook

        table = parse_workbook(data, choices)
    elif found := decoded(data, choices.encoding):
        del data
        table = replace(parse_delimited(found[0], choices), encoding=found[1])
    else:
        raise InputError(NOT_TEXT)
    return replace(table, title=path.name, reread=partial(read_table, path))


def parse_text(text: str, choices: Choices = BY_THE_RULES) -> Table:
    """Cells pasted from a spreadsheet, or any other table as text."""
    check_bytes(len(text), MAX_FILE_BYTES)
    return replace(parse_delimited(text, choices), title=msg("Pasted cells"), reread=partial(parse_text, text))
