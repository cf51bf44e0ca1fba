"""The column of controls."""

from collections import Counter


def test_each_setting_has_one_control(visit):
    names = visit().page.evaluate(
        """[...document.querySelectorAll("select[data-setting], input[data-number][data-setting]")]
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
