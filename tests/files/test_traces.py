"""Check my code, from a program's output to the finding."""

import numpy as np
import pytest

from logreg_app.core.code_check import check_code
from logreg_app.core.errors import InputError
from logreg_app.core.examples import GENERATED
from logreg_app.core.fit import fit_dataset
from logreg_app.core.mistakes import Mistake
from logreg_app.core.settings import Settings
from logreg_app.files.exports.sheets import write_history
from logreg_app.files.traces import parse_trace, read_trace_text
from tests.faulty_trainer import FAULTS, Student, printed

CLOUDS, IMAGES = GENERATED["clouds"].dataset(), GENERATED["images"].dataset()
SETTINGS, ZEROS = Settings(eta=0.02), [0.0, 0.0, 0.0]
RIGHT = Student(CLOUDS, 0.02).train(ZEROS, 30)


def checked(text, dataset=CLOUDS, settings=SETTINGS):
    return check_code(dataset, settings, parse_trace(text, 3))


@pytest.mark.parametrize("form", [".4f", ".17g"])
@pytest.mark.parametrize("first_row", [0, 1])
@pytest.mark.parametrize("fault", FAULTS)
def test_each_mistake_is_named_where_it_first_shows(fault, first_row, form):
    start = [0.5, 0.2, 1.0]
    trace = Student(IMAGES, 0.02, fault).train(start, 6)
    finding = checked(printed(trace[first_row:], form), IMAGES, Settings(eta=0.02, start=tuple(start)))
    assert (finding.departure, finding.mistakes, finding.own_start) == (1, (FAULTS[fault],), False)
    assert finding.expected == pytest.approx(Student(IMAGES, 0.02).next_theta(start))
    assert finding.theirs.theta == pytest.approx(np.array(trace), abs=1e-4)


def test_a_mistake_that_hides_at_first_is_found_later():
    trace = Student(CLOUDS, 0.02, "no_x0").train(ZEROS, 30)  # with equal classes, θ₀'s first sum is 0
    first = next(k for k in range(31) if np.abs(np.subtract(trace[k], RIGHT[k])).max() > 1e-5)
    for rows in (trace, [theta[1:] for theta in trace]):
        finding = checked(printed(rows, ".8f"))
        assert first > 1 and (finding.departure, finding.mistakes) == (first, (Mistake.NO_INTERCEPT,))


def test_errors_too_small_for_one_step_are_found_as_they_add_up():
    finding = checked(printed(Student(CLOUDS, 0.002, "stdev").train(ZEROS, 60), ".3f"), settings=Settings(eta=0.002))
    assert finding.departure > 1 and finding.mistakes == (Mistake.SAMPLE_STD,)


def test_two_mistakes_another_rate_and_a_stray_number():
    both = checked(printed(Student(CLOUDS, 0.02, "mean", "raw").train(ZEROS, 9)))
    assert set(both.mistakes) == {Mistake.MEAN, Mistake.RAW}
    assert both.basis.std.tolist() == [1, 1]
    rate = checked(printed(Student(CLOUDS, 0.035).train(ZEROS, 9)))
    assert (rate.mistakes, rate.eta) == ((), 0.035)
    stray = checked(printed([*RIGHT[:17], [0.3, 2.0, -1.0]]))
    assert (stray.departure, stray.mistakes, stray.eta) == (17, (), None)
    lost = checked(printed([*RIGHT[:5], [float("nan"), float("inf"), 1.0], ZEROS]))
    assert (lost.departure, len(lost.theirs)) == (5, 5)


@pytest.mark.parametrize("form", [".2f", ".4f", ".3g", ".6e", ".17g"])
@pytest.mark.parametrize(
    ("dataset", "eta", "standardize", "l2"),
    [(CLOUDS, 0.05, True, 0), (CLOUDS, 0.6, True, 0), (CLOUDS, 0.001, False, 2), (IMAGES, 1e-4, False, 0)],
)
def test_right_code_is_never_called_wrong(dataset, eta, standardize, l2, form):
    for start in (ZEROS, [0.31415, -0.00271, 0.00161]):
        trace = Student(dataset, eta, standardize=standardize, l2=l2).train(start, 40)
        for rows in (trace, trace[1:]):
            finding = checked(printed(rows, form), dataset, Settings(eta=eta, standardize=standardize, l2=l2))
            assert finding.departure is None


