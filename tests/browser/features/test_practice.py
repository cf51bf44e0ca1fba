"""Practice, worked by a student who does the arithmetic apart from the lab."""

import math
from fractions import Fraction

import pytest

POINTS = [(2, 1, 1), (-1, 1, -1), (1, -3, 1), (-1, -2, -1)]
LINK = "?practice=on&start=zero&lr=1&learn_bias=off&tie=mistake&notation=signed#v=1&points=" + ";".join(
    f"{x1},{x2},{max(y, 0)}" for x1, x2, y in POINTS
)


def answer(visitor, z, verdict, *weights):
    page = visitor.page
    page.get_by_label("z", exact=True).fill(str(z))
    page.get_by_role("radio", name=verdict).check()
    for field, weight in zip(page.locator("[aria-label^='New ']").all(), weights, strict=False):
        field.fill(str(weight))
    return visitor.click("Check").page.locator("#practice-feedback").text_content()


@pytest.mark.slow
def test_a_student_works_an_exercise_to_its_end(visit):
    visitor = visit(LINK, size=(375, 553))
    answer(visitor, 0, "wrong", "−2", "-1")
    feedback = visitor.page.locator("#practice-feedback").bounding_box()
    assert feedback["y"] + feedback["height"] < 554
    visitor.page.reload()
    assert "Right" in answer(visitor.rest(), 0, "wrong", 2, 1)
    assert visitor.exact_weights == [2, 1, 0]

    # By keyboard alone: z, the verdict "right", and Enter.
    visitor.page.keyboard.type("−1")
    assert "Point 3" in visitor.press("Tab", "Space", "Enter").text("#practice-form")
    assert "Point 2" in visitor.click("Undo").text("#practice-form")
    assert "w₂ = 1 + 1×1×(−3) = −2" in visitor.press("Control+y").click("See the working").text("#practice")
    question = visitor.click("Next point").page.locator("#practice-point").bounding_box()
    picture = visitor.page.locator("#picture").bounding_box()
    assert picture["y"] + picture["height"] <= question["y"] < 500
    visitor.page.reload()

    w, visits = [3, -2], 3
    while visitor.rest().button("Check").is_visible():
        x1, x2, y = POINTS[visits % 4]
        z, visits = w[0] * x1 + w[1] * x2, visits + 1
        w = w if y * z > 0 else [w[0] + y * x1, w[1] + y * x2]
        answer(visitor, z, "right" if y * z > 0 else "wrong", *w)
    assert (visits, visitor.exact_weights, visitor.headline) == (8, [4, 0, 0], "0 of 4 wrong")
    assert "6 of 8 visits right at the first try" in visitor.text("#practice-form")
    assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_another_one_follows_the_rule_on_screen(visit):
    visitor = visit("?practice=on&hidden=2&theta=on&tie=one&notation=signed-error&lr=0.5")
    assert "one neuron" in visitor.text("#practice-form")
    rows = visitor.click("Another one").page.evaluate("lab.doc.points.rows")
    assert visitor.page.evaluate("document.activeElement.dataset.number") == "z"
    x1, x2, label = rows[0]
    assert label == 0  # so that the tie at the zero start is a mistake
    nudge = Fraction(1, 2) * (-1 - 1)
    assert "sign of θ's update" in answer(visitor, 0, "wrong", nudge * x1, nudge * x2, nudge)
    assert "Right" in answer(visitor, 0, "wrong", nudge * x1, nudge * x2, -nudge)
    assert visitor.click("Another one").page.evaluate("lab.doc.points.rows") != rows
    assert visitor.click("Leave practice").button("Train").is_visible()


def test_sigmoid_answers_may_be_rounded(visit):
    visitor = visit("?practice=on&dataset=or&activation=sigmoid&w1=0.3&w2=-0.7&b=0.2&lr=1")
    visitor.page.get_by_text("It says 1 where σ(z) > 0.5").wait_for()
    assert "round to 2 decimals" in visitor.text("#practice-form")
    assert "rounded to 0 or 1" in answer(visitor, 0.2, "wrong", 0.3, -0.7, -0.8)
    for x1, x2, y in [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 1)]:
        w1, w2, b = (round(weight, 3) for weight in visitor.exact_weights)
        z = round(w1 * x1 + w2 * x2 + b, 2)
        error = y - round(1 / (1 + math.exp(-z)), 2)
        new = (round(old + error * x, 2) for old, x in ((w1, x1), (w2, x2), (b, 1)))
        answer(visitor, z, "right" if (z > 0) == y else "wrong", *new)
    assert "3 of 4 visits right at the first try" in visitor.text("#practice-form")
    assert visitor.page.locator("#practice-visits").evaluate("box => box.scrollWidth <= box.clientWidth")
