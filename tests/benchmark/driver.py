"""Runs the real window on a table or a sample, works it from inside, and prints its timings as JSON."""

import json
import sys
import time
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from id3_desktop.drawing.application import application
from id3_desktop.files.samples import SAMPLES
from id3_desktop.window.jobs import Jobs
from id3_desktop.window.launch import run_window
from id3_desktop.window.main_window import MainWindow


def longest_stall(window, action):
    """The longest gap between the ticks of a 2 ms timer, from the action until its jobs are done and painted."""
    jobs, loop, ticks = window.findChildren(Jobs), QEventLoop(), [time.perf_counter()]
    timer, idle = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer), []

    def tick():
        ticks.append(time.perf_counter())
        idle.append(not any(job.is_busy for job in jobs))
        if idle[-30:] == [True] * 30:
            loop.quit()

    timer.timeout.connect(tick)
    action()
    timer.start()
    loop.exec()
    return max(after - before for before, after in pairwise(ticks))


def until_painted(window, action):
    longest_stall(window, lambda: None)
    while window.space.tree.view.tree.done < 1:
        longest_stall(window, lambda: None)
    start = time.perf_counter()
    action()
    while window.state.jobs.is_busy:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()
    return time.perf_counter() - start


def measure(window, source, folder):
    space, state, stalls = window.space, window.state, {}
    actions, files = space.commands.actions, space.files
    stalls["load"] = longest_stall(
        window, lambda: files.open_sample(SAMPLES[source]) if source in SAMPLES else files.open_path(Path(source))
    )

    def click(index):
        entries = [item.entry for item in space.tree.view.tree.nodes.values() if item.entry.node]
        return lambda: space.tree.view.clicked.emit(entries[index % len(entries)])

    waits = [until_painted(window, actions[name].trigger) for name in ["step"] * 5 + ["back"] * 5]
    stalls["Grow all"] = longest_stall(window, actions["grow"].trigger)
    waits += [until_painted(window, click(index)) for index in (0, 1, 7, -1)]
    waits += [until_painted(window, actions[name].trigger) for name in ["back"] * 3 + ["step"] * 3]
    stalls["accuracy"] = longest_stall(window, lambda: space.focus_tab(2))
    space.below.accuracy.folds.setValue(2)
    stalls["cross-validation"] = longest_stall(window, space.below.accuracy.cross_button.click)
    state.tree_path = folder / "window.id3tree"
    stalls["save"] = longest_stall(window, files.save)
    stalls["export"] = longest_stall(window, space.exports.copy_picture)
    return {"waits": waits, "stalls": stalls}


def main():
    def run():
        window = next(widget for widget in QApplication.topLevelWidgets() if isinstance(widget, MainWindow))
        try:
            print(json.dumps(measure(window, sys.argv[1], Path(sys.argv[2]))))
        finally:
            window.close()

    application(with_display=True)
    QTimer.singleShot(2000, run)
    run_window(None, "en")


if __name__ == "__main__":
    main()