def test_right_code_in_float32_passes():
    x = np.column_stack([np.ones(60), (CLOUDS.x - CLOUDS.x.mean(0)) / CLOUDS.x.std(0)]).astype(np.float32)
    trace = [np.zeros(3, np.float32)]
    for _ in range(400):
        trace.append(trace[-1] + np.float32(0.02) * ((CLOUDS.y - 1 / (1 + np.exp(-x @ trace[-1]))) @ x))
    finding = checked(printed(trace, ".17g"))
    assert (finding.departure, finding.last) == (None, 400)


def test_a_run_from_another_start_is_followed_from_there():
    finding = checked(printed(Student(CLOUDS, 0.02).train([0.7, -0.4, 0.9], 5)))
    assert (finding.departure, finding.own_start, finding.ours.settings.start) == (None, True, (0.7, -0.4, 0.9))


LAYOUTS = {
    "numpy rows": "\n".join(str(np.array(theta)) for theta in RIGHT),
    "numpy table": repr(np.array(RIGHT)),
    "nested lists": str(RIGHT),
    "numpy scalars": "\n".join(str([*np.array(theta)]) for theta in RIGHT),
    "log": "n = 60\n"
    + "".join(f"iter {k}: theta = {t}, loss = 1.5\n" for k, t in enumerate(RIGHT))
    + f"final {RIGHT[-1]}",
    "named": "\n".join(f"第{k}次 θ0={a:.5f} theta_1={b:.5f} w[2]={c:.5f}" for k, (a, b, c) in enumerate(RIGHT)),
    "R": "\n".join(f"[1] {a:.7f} {b:.7f} {c:.7f}" for a, b, c in RIGHT),
    "spreadsheet": "a;b;c\r\n" + printed(RIGHT).replace(", ", ";").replace(".", ",").replace("\n", "\r\n"),
    "remarks": f"eta 0.02\n{printed(RIGHT)}\ndone in 3 s",
    "pandas": ",theta0,theta1,theta2,loss\n" + "\n".join(f"{k},{a},{b},{c},9" for k, (a, b, c) in enumerate(RIGHT)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_ways_that_programs_print(layout):
    assert parse_trace(LAYOUTS[layout], 3).theta == pytest.approx(np.array(RIGHT), abs=1e-5)
    assert checked(LAYOUTS[layout]).departure is None


@pytest.mark.parametrize("method", ["ascent", "sgd", "newton"])
def test_our_own_history_passes(tmp_path, method):
    settings, path = Settings(method=method, l2=0.5, holdout=0.2), tmp_path / "history.csv"
    write_history(path, [fit_dataset(CLOUDS, settings, 12).history])
    path.write_text(path.read_text(), encoding="utf-16")
    finding = checked(read_trace_text(path), settings=settings)
    assert (finding.departure, finding.last) == (None, 12)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no numbers"),
        ("import numpy", "no numbers"),
        ("0 0 0", "at least one update"),
        ("nan nan nan\n1 2 3", "at least one update"),
        ("0 0 0\n0.1 0.2 0.3\n0.1 0.2\n0.2 0.3 0.4\n0.3 0.4 0.5", "Line 3 has 2 numbers, but line 1 has 3"),
        ("0.5 1 2 3 4\n0.1 1 2 3 4", "Line 1 has 5 values of θ, but this model has 3"),
        ("0 0 0 0\n100 0.1 0.2 0.3", "Line 2 skips"),
    ],
)
def test_what_cannot_be_checked_says_why(text, message):
    with pytest.raises(InputError) as refusal:
        checked(text)
    assert message in str(refusal.value.message)
