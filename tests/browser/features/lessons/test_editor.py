"""Write a lesson, as a lecturer would."""

import base64
import io

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from perceptron_lab.app.lessons.lesson import read_lesson
from support.page.course import Student, site_of
from support.publishing import PatientVisitor
from support.serving import Server
from support.visitor import give_file

MARKS = "student,hours,attendance,passed\n" + "".join(
    f"S{k},{k}.125,{50 + 7 * k % 40},{'yes' if k > 9 else 'no'}\n" for k in range(20)
)


def field(visitor, label):
    return visitor.page.get_by_label(label, exact=True)


def write(visitor, **words):
    for label, text in words.items():
        field(visitor, label.replace("_", " ")).fill(text)
    return visitor.rest()


def saved(visitor, folder, button="Save"):
    with visitor.page.expect_download() as download:
        visitor.button(button).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def saved_cards(visitor, folder):
    return read_lesson(saved(visitor, folder).read_text("utf-8")).cards


def editor_at(visit, link="", **options):
    return visit(link, **options).click("Lessons", "Write a lesson")


@pytest.mark.slow
def test_five_cards_on_a_csv_go_from_a_file_on_a_disk_to_a_scored_package(visit, published, tmp_path):
    (tmp_path / "marks.csv").write_text(MARKS, encoding="utf-8")
    teacher = visit(published.as_uri(), kind=PatientVisitor, offline=True)
    teacher.click("Your own").pick_file("Open a file", tmp_path / "marks.csv").click("Use these points")
    teacher.click("Lessons", "Write a lesson")
    field(teacher, "The lesson's title").fill("Who passes?")

    write(teacher, Question="Can a line part these {n} students?", Answer="Yes: {wrong} are wrong.")
    teacher.choose("Students", "choose").choose("Until then, hide", "the line").click("+ Card")
    write(teacher, Question="Which matters more?", Answer="Hours: its weight is {w1}.")
    write(teacher.choose("Students", "choose"), Choice_1="Attendance", Choice_2="Luck", Choice_3="Hours")
    field(teacher, "Choice 3 is right").check()
    write(teacher.click("+ Card"), Question="How many stay wrong?", Answer="{wrong}")
    teacher.choose("Students", "guess a number").choose("They guess", "how many are wrong")
    teacher.click("+ Card", "Change the scene", "Sigmoid", "Use this scene")
    write(teacher, Question="Does one update lower the loss?", Answer="From {before_loss} to {loss}.")
    teacher.choose("Students", "choose").choose("The reveal", "makes one update").click("+ Card")
    write(teacher, Question="That is all", Text="$\\sigma(z)$ is a **chance**.")
    teacher.choose("The reveal", "does not train")
    assert teacher.text("#draft-cards") == "1 2 3 4 5"
    assert saved(teacher, tmp_path).read_text("utf-8").count("[19.125, 63, 1]") == 1

    package = saved(teacher.click("Publish"), tmp_path, "Gradebook package (SCORM)")
    assert (package.name, teacher.hosts) == ("who-passes.zip", {""})
    with site_of(lesson=package) as site:
        student = visit(base=site.url, kind=Student, fresh=True).launch("lesson")
        assert student.text("#card-question") == "Can a line part these 20 students?"
        assert not student.page.evaluate("lab.sync.hasPendingChanges"), "the file holds its first card"
        student.click("Yes", "Reveal", "Next", "Luck", "Reveal", "Next")
        student.type("Your guess", 0).click("Reveal", "Next", "Yes", "Reveal", "Next", "Your score")
        assert student.text("#card-question") == "You got 3 of 4 right"
        assert student.grade == ("completed", "75")
        assert student.click("Lessons").button("Edit a copy of this lesson").is_hidden()


@pytest.mark.slow
def test_a_new_card_looks_like_a_built_in_one_and_its_words_stay_text(visit):
    visitor = write(editor_at(visit, "?dataset=and&start=zero&lr=1"), Question="<img src=x> How many?")
    assert visitor.text("#card") == "My lesson <img src=x> How many?"
    assert visitor.choose("Until then, hide", "the line").headline == "4 points"
    write(visitor, Answer="**{updates}** updates")
    assert (visitor.text("#card-answer"), visitor.headline) == ("10 updates", "0 of 4 wrong")
    assert [fault["id"] for fault in Axe().run(visitor.page).response["violations"]] == []

    visitor.click("Try it")
    assert visitor.button("Train").is_hidden() and visitor.page.locator("#side").is_hidden()
    assert visitor.click("Reveal").button("Train").is_visible()
    assert field(visitor.click("Finish"), "Question").is_visible()


