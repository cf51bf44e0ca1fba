"""A room, with a projector and phones."""

import csv
import io

import numpy as np
import pytest
import zxingcpp
from PIL import Image
from selenium.webdriver import ActionChains

from support.page.tour import ENGINES, tourist_in
from support.relay import Relay
from support.rooms import answer_from_new_phones, classroom_at, draw_line, open_room, wait_for_count
from support.serving import wait_until
from support.visitor import give_file

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def phones(browser):
    """Opens an address on a new phone. `heard` gains each message from the server."""
    contexts, errors = [], []

    def open_phone(url, heard=None):
        contexts.append(browser.new_context(**PHONE))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        if heard is not None:
            page.on("websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(text)))
        page.goto(url)
        return page

    yield open_phone
    for context in contexts:
        context.close()
    assert errors == []


def says(phone, words):
    phone.get_by_role("status").filter(has_text=words).wait_for()


def saved_counts(teacher, folder):
    path = teacher.download("More for the room", "Save the counts (CSV)", folder)
    return list(csv.DictReader(path.open(encoding="utf-8-sig", newline="")))


@pytest.mark.slow
def test_lines_are_counted_once_through_reloads_and_a_killed_server(visit, phones, tmp_path):
    with classroom_at("192.0.2.7") as served:
        teacher = visit("?dataset=and", base=served.url)
        code = open_room(teacher.page)
        image = Image.open(io.BytesIO(teacher.page.get_by_alt_text("Scan to join").screenshot()))
        assert zxingcpp.read_barcode(image).text == f"http://192.0.2.7:{served.port}/?room={code}"
        teacher.click("Ask for lines")
        one, other = phones(f"{served.url}?room={code}"), phones(f"{served.url}join")
        other.get_by_label("Room code").fill(f"{code[:4]} {code[4:]}".lower())
        other.get_by_role("button", name="Join").tap()
        draw_line(one, (0.3, 0.1), (0.9, 0.8))
        says(one, "Sent.")
        answer_from_new_phones(served.url, code, [[0.5, 1, 1, 0.5]])
        wait_for_count(teacher.page, 2, 3)
        one.reload()
        says(one, "Sent.")
        says(other, "Drag")

        served.process.kill()
        draw_line(other, (0.1, 0.1), (0.2, 0.9))
        says(other, "Your answer is kept")
        served.start()
        teacher.page.reload()
        wait_for_count(teacher.page, 3, 3)
        assert teacher.text("#room-code") == code
        assert "from the room" not in teacher.text("#room")

        teacher.rest().press("PageDown")
        assert "3 lines from the room 2 part the classes." in teacher.text("#room")
        says(other, "Yours is counted.")
        assert "(0.5, 1) to (1, 0.5)" in [row["answer"] for row in saved_counts(teacher, tmp_path)]
        teacher.click("Ask again")
        wait_for_count(teacher.page, 0, 3)
        says(one, "Drag")
        teacher.click("More for the room", "Close the room")
        says(one, "The room has ended.")


@pytest.mark.slow
def test_training_starts_from_the_average_line_in_the_datas_own_units(visit, server):
    teacher = visit("?dataset=penguins&activation=sigmoid&threshold=0.8&epochs=1")
    code = open_room(teacher.page)
    teacher.click("Ask for lines")
    points = np.reshape(teacher.page.evaluate("Array.from(lab.scene.columns.points)"), (-1, 2))
    middle, spread = points.mean(axis=0), points.std(axis=0)
    ends, aside = middle + np.outer([-0.5, 0.5], spread), spread * [0.4, 0]
    # The same line twice over, shifted either way and drawn from either end.
    lines = [ends + aside, ends[::-1] - aside]
    answer_from_new_phones(server.url, code, [line.ravel().tolist() for line in lines])
    wait_for_count(teacher.page, 2, 2)
    teacher.click("Reveal", "Train from the average")
    assert teacher.page.evaluate("lab.player.moment.visit") > 0
    teacher.click("Reset")
    z_at = "(x) => lab.scene.model.score(lab.player.weights, lab.scene.inputsOf(x), 0)"
    assert [teacher.page.evaluate(z_at, end.tolist()) for end in ends] == pytest.approx(
        [np.log(4)] * 2, abs=1e-3
    )
    assert 2 * teacher.wrong < len(points)


@pytest.mark.slow
def test_a_line_through_numbers_becomes_the_prediction(visit, server):
    teacher = visit("?dataset=flippers&epochs=1")
    code = open_room(teacher.page)
    teacher.click("Ask for lines")
    answer_from_new_phones(server.url, code, [[180, 3000, 220, 5400]])
    wait_for_count(teacher.page, 1, 1)
    teacher.click("Reveal", "Train from the average", "Reset")
    predicted = """(x) => {
      const { model, targetScaling: { mean, scale } } = lab.scene
      return mean[0] + scale[0] * model.score(lab.player.weights, lab.scene.inputsOf([x, 0]), 0)
    }"""
    assert [teacher.page.evaluate(predicted, x) for x in (180, 220)] == pytest.approx([3000, 5400], abs=2)


@pytest.mark.slow
def test_a_tapped_dot_lands_where_the_phone_shows_it(visit, server, phones):
    teacher = visit("?dataset=blobs&activation=sigmoid&figures=hill&epochs=1&w1=-1&w2=1.5")
    teacher.click("Share")
    assert "start it with perceptron-lab --classroom" in teacher.text("#room-offer")
    phone = phones(f"{server.url}?room={open_room(teacher.press('Escape').page)}")
    teacher.click("Ask for dots")
    phone.locator("#picture.open img").wait_for()
    pixels = np.array(Image.open(io.BytesIO(phone.screenshot())).convert("RGB"))
    # The run's own dot is the lowest thing of its colour.
    rows, columns = np.nonzero((pixels == (0x7B, 0x1E, 0x2B)).all(axis=2))
    is_dot = rows > rows.max() - 20
    phone.touchscreen.tap(columns[is_dot].mean() + 0.5, rows[is_dot].mean() + 0.5)
    wait_for_count(teacher.page, 1, 1)
    teacher.type("w₁, typed", 3).click("Reveal", "Train from the average", "Reset")
    assert teacher.exact_weights[:2] == pytest.approx([-1, 1.5], abs=0.05)


@pytest.mark.slow
def test_a_phone_notices_a_silent_network_and_sends_its_answer_again(visit, server, phones):
    teacher = visit()
    code = open_room(teacher.page)
    teacher.click("Ask for lines")
    with Relay(server.port) as network:
        phone = phones(f"{network.url}?room={code}")
        phone.locator("#picture.open").wait_for()
        phone.clock.install()
        network.is_dead = True
        draw_line(phone, (0.3, 0.1), (0.9, 0.8))
        says(phone, "Sending")
        phone.clock.fast_forward(6000)
        says(phone, "Your answer is kept")
        network.is_dead = False
        wait_for_count(teacher.page, 1, 1)
        phone.close()


def test_a_wrong_code_says_so(server, phones):
    phone = phones(f"{server.url}?room=CCCC2222")
    says(phone, "No room has this code")
    assert phone.get_by_label("Room code").input_value() == "CCCC2222"


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.slow
def test_other_browsers_can_draw_a_line(visit, server, engine):
    teacher = visit("?dataset=and")
    code = open_room(teacher.page)
    teacher.click("Ask for lines")
    with tourist_in(engine) as phone:
        phone.driver.get(f"{server.url}?room={code}")
        wait_until(lambda: phone.run("return document.getElementById('image').naturalWidth"))
        picture = phone.driver.find_element("id", "picture")
        hand = ActionChains(phone.driver, duration=10).move_to_element_with_offset(picture, 0, -95)
        hand.click_and_hold().move_by_offset(150, 150).release().perform()
        wait_for_count(teacher.page, 1, 1)
    assert "1 parts the classes" in teacher.click("Reveal").text("#room")


LESSON = """version = 2
title = "Votes"
[[card]]
title = "XOR"
question = "How many can one line get right?"
answer = "One corner is always left over."
choices = ["Two", "Three", "All four"]
right = 2
settings = { dataset = "xor" }
[[card]]
title = "Diagonal"
question = "How many updates will it take?"
answer = "It took {updates}."
guess = "updates"
run_to = "end"
[[card]]
title = "Your turn"
question = "Where does the line go?"
room = "line"
"""


@pytest.mark.slow
def test_a_lecture_by_clicker_with_a_vote_a_discussion_and_a_guess(visit, server, phones, tmp_path):
    teacher, heard = visit(), []
    code = open_room(teacher.page)
    (tmp_path / "votes.toml").write_text(LESSON)
    give_file(teacher.page, "pickLesson", tmp_path / "votes.toml")
    phone = phones(f"{server.url}?room={code}", heard)
    for choice in ("All four", "Two"):
        vote(phone, choice)
    answer_from_new_phones(server.url, code, [[1], [2]])
    wait_for_count(teacher.page, 3, 3)
    assert teacher.page.locator("#room-bars").count() == 0
    assert teacher.click("Show the answers").text("#room-bars") == "A Two 2 B Three 1 C All four 0"

    teacher.click("Ask again")
    says(phone, "Tap your answer.")
    phone.get_by_role("button", name="Three", exact=True).tap()
    wait_for_count(teacher.page, 1, 3)
    assert not any("corner" in text or '"right"' in text for text in heard)
    teacher.press("PageDown").page.reload()
    bars = "A Two 0 (was 2) B Three 1, right (was 1) C All four 0 (was 0)"
    assert teacher.rest().text("#room-bars") == bars
    says(phone, "You were right.")
    assert "One corner" in phone.inner_text("main")

    heard.clear()
    teacher.press("PageDown")
    for typed, words in (("many", "must be a whole number"), ("2,5", "Sent: 2.5.")):
        guess(phone, typed, words)
    assert not any("It took" in text or "truth" in text for text in heard)
    updates = teacher.press("PageDown").text("#card .answer").removeprefix("It took ").split(".")[0]
    assert f"The middle guess is 2.5. The answer is {updates}. 0 came close." in teacher.text("#room")
    says(phone, f"You said 2.5. It is {updates}.")

    teacher.press("PageDown")
    draw_line(phone, (0.3, 0.1), (0.9, 0.8))
    wait_for_count(teacher.page, 1, 3)
    assert "1 line from the room" in teacher.press("PageDown").text("#room")
    rows = [(row["round"], row["answer"], row["count"]) for row in saved_counts(teacher, tmp_path)]
    assert rows[:7] == [
        *[("1", "Two", "2"), ("1", "Three", "1"), ("1", "All four", "0")],
        *[("2", "Two", "0"), ("2", "Three", "1"), ("2", "All four", "0")],
        ("3", "2.5", "1"),
    ]


@pytest.mark.slow
def test_the_card_on_a_line_of_best_fit_takes_the_rooms_lines(visit, server):
    teacher = visit("?lesson=a-number")
    (remark,) = answer_from_new_phones(server.url, open_room(teacher.page), [[180, 3000, 220, 5400]])
    points, masses = teacher.page.evaluate("['points', 'labels'].map((name) => [...lab.scene.columns[name]])")
    flippers = np.array(points[::2])
    rmse = np.sqrt(np.mean((3000 + 60 * (flippers - 180) - masses) ** 2))
    assert remark == f"Your RMSE is {rmse:.0f}."
    wait_for_count(teacher.page, 1, 1)
    assert teacher.click("Reveal").button("Train from the average").is_visible()


def vote(phone, choice):
    phone.get_by_role("button", name=choice, exact=True).tap()
    says(phone, "Sent.")


def guess(phone, typed, words):
    phone.get_by_label("Your guess").fill(typed)
    phone.get_by_role("button", name="Send").tap()
    says(phone, words)


@pytest.mark.slow
def test_a_lecture_that_goes_back_and_forth_saves_what_the_phones_said(visit, server, phones, tmp_path):
    teacher = visit()
    code = open_room(teacher.page)
    (tmp_path / "votes.toml").write_text(LESSON)
    give_file(teacher.page, "pickLesson", tmp_path / "votes.toml")
    one, other = (phones(f"{server.url}?room={code}") for _ in range(2))
    vote(one, "Two")
    vote(other, "Three")
    teacher.press("PageDown")
    says(one, "Not this time.")
    teacher.press("PageUp").page.reload()
    assert teacher.rest().text("#room-bars") == "A Two 1 B Three 1 C All four 0"
    says(one, "The answers are closed. Yours is counted.")
    assert one.get_by_role("button", name="Three", exact=True).is_disabled()

    teacher.press("PageDown", "PageDown")
    guess(one, "60", "Sent: 60.")
    one.get_by_label("Your guess").fill("90")
    says(one, "Your guess is still 60.")
    guess(other, "-1", "cannot be less than 0")
    teacher.press("PageUp")
    says(other, "You were right.")
    teacher.click("Ask again")
    vote(one, "All four")
    teacher.press("PageDown", "PageDown")
    says(one, "Sent: 60.")
    guess(other, "1,500", "Sent: 1500.")
    teacher.press("PageDown", "PageUp", "PageUp", "PageUp")
    rows = [(row["round"], row["answer"], row["count"]) for row in saved_counts(teacher, tmp_path)]
    assert rows == [
        *[("1", "Two", "1"), ("1", "Three", "1"), ("1", "All four", "0")],
        *[("2", "60", "1"), ("2", "1500", "1")],
        *[("3", "Two", "0"), ("3", "Three", "0"), ("3", "All four", "1")],
    ]


@pytest.mark.slow
def test_a_new_room_is_empty_and_unsaved_counts_go_only_when_the_teacher_says_so(visit, server, phones):
    teacher = visit("?lesson=xor-wall")
    code = open_room(teacher.page)
    phone = phones(f"{server.url}?room={code}")
    phone.locator("#choices button").first.tap()
    wait_for_count(teacher.page, 1, 1)
    teacher.click("More for the room", "Close the room")
    says(phone, "The room has ended.")
    phone.reload()
    says(phone, "The room has ended.")
    assert phone.get_by_role("button", name="Join").is_visible()

    assert "counts are not saved" in teacher.click("Discard it").text("#room")
    teacher.click("Cancel", "Open it again")
    wait_for_count(teacher.page, 1, 1)
    phone.get_by_role("button", name="Join").tap()
    says(phone, "Sent.")
    teacher.click("More for the room", "Close the room").button("Open it again").wait_for()
    assert teacher.click("Fold away").text("#room") == f"Room {code} · ended"
    teacher.click("Share", "Open a room", "Discard them")
    assert teacher.page.get_by_label("Room code").inner_text() != code
    wait_for_count(teacher.page, 0, 0)


@pytest.mark.slow
def test_a_phone_can_do_what_the_cards_words_ask(visit, server, phones):
    teacher = visit("?lesson=why-it-stops")
    phone = phones(f"{server.url}?room={open_room(teacher.page)}")
    phone.locator("#image[src*='margin']").wait_for()

    teacher.open("?lesson=gradient-descent&card=2")
    phone.locator("#picture.open").tap()
    says(phone, "Your loss is 0.")

    teacher.open("?lesson=one-mistake&card=5")
    with phone.context.expect_page() as lab:
        phone.get_by_role("link", name="Try it in the lab").tap()
    lab.value.get_by_role("button", name="Check", exact=True).wait_for()


@pytest.mark.slow
def test_the_vote_on_the_degree_shows_phones_the_sweep_and_its_best_only_at_the_reveal(visit, server, phones):
    teacher = visit("?lesson=how-complex&card=2")
    phone = phones(f"{server.url}?room={open_room(teacher.page)}")
    # The maths font would set ŷ's hat beside the y.
    assert phone.locator("mi").first.evaluate("mi => getComputedStyle(mi).fontFamily").startswith("system-ui")
    teacher.press(*["PageDown"] * 4)
    vote(phone, "Degree 14")
    assert "best" not in phone.locator("#image[src*='training']").get_attribute("src")
    teacher.press("PageDown")
    phone.locator("#image[src*='best: 5']").wait_for()
    teacher.click("Ask again")
    phone.locator("#image[src*='training']:not([src*='best'])").wait_for()
    vote(phone, "Degree 5")
    assert "Degree 5 1, right (was 0)" in teacher.press("PageDown").text("#room-bars")
    bar, bars = (teacher.page.locator(one).first.bounding_box() for one in (".right .bar", "#room-bars"))
    assert bar["width"] == pytest.approx(bars["width"], abs=1)


@pytest.mark.slow
def test_a_room_leaves_two_figures_their_width_on_a_phone_held_sideways(visit):
    teacher = visit("?lesson=gradient-descent&card=2")
    open_room(teacher.page)
    teacher.page.set_viewport_size({"width": 750, "height": 342})
    for part in ("#hill-figure", "#room", "#picture-figure"):
        box = teacher.rest().page.locator(part).bounding_box()
        assert box["width"] > 240 and box["height"] > 200 and box["y"] < 290
