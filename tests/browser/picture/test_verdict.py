"""The tooltip gives the verdict of the rest of the page, and the pointer finds nothing that is hidden."""


def tooltip_at(visitor, *place):
    visitor.page.mouse.move(*visitor.place(*place))
    return visitor.text("#tooltip")


def test_the_tooltip_follows_the_tie_and_the_notation_and_answers_no_question_early(visit):
    visitor = visit().show({"dataset": "and", "tie": "one", "notation": "signed", "w1": 1, "w2": 1, "b": -1})
    assert tooltip_at(visitor, 1, 0) == "Point 3: (1, 0), class −1 z = 0, ŷ = +1: wrong"
    visitor.show({"dataset": "and", "w1": 1, "w2": 1, "b": 1}, ask="on").click("Step")
    assert tooltip_at(visitor, 0, 0) == "Point 1: (0, 0), class 0"


def test_a_line_that_is_concealed_or_has_a_fixed_bias_cannot_be_dragged(visit):
    visitor = visit().show({"w1": 1, "w2": 0, "b": 0}, conceal=["line", "shading", "rings", "headline"])
    assert visitor.drag(visitor.place(0, 2), visitor.place(1, 2)).weights == [1, 0, 0]
    visitor.show({"w1": 1, "w2": 0, "b": 0, "learn_bias": "off"})
    assert visitor.drag(visitor.place(0, 2), visitor.place(1, 2)).weights == [1, 0, 0]
