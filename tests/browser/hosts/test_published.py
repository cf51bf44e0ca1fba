"""The published file in a browser. `MAIN_JOBS` in conftest.py runs more of the tests against it."""

import json
import runpy
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

from perceptron_lab.app.hosts.published.downloads import cache_folder
from perceptron_lab.app.lessons import built_in_lessons
from perceptron_lab.datasets import DATASETS
from support.page.survey import differences, survey
from support.page.tour import ENGINES, tourist_in
from support.publishing import FIRST_PIECE, PatientVisitor, StaticSite, publish, starting_with
from support.serving import ROOT
from support.visitor import Visitor

MARKS = "id,hours,sleep,passed\n" + "".join(
    f"{k + 1},{k % 7 + 0.5},{k * 3 % 8 + 2},{'yes' if k % 7 > 2 else 'no'}\n" for k in range(20)
)
LESSON = """version = 2
title = "Week <3>"
[[card]]
title = "Start"
text = 'Is $w_1 > 0$? </script>'
"""
SCENES = [{"dataset": name} for name in DATASETS] + [
    {"dataset": "or", "start": "zero", "tie": "mistake", "learn_bias": "off"},
    {"dataset": "moons", "hidden": 3, "order": "shuffled"},
    {"dataset": "blobs", "activation": "sigmoid", "batch": 8, "order": "random", "test": 0.3},
]
# Before the service starts, this imports every module of the lab and looks through every file of the engine.
INSPECTION = """
import importlib, json, js, unpacking
from perceptron_lab.app.hosts.published import worker
def start(*given):
    worker.scene_of_link(query=dict(order="shuffled", activation="sigmoid", dataset="blobs"))
    was_unpacked = (unpacking.FOLDER / "openpyxl").exists()
    for name in (unpacking.FOLDER / "later.txt").read_text().split():
        if name.startswith("perceptron_lab"):
            importlib.import_module(name)
    files = [path for path in unpacking.FOLDER.rglob("*") if path.is_file()]
    def holds(path, word):
        # NumPy's own file names the folders that it was built in, and one of ours may be a prefix of those.
        return (word + "/" if path.stem == "__config__" else word).encode() in path.read_bytes()
    leaks = [str(path) for path in files for word in {private!r} if holds(path, word)]
    js.found = json.dumps(dict(was_unpacked=was_unpacked, files=len(files), leaks=leaks))
    return worker.start(*given)
"""


def says(visitor, words):
    expect(visitor.page.locator("#notices")).to_contain_text(words)


def assert_same(one, other):
    assert (one.exact_weights, one.text("#side")) == (other.exact_weights, other.text("#side"))
    assert np.array_equal(one.picture(), other.picture())


def arriving(visit, url):
    """A visitor who does not wait for the end of the file."""

    class Hasty(Visitor):
        def open(self, link=""):
            self.page.goto(link, wait_until="commit")
            return self.rest()

    return visit(url, kind=Hasty, fresh=True)


@pytest.mark.slow
def test_the_opening_works_while_the_engine_arrives_and_the_rest_follows(visit, published, tmp_path, capsys):
    with StaticSite({"/a%20b/lab.html": published.read_bytes()}) as site:
        site.flowing.clear()
        # Moodle adds this to the address of a file.
        visitor = arriving(visit, f"{site.url}/a%20b/lab.html?embed=1")
        says(visitor, "Loading the engine…")
        served = visit()
        assert visitor.click("Step", "Step").exact_weights == served.click("Step", "Step").exact_weights
        for each in (visitor, served):
            foot, tip = each.arrow
            each.drag(tip, 2 * foot - tip)
        assert visitor.headline == served.headline

        visitor.choose("Speed", "5,000 a second").button("Train").click()
        site.flowing.set()
        expect(visitor.page.locator("#ending")).to_contain_text("Converged")
        assert visitor.rest().exact_weights == served.train_fast().exact_weights
        assert visitor.text("#notices") == ""

        capsys.readouterr()
        runpy.run_path(visitor.download("Export", "NumPy script", tmp_path))
        printed = json.loads(capsys.readouterr().out.split(":")[1])
        assert printed == pytest.approx(visitor.exact_weights)
        assert visitor.click("Export").button("Animation (GIF)").is_hidden()
        visitor.press("Escape").click("Share").page.get_by_alt_text("The link as a QR code").wait_for()
        link = visitor.press("Escape").share_link()
        assert link.startswith(f"{site.url}/a%20b/lab.html?")
        assert visit(link[link.index("?") :]).text("#side") == visitor.text("#side")
        # A page on which nothing has been dragged also has an invitation to drag.
        assert_same(visitor, served)

        licences = visitor.download("Help", "Licences", tmp_path).read_text(encoding="utf-8")
        assert "NumPy Developers" in licences

        # An engine that dies is started afresh, and the run goes on from where it was.
        run = visitor.press("Escape").click("Back", "Back").page.evaluate("lab.resolved.run")
        visitor.page.workers[0].evaluate("setTimeout(() => { throw new Error('out of memory') })")
        visitor.page.wait_for_function("run => lab.resolved.run !== run", arg=run)
        assert visitor.rest().click("Train").exact_weights == served.exact_weights
        assert site.asked == ["/a%20b/lab.html?embed=1"]
        assert visitor.hosts <= {site.url.removeprefix("http://"), ""}


@pytest.mark.slow
def test_links_show_a_picture_before_the_engine_arrives(visit, published):
    with StaticSite({"/lab.html": published.read_bytes()}) as site:
        site.flowing.clear()
        visitor = arriving(visit, f"{site.url}/lab.html?lesson=one-mistake")
        assert visitor.text("#card") == visit("?lesson=one-mistake").text("#card")
        visitor.page.close()

        visitor, served = arriving(visit, f"{site.url}/lab.html?dataset=penguins"), visit("?dataset=penguins")
        assert visitor.click("Step").exact_weights == served.click("Step").exact_weights
        visitor.page.get_by_role("button", name="XOR").click()
        site.flowing.set()
        expect(visitor.page.locator("#headline")).to_have_text(served.click("XOR").headline)


