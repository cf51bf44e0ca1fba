"""The examples in the docs work as written."""

import json
import re
import shlex

import pytest
import reference

from perceptron_lab.app import cli
from perceptron_lab.app.experiment.document.document import read_saved
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.lessons import card_json, find_lesson
from perceptron_lab.app.lessons.quantities import QUANTITIES
from support.docs import PAGES, blocks, text_of


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console|python")], ids=lambda page: page.name
)
def test_commands_and_programs_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, table in re.findall(r"`(\S+)`:\s+```csv\n(.*?)```", text_of(page), re.DOTALL):
        (tmp_path / name).write_text(table, encoding="utf-8")
    for command in re.findall(r"^\$ perceptron-lab (.*)", "".join(blocks(page, "console")), re.MULTILINE):
        assert cli.main(shlex.split(command)) == 0, command
    for program in blocks(page, "python"):
        exec(program, {})


def test_the_example_lesson_keeps_its_claims_and_every_quantity_is_listed():
    [text] = blocks("lessons.md", "toml")
    lesson = find_lesson("own", text)
    assert [card_json(lesson, number)["faults"] for number in (1, 2)] == [[], []]
    assert [name for name in QUANTITIES if f"`{name}`" not in text_of("lessons.md")] == []


def test_the_example_file_opens():
    [saved] = map(json.loads, blocks("links-and-files.md", "json"))
    assert read_saved(saved, OwnPoints.from_json(saved["points"])).problems == []


def test_the_reference_is_current():
    assert [table for table in reference.tables() if table not in text_of("settings.md")] == []
    assert reference.settings_page(text_of("settings.md")) == text_of("settings.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
