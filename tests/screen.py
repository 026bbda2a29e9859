"""A virtual X screen, for running the real window from outside."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

WHY_NOT = "Xvfb and xdotool are not both installed"


def is_available():
    return bool(shutil.which("Xvfb") and shutil.which("xdotool"))


@contextmanager
def virtual_screen(config, size="1366x768"):
    """Gives the environment for programs that are to use it. Their settings go to the folder `config`."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", f"{size}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            environment = {name: value for name, value in os.environ.items() if not name.startswith(("QT_", "WAYLAND"))}
            yield environment | {"DISPLAY": f":{server.stdout.readline().strip()}", "XDG_CONFIG_HOME": str(config)}
        finally:
            server.terminate()


def xdotool(environment, *words):
    return subprocess.run(["xdotool", *words], env=environment, capture_output=True, text=True).stdout.split()


def wait_for(condition, pause=0.02):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(pause)
    return result


def wait_for_window(environment, title):
    return wait_for(lambda: xdotool(environment, "search", "--onlyvisible", "--name", title))[0]
