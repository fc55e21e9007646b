"""Layouts and spellings: each must give the samples of the clean table, or a question."""

import re

import pytest

from logreg_app.core.errors import InputError
from logreg_app.core.progress import Cancelled, watched
from logreg_app.files.tables import Choices, Unclear, parse_text, to_dataset

BODY = "1.5,20,0\n-2.5,30,1\n3.5,45,1\n4,50,0\n"
CLEAN = "a,b,y\n" + BODY
X = [[1.5, 20], [-2.5, 30], [3.5, 45], [4, 50]]


def read(text, **choices):
    return to_dataset(parse_text(text, Choices(**choices)), Choices(**choices))


def numbered(text, separator, quote=""):
    return "".join(f"{quote}{i}{quote}{separator}{line}\n" for i, line in enumerate(text.splitlines(), 1))


def column(*cells, separator="\t", beside="7", **choices):
    rows = [f"{cell}{separator}{beside}{separator}{i % 2}" for i, cell in enumerate(cells)]
    return read("\n".join([separator.join("aby"), *rows]), **choices).x[:, 0].tolist()


LAYOUTS = {
    "bare CR": CLEAN.replace("\n", "\r"),
    "doubled CR": CLEAN.replace("\n", "\r\r\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligning tabs": CLEAN.replace(",", "\t").replace("4\t", "4\t\t"),
    "runs of spaces": CLEAN.replace(",", "   ").replace("4 ", "  4"),
    "space after comma": CLEAN.replace(",", ", "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas, tabs": CLEAN.replace(",", "\t").replace(".", ","),
    "decimal commas, spaces": CLEAN.replace(",", " ").replace(".", ","),
    "full-width commas": CLEAN.replace(",", "，"),
    "some full-width commas": CLEAN.replace(",", "，", 3),
    "full-width digits": CLEAN.replace("1.5", "１．５").replace("3.5", "3。5").replace("-", "－"),
    "title": "Seedlings, spring\n\n" + CLEAN,
    "padded title": "Seedlings,,\n,,\n" + CLEAN,
    "title in spaced text": "The seedlings of 2024 in spring\n" + CLEAN.replace(",", " "),
    "metadata": "Exported,2024-05-01\nRows,4\n2024\n" + CLEAN,
    "group headings": "size,size,result\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "margins": CLEAN.replace("\n", ",,\n,").join([",", ""]),
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "markdown": "```\n| a | b | y |\n|---|--:|---|\n|" + BODY.replace(",", " | ").replace("\n", "|\n|")[:-1] + "```",
    "numpy header": "# a b y\n" + BODY.replace(",", " "),
    "numpy header with commas": "# a,b,y\n" + BODY.replace(",", " "),
    "R write.csv": '"","a","b","y"\n' + numbered(BODY, ",", '"'),
    "R write.table": '"a" "b" "y"\n' + numbered(BODY.replace(",", " "), " ", '"'),
    "R write.table with commas": '"a","b","y"\n' + numbered(BODY, ",", '"'),
    "single quotes": "'OBS' 'a' 'b' 'y'\n" + numbered(BODY.replace(",", " "), " "),
    "row numbers": "编号,a,b,y\n" + numbered(BODY, ","),
    "names with separators": "who,a,b,y\n" + "".join(f'"A; 1 2 3 4 5, B",{row}\n' for row in BODY.split()),
    "names with numbers": "who,a,b,y\n" + "".join(f"room 1 2 3 4 left,{row}\n" for row in BODY.split()),
    "cells of two lines": "who,a,b,y\n" + "".join(f'"A\nB",{row}\n' for row in BODY.split()),
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(text):
    data = read(text)
    assert (data.features, data.label, data.x.tolist(), data.y.tolist()) == (("a", "b"), "y", X, [0, 1, 1, 0])
    assert "rows_skipped" not in [note.code for note in data.notes]


@pytest.mark.parametrize(("features", "blank_lines"), [(2, 2_100_000), (90, 1_000_000)])
def test_blank_lines_count_toward_no_limit(features, blank_lines):
    rows = [",".join([*(f"{k * j % 7}.5" for j in range(1, features + 1)), str(k % 2)]) for k in range(4)]
    assert read("\n".join(rows) + "\n" * blank_lines).x.shape == (4, features)


@pytest.mark.parametrize("rows", [300, 3000, 30_000])
def test_rules_are_dropped_however_long_the_table(rows):
    rule = "|---|---|---|\n"
    data = read("| a | b | y |\n" + "".join(f"{rule}| {k * k} | -{k}.5 | {k % 2} |\n" for k in range(rows)) + rule)
    assert data.x.tolist() == [[k * k, -k - 0.5] for k in range(rows)] and not data.notes


@pytest.mark.parametrize("text", [BODY, "Seedlings\n" + BODY, BODY.replace(",", ";").replace(".", ",")])
def test_without_a_header(text):
    data = read(text)
    assert (data.features, data.x.tolist()) == (("x1", "x2"), X)


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("Exam 1   Exam 2   y\n" + BODY.replace(",", "  "), ("Exam 1", "Exam 2")),
        ("2019,2020,y\n" + BODY, ("2019", "2020")),
        ("0,1,label\n1,2,no\n3,4,yes\n5,6,no\n", ("0", "1")),
        ("a,a,y\n" + BODY, ("a", "a (2)")),
        ("长，厘米,b,y\n" + BODY, ("长，厘米", "b")),
        ("'=a,''b,y\n" + BODY, ("=a", "'b")),
        ("'a,'@b,y\n" + BODY, ("'a", "@b")),
        ("who,a,y\nAl,absent,no\nBo,1,no\nCy,2,yes\nDi,3,no\n", ("a",)),
    ],
)
def test_names(text, features):
    assert read(text).features == features


def test_a_first_row_that_could_be_either_is_a_question():
    for text in ("0,1\n5,0\n7,1\n9,0\n", "abc,10,1\n" + BODY):
        with pytest.raises(Unclear, match="Line 1") as caught:
            read(text)
        assert caught.value.options == ("--header", "--no-header")
    table = parse_text("0,1\n5,0\n7,1\n9,0\n")
    assert [len(to_dataset(table, Choices(header=header))) for header in (True, False)] == [3, 4]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("a,b,y\n(cm),(kg),(class)\n" + BODY, 2),
        ("a,b,y\nabout 3,5,1\n" + BODY, 2),
        ("7,,1\n" + BODY, 1),
        (CLEAN + "\n\n1,NA,1\n", 8),
        (CLEAN + "inf,1,1\n", 6),
        (CLEAN + "1_0,1,1\n", 6),
        (CLEAN + "10²,1,1\n", 6),
        (CLEAN + "1,2,maybe\n", 6),
        (CLEAN + "1,250,3,1\n", 6),
        (CLEAN + "a,b,y\n", 6),
        (CLEAN + ";;\n", 6),
        ((CLEAN + "5,1\n").replace(",", " "), 6),
    ],
)
def test_skipped_rows_are_reported_by_line(text, line):
    data = read(text)
    (note,) = data.notes
    assert (data.x.tolist(), note.code, note.remedy.action) == (X, "rows_skipped", "chooseColumns")
    assert "1 of 5" in note.message and re.search(rf"line {line}\)?\.", note.message)


