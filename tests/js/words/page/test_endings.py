"""How a run ends, and what the ending offers."""

import re

import numpy as np
import pytest

from perceptron_lab.app.reports import train


def test_a_diverged_run_offers_a_rate_that_works(read):
    reader = read().show({"activation": "linear", "lr": 50, "epochs": 10}).click("Train")
    assert "Diverged" in reader.text("#ending")
    reader.click("Start again with η = 0.06")  # 1 / (1 + 13.84), for the longest point, rounded down
    assert "Out of epochs" in reader.text("#ending")
    assert np.abs(reader.exact_weights).max() < 1

    reader.show({"activation": "linear", "lr": 50, "epochs": 1}).click("Train")
    reader.set("lr", 0.01).click("Train")
    assert np.abs(reader.exact_weights).max() < 2


@pytest.mark.parametrize(
    ("dataset", "way"), [("xor", "Add x₁x₂"), ("xor", "Add a hidden layer"), ("circle", "Add x₁² and x₂²")]
)
def test_one_click_goes_through_the_wall(read, dataset, way):
    reader = read(f"?dataset={dataset}").train_fast()
    assert reader.wrong > 0
    assert reader.click(way).wrong == 0


def test_a_stuck_hidden_layer_says_so_and_offers_another_start(read):
    reader = read("?dataset=xor&hidden=2&lr=1").train_fast()
    assert "gets stuck" in reader.text("#ending")
    assert reader.click("Try another start").wrong == 0


def test_narrowing_the_gap_takes_more_updates(read):
    reader = read("?dataset=thin-margin&start=zero").set("gap", 0.01).train_fast()
    updates = train(dataset="thin-margin", start="zero", gap=0.01)["updates"]
    assert f"after {updates} updates" in reader.text("#ending")
    assert updates > 10 * train(dataset="thin-margin", start="zero")["updates"]


def test_xor_ends_in_a_cycle_and_may_be_trained_on(read):
    reader = read().click("XOR").choose("Speed", "20 a second").click("Train")
    assert re.search("cycle that will repeat for ever.*best line gets 3 of 4", reader.text("#ending"))
    assert "Out of epochs: stopped after 100 epochs" in reader.train_fast().text("#ending")
    assert "after 200 epochs" in reader.click("Train").text("#ending")
