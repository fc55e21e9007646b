import json
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from logreg_app import fit
from logreg_app.cli import main
from logreg_app.files.tables import load_dataset
from logreg_app.files.workspace_file import load_workspace
from tests.core.oracles import overlapping, plain_step, standardized

X, Y = overlapping(40)


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [f"{a!r},{b!r},{'是' if y else '否'}" for (a, b), y in zip(X.tolist(), Y, strict=True)]
    (tmp_path / "data.csv").write_text("\n".join(["宽,高,通过", *lines]), encoding="utf-8")


@pytest.fixture
def run(capsys):
    def run(line):
        try:
            code = main(line.split())
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


def test_the_real_process_prints_utf_8_and_imports_no_qt(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    code = "import sys; from logreg_app.cli import main; sys.exit(main() or 'PySide6' in sys.modules)"
    command = [sys.executable, "-W", "error", "-c", code, "data.csv", "--history", "h.csv"]
    done = subprocess.run(command, capture_output=True, check=True)
    document = json.loads(done.stdout)
    assert done.stderr == b""
    assert (document["format"], document["version"], document["status"]) == ("logreg-app/parameters", 1, "converged")
    assert (document["label"], document["classes"], document["terms"]) == ("通过", ["否", "是"], ["1", "宽", "高"])
    assert document["theta"] == fit(X, Y).theta.tolist()


@pytest.mark.parametrize("start", ["--start -1,2,3", "--start=-1,2,3", "--start −1，2，3"])
def test_a_negative_start_and_the_history(run, start):
    code, printed, _ = run(f"data.csv {start} --eta 0.01 --iterations 5 --history h.csv")
    path = [[-1, 2, 3]]
    for _ in range(5):
        path.append(plain_step(standardized(X), Y, path[-1], 0.01))
    assert code == 0
    assert_allclose(json.loads(printed)["standardized"]["theta"], path[-1])
    assert_allclose(np.loadtxt("h.csv", delimiter=",", skiprows=1)[:, 2:], path)


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("--method newton --degree 2 --l2 0.5", {"method": "newton", "degree": 2, "l2": 0.5}),
        (
            "--method sgd --batch-size 4 --seed 3 --start random --iterations 25",
            {"method": "sgd", "batch_size": 4, "seed": 3, "start": "random", "iterations": 25},
        ),
        ("--no-standardize --holdout 0.25", {"standardize": False, "holdout": 0.25}),
    ],
)
def test_options_reach_the_trainer(run, line, options):
    document, expected = json.loads(run(f"data.csv {line}")[1]), fit(X, Y, **options)
    assert (document["theta"], document["iteration"]) == (expected.theta.tolist(), expected.iteration)
    assert document["settings"]["eta"] == expected.eta
    assert (document["standardized"] is None) == ("standardize" in options)


def test_columns_and_class_one_can_be_chosen(run):
    document = json.loads(run("data.csv --label 3 --positive 否 --features 高")[1])
    assert document["theta"] == fit(X[:, 1], 1 - Y).theta.tolist()


def test_diagnoses_go_to_standard_error_too_and_the_exit_is_zero(run):
    code, printed, errors = run("data.csv --eta 5 --iterations 20 --lang zh")
    (diagnosis,) = json.loads(printed)["diagnoses"]
    assert (code, errors) == (0, f"rate_too_large: {diagnosis['message']}\n")


def test_outputs(run, tmp_path):
    for name in ("a.json", "a.csv", "a.tex", "a.py", "a.LOGREG"):
        assert run(f"data.csv -o {name} --samples s.csv") == (0, "", "")
    assert (tmp_path / "a.json").read_text(encoding="utf-8") == run("data.csv")[1]
    state = load_workspace(tmp_path / "a.LOGREG")
    assert_array_equal(state.run.model_at(state.cursor)[1], fit(X, Y).trained_theta)
    assert_array_equal(load_dataset(tmp_path / "s.csv").x, X)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "FILE"),
        ("absent.csv", "absent.csv"),
        (".", "cannot be read"),
        ("data.csv --bogus", "--bogus"),
        ("data.csv --method lbfgs", "--method"),
        ("data.csv --eta -1", "eta"),
        ("data.csv --eta nan", "eta"),
        ("data.csv --iterations 1000001", "limit"),
        ("data.csv --degree 7", "degree"),
        ("data.csv --start 1,2", "3 terms"),
        ("data.csv --start a,b,c", "--start"),
        ("data.csv --label 宽", "--positive"),
        ("data.csv --features depth", "depth"),
        ("data.csv --history h.csv -o a.docx", ".logreg"),
        ("data.csv -o data.csv", "different files"),
        ("data.csv -o nowhere/a.json", "nowhere"),
    ],
)
def test_no_result_is_exit_2_and_one_line(run, tmp_path, line, cause):
    code, printed, errors = run(line)
    assert (code, printed, errors.count("\n")) == (2, "", 1)
    assert cause in errors
    assert [path.name for path in tmp_path.iterdir()] == ["data.csv"]
