"""Files as people save them."""

from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

import logreg_app
from logreg_app.core.errors import InputError
from logreg_app.files.tables import Choices, Unclear, load_dataset, read_table, to_dataset

FIXTURES = Path(__file__).with_name("fixtures")
X = [[a, b] for a, b in enumerate([5, 2, 7, 3, 8, 1, 6, 9, 2, 4, 7, 3], 1)]
Y = [0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1]
ROWS = [["a", "b", "y"], *([*x, y] for x, y in zip(X, Y, strict=True))]
THETA = [-2.22984154625, 0.329513862135, 0.0181830998436]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path / "book.xlsx")
    return path / "book.xlsx"


@pytest.mark.parametrize(
    ("name", "features", "classes", "theta", "notes"),
    [
        ("bom.csv", "ab", ("0", "1"), THETA, []),
        ("decimal_comma.csv", "ab", ("0", "1"), [-2.22984154625, 2.63611089708, 0.0484882662495], []),
        ("gbk.csv", "宽高", ("否", "是"), THETA, []),
        ("labels_12.csv", "ab", ("1", "2"), THETA, []),
        ("labels_pm1.csv", "ab", ("-1", "1"), THETA, []),
        ("positive_class.csv", "ab", ("False", "True"), THETA, []),
        ("missing.csv", "ab", ("0", "1"), THETA, ["rows_skipped"]),
        ("second_sheet.xls", "宽高", ("否", "是"), THETA, []),
        ("second_sheet.ods", "宽高", ("否", "是"), THETA, []),
    ],
)
def test_fixtures_give_the_known_fit(name, features, classes, theta, notes):
    data = load_dataset(FIXTURES / name)
    assert (data.features, data.classes, data.title, len(data)) == (tuple(features), classes, name, 12)
    assert [note.code for note in data.notes] == notes
    assert logreg_app.fit(data.x, data.y, method="newton").theta == pytest.approx(theta, rel=5e-4)


