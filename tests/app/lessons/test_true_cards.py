"""A card's words agree with its scene, and with the rest of the page."""

import pytest

from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.app.experiment.settings.settings import RULE_SETTINGS
from perceptron_lab.app.lessons import built_in_lessons, card_json, find_lesson
from perceptron_lab.app.lessons.lesson import read_card
from perceptron_lab.datasets import make_dataset

CARDS = {
    f"{name} {number}": read_card(raw)
    for name, lesson in built_in_lessons().items()
    for number, raw in enumerate(lesson.cards, 1)
}


def quoted(name, scene):
    text = f'version = 2\ntitle = "Mine"\n[[card]]\ntitle = "One"\ntext = "{{{name}}}"\n{scene}'
    [[_, _, words]] = card_json(find_lesson("own", text), 1)["text"]
    return words


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("max_margin", 'dataset = "xor"', "none (no line separates these points)"),
        ("bound", 'dataset = "xor"', "none (no line separates these points)"),
        ("w_x1x2", 'dataset = "xor"', "none (the model has no such weight)"),
        ("margin", 'start = "zero"', "none (the model draws no single line)"),
        ("fewest_mistakes", 'dataset = "and"', "0"),
        ("fewest_mistakes", 'dataset = "and", start = "zero", learn_bias = "off"', "1"),
        ("max_margin", 'dataset = "and"', "0.354"),
        ("max_margin", 'dataset = "and", b = 0, learn_bias = "off"', "none (no line separates these points)"),
    ],
)
def test_a_card_quotes_what_the_tabs_would_say(name, settings, words):
    assert quoted(name, f"settings = {{ {settings} }}") == words


def test_one_wrong_point_in_300_is_not_100_percent():
    points = [[1, 0, 1]] * 299 + [[1, 0, 0]]
    assert quoted("percent", f"points = {points}\nsettings = {{ w1 = 1, w2 = 0, b = 0 }}") == "99"


def test_train_is_not_offered_under_a_rule_that_the_reveal_will_change():
    changing = {name: card for name, card in CARDS.items() if card.then.keys() & set(RULE_SETTINGS)}
    assert "judge-it-fairly 5" in changing
    assert [name for name, card in changing.items() if "train" not in card.view.get("hide", "")] == []


def test_the_first_lessons_penguins_are_real_and_are_numbered_from_1_to_24():
    penguins = make_dataset("penguins")
    real = [[*x, y] for x, y in zip(penguins.X.tolist(), penguins.y.tolist(), strict=True)]
    for number in (1, 2, 3):
        card = CARDS[f"which-penguin {number}"]
        assert all(row in real for row in card.points["rows"])
        scene = Experiment(card.settings | {"dataset": "own"}, OwnPoints.from_json(card.points)).scene
        assert scene.train.tolist() == list(range(24))


def test_no_one_measurement_sorts_the_first_lessons_penguins():
    rows = CARDS["which-penguin 2"].points["rows"]
    for column in (0, 1):
        others, gentoos = ([row[column] for row in rows if row[2] == label] for label in (0, 1))
        assert min(others) < max(gentoos) and min(gentoos) < max(others)


def test_train_cannot_answer_a_question_that_is_scored():
    played = {name: card for name, card in CARDS.items() if card.run_to and (card.right or card.guess)}
    assert len(played) > 15
    assert [name for name, card in played.items() if "train" not in card.view.get("hide", "")] == []


def test_no_place_among_the_choices_is_usually_the_right_one():
    places = [card.right for card in CARDS.values() if card.right]
    assert max(map(places.count, places)) < len(places) / 2


FLIPPERS = 'dataset = "flippers", lr = 1, batch = "all"'


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("rmse", FLIPPERS, "393"),
        ("r2", FLIPPERS, "0.759"),
        ("own_b", FLIPPERS, "−5,781"),
        ("wrong", FLIPPERS, "none (the model predicts a number)"),
        ("rmse", 'dataset = "and"', "none (the model predicts a class)"),
        ("wrong", 'dataset = "species", activation = "sigmoid", l2 = 0.01, lr = 2, batch = "all"', "14"),
        ("max_margin", 'dataset = "species", epochs = 1', "none (it takes two classes)"),
    ],
)
def test_a_card_quotes_several_classes_and_a_number(name, settings, words):
    assert quoted(name, f'settings = {{ {settings} }}\nstart_at = "end"') == words


def test_a_networks_number_is_quoted_in_the_datas_own_units():
    # From zero it predicts the mean mass, 4,202 g. The first penguin weighs 5,400 g.
    scene = 'settings = { dataset = "flippers", hidden = 2, start = "zero" }\nview = { mark = 1 }'
    assert [quoted(name, scene) for name in ("mark_output", "mark_error")] == ["4,202", "1,198"]


def test_the_quoted_slope_is_the_first_that_is_not_zero():
    scene = 'settings = { dataset = "xor", hidden = 2 }\nview = { mark = 1%s }'
    first, bias, unchosen = (
        quoted("mark_slope", scene % view) for view in (", weight = 1", ", weight = 3", "")
    )
    assert first == "0" != bias == unchosen
