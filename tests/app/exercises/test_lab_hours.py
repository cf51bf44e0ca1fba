"""The three notebooks, as a student first opens them, and with the teacher's key."""

import re

import nbformat
import pytest
from bokeh.embed import json_item
from nbclient import NotebookClient

from perceptron_lab.app.exercises.checking.result import Result
from support.serving import ROOT

DOCS = ROOT / "docs"
NOTEBOOKS = [DOCS / "lab-hour.ipynb", *sorted((DOCS / "lab-hours").glob("*.ipynb"))]
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def solved(path):
    text = (DOCS / "lab-hours" / "key.py").read_text(encoding="utf-8")
    key = dict(re.findall(rf"^# %% {path.stem}: (\S+)\n(.*?)(?=^# %%|\Z)", text, re.MULTILINE | re.DOTALL))
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if "exercise" in cell.metadata.get("tags", []):
            cell.source = key.pop(cell.id)
    notebook.cells.append(nbformat.v4.new_code_cell(key.pop("answers")))
    assert not key
    return notebook


@pytest.fixture
def verdicts(monkeypatch, capsys):
    """Runs a notebook with no kernel, and gives whether each of its checks passed."""
    monkeypatch.setattr(Result, "show", lambda result: print("Right." if result.ok else "Not yet"))
    monkeypatch.setattr("panel.extension", lambda: None)

    def run(notebook):
        names = {}
        for cell in notebook.cells:
            if cell.cell_type == "code" and cell.id != "install":
                exec(cell.source, names)
                if "plot" in names:
                    json_item(names.pop("plot"))
        return [word == "Right" for word in re.findall("^(Right|Not yet)", capsys.readouterr().out, re.M)]

    return run


@each_notebook
def test_as_handed_out_it_runs_holds_no_output_and_passes_no_check(path, verdicts):
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    assert set(verdicts(notebook)) == {False}


@each_notebook
def test_the_key_passes_every_check(path, verdicts):
    passed = verdicts(solved(path))
    assert len(passed) >= 5 and all(passed)


@pytest.mark.slow
@each_notebook
def test_a_kernel_shows_its_labs_and_figures(path):
    notebook = NotebookClient(solved(path), timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    kinds = {kind for output in outputs for kind in output.get("data", {})}
    assert {"application/vnd.jupyter.widget-view+json", "application/vnd.holoviews_exec.v0+json"} <= kinds
    assert [output for output in outputs if output.get("name") == "stderr"] == []