def test_a_gap_is_named_with_its_own_column():
    (note,) = read(CLEAN + ",7,1\n2,,0\n,8,0\n").notes
    assert "3 of 7" in note.message and "in a (line 6, 8), b (line 7)." in note.message


def test_whole_numbers_after_quoted_row_names():
    assert read('"a","b","y"\n"1",5,2,0\n"2",7,3,1\n"3",6,4,1\n').x.tolist() == [[5, 2], [7, 3], [6, 4]]


def test_a_repeated_header_or_a_footnote_is_no_class():
    assert read("kind,a\ncat,1\ndog,2\nkind,a\ncat,3\nSource: us\n").classes == ("cat", "dog")


@pytest.mark.parametrize(
    ("cells", "options", "numbers"),
    [
        (['"1,250"', "980"], {"separator": ","}, [1250, 980]),
        (['"1,5"', '"0,125"'], {"separator": ","}, [1.5, 0.125]),
        (["1,250", "2,5"], {}, [1.25, 2.5]),
        (["1,250", "2.5"], {}, [1250, 2.5]),
        (["1.250", "2,5"], {}, [1250, 2.5]),
        (["1.250", "2.375"], {"separator": ";"}, [1.25, 2.375]),
        (["1.25", "2.5"], {"separator": ";", "beside": "0,5"}, [1.25, 2.5]),
        (["1,250", "2,375"], {"beside": "0,5"}, [1.25, 2.375]),
        (["1,250", "2,375"], {"beside": "0.5"}, [1250, 2375]),
        (["1,250", "2,375"], {"decimal": ","}, [1.25, 2.375]),
        (["1,250", "2,375"], {"decimal": "."}, [1250, 2375]),
        (["1.250", "2.375"], {"decimal": ","}, [1250, 2375]),
        (["1.234.567,5", "1\u00a0234,5"], {}, [1234567.5, 1234.5]),
        (["1,234,567.5", "1'234.5"], {}, [1234567.5, 1234.5]),
        (["(1.5)", "2.5-", "−3", "+4", "1E-2"], {}, [-1.5, -2.5, -3, 4, 0.01]),
        (["$1,200.50", "-$3"], {}, [1200.5, -3]),
        (["12%", "7.5%"], {}, [12, 7.5]),
        (["170 cm", "165cm", "180 cm", "1.8 m"], {}, [170, 165, 180]),
    ],
)
def test_spellings_of_numbers(cells, options, numbers):
    assert column(*cells, **options) == numbers


