"""One case for the real window, in a process of its own: python -m benchmarks.window CASE ROWS [LAUNCHED].

Cases: start, respond (click and Step) and frames (running, dragging and scrubbing), on every page of every tab.
"""

import json
import os
import resource
import statistics
import sys
import time
from collections import defaultdict
from itertools import count, pairwise

from PySide6.QtCore import QEvent, QEventLoop, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from benchmarks.clouds import clouds
from logreg_app import fit
from logreg_app.core import limits, training
from logreg_app.core.dataset import Dataset
from logreg_app.core.settings import Settings
from logreg_app.state.goals import TAB_PAGES
from logreg_app.ui import app
from logreg_app.ui.canvas.scatter import Scatter
from logreg_app.ui.tabs import TABS

TICK = 1 / 60
SECONDS = 1.2
ROUNDS = 3
PRESS, MOVE, RELEASE = QEvent.Type.MouseButtonPress, QEvent.Type.MouseMove, QEvent.Type.MouseButtonRelease
PAGES = {**TAB_PAGES, "surface": ("", "3-D")}
VIEWS = [f"{tab}/{page}".rstrip("/") for tab in TABS for page in PAGES.get(tab, [""])]


class Bench:
    """The window as `logreg-app` starts it, with a note of each time that the canvas is painted."""

    def __init__(self, case):
        self.painted = []
        self.on_canvas = None
        paint = Scatter.paint_data

        def noted(canvas, *arguments):
            paint(canvas, *arguments)
            self.painted.append(time.perf_counter())
            self.on_canvas = canvas.snapshot.fit

        Scatter.paint_data = noted
        self.application = QApplication([])
        QTimer.singleShot(0, lambda: self._run(case))
        app.main(["--lang", "en"])

    def _run(self, case):
        self.window = next(top for top in self.application.topLevelWidgets() if isinstance(top, QMainWindow))
        self.controller, self.stage = self.window.controller, self.window.stage
        try:
            self.until(lambda: self.painted)
            print(json.dumps(case(self)), flush=True)
        except Exception:
            sys.__excepthook__(*sys.exc_info())
            os._exit(1)
        os._exit(0)

    def until(self, condition):
        while not condition():
            self.application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def spin(self, seconds, every_8_ms=None):
        """Runs the event loop, and returns the longest time for which it answered nothing, in ticks."""
        loop, beats = QEventLoop(), [time.perf_counter()]
        beat = QTimer(interval=8, timerType=Qt.TimerType.PreciseTimer)
        beat.timeout.connect(lambda: (beats.append(time.perf_counter()), every_8_ms and every_8_ms()))
        beat.start()
        QTimer.singleShot(round(1000 * seconds), loop.quit)
        loop.exec()
        beat.stop()
        return max(after - before for before, after in pairwise([*beats, time.perf_counter()])) / TICK

    def settle(self):
        self.spin(0.02)
        while not self.controller.settled:
            self.spin(0.02)

    def load(self, rows, features=2, **settings):
        self.window.resize(1366, 730)
        self.controller.load(Dataset.of(*clouds(rows, features)), Settings(**settings))
        self.settle()

    def do(self, action):
        self.controller.actions[action].trigger()

    def show(self, view):
        tab, _, page = view.partition("/")
        self.do(f"show_{tab}")
        panel = self.stage.tabs.panel(tab)
        if tab != "surface" and page:
            panel.show_page(page)
        elif tab == "surface" and panel.solid.isChecked() != bool(page):
            panel.solid.click()

    def mouse(self, widget, kind, at, button=Qt.MouseButton.LeftButton):
        none = Qt.MouseButton.NoButton
        pressed, held = none if kind == MOVE else button, none if kind == RELEASE else button
        event = QMouseEvent(kind, at, widget.mapToGlobal(at), pressed, held, Qt.KeyboardModifier.NoModifier)
        self.application.sendEvent(widget, event)

    def milliseconds(self, act):
        """From the act until the frame with its result has been painted."""
        before, began = self.controller.snapshot.fit, time.perf_counter()
        act()
        self.until(lambda: self.on_canvas is not before)
        return 1000 * (time.perf_counter() - began)

    def frames(self, every_8_ms=None):
        """The share of the 60 Hz clock's ticks that got a frame, and the longest stall."""
        self.spin(0.15, every_8_ms)
        self.painted.clear()
        stall = self.spin(SECONDS, every_8_ms)
        return {"ticks": min(1.0, len(self.painted) * TICK / SECONDS), "stall": stall}

    def dragging(self, widget, start, reach):
        swings = (abs((move + 30) % 120 - 60) / 30 - 1 for move in count())  # to and fro, between −1 and 1
        self.mouse(widget, PRESS, start)
        result = self.frames(lambda: self.mouse(widget, MOVE, start + reach * next(swings)))
        self.mouse(widget, RELEASE, start)
        self.settle()
        return result


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def respond(bench, rows):
    canvas, results, peaks = bench.stage.canvas.plot, {}, []

    def click(k):
        for kind in (PRESS, RELEASE):
            bench.mouse(
                canvas.viewport(), kind, canvas.frame.rect.center() + QPointF(9 * k, 40), Qt.MouseButton.RightButton
            )

    for tab in chosen_tabs():
        bench.load(rows)
        bench.show(tab)
        bench.settle()
        times, stalls = {"step": [], "click": []}, []
        for what in times:
            for k in range(9):
                times[what].append(bench.milliseconds(lambda: bench.do("stepForward") if what == "step" else click(k)))  # noqa: B023
                stalls.append(bench.spin(0.08))
        results[tab] = {**{what: statistics.median(each) for what, each in times.items()}, "stall": max(stalls[9:])}
        peaks.append(peak_megabytes())
    return {"tabs": results, "peak": peaks[0]}  # one dataset and its edits, as for the peer


