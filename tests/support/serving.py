"""Servers and a browser for the tests and the benchmarks. Everything stays on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Error

ROOT = Path(__file__).parents[2]
# The same browser without its window. It takes half the time, so tests prefer it, and benchmarks do not.
HEADLESS_SHELL = "chromium-headless-shell"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    """`perceptron-lab` with these flags, or another `command`, in which {port} stands for the port."""

    def __init__(self, *flags, command=None, env=None, path="/"):
        self.port = free_port()
        self.url = f"http://localhost:{self.port}{path}"
        words = command or [
            sys.executable,
            "-m",
            "perceptron_lab.app.cli",
            "--no-browser",
            "--port",
            "{port}",
        ]
        self._command = [str(word).replace("{port}", str(self.port)) for word in (*words, *flags)]
        self._env = os.environ | (env or {})
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "log"

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def start(self):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self._folder.name, env=self._env, stdout=log, stderr=log
            )
        wait_until(lambda: is_listening(self.port) or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        log = self.log
        self._folder.cleanup()
        assert "Traceback" not in log, log
        assert "failed with" not in log, log[:2000]


def panel_serve(*flags, app=ROOT / "app", **more):
    command = [sys.executable, "-m", "panel", "serve", app, "--address", "localhost", "--port", "{port}"]
    return Server(*flags, command=command, **{"path": f"/{Path(app).stem}"} | more)


def launch_browser(playwright, *preferred):
    """An installed Chromium or Chrome, and otherwise Playwright's own. Without one, the tests fail."""
    if installed := next(filter(None, map(shutil.which, (*preferred, *BROWSERS))), None):
        return playwright.chromium.launch(executable_path=installed, args=QUIET)
    try:
        return playwright.chromium.launch(channel="chrome", args=QUIET)
    except Error:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
        return playwright.chromium.launch(args=QUIET)
