import csv
import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from logreg_app import InputError, fit
from logreg_app.core.dataset import Dataset
from logreg_app.core.fit import fit_dataset
from logreg_app.core.history import History
from logreg_app.core.progress import Cancelled, watched
from logreg_app.core.settings import Settings
from logreg_app.files import exports
from logreg_app.files.tables import load_dataset
from tests.core.oracles import needs_rlimits, overlapping, separable

X, Y = overlapping()


def written(path, result):
    exports.writer_for(path)(path, result)
    return path


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def test_the_extension_picks_the_format(tmp_path):
    result = fit(X, Y)
    assert json.loads(written(tmp_path / "a.JSON", result).read_bytes())["theta"] == result.theta.tolist()
    assert written(tmp_path / "a.Tex", result).read_text(encoding="utf-8") == exports.latex_formula(result)
    assert written(tmp_path / "a.py", result).read_text(encoding="utf-8") == exports.numpy_script(result)
    for name in ("a.xlsx", "a"):
        with pytest.raises(InputError, match=r"\.json, \.csv, \.tex, \.py, \.logreg"):
            exports.writer_for(Path(name))


def test_parameters_csv(tmp_path):
    result = fit_dataset(Dataset.of(X, Y, ("=1+1", '宽, "cm"')), Settings())
    path = written(tmp_path / "a.csv", result)
    assert path.read_bytes().startswith(b"\xef\xbb\xbfterm,theta,trained_theta,mean,std,standard_error,z,p,")
    _, *rows = rows_of(path)
    assert [row[0] for row in rows] == ["1", "'=1+1", '宽, "cm"']
    assert rows[0][3:5] == ["", ""]
    wald = result.coefficients[2]
    scaling = [result.trained_theta[2], X[:, 1].mean(), X[:, 1].std()]
    expected = [wald.estimate, *scaling, wald.standard_error, wald.z, wald.p, *wald.interval, wald.odds_ratio]
    assert list(map(float, rows[2][1:])) == expected


def test_what_does_not_hold_is_left_empty(tmp_path):
    endless = fit(*separable(), standardize=False, iterations=5)
    assert [row[3:] for row in rows_of(written(tmp_path / "a.csv", endless))[1:]] == [[""] * 8] * 3
    years = fit(X[:, 0] + 2000, Y, degree=6, iterations=5)
    assert [row[1] for row in rows_of(written(tmp_path / "a.csv", years))[1:]] == [""] * 7


@pytest.mark.parametrize("holdout", [0, 0.3])
def test_history_csv_is_exact(tmp_path, holdout):
    history = fit(X, Y, eta=1e-5, iterations=2500, holdout=holdout).history
    exports.write_history(tmp_path / "h.csv", [history])
    header, *rows = (tmp_path / "h.csv").read_text(encoding="ascii").splitlines()
    assert header == "iteration,log_likelihood,theta_0,theta_1,theta_2" + ",held_out_log_likelihood" * bool(holdout)
    assert [row.partition(",")[0] for row in rows] == list(map(str, range(2501)))
    expected = np.column_stack([history.log_likelihood, history.theta, *[history.held_out] * bool(holdout)])
    assert_array_equal(np.loadtxt(rows, delimiter=",")[:, 1:], expected)


def test_a_shared_iteration_belongs_to_the_later_segment(tmp_path):
    parts = [(0, 3, -1.0), (2, 2, -2.0), (3, 1, -3.0)]
    histories = [History(first, np.ones((n, 1)), np.full(n, value), np.zeros(n)) for first, n, value in parts]
    exports.write_history(tmp_path / "h.csv", histories)
    assert (tmp_path / "h.csv").read_text().split()[1:] == ["0,-1,1", "1,-1,1", "2,-2,1", "3,-3,1"]


def read_back(path, dataset):
    exports.write_samples(path, dataset)
    read = load_dataset(path)
    assert_array_equal(read.x, dataset.x)
    assert_array_equal(read.y, dataset.y)
    assert not read.notes
    return read


