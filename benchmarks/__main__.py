"""`make bench`: each peer and we, in one run. Name parts to run only those: desktop, frames, api, tables, features."""

import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).parent.parent
PEER = ROOT / ".peers" / "bin" / "python"
MOMENT = 0.02  # seconds; the window is asked this often whether it is done
missed = []


def child(python, module, *arguments):
    """A fresh process with an empty home, off screen. The last argument is the time of its launch."""
    with tempfile.TemporaryDirectory() as home:
        homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), home)
        environment = {**os.environ, **homes, "QT_QPA_PLATFORM": "offscreen"}
        command = [python, "-m", f"benchmarks.{module}", *map(str, arguments), str(time.time())]
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout.splitlines()[-1])


def report(what, figures, value, least=None, most=None, form="{:.1f}×"):
    met = value >= least if most is None else value <= most
    target = f"≥ {form.format(least)}" if most is None else f"≤ {form.format(most)}"
    print(f"{what:<66}{figures:<56}{form.format(value):>7}  {target:<9}{'' if met else 'MISSED'}", flush=True)
    if not met:
        missed.append(what)


def worst(tabs, figure, choose=max):
    name = choose(tabs, key=lambda tab: figure(tabs[tab]))
    return name, figure(tabs[name])


def desktop():
    starts = [(child(sys.executable, "window", "start", 0), child(PEER, "orange", "descent", 100)) for _ in range(5)]
    ours, peer = (statistics.median(run["start"] for run in runs) for runs in zip(*starts, strict=True))
    report("launch to first painted canvas", f"{ours:.2f} s, Orange {peer:.2f} s", peer / ours, 2)
    for rows, click, step, memory in ((100, 4, 10, 2), (10_000, 8, 30, None), (100_000, 15, None, 6)):
        ours, descent = child(sys.executable, "window", "respond", rows), child(PEER, "orange", "descent", rows)
        rivals = [("click", descent, click)] + (
            [("step", child(PEER, "orange", "boundary", rows), step)] if step else []
        )
        for what, peer, target in rivals:
            tab, slowest = worst(ours["tabs"], lambda figures, what=what: figures[what])
            figures = f"{slowest:.1f} ms ({tab}), Orange {peer['redraw']:.0f} ms"
            report(f"{what} to repainted window, {rows:,} samples", figures, peer["redraw"] / slowest, target)
        tab, stall = worst(ours["tabs"], lambda figures: figures["stall"])
        report(f"longest stall after a click, {rows:,} samples", f"in ticks ({tab})", stall, most=3, form="{:.1f}")
        if memory:
            figures = f"{ours['peak']:.0f} MB, Orange {descent['peak']:.0f} MB"
            report(f"peak memory, {rows:,} samples", figures, descent["peak"] / ours["peak"], memory)


def frames():
    for rows in (100, 10_000, 100_000, 1_000_000):
        result, large = child(sys.executable, "window", "frames", rows), rows > 100_000
        tabs = result["tabs"]
        for what in ("running", "dragging", "scrubbing"):
            tab, ticks = worst(tabs, lambda figures, what=what: figures[what]["ticks"], min)
            report(
                f"frames while {what}, {rows:,} samples",
                f"share of ticks ({tab})",
                ticks,
                0.5 if large else 0.85,
                form="{:.0%}",
            )
        if large:
            tab, pause = worst(tabs, lambda figures: figures["running"]["pause"])
            report(f"Pause takes hold, {rows:,} samples", f"in ms ({tab})", pause, most=17, form="{:.1f}")
        else:
            tab, stall = worst(
                tabs, lambda figures: max(figures[what]["stall"] for what in ("running", "dragging", "scrubbing"))
            )
            report(f"longest stall in those, {rows:,} samples", f"in ticks ({tab})", stall, most=3, form="{:.1f}")
        tab, rate = worst(tabs, lambda figures: figures["running"]["rate"], min)
        figures = f"{rate:,.0f} a second ({tab}), API {result['api_rate']:,.0f}"
        report(f"iterations at full speed, {rows:,} samples", figures, rate / result["api_rate"], 0.5, form="{:.0%}")


def api():
    from benchmarks.api import measure

    for what, ours, peer, ratio, target in measure():
        report(what, f"{ours * 1e3:.3g} ms, peer {peer * 1e3:.3g} ms", ratio, target)


def tables():
    from benchmarks.tables import measure

    for what, ours, loadtxt, clean in measure():
        report(what, f"{ours:.2f} s, loadtxt {loadtxt:.2f} s", ours / loadtxt, most=2 if clean else 5)


def features():
    sizes = (10_000, 100_000, 1_000_000)
    rounds = [[child(sys.executable, "features", rows) for rows in sizes] for _ in range(2)]
    # Each is timed once in a round, so one busy moment of the machine would pass for growth.
    results = [{name: min(run[name] for run in runs) for name in runs[0]} for runs in zip(*rounds, strict=True)]
    print(f"{'seconds (longest stall of the window)':<50}" + "".join(f"{rows:>18,}" for rows in sizes))
    for name in results[0]:
        cells = [result.get(name) for result in results]
        print(
            f"{name:<50}"
            + "".join(
                f"{cell[0]:>10.2f} {f'({cell[1]:.2f})' if cell[1] else '':<7}" if cell else " " * 18 for cell in cells
            )
        )
    # Small arrays reuse freed memory. Large ones get fresh pages, which a virtual machine can take seconds to supply.
    own = [{name: seconds - kernel for name, (seconds, _, kernel) in result.items()} for result in results]
    whole = [{name: seconds for name, (seconds, _, _) in result.items()} for result in results]
    for rows, own_pair, whole_pair in zip(sizes[1:], pairwise(own), pairwise(whole), strict=True):
        name, growth = steepest(*own_pair)
        report(f"steepest growth for ten times the rows, to {rows:,}", name, growth, most=15)
        print("    with the kernel's time: {}, {:.1f}×".format(*steepest(*whole_pair)))


def steepest(small, large):
    return max(((name, large[name] / max(small[name], MOMENT)) for name in large), key=lambda pair: pair[1])


if __name__ == "__main__":
    compileall.compile_dir(ROOT / "logreg_app", quiet=1)  # as an install does, and as the peer's was
    parts = {part.__name__: part for part in (desktop, frames, api, tables, features)}
    for name in sys.argv[1:] or parts:
        parts[name]()
        print()
    print(f"{len(missed)} targets missed" if missed else "No target was missed.")
    sys.exit(bool(missed))
