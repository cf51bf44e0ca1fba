"""Nothing that a user does is lost: Undo, Back on a hand edit, reloads, outages and typed numbers."""

import json

import numpy as np
import pytest

from support.serving import Server

EXERCISE = "?lr=1&w1=1&w2=-1&b=0.5#v=1&points=2,1,1;-1,1,0;1,-3,1"


def work(visitor):
    doc = visitor.page.evaluate("JSON.parse(JSON.stringify(lab.doc))")
    return doc | {"view": None, "weights": visitor.exact_weights, "headline": visitor.headline}


def turn(visitor, by=(40, 25)):
    _, tip = visitor.arrow
    return visitor.drag(tip, tip + np.array(by))


def is_disabled(visitor, *names):
    return [visitor.button(name).is_disabled() for name in names]


@pytest.mark.slow
def test_every_change_is_one_step_of_undo_and_redo_and_survives_a_reload(visit, tmp_path):
    visitor = visit(EXERCISE)
    saved = tmp_path / "other.json"
    points = {"rows": [[0, 0, 0], [5, 5, 1]]}
    saved.write_text(
        json.dumps(
            {"format": "perceptron-lab", "version": 1, "settings": {"dataset": "own"}, "points": points}
        )
    )

    def open_saved():
        visitor.click("Export").pick_file("Open saved work…", saved).page.get_by_role(
            "heading", name="of 2 wrong"
        ).wait_for()

    visitor.click("Step")
    steps = [
        lambda: turn(visitor),
        lambda: visitor.type("Learning rate, typed", "1/2"),
        lambda: visitor.click("Compare", "Pin this line"),
        lambda: visitor.click("Reset"),
        lambda: visitor.click("Your own", "Delete point 3"),
        lambda: visitor.click("Clear"),
        open_saved,
        lambda: visitor.click("XOR"),
    ]
    states = [work(visitor)]
    for step in steps:
        step()
        states.append(work(visitor.rest()))
    assert len({json.dumps(state) for state in states}) == len(states)
    visitor.page.reload()
    visitor.rest()
    for state in states[-2::-1]:
        assert work(visitor.press("Control+z")) == state
    assert is_disabled(visitor, "Undo", "Redo") == [True, False]
    for state in states[1:]:
        assert work(visitor.press("Control+Shift+z")) == state


@pytest.mark.slow
def test_back_takes_back_hand_edits_one_at_a_time(visit):
    visitor = visit()
    assert is_disabled(visitor, "Back", "Reset", "Step") == [True, True, False]
    assert visitor.button("Undo").is_hidden()
    assert turn(visitor).click("Back").headline == "30 of 44 wrong"
    good = turn(visitor.click("Step", "Step")).exact_weights
    assert visitor.page.locator("#timeline-marks i").count() == 1
    assert turn(visitor, (-30, 50)).click("Back").exact_weights == good
    visitor.click("Back").train_fast()
    assert (visitor.weights, "update 14" in visitor.text("#subline")) == ([0.96, 1.14, 0.1], True)
    assert is_disabled(visitor, "Train", "Step", "Epoch", "Back") == [True, True, True, False]

    visitor.click("Back", "Back").type("Learning rate, typed", 1).page.get_by_label("Timeline").fill("0")
    assert visitor.rest().click("Reset").page.get_by_label("Learning rate, typed").input_value() == "1"


@pytest.mark.slow
def test_a_lesson_or_a_link_in_the_same_tab_keeps_work_that_no_address_holds(visit):
    visitor = visit("?dataset=blobs&n=1500").click("Your own", "Delete point 1", "Step")
    before = work(visitor)
    visitor.page.wait_for_function("location.search.includes('own')")
    assert work(visitor.open("?lesson=xor-wall").click("Leave")) == before
    visitor.open("?dataset=or").page.go_back()
    assert work(visitor.rest()) == before
    assert work(visitor.open("?dataset=and").click("Bring it back")) == before


@pytest.mark.slow
def test_what_is_done_while_the_server_is_down_holds(visit):
    with Server() as served:
        kept, undone = visit(base=served.url), visit(base=served.url)
        turn(undone.click("Step", "Step"))
        served.stop()
        for visitor in (kept, undone):
            visitor.page.get_by_text("Offline.").wait_for()
        assert undone.click("Reset").headline == "30 of 44 wrong"
        dragged = turn(kept).exact_weights
        assert kept.click("Step").exact_weights == dragged
        assert f"w1={dragged[0]:g}" in kept.share_link()
        served.start()
        kept.page.get_by_text("update 1").first.wait_for()
        assert kept.rest().click("Back").exact_weights == dragged
        undone.page.get_by_text("Offline.").wait_for(state="hidden")
        assert "update 14" in undone.train_fast().text("#subline")


@pytest.mark.slow
def test_numbers_are_read_as_typed_and_rows_as_pasted(visit):
    visitor = visit("?dataset=blobs&speed=20")
    visitor.button("Train").click()
    visitor.page.wait_for_function("lab.player.moment.frame > 1")
    visitor.page.get_by_label("w₁, typed").click()
    visitor.page.keyboard.type("0,5", delay=60)
    assert visitor.press("Enter").type("w₂, typed", "−2").type("b, typed", "1e-3").exact_weights == [
        0.5,
        -2,
        0.001,
    ]
    assert "b must be a number" in visitor.type("b, typed", "2x").text("#notices")
    assert visitor.weights == [0.5, -2, 0.001]

    cell = visitor.click("Your own", "Clear", "Add a row").page.get_by_label("x₁ of point 1")
    cell.evaluate("""(cell) => {
      const clipboardData = new DataTransfer()
      clipboardData.setData("text/plain", "4\\t5\\t1\\n6\\t7\\t0\\n8\\t9\\t0")
      cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }))
    }""")
    visitor.rest().button("Delete point 1").dblclick()
    assert visitor.rest().page.evaluate("lab.doc.points.rows") == [[6, 7, 0], [8, 9, 0]]


def test_space_trains_after_a_dataset_is_chosen_by_keyboard(visit):
    visitor = visit("?speed=50000")
    visitor.button("OR").focus()
    assert visitor.press("Enter", "Space").headline == "0 of 4 wrong"
