"""Clean tables come back exactly; mangled ones give a result or a refusal, and nothing else."""

import csv
import io
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logreg_app.core.errors import InputError
from logreg_app.files.tables import Choices, parse_text, read_table, suggest, to_dataset

FIXTURES = Path(__file__).with_name("fixtures")
seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)

PIECES = [*",;\t|\"' \n\r，。#-.0129a是%(", "\n\n", "NA", "1,250", "1.250", "1e999", "y", "id", "sep=;\n", "# ", "\x0c"]
pieces = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=30).map("".join)
columns = st.sampled_from([0, 1, 3, "2", "y", "²"])
choices = st.just(Choices()) | st.builds(
    Choices,
    label=st.none() | columns,
    positive=st.sampled_from([None, "1", "是", "nan"]),
    features=st.none() | st.lists(columns, max_size=2).map(tuple),
    header=st.sampled_from([None, True, False]),
    decimal=st.sampled_from([None, ".", ","]),
)
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), pieces.map(lambda text: text[:4].encode())), max_size=4)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("mangled") / "table"


def mangled(data, edits):
    for share, length, piece in edits:
        at = int(share * len(data))
        data = data[:at] + piece + data[at + length :]
    return data


def result_or_refusal(read, source, choices):
    try:
        table = read(source, choices)
    except InputError as error:
        assert error.message.in_language("zh") != str(error)
        return
    suggest(table, choices)
    assert all(len(row) == len(table.columns) for row in table.preview)
    with suppress(InputError):
        data = to_dataset(table, choices)
        assert len(data) and np.isfinite(data.x).all() and all(note.message for note in data.notes)


@seeded
@given(
    st.lists(st.tuples(st.floats(-1e100, 1e100), st.floats(-1e4, 1e4), st.booleans()), min_size=1, max_size=8),
    st.sampled_from(",;\t "),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_round_trip(rows, separator, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([["a, b", "高", "label"], *rows])
    data = to_dataset(parse_text(text.getvalue()))
    assert data.features == ("a, b", "高")
    assert [(*x, y) for x, y in zip(data.x.tolist(), data.y.tolist(), strict=True)] == rows


@seeded
@given(pieces, choices)
def test_any_text(text, choices):
    result_or_refusal(parse_text, text, choices)


@seeded
@given(st.sampled_from(sorted(FIXTURES.glob("*.csv"))), edits, choices)
def test_mangled_csv(path, source, edits, choices):
    path.write_bytes(mangled(source.read_bytes(), edits))
    result_or_refusal(read_table, path, choices)


def workbooks():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [["a", "b", "y"], [1.5, 2, "no"], [2.5, 3, "yes"], [3.5, 5, "no"]]:
        book.active.append(row)
    book.save(saved)
    return [(saved, "xl/worksheets/sheet1.xml"), (FIXTURES / "second_sheet.ods", "content.xml")]


@seeded
@given(st.sampled_from(workbooks()), edits, st.booleans())
def test_mangled_workbook(path, workbook, edits, inside):
    source, part = workbook
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, mangled(old.read(name), edits if inside and name == part else []))
    if not inside:
        path.write_bytes(mangled(path.read_bytes(), edits))
    result_or_refusal(read_table, path, Choices())
