"""Settings, from the text of a link or a flag to values."""

import pytest

from perceptron_lab.app.experiment.settings import settings
from perceptron_lab.app.experiment.settings.parameters import declared
from perceptron_lab.app.experiment.settings.settings import FileChoices, Settings, rule_from
from perceptron_lab.datasets import DATASETS
from perceptron_lab.models.rules import NOTATIONS, ORDERS, TIES, Rule
from perceptron_lab.models.starts import STARTS

# Teachers' links and scripts rely on these names and defaults.
PUBLIC_DEFAULTS = {
    "dataset": "diagonal",
    "activation": "step",
    "lr": 0.1,
    "start": "wrong",
    "w1": None,
    "w2": None,
    "b": None,
    "learn_bias": "on",
    "notation": "binary",
    "order": "fixed",
    "tie": "zero",
    "batch": 1,
    "l2": 0,
    "threshold": 0.5,
    "holdout": 0,
    "train_size": None,
    "features": ["x1", "x2"],
    "hidden": 0,
    "standardize": "auto",
}


def read_settings(raw):
    chosen, problems = settings.read_settings(raw)
    return chosen, list(map(str, problems))


def test_the_public_names_keep_their_defaults():
    values = Settings.from_choices({}).as_dict()
    assert {name: values[name] for name in PUBLIC_DEFAULTS} == PUBLIC_DEFAULTS


def test_every_setting_has_help_text():
    assert [name for name, each in (declared(Settings) | declared(FileChoices)).items() if not each.doc] == []


@pytest.mark.parametrize(
    ("name", "values"),
    [("tie", TIES), ("notation", NOTATIONS), ("order", ORDERS), ("start", (*STARTS, "optimum"))],
)
def test_the_choices_are_those_of_the_engine(name, values):
    assert list(declared(Settings)[name].objects) == list(values)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("lr", ".5", 0.5),
        ("lr", "1E-3", 0.001),
        ("b", "−2", -2.0),
        ("lr", "0,5", 0.5),
        ("lr", "0,125", 0.125),
        ("w1", "−1/2", -0.5),
        ("n", " 1e3 ", 1000),
        ("seed", "4294967295", 2**32 - 1),
        ("dataset", "XOR", "xor"),
        ("learn_bias", False, "off"),
        ("standardize", "yes", "on"),
        ("batch", "All", "all"),
        ("batch", "8", 8),
        ("hidden", "8", 8),
        ("hidden", "8, 16", [8, 16]),
        ("hidden", (4,), 4),
        ("digits", "8,3", [3, 8]),
        ("weights", "0.5,−1/4,2", [0.5, -0.25, 2]),
        ("holdout", "0.25", 0.25),
        ("features", "x2, x1x2,x2", ["x2", "x1x2"]),
        ("features", ("x1", "noise"), ["x1", "noise"]),
    ],
)
def test_text_becomes_a_value(name, text, value):
    chosen, problems = read_settings({name: text})
    assert (chosen, problems) == ({name: value}, [])
    assert type(chosen[name]) is type(value)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("lr", text) for text in ["0", "-1", "nan", "inf", "1e999", "1/0", "1/2/3", "1,5,0", "1_0", ""]),
        *(("n", text) for text in ["1", "10001", "2.5"]),
        *(("threshold", text) for text in ["0", "1"]),
        *(("batch", text) for text in ["0", "1.5", "some"]),
        *(("features", text) for text in ["", "x1,x3"]),
        *(("holdout", text) for text in ["-1", "2.5"]),
        *(("hidden", text) for text in ["17", "2,0", "1,1,1,1,1,1,1", "2.5"]),
        *(("digits", text) for text in ["3", "3,3", "3,10"]),
        ("weights", "1,two"),
        ("l2", "-0.1"),
        ("epochs", "0"),
        ("seed", "-1"),
        ("w1", "1e101"),
        ("tie", "half"),
    ],
)
def test_a_bad_value_is_named_and_the_good_ones_are_kept(name, text):
    chosen, (problem,) = read_settings({name: text, "dataset": "or"})
    assert chosen == {"dataset": "or"}
    assert problem.startswith(f"{name} must be ")
    assert text in problem


@pytest.mark.parametrize("name", ["lr", "n", "batch"])
def test_a_comma_that_could_mean_thousands_is_refused(name):
    assert read_settings({name: "1,000"}) == (
        {},
        [f"{name} is “1,000”, which can be read in two ways: write 1000 or 1.000."],
    )


def test_a_long_value_is_cut_short_in_its_message():
    _, (problem,) = read_settings({"lr": "x" * 10_000})
    assert len(problem) < 150


@pytest.mark.parametrize("name", ["data", "name", "speed"])
def test_a_link_can_name_neither_a_file_nor_an_unknown_setting(name):
    assert read_settings({name: "points.csv"}) == ({}, [f"There is no setting called “{name}”."])


def test_a_weight_needs_its_feature():
    assert read_settings({"w_x1": "2", "w2": None}) == ({"w1": 2}, [])
    chosen, (problem,) = read_settings({"features": "x1,x1sq", "w_x1sq": "1", "w2": "3"})
    assert chosen == {"features": ["x1", "x1sq"], "w_x1sq": 1}
    assert "x2, which is not among the features" in problem


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("activation", "step", "no slope"),
        ("start", "wrong", "no single line"),
        ("b", "1", "a network's as weights"),
    ],
)
def test_what_a_hidden_layer_cannot_do_is_refused_with_the_reason(name, text, reason):
    chosen, (problem,) = read_settings({"hidden": "3", name: text})
    assert chosen == {"hidden": 3}
    assert reason in problem


def test_choices_lie_over_the_defaults_of_a_hidden_layer_and_of_the_dataset():
    noisy = Settings.from_choices({"dataset": "noisy-labels"})
    assert (noisy.n, noisy.seed, noisy.holdout) == (600, 26, 1 / 3)
    network = Settings.from_choices({"dataset": "noisy-labels", "seed": 0, "hidden": 2, "lr": 0.01})
    assert (network.n, network.seed, network.lr) == (600, 0, 0.01)
    assert (network.activation, network.start) == ("sigmoid", "random")


@pytest.mark.parametrize("dataset", DATASETS)
def test_settings_spelled_out_read_back_the_same(dataset):
    values = Settings.from_choices({"dataset": dataset}).as_dict()
    spelled = {
        name: ",".join(map(str, value)) if isinstance(value, list) else value
        for name, value in values.items()
    }
    chosen, problems = read_settings(
        {name: str(value) for name, value in spelled.items() if value is not None}
    )
    assert (Settings.from_choices(chosen).as_dict(), problems) == (values, [])


def test_the_rule_comes_from_the_settings():
    assert rule_from(Settings().as_dict()) == Rule()
    given = Settings(activation="sigmoid", lr=2, learn_bias="off", batch="all", l2=0.5, order="random")
    expected = Rule("sigmoid", 2, learn_bias=False, batch="all", l2=0.5, order="random")
    assert rule_from(given.as_dict()) == expected
