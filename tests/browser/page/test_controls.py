"""The column of controls."""

from collections import Counter

import pytest

from perceptron_lab.datasets import DATASETS


@pytest.mark.parametrize("link", ["", "?dataset=wave&hidden=4"])
def test_each_setting_shows_one_control(visit, link):
    names = visit(link).page.evaluate(
        """[...document.querySelectorAll("select[data-setting], input[data-number][data-setting]")]
             .filter((control) => !control.closest("[data-when][hidden]"))
             .map((control) => control.dataset.setting)"""
    )
    assert Counter(names).most_common(1)[0][1] == 1


def test_one_choice_gives_a_books_conventions_and_shows_while_they_hold(visit):
    visitor = visit("?dataset=or&w1=3").more_settings().choose("As in the book", "Daumé")
    assert visitor.train_fast().weights == [2, 2, -1]
    book = visitor.page.get_by_role("combobox", name="As in the book")
    assert book.input_value() == "daume"
    visitor.choose("When z is exactly 0", "Say class 1")
    assert book.input_value() == ""


def test_network_and_neuron_keep_the_features_and_a_second_press_changes_nothing(visit):
    visitor = visit("?dataset=spiral&features=x1,x2,sinx1&tab=scores").click("Network", "Step", "Network")
    assert visitor.page.locator("#network-drawing").is_visible()
    assert visitor.page.evaluate("[lab.scene.model.sizes, lab.doc.moment.frame]") == [[3, 8, 8, 8, 1], 1]
    visitor.choose("Hidden activation", "ReLU")
    assert visitor.page.get_by_label("Learning rate, typed").input_value() == "0.04"
    assert visitor.click("Neuron").page.evaluate("lab.scene.model.sizes") == [3, 1]


def test_views_and_practice_are_found_without_more_settings(visit):
    visitor = visit("?dataset=or").show_figures(second="The curve")
    assert visitor.page.locator("#curve-figure").is_visible()
    assert visitor.click("Lessons", "Practise").button("Check").is_visible()
    assert not visitor.click("Lessons", "Practise").button("Check").is_visible()


def test_the_gallery_has_every_dataset_and_the_one_in_use_has_its_tile_in_view(visit):
    visitor = visit().click("More")
    tiles = visitor.page.locator("#gallery button").all_inner_texts()
    assert [tile.strip() for tile in tiles] == [entry.title for entry in DATASETS.values()]
    assert visitor.click("Moons").button("Moons").get_attribute("aria-pressed") == "true"
    assert visitor.click("More").type("Test points", 20).press("Escape").headline.endswith("of 100 wrong")
    assert visitor.click("OR", "Noisy blobs").page.evaluate("lab.resolved.settings.dataset") == "blobs"


@pytest.mark.parametrize(
    ("link", "size"),
    [
        ("", (1280, 720)),
        ("", (390, 844)),
        ("", (844, 390)),
        ("?lesson=xor-wall&present=on", (1280, 720)),
        ("?embed=on", (800, 500)),
    ],
)
def test_a_notice_covers_no_figure_and_moves_nothing(visit, link, size):
    page = visit(link, size=size).page
    before = page.locator("#picture").bounding_box()
    page.evaluate("lab.notices.say('link', 'There is no setting “nope”. The rest of the link applies.')")
    notice = page.locator(".notice").bounding_box()
    assert page.locator("#picture").bounding_box() == before
    assert notice["y"] + notice["height"] <= before["y"] or notice["y"] >= before["y"] + before["height"]


def test_a_network_has_both_losses_beside_it_and_the_full_figure_gets_them_back(visit):
    visitor = visit("?dataset=moons&hidden=4&holdout=20").click("Epoch")
    words = "views.loss.surface.sketch.labels.map((label) => label.text.split(' ')[0])"
    assert visitor.page.locator("#picture-figure #loss-drawing").is_visible()
    assert {"training", "test"} <= set(visitor.page.evaluate(words))
    assert visitor.show_figures(second="The loss").page.locator("#loss-figure #loss-drawing").is_visible()


def test_a_few_rings_are_bold_and_a_crowd_of_them_is_thin_pale_and_tight(visit):
    few, crowd = (
        visit(f"?dataset=blobs&n={n}").page.evaluate("stage.picture.sketch.rings[0]") for n in (8, 300)
    )
    assert (few["alpha"], crowd["alpha"], crowd["width"]) == (1, 0.4, 1)
    assert crowd["size"] < few["size"] / 2
