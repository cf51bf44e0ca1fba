"""A `Lab`'s parameters keep the conventions of Panel and param."""

import asyncio
import itertools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import panel as pn
import param
import pytest

from perceptron_lab.app import Lab
from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.app.reports import train
from support.client import run
from support.serving import wait_until


def test_switches_are_booleans_and_documents_keep_their_words():
    lab = Lab(learn_bias="off", ask=True)
    assert [lab.learn_bias, lab.ask, lab.embed, lab.playing] == [False, True, False, False]
    assert isinstance(
        pn.Param(lab, parameters=["learn_bias"], show_name=False).layout[0], pn.widgets.Checkbox
    )
    lab.param.update(theta="on", ask=np.False_)
    assert lab.theta is True and lab.ask is False
    doc = lab._first_message()["doc"]
    assert (doc["settings"], doc["view"]) == ({"learn_bias": "off"}, {"ask": "off", "theta": "on"})
    with pytest.raises(InputError, match="ask"):
        lab.ask = "maybe"


@pytest.mark.parametrize(
    "values",
    [
        {"dataset": "blobs", "n": 20, "w1": 2, "lr": 0.5},
        {"n": 10, "holdout": 2, "b": 1},
        {"n": 400, "holdout": 300},
        {"hidden": [2, 2], "lr": 0.1, "activation": "linear"},
        {"features": ["x1", "x1x2"], "w_x1x2": 3, "start": "zero"},
        {"start": "random", "attempt": 2, "dataset": "or"},
        {"dataset": "and", "weights": [1, 2, 3], "w2": 2},
        {"lesson": "xor-wall", "card": 2, "lr": 0.3},
    ],
    ids=str,
)
def test_an_update_is_one_change_in_any_order(values):
    results = []
    for order in itertools.permutations(values.items()):
        lab, calls = Lab(holdout=30), []
        lab.step()
        lab.param.watch(lambda *events, calls=calls: calls.append(events), list(lab.param))
        revision = lab._revision
        lab.param.update(order)
        assert {name: getattr(lab, name) for name in values} == values
        assert (len(calls), lab._revision) == (1, revision + 1)
        results.append(lab.param.values() | {"name": ""})
    assert all(result == results[0] for result in results)


def test_a_value_that_holds_is_no_change_unless_another_would_take_it_away():
    lab = Lab(dataset="or", w1=2)
    lab.step()
    lab.param.update(dataset="or", lr=0.5)
    assert lab.visits == 1
    lab.param.update(w1=lab.w1, dataset="and")
    assert (lab.w1, lab.visits) == (2, 0)


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ({"w1": "x"}, "w1 must be"),
        ({"hidden": 2, "activation": "step"}, "cannot be step"),
        ({"hidden": 2, "w1": 1}, "w1 is not a weight"),
        ({"weights": [1, 2]}, "must be 3 numbers"),
        ({"weights": None}, "cannot be None"),
        ({"rate": 1}, "no setting called"),
        ({"wrong": 0}, "read-only"),
    ],
    ids=str,
)
def test_a_refused_update_changes_nothing(bad, words):
    slider, other = pn.widgets.FloatSlider(value=0.5), pn.widgets.IntSlider(value=7)
    lab, calls = Lab(lr=slider), []
    lab.step()
    before = lab.param.values()
    lab.param.watch(lambda *events: calls.append(events), list(lab.param), onlychanged=False)
    with pytest.raises((InputError, TypeError), match=words):
        lab.param.update({"lr": 0.2, "seed": other, "dataset": "blobs"} | bad)
    other.value = 8
    assert (lab.param.values(), calls) == (before, [])
    slider.value = 0.3
    assert lab.lr == 0.3


def test_suit_is_read_only_when_a_lab_is_made():
    with pytest.raises(InputError, match="book is given when a Lab is made"):
        Lab(book="daume").book = "daume"


def test_update_restores_and_trigger_calls_as_in_param():
    slider = pn.widgets.FloatSlider(value=0.5)
    lab, calls = Lab(lr=slider), []
    with lab.param.update(lr=2, theta=True):
        assert (lab.lr, lab.theta, slider.value) == (2, True, 0.5)
    assert (lab.lr, lab.theta) == (0.5, False)
    lab.param.watch(lambda *events: calls.extend(event.name for event in events), ["lr", "wrong", "w1"])
    lab.param.trigger("lr", "wrong", "w1")
    slider.value = 0.25
    assert calls == ["lr", "wrong", "w1", "lr"]


def test_a_widget_goes_both_ways_and_training_does_not_unlink_it():
    w1, data = pn.widgets.FloatSlider(value=-2), pn.widgets.Select(options=["diagonal", "and"])
    lab = Lab(w1=w1, dataset=data.param.value)
    assert lab.w1 == -2
    lab.train()
    assert (w1.value, lab.status, lab._state.doc["edits"]) == (lab.w1, "converged", [])
    assert lab.w1 > 0
    w1.value = -1
    assert (lab.w1, lab.status) == (-1, None)
    data.value = "and"
    assert (lab.dataset, w1.value) == ("and", Lab(dataset="and").w1)
    lab.hidden = 2
    assert lab.w1 is None and w1.value is not None