def one_run(bench):
    workspace = bench.controller.workspace
    bench.do("runPause")
    bench.until(lambda: workspace.cursor > 0)
    began, first = time.perf_counter(), workspace.cursor
    frames = bench.frames()
    rate = (workspace.cursor - first) / (time.perf_counter() - began)
    assert bench.controller.playback.running, "the run ended early: lower SECONDS"
    began = time.perf_counter()
    bench.do("runPause")
    paused_at, pause = workspace.cursor, 1000 * (time.perf_counter() - began)
    bench.settle()
    assert workspace.cursor == paused_at
    return {**frames, "rate": rate, "pause": pause}


def frames(bench, rows):
    """Each figure is the median of a few rounds of all the tabs, so that a busy moment of the machine decides none."""
    canvas, timeline = bench.stage.canvas.plot, bench.stage.transport.timeline
    eta = 1e-4 / rows  # too small to converge while it is being timed
    training.PATIENCE = limits.MAX_ITERATIONS  # or a fast machine's run pauses by itself before the time is up
    x, y = clouds(rows)
    iterations = max(30, 3_000_000 // (rows + 300))
    rates, rounds = [], defaultdict(lambda: defaultdict(list))
    for tab in chosen_tabs() * (ROUNDS if rows <= 100_000 else 1):
        bench.load(rows, eta=eta)
        bench.show(tab)
        bench.do("fullSpeed")
        bench.settle()
        began = time.perf_counter()
        fit(x, y, eta=eta, iterations=iterations)
        rates.append(iterations / (time.perf_counter() - began))
        rounds[tab]["running"].append(one_run(bench))
        middle = QPointF(timeline.width() / 2, 8)
        rounds[tab]["scrubbing"].append(bench.dragging(timeline, middle, QPointF(middle.x(), 0)))
        # On a marker this moves the sample; on the density image it pans.
        rounds[tab]["dragging"].append(bench.dragging(canvas.viewport(), canvas.frame.point(*x[0]), QPointF(60, 40)))
    tabs = {tab: {what: medians(results) for what, results in each.items()} for tab, each in rounds.items()}
    return {"tabs": tabs, "api_rate": statistics.median(rates)}


def medians(results):
    return {figure: statistics.median(result[figure] for result in results) for figure in results[0]}


def chosen_tabs():
    return os.environ.get("BENCH_TABS", " ".join(VIEWS)).split()


if __name__ == "__main__":
    case, rows = sys.argv[1], int(sys.argv[2])
    if case == "start":
        Bench(lambda _: {"start": time.time() - float(sys.argv[3])})
    else:
        Bench(lambda bench: {"respond": respond, "frames": frames}[case](bench, rows))