@pytest.mark.parametrize(
    ("features", "label", "classes"),
    [
        (("宽", "高"), "方向", ("纵向", "横向")),
        (("=SUM(A1)", "-x"), "@y", ("+a", "=b")),
        (("'a", 'b "c", d'), "y", ("-1", "1")),
        (("id", "y"), "label", ("no", "yes")),
    ],
)
def test_samples_keep_their_names_where_the_reader_allows(tmp_path, features, label, classes):
    read = read_back(tmp_path / "s.csv", Dataset.of(X, Y, features, label, classes))
    assert (read.features, read.label, read.classes) == (features, label, classes)
    assert (tmp_path / "s.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    for cell in (cell for row in rows_of(tmp_path / "s.csv") for cell in row):
        assert not cell.startswith(("=", "+", "-", "@")) or float(cell)


def test_misleading_names_are_changed_no_more_than_they_must_be(tmp_path):
    x = np.column_stack([np.arange(60), X])
    read = read_back(tmp_path / "s.csv", Dataset.of(x, Y, ("id", "Class", "width"), "pet", ("dog", "cat")))
    assert (read.features, read.label) == (("id (x1)", "Class (x2)", "width"), "pet")
    assert read.classes == ("0_dog", "1_cat")


AWKWARD = (
    "id,label,类别,y,Y,编号,,NA,nan,None,-,0,1,2,1.0,2019,5kg,yes,no,不及格,及格,a,A,a 1 2 b,a;1;2,'a',\tq,a\nb,1e5"
)
names = st.sampled_from([*AWKWARD.split(","), "1,5", "，"]) | st.text(st.characters(codec="utf-8"), max_size=4)
values = st.floats(-1e100, 1e100) | st.sampled_from([0.0, 1.0, 1.25, 1.234, 1000.0])


@settings(max_examples=120)
@given(st.data(), st.sampled_from([1, 2, 3, 8, 45, 260]), st.integers(1, 3), st.sampled_from([0, 0.1, 0.5, 0.9, 1]))
def test_any_samples_read_back(tmp_path_factory, data, n, features, share):
    random = np.random.default_rng(data.draw(st.integers(0, 1000)))
    columns = [np.arange(n), np.arange(n) % 2, random.choice(data.draw(st.lists(values, min_size=1, max_size=5)), n)]
    x = np.column_stack([columns[data.draw(st.integers(0, 2))] for _ in range(features)])
    words = [data.draw(names) for _ in range(features + 3)]
    dataset = Dataset.of(x, random.random(n) < share, words[3:], words[0], (words[1], words[2]))
    read_back(tmp_path_factory.getbasetemp() / "any.csv", dataset)


def test_the_byte_order_mark_settles_the_encoding(tmp_path):
    read_back(tmp_path / "s.csv", Dataset.of([[0], [0]], [1, 1], ("id",), "类别", ("id", "¼")))


def test_no_samples_give_a_header(tmp_path):
    exports.write_samples(tmp_path / "s.csv", Dataset.of(X, Y).emptied())
    assert rows_of(tmp_path / "s.csv") == [["x1", "x2", "y"]]


def z_as_printed(formula, x):
    """The formula's own lines, turned into Python."""
    lines = formula.replace("\\\\\n  &\\quad {}", "").splitlines()[3:-2]
    known = {f"x{j}": column for j, column in enumerate(x.T, 1)}
    for line in reversed(lines):
        line = re.sub(r" \\times 10\^\{(-?\d+)\}", r"e\1", line.strip(" \\"))
        line = re.sub(r"_\{(\d+)\}", r"\1", re.sub(r"\\text\{(\w+)\}", r"\1", line))
        line = re.sub(r"\\frac\{(.*)\}\{(.*)\}", r"(\1) / \2", re.sub(r"\\,|(?<=\d) (?=[xu])", "*", line))
        exec(line.replace("&", "").replace("^", "**"), known)
    return known["z"]


@pytest.mark.parametrize(
    ("scale", "offset", "degree", "symbol"), [(1, 0, 1, "x"), (1e7, 0, 2, "x"), (1, 2000, 2, "x"), (1, -2000, 5, "u")]
)
def test_the_formula_as_printed_gives_the_same_z(scale, offset, degree, symbol):
    x = X * scale + offset
    result = fit(x, Y, degree=degree, iterations=50)
    formula = exports.latex_formula(result)
    assert f"{symbol}_{{1}} &=" in formula
    assert_allclose(z_as_printed(formula, x), result.decision_function(x), atol=1e-3)


def test_names_stay_text_in_tex():
    dataset = replace(Dataset.of(X, Y), features=("}\\input{x}$", "a_b^c~%#&\n宽"))
    formula = exports.latex_formula(fit_dataset(dataset, Settings(), 1))
    assert r"\text{\}\textbackslash{}input\{x\}\$}" in formula
    assert r"\text{a\_b\textasciicircum{}c\textasciitilde{}\%\#\& 宽}" in formula


def test_long_writes_report_progress_and_can_be_cancelled(tmp_path):
    path, fractions = tmp_path / "s.csv", []
    path.write_text("old")

    def watcher(fraction):
        fractions.append(fraction or 0)
        if fractions[-1] > 0.5:
            raise Cancelled

    with watched(watcher), pytest.raises(Cancelled):
        exports.write_samples(path, Dataset.of(*overlapping(30_000)))
    assert len(set(fractions)) > 4
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("extension", exports.WRITERS)
def test_a_missing_folder_is_named(tmp_path, extension):
    with pytest.raises(InputError, match=r"Could not write.*nowhere"):
        written(tmp_path / "nowhere" / f"a{extension}", fit(X, Y, iterations=1))


@needs_rlimits
def test_a_full_disk_leaves_the_old_files_whole(tmp_path):
    names = ["history", "samples", *(f"a{extension}" for extension in exports.WRITERS)]
    for name in names:
        (tmp_path / name).write_text("old")
    code = """
import resource, pathlib, logreg_app
from logreg_app.files import exports
fit = logreg_app.fit(range(60), [0, 1] * 30, iterations=20)
others = {
    "history": lambda path, fit: exports.write_history(path, [fit.history]),
    "samples": lambda path, fit: exports.write_samples(path, fit.dataset),
}
resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))
for path in sorted(pathlib.Path().iterdir()):
    try:
        (others.get(path.name) or exports.writer_for(path))(path, fit)
    except logreg_app.InputError as error:
        print(ascii(str(error)))
"""
    root = str(Path(exports.__file__).parents[3])
    command = [sys.executable, "-B", "-c", f"import sys; sys.path.insert(0, {root!r})\n{code}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.count("Could not write") == len(names)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == dict.fromkeys(names, "old")
