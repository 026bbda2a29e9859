"""The window's own measures, on a virtual screen: launch, time to repainted panels, and stalls during long work."""

import json
import shutil
import statistics
import subprocess
import sys
import time

from tests import screen
from tests.benchmark.peers import WEKA_JAR
from tests.benchmark.report import seconds
from tests.benchmark.tables import hard_shapes, rule_table

FRAME = 1 / 60
LIMIT = 0.1


def launch(bench):
    name = "Launch to the first window"
    if not screen.is_available():
        return bench.report.skipped(name, screen.WHY_NOT)
    with screen.virtual_screen(bench.folder) as environment:

        def until_shown(command, title):
            start = time.perf_counter()
            with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as program:
                screen.wait_for_window(environment, title)
                program.kill()
                return time.perf_counter() - start

        ours = min(until_shown([sys.executable, "-m", "id3_desktop"], "ID3 Desktop") for _ in range(5))
        if not (WEKA_JAR.exists() and shutil.which("java")):
            return bench.report.row(name, seconds(ours), "skipped: Debian's weka package is not installed")
        weka = ["java", f"-Duser.home={bench.folder}", "-jar", WEKA_JAR]
        return bench.report.faster(name, ours, "Weka", min(until_shown(weka, "Weka GUI") for _ in range(5)), 2)


def window(bench):
    rows = bench.rows
    _drive(bench, "Watermelon 2.0", None, FRAME)
    tables = {
        f"{rows:,} rows, categories": (lambda: rule_table(rows), LIMIT),
        f"{rows:,} rows, numbers": (lambda: rule_table(rows, numbers=True), LIMIT),
        f"{rows:,} rows, 5% missing": (lambda: rule_table(rows, missing=0.05), LIMIT),
        f"{10 * rows:,} rows, categories": (lambda: rule_table(10 * rows), None),
    }
    for name, (make, limit) in tables.items():
        _drive(bench, name, make, limit)


def window_samples(bench):
    if not screen.is_available():
        bench.report.skipped("The window, every sample", screen.WHY_NOT)
        return
    found = _timings(bench)
    for key, timings in found.items():
        _report_waits(bench.report, key, timings, FRAME, statistics.median)
    together = {kind: [wait for timings in found.values() for wait in timings[kind]] for kind in ("waits", "hurried")}
    _report_waits(bench.report, "all samples", together, FRAME, statistics.median)


def window_shapes(bench):
    for name, make in hard_shapes(bench.rows).items():
        _drive(bench, name, make, None)


def _drive(bench, name, make_table, wait_limit):
    """A sample is held to its median wait, and a large table to its slowest."""
    report, source = bench.report, "watermelon-2"
    if not screen.is_available():
        report.skipped(f"The window, {name}", screen.WHY_NOT)
        return
    if make_table:
        make_table().write_csv(source := bench.folder / "window.csv")
    found = _timings(bench, source, bench.folder)
    _report_waits(report, name, found, wait_limit, max if make_table else statistics.median)
    stalls = ", ".join(f"{job} {seconds(stall)}" for job, stall in found["stalls"].items())
    report.within(f"Longest stall, {name}", max(found["stalls"].values()), LIMIT, against=stalls)
    frames = found["frames"]
    measure = f"A frame of panning, {name}, {found['nodes']:,} nodes"
    report.within(measure, statistics.median(frames), FRAME, against=f"slowest {seconds(max(frames))}")


def _timings(bench, *given):
    with screen.virtual_screen(bench.folder) as environment:
        command = [sys.executable, "-m", "tests.benchmark.driver", *given]
        return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def _report_waits(report, name, found, limit, held):
    """The limit is for a user who looks before each action. The waits of one who does not are given beside it."""
    rested, hurried = (
        f"median {seconds(statistics.median(found[kind]))}, slowest {seconds(max(found[kind]))}"
        for kind in ("waits", "hurried")
    )
    measure, spread = f"Step, Back or a click, {name}", f"{rested}; with no pause, {hurried}"
    if limit:
        report.within(measure, held(found["waits"]), limit, against=spread)
    else:
        report.row(measure, seconds(held(found["waits"])), spread)
