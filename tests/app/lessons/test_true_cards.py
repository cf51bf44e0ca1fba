"""A card's words agree with its scene, and with the rest of the page."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.linear_model import QuantileRegressor
from sklearn.svm import SVC

from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.app.experiment.racing import rates_for_race
from perceptron_lab.app.experiment.settings.settings import RULE_SETTINGS
from perceptron_lab.app.lessons import built_in_lessons, card_json, find_lesson
from perceptron_lab.app.lessons.lesson import read_card
from perceptron_lab.datasets import make_dataset
from perceptron_lab.models.analysis.steps import finished
from perceptron_lab.models.engine.frames import INDEX, WEIGHTS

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
        ("rmse", 'dataset = "and"', "none (the model predicts one of 2 classes)"),
        ("wrong", 'dataset = "species", activation = "sigmoid", l2 = 0.01, lr = 2, batch = "all"', "14"),
        ("max_margin", 'dataset = "species", epochs = 1', "none (the model predicts one of 3 classes)"),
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


class Descent:
    """The run of a card of "A better way down", after its reveal."""

    def __init__(self, number):
        card = CARDS[f"better-way-down {number}"]
        settings = card.settings | card.then | {"dataset": "own"}
        self.experiment = Experiment(settings, OwnPoints.from_json({"rows": card.points}))
        self.X, self.y = self.experiment.scene.problem.X, self.experiment.scene.problem.y

    def path(self, **changes):
        frames = np.vstack([chunk.frames for chunk in self.experiment.new_run(changes).chunks()])
        return frames[np.unique(frames[:, INDEX], return_index=True)[1], WEIGHTS][:, :2]

    def loss(self, w):
        return np.logaddexp(0, (1 - 2 * self.y) * (self.X @ w)).mean()

    def slopes(self, w):
        return self.X.T @ (1 / (1 + np.exp(-self.X @ w)) - self.y) / len(self.y)

    @property
    def bottom(self):
        return minimize(self.loss, [0, 0], jac=self.slopes).x

    @property
    def narrowness(self):
        """How many times longer than wide the contours are, near the bottom."""
        p = 1 / (1 + np.exp(-self.X @ self.bottom))
        return np.sqrt(np.linalg.cond(self.X.T * (p * (1 - p)) @ self.X))

    def race(self):
        scene, rule, start = self.experiment.scene, self.experiment.rule, self.experiment.start
        rates = finished(rates_for_race(scene, rule, start)) | {rule.optimizer: rule.lr}
        paths = {name: self.path(optimizer=name, lr=lr) for name, lr in rates.items()}
        return dict(sorted(paths.items(), key=lambda item: self.loss(item[1][-1])))


def test_plain_descent_zigzags_across_the_narrow_valley():
    valley = Descent(1)
    assert round(valley.X[:, 1].std() / valley.X[:, 0].std()) == 6
    along, across = np.diff(valley.path(), axis=0).T
    assert (across[1:] * across[:-1] < 0).all() and (abs(across) > along).all() and (along > 0).all()


def test_no_rate_takes_plain_descent_to_the_bottom_in_20_steps():
    valley = Descent(2)
    assert round(valley.loss(valley.bottom), 3) == 0.525
    assert min(valley.loss(valley.path(lr=lr)[-1]) for lr in np.geomspace(0.05, 1, 20)) > 0.6


def test_standardizing_makes_the_valley_round():
    assert Descent(2).narrowness > 5 and Descent(3).narrowness < 1.5


def test_momentums_speed_builds_up_along_the_valley_and_cancels_across_it():
    valley = Descent(4)
    path = valley.path()
    plain_steps = 0.2 * np.array([valley.slopes(w) for w in path[:-1]])
    along, across = abs(np.diff(path, axis=0)).sum(axis=0) / abs(plain_steps).sum(axis=0)
    assert along > 3 and across < 1.1
    assert valley.experiment.rule.lr == Descent(2).experiment.rule.lr


def test_adams_first_step_is_as_long_for_a_slope_five_times_as_steep():
    valley = Descent(5)
    start, first = valley.path()[:2]
    gentle, steep = abs(valley.slopes(start))
    assert round(steep / gentle) == 5
    assert abs(first - start) == pytest.approx([0.3, 0.3])


def test_momentum_wins_in_the_valley_and_overshoots_the_round_bowl():
    assert list(Descent(6).race()) == ["momentum", "adam", "sgd"]
    bowl = Descent(7)
    (winner, _), *others = bowl.race().items()
    assert winner == "sgd"
    assert all(path[:, 0].max() > bowl.bottom[0] + 0.2 for _, path in others)


def test_the_hinges_card_ends_at_the_support_vector_machine():
    experiment = Experiment(CARDS["gradient-descent 7"].settings)
    X, y = experiment.scene.problem.X, experiment.scene.problem.y
    machine = SVC(kernel="linear", C=1 / (experiment.rule.l2 * len(y))).fit(X, y)
    weights = experiment.new_run().last_chunk().frames[-1, WEIGHTS]
    assert weights == pytest.approx([*machine.coef_[0], *machine.intercept_], abs=0.03)


def test_only_the_squared_loss_follows_the_far_point():
    card = CARDS["a-number 5"]
    x, _, y = np.array(card.points["rows"], float).T
    assert np.polyfit(x[:-1], y[:-1], 1) == pytest.approx([1, 1])
    assert np.polyfit(x, y, 1)[0] > 1.9
    assert QuantileRegressor(alpha=0).fit(x[:, None], y).coef_ == pytest.approx([1])


def test_new_cards_leave_the_numbers_of_the_released_ones_alone():
    assert CARDS["gradient-descent 6"].title == "One point at a time"
    assert CARDS["a-number 4"].title == "How good is it?"
