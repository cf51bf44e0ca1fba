"""A SCORM package in a course system, as students use it."""

import json

import pytest

from support.page.course import Student, site_of
from support.publishing import publish
from support.visitor import give_file

QUIZ = 'version = 2\ntitle = "Week 3"\n' + "".join(
    f'[[card]]\ntitle = "Question {number}"\nchoices = ["Yes", "No"]\nright = 1\n' for number in (1, 2, 3)
)
AND = [(0, 0, 0), (0, 1, 0), (1, 0, 0), (1, 1, 1)]


@pytest.fixture(scope="module")
def course(published, tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "week.toml").write_text(QUIZ, encoding="utf-8")
    practice = ["--dataset", "and", "--start", "zero", "--lr", 1, "--epochs", 2, "--practice", "on"]
    with site_of(
        lesson=publish(folder / "lesson.zip", "--lesson", folder / "week.toml"),
        practice=publish(folder / "practice.zip", *practice),
        lab=publish(folder / "lab.zip"),
    ) as site:
        yield site


@pytest.fixture
def student(visit, course):
    return visit(base=course.url, kind=Student, fresh=True)


@pytest.mark.slow
def test_a_lesson_counts_first_tries_across_visits_and_students(student, tmp_path):
    assert student.launch("lesson").grade == ("incomplete", "")
    assert student.click("No", "Reveal").grade == ("incomplete", "0")
    student.click("Previous", "Yes", "Reveal", "Next", "Yes", "Reveal")
    assert student.grade == ("incomplete", "33.33")
    student.click("Lessons").page.locator("[value=one-neuron]").click()
    student.rest().page.locator("#card-choices button").first.click()
    assert "does not count" in student.click("Reveal").text("#gradebook")
    assert "Question 2" in student.click("Back to your lesson").text("#card")

    # A classmate's saved answers are not this student's.
    student.button("Export").click()
    with student.tab.expect_download() as download:
        student.button("Save this work").click()
    saved = json.loads(download.value.path().read_text(encoding="utf-8"))
    right = {"given": 1, "counted": {"given": 1, "isRight": True}}
    saved["lesson"]["sheet"] = {key: dict.fromkeys("123", right) for key in saved["lesson"]["sheet"]}
    (tmp_path / "saved.json").write_text(json.dumps(saved | {"lesson": saved["lesson"] | {"card": 1}}))
    give_file(student.page, "pickSaved", tmp_path / "saved.json")
    student.page.get_by_text("Question 1").wait_for()
    assert student.rest().grade == ("incomplete", "33.33")
    stopped = student.click("Next", "Reveal", "Next", "Yes").held

    student.launch("lesson")
    assert (student.text("#card-number"), student.grade) == ("1 of 3", ("incomplete", ""))
    assert student.button("No").get_attribute("aria-pressed") == "false"

    student.launch("lesson", stopped).tab.evaluate("isDown = true")
    assert "has not been saved" in student.click("Reveal").text("#gradebook")
    assert student.grade == ("incomplete", "33.33")
    student.tab.evaluate("isDown = false")
    assert student.click("Try again").text("#gradebook") == "Finished: 2 of 3, saved in the gradebook."
    assert student.grade == ("completed", "66.67")
    assert student.click("Your score").text("#card-question") == "You got 2 of 3 right"

    # Some course systems forget the answers of a finished visit.
    student.launch("lesson", student.held | {"cmi.suspend_data": ""}).click("No", "Reveal")
    assert student.grade == ("completed", "66.67")
    student.tab.evaluate("document.querySelector('iframe').remove()")
    assert student.tab.evaluate("API.isTerminated()")
    assert student.held["cmi.core.exit"] == "suspend"


def visit_point(student, visit, slips=False):
    """Works the perceptron on AND from the start, apart from the lab, and gives this visit's answer."""
    weights = [0, 0, 0]
    for x1, x2, y in (AND * 2)[: visit + 1]:
        z = weights[0] * x1 + weights[1] * x2 + weights[2]
        error = y - (z > 0)
        weights = [weight + error * x for weight, x in zip(weights, (x1, x2, 1), strict=True)]
    student.page.get_by_role("radio", name="wrong" if error else "right").check()
    fields = student.page.locator("#practice-form [data-number]").all()
    for field, value in zip(fields, [z + slips, *weights], strict=True):
        field.fill(str(value))
    return student.click("Check")


@pytest.mark.slow
def test_practice_counts_first_tries_through_undo_and_a_closed_window(student):
    visit_point(student.launch("practice"), 0)
    visit_point(student, 1, slips=True).click("Start again")
    for visit in range(4):
        visit_point(student, visit)
    assert student.grade == ("incomplete", "37.5")
    student.click("Another one", "See the working", "Next point")
    stopped = student.click("Back to your practice", "See the working").held

    assert student.launch("practice", stopped).exact_weights == [1, 1, 1]
    visit_point(student, 4).click("Undo", "Start again", "Undo")
    for visit in range(4, 8):
        assert student.grade[0] == "incomplete"
        visit_point(student, visit)
    assert "6 of 8 visits right" in student.text("#practice-form")
    assert student.grade == ("completed", "75")

    review = student.launch("practice", stopped, lesson_mode="review", credit="no-credit")
    visit_point(visit_point(review, 4), 5)
    assert review.text("#gradebook") == "Your score is 38%. Nothing that you do now is recorded."
    assert review.tab.evaluate("API.cmi.suspend_data") == stopped["cmi.suspend_data"]


@pytest.mark.slow
def test_the_course_is_found_in_an_opener_and_missed_across_origins(student, course):
    student.tab.goto(f"{course.url}/player?held={{}}")
    with student.tab.expect_popup() as popup:
        student.tab.evaluate("void open('/lab')")
    student.page = popup.value
    assert student.rest().grade == ("completed", "")
    assert student.page.locator("#gradebook").is_hidden()
    student.page.close()

    student.launch(f"{course.url.replace('127.0.0.1', 'localhost')}/lesson")
    assert "nothing is recorded" in student.text("#gradebook")
    assert student.click("Yes", "Reveal").text("#card-choices") == "✓ Yes B No"
    assert student.held == {}
    # Chromium logs this of any page that has the attribute, in a frame of another origin.
    student.errors[:] = [error for error in student.errors if not error.startswith("Blocked autofocusing")]
