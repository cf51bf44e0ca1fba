"""Runs the page's pure modules under Node."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import playwright

from perceptron_lab.app.page.config import page_config

SETUP = Path(__file__).parents[1] / "js" / "setup.js"
# Playwright brings its own, for machines that have none.
NODE = shutil.which("node", path=Path(playwright.__file__).parent / "driver") or "node"


def start_node(arguments, folder, **options):
    config = folder / "config.json"
    config.write_text(json.dumps(page_config()), encoding="utf-8")
    command = [NODE, "--import", SETUP.as_uri(), *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(command, env=os.environ | {"LAB_CONFIG": str(config)}, **pipes, **options)


def run_node(arguments, folder):
    node = start_node(arguments, folder, stderr=subprocess.PIPE)
    printed, errors = node.communicate()
    assert node.returncode == 0, printed + errors
    return printed


def run_script(module, given, folder):
    """What the module's default export makes of `given`."""
    (folder / "module.mjs").write_text(module, encoding="utf-8")
    call = f'import run from "./module.mjs"\nconsole.log(JSON.stringify(run({json.dumps(given)})))'
    (folder / "call.mjs").write_text(call, encoding="utf-8")
    return json.loads(run_node([folder / "call.mjs"], folder))
