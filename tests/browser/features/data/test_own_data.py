"""Points in: drawn, typed, pasted and opened. Work out: links and files."""

import json

import numpy as np
import pytest

from perceptron_lab.app.reports import train
from support.serving import Server

MARKUP = "<img src=x onerror=alert(1)>"
TABLE = f"{MARKUP};$$mass$$ (g);Art\n1,5;3000;nein\n2,5;3400;Nein\n;1;ja\n3,5;5200;JA\n4,0;5600;ja\n"


def rows(visitor):
    return visitor.page.evaluate("lab.doc.points.rows")


def draw_and_train(visitor):
    visitor.click("Your own", "Clear")
    assert "click the picture to add points" in visitor.text("#subline")
    for x in ((1, 2), (2, 0.5)):
        visitor.page.mouse.click(*visitor.place(*x))
    assert "Add one of class 0" in visitor.rest().text("#subline")
    visitor.click("Add class 0")
    for x in ((-1, -1), (0.5, 1)):
        visitor.page.mouse.click(*visitor.place(*x))
    visitor.rest().click("Done", "Step", "Step").type("b, typed", 0.77).type("Learning rate, typed", 0.3)
    return visitor.click("Step", "Step")


def assert_same(one, other):
    assert (one.exact_weights, one.text("#side")) == (other.exact_weights, other.text("#side"))
    assert np.array_equal(one.picture(), other.picture())


def test_points_can_be_moved_flipped_deleted_and_undone(visit):
    visitor = visit("?dataset=or").click("Your own")
    visitor.drag(visitor.place(1, 1), visitor.place(0.5, 0.75))
    visitor.click("Flip").page.mouse.click(*visitor.place(0, 1))
    visitor.rest().click("Delete").page.mouse.click(*visitor.place(0, 0))
    assert rows(visitor.rest()) == [[0, 1, 0], [1, 0, 1], [0.5, 0.75, 1]]
    assert rows(visitor.click("Undo", "Undo")) == [[0, 0, 0], [0, 1, 1], [1, 0, 1], [0.5, 0.75, 1]]
    assert visitor.click("Undo").button("OR").get_attribute("aria-pressed") == "true"


@pytest.mark.slow
def test_an_exercise_can_be_typed_from_a_book(visit):
    visitor = visit("?start=zero&lr=1&learn_bias=off&tie=mistake&notation=signed").click("Your own", "Clear")
    for number, (x1, x2) in enumerate([(-1, 1), (2, 1), (-1, -2), (1, -3)], 1):
        visitor.click("Add a row").type(f"x₁ of point {number}", x1).type(f"x₂ of point {number}", x2)
    visitor.click("Move point 2 earlier", "Move point 3 later").train_fast()
    assert rows(visitor) == [[2, 1, 1], [-1, 1, 0], [1, -3, 1], [-1, -2, 0]]
    assert visitor.weights == [4, 0, 0]


def test_clear_on_a_number_lets_one_draw_points_for_a_number(visit):
    visitor = visit("?dataset=flippers").click("Your own", "Clear")
    for place in ((-1, -1), (0, 0.5), (1, 1)):
        visitor.page.mouse.click(*visitor.place(*place))
    np.testing.assert_allclose(rows(visitor.rest()), [[-1, 0, -1], [0, 0, 0.5], [1, 0, 1]], atol=0.05)
    assert visitor.train_fast().headline.startswith("RMSE 0.2")
    visitor.click("Clear", "Draw classes instead").page.mouse.click(*visitor.place(1, 1))
    assert visitor.rest().headline.endswith("of 1 wrong")


@pytest.mark.slow
def test_a_link_and_a_reload_give_the_same_picture(visit):
    visitor = draw_and_train(visit())
    link = visitor.share_link()
    assert all(f"{name}=" in link for name in ("tie", "order", "epochs", "start"))
    other = visit(link, fresh=True)
    assert_same(visitor, other)
    visitor.page.reload()
    assert_same(visitor.rest(), other)
    assert other.click("Back", "Back").weights[2] == 0.77


