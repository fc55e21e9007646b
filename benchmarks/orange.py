"""One case for Orange's teaching widgets, run by the peer's own Python: -m benchmarks.orange WIDGET ROWS LAUNCHED.

The widget runs alone, without Orange's canvas, which flatters its start-up.
"""

import json
import os
import resource
import statistics
import sys
import time
from importlib import import_module

from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QApplication
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table

from benchmarks.clouds import clouds

WIDGETS = {"descent": "OWGradientDescent", "boundary": "OWPolynomialClassification"}
ADDED = 5


def main(kind, rows, launched):
    name = WIDGETS[kind]
    make = getattr(import_module(f"orangecontrib.educational.widgets.{name.lower()}"), name)
    application = QApplication([])
    x, y = clouds(rows + ADDED)
    domain = Domain([ContinuousVariable("x1"), ContinuousVariable("x2")], DiscreteVariable("y", values=("0", "1")))
    tables = [Table.from_numpy(domain, x[:n].copy(), y[:n].astype(float)) for n in range(rows, rows + ADDED + 1)]
    widget = make()
    widget.resize(1200, 680)

    def milliseconds_to_show(table):
        began = time.perf_counter()
        widget.set_data(table)
        widget.handleNewSignals()
        widget.show()
        application.processEvents()  # which paints what has changed, as our own figure does
        return 1000 * (time.perf_counter() - began)

    milliseconds_to_show(tables[0])
    QTest.qWaitForWindowExposed(widget)
    start = time.time() - launched
    redraw = statistics.median(map(milliseconds_to_show, tables[1:]))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(json.dumps({"start": start, "redraw": redraw, "peak": peak}), flush=True)
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), float(sys.argv[3]))