@pytest.mark.slow
def test_cards_are_added_moved_and_deleted_with_undo_and_faults_follow_them(visit, tmp_path):
    visitor = editor_at(visit, "?dataset=or")
    visitor.page.keyboard.type("One r")
    visitor.click("+ Card").page.keyboard.type("Two {nope}")
    expect(visitor.page.locator("#draft-faults")).to_have_text("A fault: there is no figure called “nope”.")
    assert visitor.click("Move earlier").text("#draft-cards") == "1 ✗ 2"
    assert visitor.click("Delete").text("#card-question") == "One r"
    assert visitor.press("Control+z", "Control+z").text("#draft-cards") == "1 2 ✗"
    assert field(visitor.click("Undo"), "Question").input_value() == ""
    visitor.click("Redo", "Redo").press("PageDown", "r")
    assert [card["question"] for card in saved_cards(visitor, tmp_path)] == ["Two {nope}", "One r"]


@pytest.mark.slow
def test_a_draft_outlives_a_reload_and_leaving_and_spares_the_work_under_it(visit):
    visitor = write(editor_at(visit, "?dataset=or&start=zero", fresh=True), Question="Mine")
    warnings = []
    visitor.page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    visitor.click("Change the scene", "XOR").page.reload()
    visitor.rest().click("Use this scene").page.reload()
    assert field(visitor.rest(), "Question").input_value() == visitor.text("#card-question") == "Mine"
    assert (visitor.headline, warnings) == ("2 of 4 wrong", ["beforeunload"] * 2)
    assert visitor.click("Done").headline == "3 of 4 wrong"
    assert "not saved as a file" in visitor.text("#notices")

    later = type(visitor)(visitor.context, visitor.base).open().click("Lessons", "Write a lesson")
    assert later.click("Go on with it").text("#card-question") == "Mine"
    later.click("Done", "Lessons", "Write a lesson", "Discard it, and start the new one")
    assert field(later, "Question").input_value() == ""


def test_a_photograph_is_made_small_and_what_is_no_picture_is_refused(visit, tmp_path):
    notes = Image.Exif()
    notes.update({0x0112: 6, 0x010F: "My phone"})
    Image.new("RGB", (2400, 1200), "teal").save(tmp_path / "photo.jpg", exif=notes)
    (tmp_path / "notes.png").write_text("Not a picture", encoding="utf-8")
    visitor = editor_at(visit, "?dataset=or")
    give_file(visitor.page, "pickPicture", tmp_path / "notes.png")
    expect(visitor.page.locator("#notices")).to_contain_text("notes.png is damaged, or is not a PNG")
    give_file(visitor.page, "pickPicture", tmp_path / "photo.jpg")
    field(visitor, "The picture, in words").fill("A wall")
    visitor.page.get_by_alt_text("A wall").wait_for()
    [card] = saved_cards(visitor, tmp_path)
    with Image.open(io.BytesIO(base64.b64decode(card["picture"].partition(",")[2]))) as image:
        assert (image.size, dict(image.getexif())) == ((600, 1200), {})


@pytest.mark.slow
def test_writing_goes_on_without_the_server(visit):
    with Server() as server:
        visitor = editor_at(visit, "?dataset=or", base=server.url, fresh=True)
        server.stop()
        visitor.page.wait_for_function("!lab.connection.isOnline")
        write(write(visitor, Question="One").click("+ Card"), Question="Two").click("Change the scene")
        assert visitor.button("Use this scene").is_hidden()
        server.start()
        visitor.button("Use this scene").wait_for()
        assert visitor.rest().click("Cancel", "Card 1").text("#card-question") == "One"


@pytest.mark.parametrize("size", [(1280, 720), (390, 664), (750, 342)])
def test_a_notice_is_seen_while_writing_and_covers_none_of_the_bar(visit, size):
    page = visit(size=size).click("Lessons", "Write a lesson").page
    page.evaluate("lab.notices.say('draft', 'The storage is full.')")
    bar = page.locator(".editor-bar:visible").bounding_box()
    assert bar["y"] + bar["height"] < page.locator(".notice").bounding_box()["y"] < size[1] - 40
    page.get_by_role("button", name="OK").click()
    expect(page.locator("#notices")).to_be_empty()
