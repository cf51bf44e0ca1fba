"""The side panel on the first screen, and for several classes, a number, many inputs and deep networks."""

import numpy as np

from support.oracles.recount import check_verdicts


def test_the_chart_and_undo_come_with_the_run_and_the_first_screen_offers_a_lesson(visit):
    visitor = visit()
    assert visitor.page.locator(":is(button, input, select, summary):visible").count() == 37
    assert visitor.page.locator("#progress").is_hidden()
    assert visitor.type("w₁, typed", 0.25).button("Undo").is_visible()
    assert visitor.click("Step").page.locator("#progress svg").is_visible()
    visitor = visit()
    assert visitor.click("Start the first lesson").page.evaluate("lab.lesson.name") == "which-penguin"


def test_on_a_phone_the_goal_comes_before_the_buttons_and_they_stay_put(visit):
    visitor = visit(size=(390, 844))
    before = visitor.button("Step").bounding_box()
    assert visitor.button("Start the first lesson").bounding_box()["y"] < before["y"]
    assert visitor.click("Step").button("Step").bounding_box() == before


def test_ten_classes_fit_the_confusion_matrix(visit):
    names = [f"a long name for class {label}" for label in range(10)]
    points = {"rows": [[label, label % 3, label] for label in range(10)] * 120, "classes": names}
    visitor = visit().show({"dataset": "own"}, points, tab="scores")
    check_verdicts(visitor)
    table, panel = (visitor.page.locator(part).bounding_box() for part in ("#confusion", "#panel"))
    for start, length in (("x", "width"), ("y", "height")):
        assert table[start] + table[length] <= panel[start] + panel[length]


def test_a_number_has_a_bowl_to_drag(visit):
    visitor = visit("?dataset=flippers&batch=all&lr=0.5&epochs=30&figures=hill,panel").train_fast()
    visitor.click("Scores")
    box = visitor.page.locator("#hill-drawing").bounding_box()
    dot = visitor.page.evaluate("views.hill.surface.sketch.marks.map(({ xs, ys }) => [xs[0], ys[0]]).at(-1)")
    start = np.array([box["x"], box["y"]]) + dot
    check_verdicts(visitor.drag(start, start + np.array([-60, 40])))
    w, b = visitor.exact_weights
    assert (w < 650, b < 4150) == (True, True)


def test_a_phone_shows_all_ten_digits_scores_and_train_after_own_points(visit):
    visitor = visit("?dataset=digits&digits=all&activation=sigmoid&tab=scores", size=(390, 844)).click(
        "Epoch"
    )
    table, panel = (visitor.page.locator(part).bounding_box() for part in ("#confusion", "#panel"))
    assert table["x"] + table["width"] <= panel["x"] + panel["width"]
    visitor.open("?dataset=or").click("Your own", "Done")
    assert visitor.page.evaluate("scrollY") == 0
