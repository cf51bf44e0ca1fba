"""Runs each `*.test.js` here under Node's own test runner."""

import re
from pathlib import Path

import pytest

from support.node import run_node


@pytest.mark.parametrize(
    "script", sorted(Path(__file__).parent.rglob("*.test.js")), ids=lambda script: script.name
)
def test_javascript(script, tmp_path):
    report = run_node(["--test", "--test-reporter=tap", script], tmp_path)
    counts = {name: int(count) for name, count in re.findall(r"^# (tests|pass) (\d+)$", report, re.MULTILINE)}
    written = re.findall(r"^test\(", script.read_text(encoding="utf-8"), re.MULTILINE)
    assert counts["pass"] == counts["tests"] >= max(len(written), 1), report
    # Node counts a file in which no test ran as one test, with the file's name.
    assert not re.search(rf"^ok \d+ - .*{re.escape(script.name)}$", report, re.MULTILINE), report