def test_one_class_is_left_for_the_trainer_to_refuse():
    data = load_dataset(FIXTURES / "one_class.csv")
    assert (data.classes, data.positives, len(data)) == (("0", "1"), 5, 5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_chinese_in_each_encoding(tmp_path, encoding):
    (tmp_path / "t.csv").write_bytes("学习时间,结果\r\n1,不及格\r\n2,及格\r\n3,不及格\r\n".encode(encoding))
    data = load_dataset(tmp_path / "t.csv")
    assert (data.features, data.classes, data.y.tolist()) == (("学习时间",), ("不及格", "及格"), [0, 1, 0])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_typographic_minus_in_otherwise_plain_text(tmp_path, encoding):
    (tmp_path / "t.csv").write_bytes("a,b,y\n−0.1,1,yes\n1.5,−3,no\n−2.5,−4,no\n−1.2,7,yes\n".encode(encoding))
    data = load_dataset(tmp_path / "t.csv")
    assert (data.features, data.x.tolist()) == (("a", "b"), [[-0.1, 1], [1.5, -3], [-2.5, -4], [-1.2, 7]])


@pytest.mark.parametrize(
    ("encoding", "name", "classes"),
    [
        *(("utf-8", "a", pair) for pair in [("pass", "Naë Dâsä-Ruçnövâ"), ("да", "нет"), ("✓", "✗"), ("no", "sí")]),
        *(("utf-8", name, ("0", "1")) for name in ["x²", "°C", "θ", "Größe", "€"]),
        *(("gbk", "a", pair) for pair in [("否", "是"), ("女", "男"), ("不及格", "及格")]),
        ("cp1252", "durée", ("échoué", "réussi")),
    ],
)
def test_a_few_letters_among_many_numbers_are_read_as_written(tmp_path, encoding, name, classes):
    rows = "".join(f"{i * 0.37:.2f},{classes[i % 2]}\n" for i in range(30))
    (tmp_path / "t.csv").write_bytes(f"{name},y\n{rows}".encode(encoding))
    dataset = to_dataset(read_table(tmp_path / "t.csv"))
    assert dataset.features == (name,) and set(dataset.classes) == set(classes)


def test_a_wrapped_heading_is_one_line(tmp_path):
    (tmp_path / "t.csv").write_text('"cost \n(USD)",y\n1,0\n2,1\n')
    assert to_dataset(read_table(tmp_path / "t.csv")).features == ("cost (USD)",)


def test_chosen_encoding(tmp_path):
    path = tmp_path / "t.csv"
    path.write_bytes("вес,y\n1,0\n2,1\n".encode("cp1251"))
    assert read_table(path, Choices(encoding="cp1251")).encoding == "cp1251"
    assert to_dataset(read_table(path, Choices(encoding="latin-1")), Choices(encoding="cp1251")).features == ("вес",)
    for encoding, cause in [("utf-8", "not text in"), ("nonsense", "not a known"), ("base64", "not a known")]:
        with pytest.raises(InputError, match=cause):
            read_table(path, Choices(encoding=encoding))


@pytest.mark.parametrize(
    "write",
    [
        lambda path: np.savetxt(path, ROWS[1:]),
        lambda path: path.write_text(str(np.array(ROWS[1:], dtype=float))),
        lambda path: np.savetxt(path, ROWS[1:], delimiter=",", header="a,b,y"),
        lambda path: pd.DataFrame(ROWS[1:]).to_csv(path),
        lambda path: pd.DataFrame(ROWS[1:]).to_csv(path, index=False),
        lambda path: pd.DataFrame(ROWS[1:], columns=ROWS[0]).to_csv(path, sep="\t"),
        lambda path: pd.DataFrame(ROWS[1:], columns=ROWS[0]).to_string(path),
        lambda path: pd.DataFrame(ROWS[1:]).to_excel(path),
    ],
)
def test_what_numpy_and_pandas_write(tmp_path, write):
    write(tmp_path / "any.xlsx")  # the extension decides nothing
    data = load_dataset(tmp_path / "any.xlsx")
    assert (data.x.tolist(), data.y.tolist()) == (X, Y)


def test_the_sheet_with_the_data_is_found(tmp_path):
    path = workbook(tmp_path, empty=[], notes=[["Made in", 2024], ["Rows", 12]], data=ROWS)
    table = read_table(path)
    assert (table.sheets, table.sheet, table.encoding) == (("empty", "notes", "data"), "data", None)
    assert to_dataset(table).x.tolist() == X


def test_two_sheets_of_data_are_a_question(tmp_path):
    path = workbook(tmp_path, train=ROWS, test=ROWS[:7])
    table = read_table(path)
    with pytest.raises(Unclear, match="train, test") as caught:
        to_dataset(table)
    assert caught.value.options == ("--sheet",)
    assert [len(to_dataset(table, Choices(sheet=name))) for name in ("train", "test", "2")] == [12, 6, 6]
    assert len(to_dataset(read_table(path, Choices(sheet="test")), Choices(decimal=","))) == 6
    with pytest.raises(InputError, match="no sheet “other”"):
        read_table(path, Choices(sheet="other"))


def test_a_sheet_with_a_title_a_margin_and_a_note_beside_it(tmp_path):
    rows = [[], [None, "Seedlings"], [], *([None, *row] for row in ROWS), [None, "#N/A", 1, 0]]
    rows[4] += [None, "mean", 6.5]
    data = load_dataset(workbook(tmp_path, data=rows))
    assert (data.features, data.x.tolist(), data.y.tolist()) == (("a", "b"), X, Y)
    assert "line 17" in data.notes[0].message


def test_numbers_in_a_sheet_have_no_decimal_mark(tmp_path):
    rows = [["a", "b", "y"], [1.125, "0,5", True], [2.375, 1.5, False]]
    assert load_dataset(workbook(tmp_path, data=rows)).x.tolist() == [[1.125, 0.5], [2.375, 1.5]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"a,b,y\n", "no rows|column of numbers|label"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
    ],
)
def test_files_without_a_table(tmp_path, content, cause):
    (tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        load_dataset(tmp_path / "t.csv")


def test_paths_that_cannot_be_read(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="cannot be read"):
        read_table(tmp_path)
