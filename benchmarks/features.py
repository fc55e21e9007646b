"""Every feature, timed through the window, the command and the API: python -m benchmarks.features ROWS."""

import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, QTimer

from benchmarks.window import PRESS, RELEASE, TICK, VIEWS, Bench
from logreg_app import fit
from logreg_app.core.dataset import Dataset
from logreg_app.core.settings import Settings
from logreg_app.files.exports import write_samples
from logreg_app.ui.dialogs import files

EXPORTS = "Json Csv Formula Script History Samples Canvas Report Animation".split()  # noqa: SIM905
MODELS = {
    "ascent": (2, {}),
    "sgd": (2, {"method": "sgd", "batch_size": 32}),
    "newton": (2, {"method": "newton"}),
    "L2 and hold-out": (2, {"l2": 1.0, "holdout": 0.3}),
    "degree 6": (2, {"method": "newton", "degree": 6}),
    "30 features": (30, {"method": "newton"}),
}
ITERATIONS = 10


def samples(rows, features):
    """Skewed, correlated, off-centre and unbalanced, unlike the clouds that the other timings use."""
    random = np.random.default_rng(features)
    plain = random.gamma(4, size=(rows, features)) + random.normal(size=(rows, 1))
    z = (plain - 4) @ random.normal(size=features) / np.sqrt(features) - 1
    return (1000 + plain * np.geomspace(0.1, 100, features)).round(3), random.random(rows) < 1 / (1 + np.exp(-z))


def kernel_seconds():
    return sum(resource.getrusage(who).ru_stime for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def in_the_window(bench, rows, folder):
    results, controller = {}, bench.controller

    def timed(name, act):
        """Seconds until all is done and drawn, the longest for which the window answered nothing, and the kernel's."""
        began, kernel = time.perf_counter(), kernel_seconds()
        QTimer.singleShot(0, act)
        stall = bench.spin(0.02)
        while not controller.settled:
            stall = max(stall, bench.spin(0.02))
        results[f"window: {name}"] = time.perf_counter() - began, stall * TICK, kernel_seconds() - kernel

    def autosaved():
        """Lets the autosave come and go, or it would be charged to the next act. Gives its longest stall."""
        stall = bench.spin(2) * TICK
        bench.settle()
        return stall

    def click():
        for kind in (PRESS, RELEASE):
            bench.mouse(canvas.viewport(), kind, canvas.frame.rect.topLeft() + QPointF(4, 4))

    canvas = bench.stage.canvas.plot
    files.ask_save = lambda _, __, name, ___: folder / name
    bench.window.resize(1366, 730)
    timed("open a CSV file", lambda: bench.window.documents.open(folder / "2.csv"))
    assert len(controller.workspace.dataset) == rows
    timed(f"{ITERATIONS} steps", lambda: [bench.do("stepForward") for _ in range(ITERATIONS)])
    for view in VIEWS:
        bench.spin(0.1)  # or the surface takes the change for a movement, and puts off its exact picture
        timed(view, partial(bench.show, view))
    bench.do("show_update")
    timed("click", click)
    for action in ("undo", "switchLanguage", "switchLanguage", "darkTheme", "darkTheme", "copyParameters", "save"):
        timed(action, partial(bench.do, action))
    for export in EXPORTS:
        timed(f"export {export}", partial(bench.do, f"export{export}"))
    timed("open a workspace", lambda: bench.window.documents.open(next(folder.glob("*.logreg"))))
    timed("compareRates", partial(bench.do, "compareRates"))
    for name, (features, settings) in MODELS.items():
        dataset = Dataset.of(*samples(rows, features))
        timed(f"{name}, set up", partial(controller.load, dataset, Settings(**settings)))
        stall = autosaved()
        timed(f"{name}, 3 steps", lambda: [bench.do("stepForward") for _ in range(3)])
        timed(f"{name}, click", click)
        results[f"window: {name}, autosave"] = 0, max(stall, autosaved()), 0

    bench.load(50, eta=1e-7)
    history = controller.workspace.run.latest.history
    longer = fit(controller.workspace.dataset.x, controller.workspace.dataset.y, eta=1e-7, iterations=rows).history
    for row in zip(longer.theta[1:], longer.log_likelihood[1:], longer.held_out[1:], strict=True):
        history.append(*row)
    timeline = bench.stage.transport.timeline
    for tab in ("update", "surface"):
        timed(f"{tab}, as many iterations", lambda: (bench.show(tab), bench.do("seekEnd")))  # noqa: B023
        scrubbed = bench.dragging(timeline, QPointF(timeline.width() / 2, 8), QPointF(timeline.width() / 2, 0))
        results[f"window: {tab}, a frame of scrubbing them"] = TICK / scrubbed["ticks"], scrubbed["stall"] * TICK, 0
    return results


def seconds(work):
    began, kernel = time.perf_counter(), kernel_seconds()
    work()
    return time.perf_counter() - began, 0, kernel_seconds() - kernel


def outside_the_window(rows, folder):
    def command(features, *options):
        program = [Path(sys.executable).with_name("logreg-fit"), folder / f"{features}.csv"]
        return seconds(
            partial(
                subprocess.run, [*program, "--iterations", str(ITERATIONS), *options], check=True, capture_output=True
            )
        )

    results = {}
    for name, (features, settings) in MODELS.items():
        x, y = samples(rows, features)
        results[f"API: {name}"] = seconds(lambda: fit(x, y, iterations=ITERATIONS, **settings).diagnoses)  # noqa: B023
        if features == 2 or rows <= 100_000:  # a larger file of 30 features is past the limit of 200 MB
            write_samples(folder / f"{features}.csv", Dataset.of(x, y))
            options = [f"--{option.replace('_', '-')}={value}" for option, value in settings.items()]
            results[f"command: {name}"] = command(features, *options)
    for extension in ("csv", "tex", "py", "logreg"):
        results[f"command: -o .{extension}"] = command(2, "-o", folder / "out" / f"result.{extension}")
    return results


def measure(bench, rows):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "out").mkdir()
        return outside_the_window(rows, folder) | in_the_window(bench, rows, folder)


if __name__ == "__main__":
    Bench(partial(measure, rows=int(sys.argv[1])))
