"""`perceptron-lab publish`: what it says, fetches, keeps and writes. No test here needs a browser."""

import json
import os
import re
import shutil
import subprocess
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest
from packaging.requirements import Requirement

from perceptron_lab.app.cli import main
from perceptron_lab.app.experiment.document.document import Preset
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.app.hosts.published import downloads, modules
from perceptron_lab.app.hosts.published import page as published_page
from perceptron_lab.app.hosts.published.downloads import cache_folder, write_whole
from perceptron_lab.app.hosts.published.publication import graded_lesson, graded_practice
from perceptron_lab.app.reports import experiment_from
from support.publishing import publish
from support.serving import ROOT

MARKS = (
    "student,hours,sleep,therapy,passed\nZygmunta,1.5,6,2,no\nBo,4.5,8,0,yes\nCy,2.5,4,3,no\nDi,6.5,7,3,yes\n"
)
QUIZ = 'version = 2\ntitle = "Week"\n[[card]]\ntitle = "So?"\nchoices = ["Yes", "No"]\nright = 1\n'
SMALL = next(package for package in downloads.WHEELS if package.name == "mdurl")


def silently(news):
    pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """An empty folder, in place of every place where pip could look."""
    folder = tmp_path / "mirror"
    folder.mkdir()
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    return folder


def refusal(capsys, *words):
    assert main(["publish", *map(str, words)]) == 2
    [sentence] = capsys.readouterr().err.splitlines()
    return sentence


