"""Publish this lab, on a served page and in a published file."""

import base64
import gzip
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from support.page.course import Student, site_of
from support.publishing import PatientVisitor, publish

FILE, PACKAGE = "One file (HTML)", "Gradebook package (SCORM)"
MARKS = "tutorials,sleep,passed\n" + "".join(f"{k}.125,{k % 3},{int(k > 5)}\n" for k in range(12))
OLD = 'version = 2\ntitle = "Last year"\n[[card]]\ntitle = "Bygone"\nsettings = { dataset = "own" }\n'
QUIZ = """version = 2
title = "Week <3> é"
[[card]]
title = "Is </script> text?"
choices = ["Yes", "No"]
right = 1
"""


def open_dialog(visitor):
    visitor.click("Export", "Publish this lab").button(FILE).wait_for()
    return visitor


def saved(visitor, form, folder):
    with visitor.page.expect_download() as download:
        visitor.button(form).click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def all_text(path):
    """With the replies that the file holds packed."""
    text = path.read_text("utf-8")
    count = json.loads(re.search('id="engine">(.*?)</script>', text)[1])["parts"]["replies"]
    pieces = re.findall('class="engine-piece">(.*?)</script>', text)[:count]
    return text + gzip.decompress(base64.b64decode("".join(pieces))).decode()


@pytest.mark.slow
def test_a_served_page_publishes_its_moment_and_a_copy_of_a_copy_is_the_same(visit, published, tmp_path):
    teacher = visit("?dataset=xor&hidden=3&epochs=300&speed=50000").click("Train")
    first = saved(open_dialog(teacher), FILE, tmp_path / "first")
    copy = visit(first.as_uri(), kind=PatientVisitor, offline=True)
    assert (copy.exact_weights, copy.text("#subline")) == (teacher.exact_weights, teacher.text("#subline"))

    # As a browser's extension would.
    copy.page.add_init_script(
        "addEventListener('readystatechange', () => document.head.append(new Comment('intruder')), true)"
    )
    second = saved(open_dialog(copy), FILE, tmp_path / "second")
    third = saved(open_dialog(copy.open(second.as_uri())), FILE, tmp_path / "third")
    assert copy.exact_weights == teacher.exact_weights
    assert third.read_bytes() == second.read_bytes()
    assert second.stat().st_size == pytest.approx(first.stat().st_size, rel=1e-3)
    assert copy.hosts == {""}


@pytest.mark.slow
def test_a_file_publishes_a_lesson_and_nothing_earlier_unless_chosen(visit, published, tmp_path):
    for name, text in {"marks.csv": MARKS, "old.toml": OLD, "quiz.toml": QUIZ}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    lab = publish(tmp_path / "lab.html", "--data", tmp_path / "marks.csv", "--lesson", tmp_path / "old.toml")
    teacher = visit(lab.as_uri(), kind=PatientVisitor, offline=True)
    teacher.click("Lessons").pick_file("Open your own lesson…", tmp_path / "quiz.toml")
    open_dialog(teacher.click("No", "Reveal"))
    assert teacher.text("#publish-holds") == (
        "Anyone who has the file can see your lesson “Week <3> é” (with its answers and any data in it)."
    )
    assert "the score of its 1 question" in teacher.text("#publish-reports")
    alone, package = (saved(teacher, form, tmp_path / "alone") for form in (FILE, PACKAGE))
    assert (alone.name, package.name) == ("week-3-é.html", "week-3-é.zip")
    assert zipfile.ZipFile(package).testzip() is None

    teacher.page.get_by_label("Keep the other lessons").check()
    expect(teacher.page.locator("#publish-holds")).to_contain_text(re.compile("12 points.*Last year"))
    earlier = ["Last year", "Bygone", "tutorials", "[11.125, 2.0"]
    texts = map(all_text, (alone, saved(teacher, FILE, tmp_path / "all")))
    assert [[word for word in earlier if word in text] for text in texts] == [[], earlier]

    reader = visit(alone.as_uri(), offline=True)
    assert "Is </script> text?" in reader.text("#card")
    assert reader.button("Reveal").is_visible()
    with site_of(lesson=package) as site:
        student = visit(base=site.url, kind=Student, fresh=True).launch("lesson")
        assert student.click("Yes", "Reveal").grade == ("completed", "100")
        assert student.click("Export").button("Publish this lab").is_hidden()
