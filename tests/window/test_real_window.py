"""The command, in a real X window, driven from outside."""

import json
import subprocess
import sys

from tests import screen
from tests.commands import run, sample_path


def test_the_window_opens_steps_saves_and_quits_under_xvfb(require, tmp_path):
    require(screen.is_available(), screen.WHY_NOT)
    saved = tmp_path / "demo.id3tree"
    run("grow", sample_path("play_tennis"), "--steps", "0", "-o", saved)
    with screen.virtual_screen(tmp_path) as environment:

        def is_saved_at_step_2():
            screen.xdotool(environment, "key", "--delay", "100", "Home", "Right", "Right", "ctrl+s")
            return json.loads(saved.read_bytes())["step"] == 2

        command = [sys.executable, "-m", "id3_desktop", saved]
        app = subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)
        try:
            screen.xdotool(environment, "windowfocus", "--sync", screen.wait_for_window(environment, "demo.id3tree"))
            screen.wait_for(is_saved_at_step_2, pause=0.3)
            screen.xdotool(environment, "key", "ctrl+q")
            assert "Traceback" not in app.communicate(timeout=60)[1]
            assert app.returncode == 0
        finally:
            app.kill()
