"""The installed command, in a real X window, driven from outside."""

import json
import os
import shutil
import subprocess
import sys
import time

from tests.commands import sample_path


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return result


def test_the_window_opens_steps_saves_and_quits_under_xvfb(require, tmp_path):
    require(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb and xdotool are not both installed")
    screen = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("QT_", "WAYLAND"))}
        environment |= {"DISPLAY": f":{server.stdout.readline().strip()}", "XDG_CONFIG_HOME": str(tmp_path)}
        saved = tmp_path / "demo.id3tree"
        command = [sys.executable, "-m", "id3_desktop"]
        subprocess.run([*command, "grow", sample_path("play_tennis"), "--steps", "0", "-o", saved], check=True)

        def xdotool(*words):
            return subprocess.run(["xdotool", *words], env=environment, capture_output=True, text=True).stdout.split()

        app = subprocess.Popen([*command, saved], env=environment, stderr=subprocess.PIPE, text=True)
        try:
            window = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", "play_tennis"))[0]
            xdotool("windowfocus", "--sync", window)

            def is_saved_at_step_2():
                xdotool("key", "--delay", "100", "Home", "Right", "Right", "ctrl+s")
                return json.loads(saved.read_bytes())["step"] == 2

            wait_for(is_saved_at_step_2)
            xdotool("key", "ctrl+q")
            assert "Traceback" not in app.communicate(timeout=60)[1]
            assert app.returncode == 0
        finally:
            app.kill()
            server.terminate()
