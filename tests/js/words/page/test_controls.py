"""The column of controls."""

from collections import Counter

import pytest

from perceptron_lab.datasets import DATASETS


@pytest.mark.parametrize("link", ["", "?dataset=wave&hidden=4"])
def test_each_setting_shows_one_control(read, link):
    names = read(link).evaluate(
        """[...document.querySelectorAll("select[data-setting], input[data-number][data-setting]")]
             .filter((control) => !control.closest("[data-when][hidden]"))
             .map((control) => control.dataset.setting)"""
    )
    assert Counter(names).most_common(1)[0][1] == 1


def test_one_choice_gives_a_books_conventions_and_shows_while_they_hold(read):
    reader = read("?dataset=or&w1=3").more_settings().choose("As in the book", "Daumé")
    assert reader.train_fast().weights == [2, 2, -1]
    assert reader.value("As in the book") == "daume"
    reader.choose("When z is exactly 0", "Say class 1")
    assert reader.value("As in the book") == ""


def test_network_and_neuron_keep_the_features_and_a_second_press_changes_nothing(read):
    reader = read("?dataset=spiral&features=x1,x2,sinx1&tab=scores").click("Network", "Step", "Network")
    assert reader.is_shown("#network-drawing")
    assert reader.evaluate("[lab.scene.model.sizes, lab.doc.moment.frame]") == [[3, 8, 8, 8, 1], 1]
    reader.choose("Hidden activation", "ReLU")
    assert reader.value("Learning rate, typed") == "0.04"
    assert reader.click("Neuron").evaluate("lab.scene.model.sizes") == [3, 1]


def test_a_network_has_both_losses_beside_it_and_the_full_figure_gets_them_back(read):
    reader = read("?dataset=moons&hidden=4&holdout=20").click("Epoch")
    words = "views.loss.surface.sketch.labels.map((label) => label.text.split(' ')[0])"
    assert reader.is_shown("#picture-figure #loss-drawing")
    assert {"training", "test"} <= set(reader.evaluate(words))
    reader.click("Figures", "#figures-menu [data-action=secondFigure][value=loss]")
    assert reader.is_shown("#loss-figure #loss-drawing")


def test_a_few_rings_are_bold_and_a_crowd_of_them_is_thin_pale_and_tight(read):
    few, crowd = (read(f"?dataset=blobs&n={n}").evaluate("stage.picture.sketch.rings[0]") for n in (8, 300))
    assert (few["alpha"], crowd["alpha"], crowd["width"]) == (1, 0.4, 1)
    assert crowd["size"] < few["size"] / 2


def test_the_gallery_has_every_dataset_and_the_one_in_use_has_its_tile_in_view(read):
    reader = read().click("More")
    tiles = reader.texts("#gallery button")
    assert tiles == [entry.title for entry in DATASETS.values()]
    assert reader.click("Moons").texts("#data > .choices > [aria-pressed=true]") == ["Moons"]
    assert reader.click("More").type("Test points", 20).press("Escape").headline.endswith("of 100 wrong")
    assert reader.click("OR", "Noisy blobs").evaluate("lab.resolved.settings.dataset") == "blobs"


def test_a_network_pins_its_line_from_scores(read):
    reader = read("?dataset=moons&hidden=4&tab=scores").click("Pin this line")
    assert reader.evaluate("lab.doc.pins.length") == 1
    assert reader.click("Clear pins").evaluate("lab.doc.pins.length") == 0
