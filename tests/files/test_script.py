import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from logreg_app.core.dataset import Dataset
from logreg_app.core.examples import GENERATED
from logreg_app.core.fit import Fit, fit_dataset
from logreg_app.core.settings import Settings
from logreg_app.core.training import train
from logreg_app.files import exports
from logreg_app.state.workspace import Workspace
from logreg_app.text import set_language

CLOUDS = GENERATED["clouds"].dataset()
DATASETS = {
    "clouds": CLOUDS,
    "hours": GENERATED["hours"].dataset(),
    "images": GENERATED["images"].dataset(),
    "unscaled": GENERATED["unscaled"].dataset(),
    "constant": Dataset.of(np.column_stack([np.full(60, 0.1), CLOUDS.x]), CLOUDS.y),
    "collinear": Dataset.of(np.column_stack([CLOUDS.x, CLOUDS.x @ [2, 1]]), CLOUDS.y),
}


def executed(fit):
    names = {}
    exec(exports.numpy_script(fit), names)
    return names


def assert_reproduces(fit):
    names = executed(fit)
    assert_allclose(names["theta"], fit.trained_theta, rtol=0, atol=1e-7 * np.abs(fit.trained_theta).max())
    assert_allclose(names["predict"](fit.dataset.x), fit.predict_proba(fit.dataset.x), atol=1e-7)
    if "own_theta" in names:
        assert_allclose(names["own_theta"], fit.theta, rtol=1e-6, atol=1e-12)


@pytest.mark.parametrize(("method", "iterations"), [("ascent", 70), ("sgd", 70), ("newton", 3)])
@pytest.mark.parametrize("dataset", DATASETS)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"standardize": False},
        {"standardize": False, "degree": 2, "l2": 0.5},
        {"degree": 3, "l2": 2.0, "holdout": 0.3, "batch_size": 7, "seed": 4},
        {"start": "random", "seed": 9, "degree": 2},
    ],
)
def test_the_script_trains_to_the_same_theta(dataset, method, iterations, options):
    assert_reproduces(fit_dataset(DATASETS[dataset], Settings(method, **options), iterations))


def test_from_a_saturated_start_the_script_warns_and_reaches_the_same_maximum():
    fit = fit_dataset(CLOUDS, Settings("newton", start=(0, 500, -500)), 30)
    assert "along another path" in exports.numpy_script(fit)
    assert_reproduces(fit)


@pytest.mark.parametrize("iterations", [1, 3, None])
@pytest.mark.parametrize("start", [(0, 3, 3), (0, -4, -4), (5, 0, 0), (800, 0, 0)])
def test_newton_halves_and_falls_back_as_we_do(start, iterations):
    assert_reproduces(fit_dataset(CLOUDS, Settings("newton", start=start), iterations))


@pytest.mark.parametrize("example", [name for name in GENERATED if name != "empty"])
def test_each_example_with_its_own_settings(example):
    settings = GENERATED[example].settings
    assert_reproduces(fit_dataset(GENERATED[example].dataset(), settings, 10 if settings.method == "newton" else 200))


@pytest.mark.parametrize(("scale", "offset"), [(1e-6, 1e9), (1e-200, 0), (1e90, 0)])
def test_extreme_units(scale, offset):
    assert_reproduces(fit_dataset(Dataset.of(CLOUDS.x * scale + offset, CLOUDS.y), Settings(), 20))


@pytest.mark.parametrize("method", ["ascent", "sgd", "newton"])
def test_after_an_edit_it_starts_from_that_theta_and_stops_at_the_cursor(method):
    workspace = Workspace(CLOUDS, Settings(method, batch_size=7))

    def step_to(until):
        fit = workspace.fit
        for point, held_out in train(fit.problem, fit.settings, fit.trained_theta, fit.iteration, until):
            fit.history.append(point.theta, point.log_likelihood, held_out)
        workspace.seek(until)

    step_to(2)
    workspace.edit(CLOUDS.added([9, 9], False))
    step_to(30)
    workspace.seek(4 if method == "newton" else 21)
    assert "changed at iteration 2," in exports.numpy_script(workspace.fit)
    assert_reproduces(workspace.fit)


@pytest.mark.parametrize("method", ["ascent", "sgd", "newton"])
@pytest.mark.parametrize("samples", [0, 1])
def test_it_runs_before_there_are_two_classes(samples, method):
    workspace = Workspace(CLOUDS.without(np.arange(samples, 60)), Settings(method, start=(1, 0, 0)))
    assert executed(workspace.fit)["theta"].tolist() == [1, 0, 0]


def test_it_really_trains_and_has_only_the_parts_in_use():
    fit = fit_dataset(CLOUDS, Settings(standardize=False), 30)
    script = exports.numpy_script(fit)
    assert repr(float(fit.trained_theta[1]))[:8] not in script
    assert not any(word in script for word in ("l2", "std", "batch", "curvature", "held", "logreg_app"))
    assert script.index("def train") < script.index("SAMPLES =")
    assert len(script.splitlines()) - len(CLOUDS) < 50


def test_the_file_runs_by_itself_with_chinese_comments_and_any_names(tmp_path):
    names = ('"""\nraise SystemExit(3)\n"""', "coding: rot13 \\\r宽\u2028\0\udcff")
    fit = fit_dataset(replace(CLOUDS, features=names, label=names[0], classes=names), Settings())
    set_language("zh")
    path = tmp_path / "fit.py"
    exports.writer_for(path)(path, Fit(fit.problem, fit.settings, fit.history, 12))
    assert "逻辑回归" in path.read_text(encoding="utf-8")
    printed = subprocess.run([sys.executable, "-W", "error", path], capture_output=True, text=True, check=True).stdout
    shown = {}
    exec(printed, shown)
    assert_allclose(shown["theta"], fit.history.theta[12], rtol=1e-12)
