"""Time opening large CSV files against numpy.loadtxt: python benchmarks/tables.py [ROWS]"""

import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from logreg_app.files.tables import load_dataset

REPEATS = 3


def table(rows: int, number: str = "{!r}", classes: tuple[str, str] = ("0", "1"), gaps: int = 0) -> str:
    random = np.random.default_rng(0)
    a, b = ([number.format(value) for value in column] for column in random.normal(size=(2, rows)).tolist())
    for row in random.choice(rows, gaps, replace=False):
        a[row] = "NA"
    labels = (classes[y] for y in random.integers(0, 2, rows))
    return "a,b,y\n" + "\n".join(map(",".join, zip(a, b, labels, strict=True))) + "\n"


def seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main(path: Path, rows: int) -> None:
    load = partial(load_dataset, path)
    print(f"{'clean':<24}{'rows':>10}{'ours':>9}{'loadtxt':>10}{'ratio':>7}{'peak':>9}")
    for name, number, count in [
        ("17 digits", "{!r}", rows // 4),
        ("17 digits", "{!r}", rows),
        ("3 decimals", "{:.3f}", rows),
    ]:
        path.write_text(table(count, number))
        ours, theirs = seconds(load), seconds(partial(np.loadtxt, path, delimiter=",", skiprows=1))
        print(
            f"{name:<24}{count:>10,}{ours:>7.2f} s{theirs:>8.2f} s{ours / theirs:>7.2f}{peak_megabytes(load):>6.0f} MB"
        )
    print("\nless clean, 17 digits")
    for name, make in [
        ("word labels", partial(table, rows, classes=("no", "yes"))),
        ("10 missing cells", partial(table, rows, gaps=10)),
        ("1% missing", partial(table, rows, gaps=rows // 100)),
        ("decimal commas", lambda: table(rows).replace(",", ";").replace(".", ",")),
    ]:
        path.write_text(make())
        print(f"{name:<24}{rows:>10,}{seconds(load):>7.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder) / "table.csv", int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
