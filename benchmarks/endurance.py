"""The monkey's long run: python -m benchmarks.endurance [ACTIONS [SEED ...]].

Each seed has a process of its own. It fails on a wrong number, an exception, a warning, a hang or growing memory.
"""

import ctypes
import faulthandler
import gc
import os
import platform
import subprocess
import sys
import tempfile
import traceback
import warnings
from pathlib import Path

HANG_SECONDS = 45
MOST_GROWTH = 1.1  # from the second quarter of the run to the last


def resident_megabytes():
    if platform.libc_ver()[0] == "glibc":  # which keeps freed pages until asked for it
        ctypes.CDLL(None).malloc_trim(0)
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) / 1024


def megabytes_of_work(workspace):
    """The histories that the runs and the undo stacks hold on purpose. The stacks have a limit of their own."""
    states = [workspace.state, *(entry.before for entry in (*workspace._undo, *workspace._redo))]
    runs = [run for state in states for run in (state.run, *state.kept)]
    histories = {segment.history for run in runs for segment in run.segments}
    return sum(history.theta.nbytes + 2 * history.log_likelihood.nbytes for history in histories) / 2**20


def one_seed(actions, seed, folder):
    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    from logreg_app.ui import preparing
    from tests.ui.monkey import Monkey

    if not seed % 2:  # its edits then take the way that those of large data do
        preparing.LARGE_CELLS = 0
    faults, memory = [], []
    qInstallMessageHandler(lambda _, __, text: "does not support" in text or faults.append(f"Qt: {text}"))
    application = QApplication([])
    monkey = Monkey(seed, folder)
    warnings.simplefilter("error")
    faulthandler.enable()
    monkey.tour()
    for done in range(actions):
        sys.excepthook = lambda *error: faults.append("".join(traceback.format_exception(*error)))
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        try:
            monkey.act()
        except Exception:
            faults.append(traceback.format_exc())
        if faults:
            print(f"seed {seed}, action {done}, after {list(monkey.recent)}:\n{faults[0]}", flush=True)
            os._exit(1)
        if not (done + 1) % max(1, actions // 40):
            gc.collect()
            memory.append(resident_megabytes() - megabytes_of_work(monkey.lab.controller.own_workspace))
    monkey.close()
    application.processEvents()
    # The least of each quarter: a long history or a big export comes and goes, and a leak does not.
    quarters = [min(memory[k * len(memory) // 4 : (k + 1) * len(memory) // 4]) for k in range(4)]
    print(f"seed {seed}: {actions:,} actions, {monkey.checked:,} checks; MB by quarter", *map(round, quarters))
    return int(bool(faults) or quarters[3] > MOST_GROWTH * quarters[1])


def main(actions=10_000, *seeds):
    failed = False
    for seed in seeds or range(1, 6):
        with tempfile.TemporaryDirectory() as home:
            homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), home)
            command = [sys.executable, "-m", "benchmarks.endurance", "--one", str(actions), str(seed), home]
            failed |= bool(subprocess.call(command, env={**os.environ, **homes, "QT_QPA_PLATFORM": "offscreen"}))
    return int(failed)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        sys.exit(one_seed(int(sys.argv[2]), int(sys.argv[3]), Path(tempfile.mkdtemp(dir=sys.argv[4]))))
    sys.exit(main(*map(int, sys.argv[1:])))