def test_bad_input_is_refused_before_anything_is_fetched_or_written(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PERCEPTRON_LAB_CACHE", "cache")
    Path("marks.csv").write_text(MARKS, encoding="utf-8")
    assert "must end in .html" in refusal(capsys, "marks.csv")
    assert "no folder site" in refusal(capsys, "site/lab.html")
    assert "lr must be" in refusal(capsys, "lab.html", "--lr", "-1")
    assert "practice must be" in refusal(capsys, "lab.html", "--practice", "often")
    assert "week.toml" in refusal(capsys, "lab.html", "--lesson", "week.toml")
    assert "one neuron" in refusal(capsys, "lab.zip", "--practice", "on", "--hidden", "2")
    assert "1,000 visits" in refusal(capsys, "lab.zip", "--practice", "on", "--dataset", "noisy-labels")
    with zipfile.ZipFile("essays.zip", "w") as archive:
        archive.writestr("index.html", "An essay")
    assert "not a package that the lab wrote" in refusal(capsys, "essays.zip")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["essays.zip", "marks.csv"]


def test_a_package_names_its_page_keeps_a_title_as_text_and_can_be_written_again(published, tmp_path, capsys):
    lesson = tmp_path / "week.toml"
    lesson.write_text(QUIZ.replace("Week", "</title> & {title}&lt;é\\u0007" + "x" * 300), encoding="utf-8")
    path = publish(tmp_path / "week.zip", "--lesson", "one-mistake", "--lesson", lesson)
    assert "the score of its 4 questions" in capsys.readouterr().out
    with zipfile.ZipFile(publish(path, "--lesson", lesson)) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        [item], [resource] = manifest.findall(".//{*}item"), manifest.findall(".//{*}resource")
        page = archive.read(resource.get("href")).decode()
    assert item.findtext("{*}title") == ("＜/title＞ & {title}＆lt;é " + "x" * 300)[:200]
    assert item.get("identifierref") == resource.get("identifier")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert json.loads(re.search('id="engine">(.*?)</script>', page)[1])["graded"]["lesson"] == "week"


def test_answers_outlast_a_change_of_a_lessons_words_but_not_of_its_marking():
    keys = [graded_lesson("week", QUIZ.replace(*change)).key for change in (("Yes", "Aye"), ("= 1", "= 2"))]
    assert keys[0] == graded_lesson("week", QUIZ).key != keys[1]


# By hand, AND takes five epochs with mistakes and one without.
@pytest.mark.parametrize(("activation", "visits"), [("step", 24), ("sigmoid", 4)])
def test_the_length_of_a_practice(activation, visits):
    experiment, _ = experiment_from({"dataset": "and", "start": "zero", "lr": 1, "activation": activation})
    assert graded_practice(experiment).total == visits


def test_a_long_lesson_on_many_points_does_not_swell_the_file():
    points = OwnPoints.from_json({"rows": [[k / 7, k % 13 / 7, k % 2] for k in range(5000)]})
    lesson = 'title = "Long"\n' + '[[card]]\ntitle = "Ours"\nsettings = { dataset = "own" }\n' * 100
    replies = published_page.held_replies(Preset({"dataset": "own"}, points, []), {"long": lesson}, None)
    assert len(replies) < 3.1e6
    assert {"name": "long", "number": 1} in [one["asked"] for one in json.loads(replies)]


def test_with_no_network_and_no_cache_it_says_so_and_keeps_the_old_file(
    tmp_path, mirror, monkeypatch, capsys
):
    monkeypatch.setenv("PERCEPTRON_LAB_CACHE", str(tmp_path / "cache"))
    (tmp_path / "lab.html").write_text("last week's")
    assert refusal(capsys, tmp_path / "lab.html").startswith("pip could not download")
    assert (tmp_path / "lab.html").read_text() == "last week's"


def test_a_later_run_needs_no_network_and_tells_what_it_gives_away(
    published, tmp_path, mirror, monkeypatch, capsys
):
    monkeypatch.setenv("PATH", "")
    (tmp_path / "private-marks.csv").write_text(MARKS, encoding="utf-8")
    path = publish(tmp_path / "lab.html", "--data", tmp_path / "private-marks.csv")
    assert "Anyone who has the file can see your settings and your data (4 points" in capsys.readouterr().out
    text = path.read_text(encoding="utf-8")
    assert len(text) < 13e6
    assert "[1.5, 6.0, 0]" in text
    assert [
        word for word in ("private-marks", tmp_path.name, "Zygmunta", "“student”", "therapy") if word in text
    ] == []
    licences = text[text.index('id="licences"') : text.index('class="engine-piece"')]
    owners = [
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "Open Font License",
        "Bokeh Contributors",
    ]
    assert [
        name for name in (*owners, *(wheel.name for wheel in downloads.WHEELS)) if name not in licences
    ] == []


def test_a_download_is_checked_and_a_damaged_cache_is_mended(published, tmp_path, mirror, monkeypatch):
    genuine = SMALL.cached()
    monkeypatch.setenv("PERCEPTRON_LAB_CACHE", str(tmp_path / "cache"))
    offered = mirror / f"{SMALL.name}-{SMALL.version}-py3-none-any.whl"
    offered.write_bytes(genuine)
    with zipfile.ZipFile(offered, "a") as wheel:
        wheel.writestr("extra.py", "")
    with pytest.raises(InputError, match="expected checksum"):
        downloads.wheel(SMALL, silently)
    with pytest.raises(InputError, match="expected checksum"):
        SMALL.keep_from(mirror)

    offered.write_bytes(genuine)
    (cache_folder() / f"{SMALL.name}-{SMALL.version}").write_bytes(genuine[:100])
    assert "mdurl/__init__.py" in downloads.wheel(SMALL, silently).namelist()
    assert SMALL.cached() == genuine


def test_a_computer_without_npm_gets_a_copy_that_runs(published, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    try:
        node = downloads.find_node(tmp_path / "node", silently)
    except downloads.DownloadError as error:
        if os.environ.get("CI") == "true":
            raise
        pytest.skip(str(error))
    versions = subprocess.run(
        [*node.npm, "version"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert f"node: '{downloads.NODE.version}'" in versions.stdout
    shutil.rmtree(tmp_path / "node")


def test_a_file_is_always_whole_while_others_write_it_or_fail_to(tmp_path, monkeypatch):
    path, contents = tmp_path / "file", [bytes([number]) * 300_000 for number in range(12)]

    def write_and_read(content):
        write_whole(path, content)
        return path.read_bytes()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_and_read, contents)) <= set(contents)

    def fill_the_disk(draft, content):
        draft.write_text("half")
        raise OSError("No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        write_whole(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_a_teachers_files_inside_a_clone_stay_out(tmp_path, monkeypatch):
    expected = modules.of_the_lab()
    for folder in ("app", "datasets", "models"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("app/lessons/exam.toml", "datasets/marks.csv", "datasets/bundled/marks.csv"):
        (tmp_path / name).write_text("private")
    monkeypatch.setattr(modules, "files", lambda package: tmp_path / package.partition(".")[2])
    assert modules.of_the_lab() == expected


def test_the_pinned_wheels_are_versions_that_the_lab_supports():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    allowed = {need.name: need.specifier for need in map(Requirement, project["dependencies"])}
    direct = [wheel for wheel in downloads.WHEELS if wheel.name in allowed]
    assert len(direct) > 5
    assert [str(wheel) for wheel in direct if wheel.version not in allowed[wheel.name]] == []
