"""At full speed a second process does the arithmetic. Nothing but the speed may show it."""

import subprocess
import sys
import time
from contextlib import closing
from itertools import islice

import numpy as np
import pytest
from PySide6.QtCore import Qt

from logreg_app import fit
from logreg_app.core.dataset import Dataset
from logreg_app.core.limits import MAX_ITERATIONS
from logreg_app.core.problem import Problem
from logreg_app.core.settings import Settings
from logreg_app.core.training import train
from logreg_app.ui import sprinter as sprinting
from logreg_app.ui.sprinter import Sprinter, line


def clouds(n=60):
    random = np.random.default_rng(5)
    y = np.arange(n) % 2
    return random.normal(size=(n, 2)) * (1, 30) + y[:, None] * (1, 20), y


@pytest.fixture
def sprinter():
    sprinter = Sprinter()
    yield sprinter
    sprinter.close()


def both(sprinter, settings, n=60, until=MAX_ITERATIONS, to_convergence=False):
    """The sprinter's iterations, and those that `train` gives for the same data, each as its digits."""

    def steps(source):
        problem = Problem(Dataset.of(*clouds(n)), settings)
        return source(problem, settings, problem.start(settings), 0, until, to_convergence)

    def sprinted():
        reference = steps(train)
        with closing(steps(sprinter.train)) as legs:
            for leg in legs:
                *_, (end, _) = islice(reference, len(leg))
                assert digits(leg.end) == digits(end)
                yield from zip(leg.theta.tolist(), leg.log_likelihood.tolist(), leg.held_out.tolist(), strict=True)

    return sprinted(), ((point.theta.tolist(), point.log_likelihood, tested) for point, tested in steps(train))


def digits(point):
    return point.theta.tolist(), point.log_likelihood, point.value, point.gradient.tolist()


def until_taken_over(sprinter, steps):
    taken, end = [], time.monotonic() + 60
    while not sprinter.has_taken_over:
        assert time.monotonic() < end, "the second process never took over"
        taken.append(next(steps))
        time.sleep(0.01)
    return taken


@pytest.mark.parametrize(
    ("options", "n"),
    [
        ({}, 25_000),
        ({"method": "sgd", "batch_size": 7, "seed": 3, "holdout": 0.2}, 60),
        ({"standardize": False, "degree": 2, "l2": 0.5, "start": "random"}, 60),
        ({"method": "newton", "degree": 3}, 60),
    ],
)
def test_taking_over_changes_no_digit(sprinter, options, n):
    steps, expected = both(sprinter, Settings(**options), n)
    taken = [*until_taken_over(sprinter, steps), *islice(steps, 400)]
    assert sprinter.has_taken_over
    assert taken == list(islice(expected, len(taken)))


@pytest.mark.parametrize("ending", [{"until": 7000}, {"to_convergence": True}])
def test_it_ends_where_train_ends(sprinter, ending):
    steps, expected = both(sprinter, Settings(eta=5e-4), **ending)
    taken = [*until_taken_over(sprinter, steps), *steps]
    assert taken == list(expected)


def test_a_run_carries_on_when_the_process_is_killed(sprinter):
    steps, expected = both(sprinter, Settings(eta=1e-4))
    taken = until_taken_over(sprinter, steps)
    sprinter._line.process.kill()
    while sprinter.has_taken_over:
        taken.append(next(steps))
    taken += islice(steps, 100)
    assert taken == list(islice(expected, len(taken)))


@pytest.mark.parametrize("command", [("no-such-program",), (sys.executable, "-c", "print('hello')")])
def test_a_run_needs_no_second_process(sprinter, monkeypatch, command):
    monkeypatch.setattr(line, "COMMAND", command)
    monkeypatch.setattr(sprinting, "_HEAD_START_SECONDS", 0)
    steps, expected = both(sprinter, Settings(eta=1e-4), until=5000)
    assert list(steps) == list(expected)


def test_the_next_run_gets_nothing_of_an_abandoned_one(sprinter):
    abandoned, _ = both(sprinter, Settings(eta=1e-4))
    until_taken_over(sprinter, abandoned)
    abandoned.close()
    steps, expected = both(sprinter, Settings(eta=2e-4), n=40)
    taken = [*until_taken_over(sprinter, steps), *islice(steps, 2000)]
    assert taken == list(islice(expected, len(taken)))


def test_a_students_own_numpy_py_is_not_imported(sprinter, tmp_path, monkeypatch):
    (tmp_path / "numpy.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])
    assert until_taken_over(sprinter, both(sprinter, Settings(eta=1e-4))[0])


def test_the_process_ends_when_its_parent_is_gone():
    ended = subprocess.run(line.COMMAND, input=b"", capture_output=True, timeout=60, env=line.environment())
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_the_window_signals_and_keeps_every_iteration_and_ends_the_process(lab, tmp_path):
    x, y = clouds(30_000)
    playback, signals = lab.controller.playback, []
    playback.trainer.iterated.connect(signals.append, Qt.ConnectionType.DirectConnection)
    rows = [f"{a!r},{b!r},name{k},{y[k]}" for k, (a, b) in enumerate(x.tolist())]
    (tmp_path / "with notes.csv").write_text("\n".join(["a,b,who,y", ",1,nobody,0", *rows]))
    lab.window.documents.open(tmp_path / "with notes.csv")
    lab.settle()
    lab.controller.edit(eta=1e-9)
    lab.do("fullSpeed")
    lab.controller.actions["runPause"].trigger()
    lab.wait_until(lambda: playback.trainer.sprinter.has_taken_over)
    goal = lab.fit.iteration + 200
    lab.wait_until(lambda: lab.fit.iteration > goal)
    lab.do("runPause")
    lab.do("stepForward")
    expected = fit(x, y, eta=1e-9, iterations=lab.fit.iteration).history
    assert np.array_equal(lab.fit.history.theta, expected.theta)
    assert np.array_equal(lab.fit.history.log_likelihood, expected.log_likelihood)
    assert [leg.log_likelihood[row] for _, leg, row in signals[:goal]] == expected.log_likelihood[1 : goal + 1].tolist()
    process = playback.trainer.sprinter._line.process
    lab.close()
    assert process.poll() is not None