def test_any_other_reference_goes_one_way():
    class Choices(param.Parameterized):
        size = param.Integer(40)

    choices, power, units = Choices(), pn.widgets.IntSlider(value=-1), pn.widgets.IntSlider(value=2)
    lab = Lab(n=choices.param.size, holdout=choices.param.size.rx() - 2, hidden=[units, 3])
    lab.lr = pn.bind(lambda power: 10.0**power, power)
    choices.size, power.value, units.value = 10, -2, 4
    assert (lab.n, lab.holdout, lab.lr, lab.hidden) == (10, 8, 0.01, [4, 3])
    lab.dataset = "blobs"
    assert (lab.n, choices.size) == (100, 10)


def test_a_generator_is_followed():
    async def rates():
        yield 0.5

    async def main():
        lab = Lab(lr=rates)
        while lab.lr != 0.5:
            await asyncio.sleep(0.01)

    run(asyncio.wait_for(main(), 30))


def test_a_plain_value_or_another_reference_ends_a_link():
    first, second = pn.widgets.FloatSlider(value=0.5), pn.widgets.FloatSlider(value=0.25)
    lab = Lab(lr=first)
    lab.lr = second
    first.value = 0.75
    assert lab.lr == 0.25
    lab.lr = 2
    assert second.value == 0.25
    second.value = 1
    assert lab.lr == 2


def test_a_widget_whose_value_is_refused_goes_back():
    slider = pn.widgets.FloatSlider(value=0.5)
    lab = Lab(lr=slider)
    with pytest.raises(InputError, match="lr must be"):
        slider.value = 0
    assert lab.lr == slider.value == 0.5
    with pytest.raises(InputError, match="label is read once"):
        Lab(data={"a": [1, 2], "b": [0, 1]}, label=pn.widgets.Select(options=["b"]))


def test_playing_streams_the_run_and_stops_at_its_end():
    async def main():
        toggle, seen = pn.widgets.Toggle(), []
        lab = Lab(dataset="and", start="zero", lr=1, speed=20, playing=toggle)
        lab.param.watch(lambda event: seen.append(event.new), "updates")
        toggle.value = True
        assert (lab.playing, lab.updates) == (True, 0)
        while lab.playing:
            await asyncio.sleep(0.01)
        assert (seen[0], seen[-1], lab.status, lab.weights) == (1, 10, "converged", [2, 1, -2])
        assert seen == sorted(seen) and len(seen) > 2
        toggle.value = True
        assert (lab.playing, toggle.value) == (False, False)

    run(asyncio.wait_for(main(), 30))


def test_a_new_rule_plays_on_and_all_else_pauses():
    async def main():
        lab = Lab(dataset="blobs", speed=0.5)
        for change in ({"w1": 3}, {"n": 30}, {"playing": False}, lab.step, lab.reset):
            lab.playing = True
            await asyncio.sleep(0)
            lab.param.update(lr=lab.lr * 2, threshold=lab.threshold / 2)
            assert lab.playing
            change() if callable(change) else lab.param.update(change)
            assert not lab.playing

    run(main())


def test_a_browser_that_is_behind_is_waited_for_once_it_has_answered():
    lab = Lab()
    figure = lab.figure()
    figure._follower._drawn = 9
    for read, is_behind in ((0, False), (3, True), (6, False)):
        figure.select_one({"name": "receipt"}).start = read
        assert lab._is_behind() is is_behind


def test_a_sliders_rounding_error_is_not_sent_back_to_it():
    slider = pn.widgets.FloatSlider(start=-5, end=5)
    lab = Lab(w1=slider)
    slider.value = -1.9900000000000002
    assert (lab.w1, slider.value) == (-1.99, -1.9900000000000002)


def test_a_plain_program_can_play_too_and_ends_where_training_does():
    settings = {"dataset": "moons", "hidden": [3, 3], "epochs": 30}
    # Playwright may keep an event loop in the main thread.
    with ThreadPoolExecutor(1) as pool:
        lab = pool.submit(Lab, playing=True, speed=50_000, **settings).result()
    wait_until(lambda: lab.status)
    expected = train(**settings)
    assert (lab.updates, lab.weights[-1]) == (expected["updates"], expected["bias"])


def test_train_on_the_page_is_playing_until_that_page_goes():
    lab = Lab(dataset="or")
    figure, doc = lab.figure(), lab._first_message()["doc"]
    progress = {"weights": [1, 1, 5], "updates": 0, "visits": 0, "status": None}
    report = {
        "revision": lab._revision,
        "doc": doc,
        "progress": progress,
        "isPlaying": True,
        "isAtRest": False,
    }
    lab._take_report(report, "page")
    assert (lab.playing, lab.b, lab.wrong) == (True, 5, 1)
    assert list(figure.select_one({"name": "rings"}).data_source.data["x"]) == [0]
    lab._take_goodbye("page")
    assert not lab.playing


def test_a_pause_on_one_page_is_not_undone_by_a_report_on_its_way_from_another():
    lab = Lab(dataset="or")
    first = lab._first_message()

    def report(page, b, is_playing):
        progress = {"weights": [1, 1, b], "updates": 0, "visits": 0, "status": None}
        lab._take_report(
            first | {"progress": progress, "isPlaying": is_playing, "isAtRest": not is_playing}, page
        )
        return lab.b, lab.playing

    assert report("one", 1, False) == report("other", 2, True) == (1, False)
    assert report("one", 3, True) == (3, True)
    lab.b = 4
    assert report("one", 5, True) == (4, False)
