"""From a file or the clipboard to a Table."""

import codecs
import os
from dataclasses import replace
from functools import partial
from math import inf
from pathlib import Path

from logreg_app.core.dataset import Dataset
from logreg_app.core.errors import InputError
from logreg_app.core.limits import MAX_FILE_BYTES
from logreg_app.files.tables.choices import BY_THE_RULES, Choices
from logreg_app.files.tables.delimited import NOT_TEXT, parse_delimited
from logreg_app.files.tables.samples import to_dataset
from logreg_app.files.tables.table import Table
from logreg_app.text import msg

ENCODINGS = ("utf-8", "utf-16", "gb18030", "cp1252")
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def load_dataset(path: Path, choices: Choices = BY_THE_RULES) -> Dataset:
    return to_dataset(read_table(path, choices), choices)


def read_table(path: Path, choices: Choices = BY_THE_RULES) -> Table:
    """The content tells a workbook from text, whatever the extension says."""
    data = _read_bytes(path)
    if data.startswith(_WORKBOOK_SIGNATURES):
        from logreg_app.files.tables.workbook import parse_workbook

        table = parse_workbook(data, choices)
    else:
        text, encoding = _decoded(data, choices.encoding)
        del data
        table = replace(parse_delimited(text, choices), encoding=encoding)
    return replace(table, title=path.name, reread=partial(read_table, path))


def parse_text(text: str, choices: Choices = BY_THE_RULES) -> Table:
    """Cells pasted from a spreadsheet, or any other table as text."""
    _check_bytes(len(text))
    return replace(parse_delimited(text, choices), title=msg("Pasted cells"), reread=partial(parse_text, text))


def _check_bytes(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(msg("The data is larger than the limit of {limit} MB.", limit=MAX_FILE_BYTES // 10**6))


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            _check_bytes(size)
            data = file.read(size or MAX_FILE_BYTES + 1)  # a pipe has no size
    except FileNotFoundError:
        raise InputError(msg("The file “{path}” does not exist.", path=str(path))) from None
    except OSError as error:
        raise InputError(msg("“{path}” cannot be read: {cause}", path=str(path), cause=error.strerror)) from None
    _check_bytes(len(data))
    return data


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    if encoding is not None:
        try:
            return data.decode(encoding), encoding
        except LookupError:
            raise InputError(msg("“{name}” is not a known encoding.", name=encoding)) from None
        except ValueError:
            raise InputError(msg("The file is not text in the encoding “{name}”.", name=encoding)) from None
    from charset_normalizer import from_bytes

    # A table has too few words for a guess at its language to help, and too many symbols to be judged as prose.
    match = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=inf, language_threshold=1.0).best()
    if match is None:
        raise InputError(NOT_TEXT)
    return str(match), codecs.lookup(match.encoding).name