@pytest.mark.slow
def test_a_teachers_file_works_from_a_disk_and_trades_work_with_a_server(visit, published, tmp_path):
    (tmp_path / "marks.csv").write_text(MARKS, encoding="utf-8")
    (tmp_path / "week.toml").write_text(LESSON, encoding="utf-8")
    flags = ["--data", tmp_path / "marks.csv", "--lesson", tmp_path / "week.toml", "--lr", "0.5"]
    flags += ["--theta", "on", "--hide", "activation"]
    visitor = visit(publish(tmp_path / "lab.html", *flags).as_uri(), kind=PatientVisitor, offline=True)
    assert visitor.train_fast().headline == "0 of 20 wrong"
    assert visitor.page.evaluate("lab.resolved.settings.lr") == 0.5
    assert visitor.page.evaluate("lab.view.theta") == "on"
    assert visitor.button("Sigmoid").is_hidden()

    saved = visitor.download("Share", "Save as a file", tmp_path)
    assert "no web address" in visitor.text("#share-note")
    served = visit().click("Export").pick_file("Open saved work…", saved)
    expect(served.page.locator("#headline")).to_have_text("0 of 20 wrong")
    assert_same(visitor.press("Escape"), served.rest())

    saved = served.click("XOR", "Step").download("Export", "Save this work", tmp_path)
    visitor.click("Export").pick_file("Open saved work…", saved)
    expect(visitor.page.locator("#headline")).to_have_text(served.headline)
    assert_same(visitor.rest(), served)

    visitor.click("Lessons", "Week <3>")
    assert "</script>" in visitor.text("#lesson")
    assert visitor.page.locator("#lesson math").count() == 1
    assert visitor.hosts == {""}


@pytest.mark.slow
def test_an_iphone_trains_without_the_modules_that_crash_it(visit, published_url):
    agent = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
    visitor = visit("?dataset=or&lr=0.7", base=published_url, kind=PatientVisitor, user_agent=agent)
    assert visitor.train_fast().wrong == 0
    # The smallest module that exports something under this name.
    name = b"trampoline_call"
    module = b"\0asm\1\0\0\0" + b"\5\3\1\0\0" + bytes([7, len(name) + 4, 1, len(name), *name, 2, 0])
    compiled = "bytes => WebAssembly.compile(Uint8Array.from(bytes)).catch((error) => String(error))"
    assert visitor.page.workers[0].evaluate(compiled, list(module)) == "CompileError"


@pytest.mark.slow
def test_a_link_opens_inside_another_sites_frame_with_no_storage(visit, published_url):
    served = visit("?dataset=penguins&order=shuffled").click("Step").type("b, typed", 2).click("Step")
    link = served.share_link()
    address = (published_url + link[link.index("?") :]).replace("&", "&amp;")
    frame = f'<iframe sandbox="allow-scripts" width=1200 height=700 src="{address}"></iframe>'
    with StaticSite({"/course": frame.encode()}) as site:
        page = served.context.new_page()
        page.on("pageerror", lambda error: served.errors.append(str(error)))
        page.goto(f"{site.url}/course")
        inside = page.frames[1]
        inside.wait_for_function("window.lab?.resolved?.run", timeout=60_000)
        assert inside.evaluate("lab.connection.host.can.storage") is False
        inside.get_by_role("button", name="Step", exact=True).click()
        weights = served.click("Step").exact_weights
        inside.wait_for_function("weights => `${lab.player.weights}` === `${weights}`", arg=weights)


def test_the_engine_is_whole_holds_no_path_and_answers_as_a_server_does(visit, published, tmp_path):
    private = [str(ROOT), sys.prefix, str(cache_folder()), "/build/modules", str(published.parent)]
    content = published.read_bytes()
    assert [word for word in private if word.encode() in content] == []
    path = tmp_path / "inspected.html"
    path.write_bytes(starting_with(content, INSPECTION.format(private=private)))
    page = visit(path.as_uri(), kind=PatientVisitor).page
    assert page.evaluate("lab.connection.trouble") is None
    found = json.loads(page.workers[0].evaluate("found"))
    assert found["files"] > 500
    assert (found["leaks"], found["was_unpacked"]) == ([], False)

    cards = [["card", {"name": name, "text": None, "number": 2}] for name in built_in_lessons()]
    answers = survey(page, SCENES, cards)
    assert len(answers) > 10 * len(SCENES)
    assert differences(answers, survey(visit(kind=PatientVisitor).page, SCENES, cards)) == []


def test_a_file_that_cannot_start_says_why_and_still_plays_its_opening(visit, published):
    content = published.read_bytes()
    at = content.index(FIRST_PIECE, len(content) // 4) + 5000
    without_wasm = content.replace(b"<title>", b"<script>delete window.WebAssembly</script><title>", 1)
    pages = {
        "/cut": (content[:at], "The end of this file is missing"),
        "/damaged": (content[:at] + b"A" * 400 + content[at + 400 :], "This file is damaged"),
        "/locked-down": (without_wasm, "WebAssembly is turned off"),
    }
    with StaticSite({path: page for path, (page, _) in pages.items()}) as site:
        for path, (_, words) in pages.items():
            visitor = visit(site.url + path)
            says(visitor, words)
            assert visitor.train_fast().wrong == 0


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.slow
def test_a_tour_from_a_disk_in_other_browsers(published, engine):
    with tourist_in(engine) as tourist:
        tourist.take_tour(published.as_uri())