@pytest.mark.parametrize(
    ("cells", "options", "named"),
    [
        (["980", "1,250"], {}, "“1,250” on line 3"),
        (["1.250", "980"], {"separator": ";", "beside": "0,5"}, "“1.250” on line 2"),
        (['"1,250"', '"2,5"'], {"separator": ","}, "“1,250” on line 2"),
        (["1.5", "2,5"], {}, "“2,5” on line 3"),
    ],
)
def test_an_unclear_decimal_mark_is_a_question(cells, options, named):
    with pytest.raises(Unclear, match=named) as caught:
        column(*cells, **options)
    assert caught.value.options == ("--decimal",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b,y\n1,250,3,0\n5,500,4,1\n2,100,5,1\n", "Line 2 has 4 cells"),
        ("a,y\n1,5,0\n2,5,1\n3,25,1\n", "Line 2 has 3 cells"),
        ("hours\t1\t2\t3\t4\npass\t0\t0\t1\t1", "run across"),
        ('a,b,y\n1,2,0\n"3,4,1\n5,6,0\n', "line 3 has a quotation mark"),
        ('a,y,note\n1,0,x\n2,1,"\n3,0,y\n4,1,"\n', "line 3 has a quotation mark"),
        (CLEAN + "\n1e200,1,1\n", "Line 7 has 1e\\+200"),
    ],
)
def test_refusals_name_the_line(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def long_table(odd_rows=(), separator=",", rows=30_000):
    lines = ["a,b,y", *(f"{i}.5,{i},{['no', 'yes'][i % 2]}" for i in range(rows))]
    for line, text in dict(odd_rows).items():
        lines[line - 1] = text
    return "\n".join(lines).replace(",", separator)


@pytest.mark.parametrize("separator", [",", "\t", " "])
def test_rows_far_into_a_long_table(separator):
    odd = {12_000: "", 21_000: ",,", 15_000: "nan,1,no", 22_000: "1,2,NA", 29_000: "1,2,3,no", 30_001: '−7,"8",YES'}
    data = read(long_table(odd, separator))
    kept = [i for i in range(30_000) if i + 2 not in odd]
    assert data.x.tolist() == [*([i + 0.5, i] for i in kept), [-7, 8]]
    assert data.y.tolist() == [*(i % 2 for i in kept), 1]
    assert "a (line 15000), y (line 22000)." in data.notes[0].message and "line 29000." in data.notes[0].message


def test_a_decimal_comma_far_into_a_long_table():
    with pytest.raises(Unclear, match="“2,5” on line 25000"):
        read(long_table({25_000: '"2,5",1,no'}))


def test_quoted_line_ends_across_chunks():
    data = read("a,y,note\n" + "".join(f'{i},{i % 2},"one\ntwo\nthree"\n' for i in range(20_000)))
    assert data.x[:, 0].tolist() == list(range(20_000))


def test_progress_rises_and_can_cancel():
    seen = []
    with watched(seen.append):
        parse_text(long_table())
    fractions = [fraction for fraction in seen if fraction is not None]
    assert len(fractions) > 1 and fractions == sorted(fractions) and fractions[-1] == 1

    def cancel(fraction):
        raise Cancelled

    with watched(cancel), pytest.raises(Cancelled):
        parse_text(long_table())
