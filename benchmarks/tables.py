"""Time opening large CSV files against numpy.loadtxt."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from logreg_app.files.tables import load_dataset

ROWS = 1_000_000
REPEATS = 5


def table(rows: int, number: str = "{!r}", classes: tuple[str, str] = ("0", "1"), gaps: int = 0) -> str:
    random = np.random.default_rng(0)
    a, b = ([number.format(value) for value in column] for column in random.normal(size=(2, rows)).tolist())
    for row in random.choice(rows, gaps, replace=False):
        a[row] = "NA"
    labels = (classes[y] for y in random.integers(0, 2, rows))
    return "a,b,y\n" + "\n".join(map(",".join, zip(a, b, labels, strict=True))) + "\n"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure() -> Iterator[tuple[str, float, float, bool]]:
    """What, our seconds, loadtxt's seconds on the clean file of that size, and whether ours was clean too."""
    with tempfile.TemporaryDirectory() as folder:
        clean_path, messy_path = Path(folder) / "clean.csv", Path(folder) / "messy.csv"
        loadtxt = partial(np.loadtxt, clean_path, delimiter=",", skiprows=1)
        for name, rows, clean, text in [
            ("3 decimals", ROWS, True, partial(table, ROWS, "{:.3f}")),
            ("17 digits", ROWS // 4, True, partial(table, ROWS // 4)),
            ("17 digits", ROWS, True, partial(table, ROWS)),
            ("word labels", ROWS, False, partial(table, ROWS, classes=("no", "yes"))),
            ("1% missing", ROWS, False, partial(table, ROWS, gaps=ROWS // 100)),
            ("decimal commas", ROWS, False, lambda: table(ROWS).replace(",", ";").replace(".", ",")),
        ]:
            path = clean_path if clean else messy_path
            path.write_text(text())
            # In turns, so that a busy spell of the machine slows both.
            turns = [(seconds(partial(load_dataset, path)), seconds(loadtxt)) for _ in range(REPEATS)]
            ours, theirs = map(min, zip(*turns, strict=True))
            yield f"open a CSV file, {rows:,} × 3, {name}", ours, theirs, clean