@pytest.mark.slow
def test_save_and_open_give_the_same_picture(visit, tmp_path):
    visitor = draw_and_train(visit())
    path = visitor.download("Export", "Save this work", tmp_path)
    other = visit("?dataset=xor", fresh=True).click("Export").pick_file("Open saved work…", path)
    other.page.wait_for_function("lab.doc.edits.length")
    assert_same(visitor, other.rest())

    saved = json.loads(path.read_text(encoding="utf-8"))
    damaged = {
        "not valid JSON": path.read_text(encoding="utf-8")[:-9],
        "newer Perceptron Lab": json.dumps(saved | {"version": 99}),
        "Point 1 must be": json.dumps(saved | {"points": {"rows": [[1, "x", 0]]}}),
        "Learning rate must be": json.dumps(saved | {"settings": {"lr": -1}}),
        "no format version": "[]",
    }
    for words, text in damaged.items():
        path.write_text(text, encoding="utf-8")
        other.click("Export").pick_file("Open saved work…", path).page.get_by_text(words).wait_for()
    assert_same(visitor.click("Step"), other.click("OK", "Step"))


def test_a_file_trains_in_its_own_units_and_its_text_stays_text(visit, tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(TABLE.encode("cp1252"))
    visitor = visit().click("Your own").pick_file("Open a file", path)
    visitor.page.get_by_text("Left out 1 row").wait_for()
    assert MARKUP in visitor.text("#preview")
    visitor.click("Use these points")
    assert "standardized" in visitor.text("#notices")
    visitor.train_fast()
    expected = train(data=path)
    assert visitor.headline == "0 of 4 wrong"
    assert f"w₂ ≈ {expected['weights'][1]:.4g}" in visitor.text("#step-notes")
    assert "nein" in visitor.text("#legend")
    assert "↑ $$mass$$ (g)" in visitor.page.evaluate("stage.picture.sketch.ticks.map((tick) => tick.text)")
    assert visitor.page.locator("img[src]").count() == 0


def test_data_too_large_for_a_link_is_offered_as_a_file_and_survives_a_reload(visit):
    visitor = visit("?dataset=blobs&n=3000").click("Your own", "Flip")
    visitor.page.mouse.click(*visitor.place(0.9, 0.6))
    points = rows(visitor.rest())
    visitor.click("Share").page.get_by_text("too much data for a link").wait_for()
    visitor.page.reload()
    assert rows(visitor.rest()) == points


@pytest.mark.slow
def test_the_data_flag_opens_the_page_on_the_file(visit, tmp_path):
    path = tmp_path / "table.csv"
    path.write_text(TABLE, encoding="utf-8")
    with Server("--data", path, "--lr", "0.5") as served:
        visitor = visit(base=served.url)
        assert "“Art” as the label" in visitor.text("#notices")
        assert visitor.page.get_by_label("Learning rate, typed").input_value() == "0.5"
        assert visitor.train_fast().headline == "0 of 4 wrong"


@pytest.mark.slow
def test_own_points_come_back_whole_from_another_dataset_and_from_being_replaced(visit):
    visitor = draw_and_train(visit())
    work = rows(visitor), visitor.weights, visitor.text("#subline")
    visitor.click("OR", "Your own")
    assert (rows(visitor), visitor.weights, visitor.text("#subline")) == work
    visitor.click("XOR").page.mouse.click(*visitor.place(0.5, 0.2))
    assert "That replaced your earlier work" in visitor.rest().text("#notices")
    visitor.page.reload()
    visitor.rest().click("Undo", "Undo")
    assert (rows(visitor), visitor.weights, visitor.text("#subline")) == work
    assert len(rows(visitor.click("Redo", "Redo"))) == 5


def test_a_reload_that_set_out_from_an_older_address_loses_nothing(visit):
    visitor = visit("?dataset=or")
    older = visitor.page.url
    weights = visitor.click("Epoch").weights
    visitor.page.wait_for_function("location.hash.includes('at=')")
    visitor.page.evaluate("(older) => history.replaceState(null, '', older)", older)
    visitor.page.reload()
    assert visitor.rest().weights == weights
    # Once the address has caught up, the older one is a link like any other.
    visitor.page.wait_for_function("location.hash.includes('at=')")
    assert visitor.open(older).weights != weights
