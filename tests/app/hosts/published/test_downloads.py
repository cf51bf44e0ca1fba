"""`publish` finds its programs, and names the real cause when one fails."""

import subprocess
import sys

import pytest

from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.app.hosts.published import downloads


def test_a_failed_download_names_its_cause(tmp_path, monkeypatch):
    (tmp_path / "pip.py").write_text("raise ConnectionResetError('cut')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("PERCEPTRON_LAB_CACHE", str(tmp_path / "cache"))
    with pytest.raises(InputError, match=r"pip could not download .*cut.*needs the network"):
        downloads.wheel(downloads.WHEELS[0], lambda news: None)


def test_windows_gets_the_npm_that_it_can_run(tmp_path, monkeypatch):
    """As Python 3.12.0 does there, this `which` takes any file of the very name."""
    installed = {"node.exe", "npm", "npm.cmd"}
    with monkeypatch.context() as patch:
        patch.setattr(downloads.shutil, "which", lambda name: name if name in installed else None)
        patch.setattr(subprocess, "run", lambda words, **_: subprocess.CompletedProcess(words, 0))
        patch.setattr(sys, "platform", "win32")
        found = downloads.find_node(tmp_path, lambda news: None)
    assert (found.node, found.npm) == (["node.exe"], ["npm.cmd"])
