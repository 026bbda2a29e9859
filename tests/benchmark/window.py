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
from tests.benchmark.tables import rule_table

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
    if not screen.is_available():
        return bench.report.skipped("The window", screen.WHY_NOT)
    tables = {"categories": (bench.rows, False), "numbers": (bench.rows, True), "categories ": (10 * bench.rows, False)}
    with screen.virtual_screen(bench.folder) as environment:

        def drive(source):
            command = [sys.executable, "-m", "tests.benchmark.driver", source, bench.folder]
            return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)

        waits = drive("watermelon-2")["waits"]
        bench.report.within("Step, Back or a click, Watermelon 2.0, median", statistics.median(waits), FRAME)
        for kind, (rows, numbers) in tables.items():
            rule_table(rows, numbers=numbers).write_csv(path := bench.folder / "window.csv")
            found, table = drive(path), f"{rows:,} rows, {kind.strip()}"
            if rows == bench.rows:
                median = f"median {seconds(statistics.median(found['waits']))}"
                bench.report.within(
                    f"Step, Back or a click, {table}, slowest", max(found["waits"]), LIMIT, against=median
                )
            stalls = ", ".join(f"{name} {seconds(stall)}" for name, stall in found["stalls"].items())
            bench.report.within(f"Longest stall, {table}", max(found["stalls"].values()), LIMIT, against=stalls)
    return None
