"""XLSX, XLS and ODS."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from itertools import islice

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from logreg_app.core.errors import InputError
from logreg_app.core.progress import Cancelled, checkpoint
from logreg_app.files.tables.builder import TableBuilder, take_head
from logreg_app.files.tables.cells import Cell, Row
from logreg_app.files.tables.choices import Choices, find_name
from logreg_app.files.tables.extent import check_workbook
from logreg_app.files.tables.layout import Head
from logreg_app.files.tables.table import Table
from logreg_app.text import msg

_CHUNK_CELLS = 20_000


def parse_workbook(data: bytes, choices: Choices) -> Table:
    with _refusing_damage():
        check_workbook(data)
        book = CalamineWorkbook.from_filelike(BytesIO(data))
    with book:
        listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in listed)
        if not names:
            raise InputError(msg("There is no table here: it is empty."))
        place = None if choices.sheet is None else find_name(names, choices.sheet)
        if choices.sheet is not None and place is None:
            raise InputError(
                msg("There is no sheet “{name}”. The sheets are {names}.", name=choices.sheet, names=names)
            )
        if place is None:
            shown = [sheet.name for sheet in listed if sheet.visible == SheetVisibleEnum.Visible]
            likeliest = _likeliest(book, shown or list(names))
        else:
            likeliest = [names[place]]
        table = _read_sheet(_load(book, likeliest[0]), choices)
    doubts = dict(table.doubts)
    if len(likeliest) > 1:
        doubts = {"sheet": msg("More than one sheet holds a table: {names}.", names=tuple(likeliest))} | doubts
    return replace(table, sheets=names, sheet=likeliest[0], doubts=doubts)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (InputError, Cancelled, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError:
        raise InputError(msg("The workbook has a password. Save a copy without one.")) from None
    except BaseException as error:  # a panic in the Rust reader is no Exception
        raise InputError(msg("The file is damaged, or is not a workbook: {cause}", cause=str(error))) from None


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    checkpoint()
    with _refusing_damage():
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is None:
        return
    with _refusing_damage():
        rows = sheet.iter_rows()
    line = 0
    while True:
        with _refusing_damage():
            chunk = list(islice(rows, _CHUNK_CELLS // sheet.width + 1))
        if not chunk:
            return
        checkpoint(min(line / (sheet.total_height + 1), 1.0))
        for values in chunk:
            line += 1
            if values.count("") < len(values):
                yield Row(line, list(map(_cell, values)))


def _cell(value: object) -> Cell:
    if isinstance(value, float | str):
        return value
    return float(value) if type(value) is int else str(value)


def _likeliest(book: CalamineWorkbook, names: list[str]) -> list[str]:
    """The sheets that look most like samples."""
    if len(names) == 1:
        return names
    scores = [_likeness(take_head(_rows(_load(book, name)))) for name in names]
    best = [name for name, score in zip(names, scores, strict=True) if score == max(scores)]
    return best if max(scores) > 1 else best[:1]


def _likeness(rows: list[Row]) -> int:
    """0 for an empty sheet, 1 for notes, 2 for a table of numbers, 3 if that may have a label too."""
    if not rows:
        return 0
    head = Head(rows)
    samples = [head.values[i] for i in head.with_numbers if head.filled(i) > 1]
    if len(samples) < 2:
        return 1
    columns = [[value for value in column if value is not None] for column in zip(*samples, strict=True)]
    return 2 + any(2 * len(set(column)) <= len(column) and len(set(column)) <= 10 for column in columns if column)


def _read_sheet(sheet: CalamineSheet, choices: Choices) -> Table:
    rows = _rows(sheet)
    builder = TableBuilder(take_head(rows), sheet.height, choices, separator=None)
    while chunk := list(islice(rows, _CHUNK_CELLS // sheet.width + 1)):
        builder.add_rows(chunk)
    return builder.finish()
